//! Cutting the space of branching, granularity and similarity into curves.

use std::ops::RangeInclusive;

use super::figure::Quantity;
use super::findings::{BRANCHINGS, GRANULARITIES, SIMILARITIES, tenths};
use super::trend::{Curve, Direction, trend};
use super::value::Value;
use super::verdict::Judgement;

/// A parameter, and the values that it takes.
#[derive(Clone)]
pub(super) struct Parameter {
    quantity: Quantity,
    /// Similarities are in tenths.
    range: RangeInclusive<u32>,
}

// The parameters under their symbols in the thesis.
pub(super) const B: Parameter = Parameter { quantity: Quantity::Branching, range: BRANCHINGS };
pub(super) const G: Parameter = Parameter { quantity: Quantity::Granularity, range: GRANULARITIES };
pub(super) const S: Parameter = Parameter { quantity: Quantity::Similarity, range: SIMILARITIES };

impl Parameter {
    /// The same parameter, held at one value.
    pub fn only(&self, value: u32) -> Self {
        Self { quantity: self.quantity, range: value..=value }
    }

    fn values(&self) -> Vec<f64> {
        match self.quantity {
            Quantity::Similarity => self.range.clone().map(tenths).collect(),
            _ => self.range.clone().map(f64::from).collect(),
        }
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

/// Every combination of the values of the `parameters`, each with names such as `b = 2`.
fn combinations(parameters: &[Parameter]) -> Vec<(At, Vec<String>)> {
    let mut places = vec![(At::default(), Vec::new())];
    for parameter in parameters {
        let mut extended = Vec::new();
        for (at, names) in &places {
            for value in parameter.values() {
                let mut names = names.clone();
                names.push(format!("{} = {value}", parameter.quantity.symbol()));
                extended.push((at.with(parameter.quantity, value), names));
            }
        }
        places = extended;
    }
    places
}

/// Judges that `value` moves in `direction` along one parameter, everywhere on the `others`.
pub(super) fn moves(
    direction: Direction,
    along: Parameter,
    others: &[Parameter],
    decimals: usize,
    value: impl Fn(At) -> Value,
) -> Judgement {
    let mut curves = Vec::new();
    for (at, names) in combinations(others) {
        let points = along.values().into_iter().map(|x| (x, value(at.with(along.quantity, x))));
        curves.push(Curve { place: names.join(", "), points: points.collect() });
    }
    trend(direction, along.quantity, decimals, &curves)
}
