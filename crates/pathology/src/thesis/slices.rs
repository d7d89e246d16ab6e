//! Cutting the space of branching, granularity and similarity into curves.

use std::ops::RangeInclusive;

use super::findings::{BRANCHINGS, GRANULARITIES, SIMILARITIES, tenths};
use super::trend::{Direction, Line, Value, trend};
use super::{Quantity, Verdict};

/// A quantity, and the values that it takes. Similarities are in tenths.
#[derive(Clone)]
pub(super) struct Range(Quantity, RangeInclusive<u32>);

pub(super) const B: Range = Range(Quantity::Branching, BRANCHINGS);
pub(super) const G: Range = Range(Quantity::Granularity, GRANULARITIES);
pub(super) const S: Range = Range(Quantity::Similarity, SIMILARITIES);

impl Range {
    pub fn only(&self, value: u32) -> Self {
        Self(self.0, value..=value)
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.1.clone().map(|v| if self.0 == Quantity::Similarity { tenths(v) } else { v.into() })
    }
}

/// A branching, granularity and similarity.
#[derive(Clone, Copy, Default)]
pub(super) struct At {
    pub b: u32,
    pub g: u32,
    pub s: f64,
}

impl At {
    fn with(self, quantity: Quantity, value: f64) -> Self {
        match quantity {
            Quantity::Branching => Self { b: value as u32, ..self },
            Quantity::Granularity => Self { g: value as u32, ..self },
            _ => Self { s: value, ..self },
        }
    }
}

/// Judges that `value` moves in `direction` along one range, everywhere on the `others`.
pub(super) fn moves(
    direction: Direction,
    along: Range,
    others: &[Range],
    decimals: usize,
    value: impl Fn(At) -> Value,
) -> (String, Verdict) {
    let mut places = vec![(At::default(), Vec::new())];
    for range in others {
        let extend = |(at, names): &(At, Vec<String>), v: f64| {
            (
                at.with(range.0, v),
                [names.clone(), vec![format!("{} = {v}", range.0.symbol())]].concat(),
            )
        };
        places = places.iter().flat_map(|place| range.values().map(|v| extend(place, v))).collect();
    }
    let line = |(at, names): (At, Vec<String>)| Line {
        place: names.join(", "),
        points: along.values().map(|v| (v, value(at.with(along.0, v)))).collect(),
    };
    trend(direction, along.0, decimals, &places.into_iter().map(line).collect::<Vec<_>>())
}
