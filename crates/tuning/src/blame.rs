//! Finding the value that makes an engine forfeit, among the many that it was given.

use std::collections::VecDeque;

use serde::Serialize;

use crate::{Parameter, Range};

/// Only the latest forfeits are kept, so that a few with other causes cannot pile up.
const MOST_KEPT: usize = 200;
/// The odds against chance, for each parameter, at which a value is blamed.
const ODDS: f64 = 2000.0;

/// A parameter's range that was cut, because the engine forfeited beyond it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Narrowing {
    /// The parameter.
    pub name: String,
    /// The value nearest to the start that was blamed.
    pub fails_at: f64,
    /// The new end of the range.
    pub limit: f64,
    /// The forfeits that it explains.
    pub forfeits: u64,
}

/// The forfeits that no value has been blamed for.
#[derive(Clone, Debug)]
pub(crate) struct Blame {
    /// The values of the player that forfeited, and those of its opponent.
    open: VecDeque<[Vec<f64>; 2]>,
    /// Each parameter's least and greatest value in a pair without a forfeit, or its start.
    sound: Vec<[f64; 2]>,
}

struct Suspect {
    index: usize,
    /// 1 if high values fail, and -1 if low ones do.
    direction: f64,
    fails_at: f64,
    /// The log-odds against chance.
    strength: f64,
}

impl Blame {
    pub fn new(parameters: &[Parameter]) -> Self {
        Self { open: VecDeque::new(), sound: parameters.iter().map(|it| [it.start; 2]).collect() }
    }

    /// Takes a pair without a forfeit.
    pub fn clear(&mut self, [first, second]: &[Vec<f64>; 2]) {
        for (([least, most], &a), &b) in self.sound.iter_mut().zip(first).zip(second) {
            (*least, *most) = (least.min(a).min(b), most.max(a).max(b));
        }
    }

    /// Takes a forfeit, and narrows a range if one value now explains enough of them.
    pub fn add(
        &mut self,
        [failed, other]: [&[f64]; 2],
        parameters: &[Parameter],
        ranges: &mut [Range],
    ) -> Option<Narrowing> {
        self.open.push_back([failed.into(), other.into()]);
        self.forget_explained(ranges);
        if self.open.len() > MOST_KEPT {
            self.open.pop_front();
        }
        let mut suspects = Vec::new();
        for (index, parameter) in parameters.iter().enumerate() {
            suspects.extend([-1.0, 1.0].map(|side| self.suspect(index, parameter.start, side)));
        }
        let chief = suspects.into_iter().flatten().max_by(|a, b| a.strength.total_cmp(&b.strength));
        let Suspect { index, direction, fails_at, .. } =
            chief.filter(|it| it.strength > (ODDS * parameters.len() as f64).ln())?;

        // The cut is halfway to the furthest value that has played well, if that is nearer to the
        // start. One that is too small is followed by another.
        let (parameter, range) = (&parameters[index], &mut ranges[index]);
        let sound = self.sound[index][usize::from(direction > 0.0)];
        let [sound, failing] = [sound, fails_at].map(|value| (value - parameter.start).abs());
        let margin = if sound < failing { 0.5 * (failing - sound) } else { 0.15 * failing };
        let kept = (failing - margin.max(range.step())).max(0.0);
        let limit = range.nearest(parameter.start + direction * kept);
        *(if direction > 0.0 { &mut range.max } else { &mut range.min }) = limit;
        let forfeits = self.forget_explained(ranges);
        Some(Narrowing { name: parameter.name.clone(), fails_at, limit, forfeits })
    }

    fn forget_explained(&mut self, ranges: &[Range]) -> u64 {
        let before = self.open.len();
        let is_inside = |(range, &value): (&Range, &f64)| range.clamp(value) == value;
        self.open.retain(|[failed, _]| ranges.iter().zip(failed).all(is_inside));
        (before - self.open.len()) as u64
    }

    /// The likeliest value from which one parameter fails, on one side of its start.
    ///
    /// It is a sign test within pairs: did the player that forfeited have such a value, or its
    /// opponent? A busy machine makes both lose on time alike, and so blames no value.
    fn suspect(&self, index: usize, start: f64, direction: f64) -> Option<Suspect> {
        let distance = |values: &[f64]| direction * (values[index] - start);
        let mut chief: Option<Suspect> = None;
        let mut candidates: Vec<_> = self.open.iter().map(|[failed, _]| failed[index]).collect();
        candidates.sort_by(|a, b| (direction * b).total_cmp(&(direction * a)));
        candidates.dedup();
        for fails_at in candidates.into_iter().filter(|value| direction * (value - start) > 0.0) {
            let edge = direction * (fails_at - start);
            let (mut guilty, mut innocent) = (0.0, 0.0);
            for [failed, other] in &self.open {
                guilty += f64::from(distance(failed) >= edge && distance(other) < edge);
                innocent += f64::from(distance(other) >= edge && distance(failed) < edge);
            }
            let log_odds = |count: f64| count * (2.0 * count.max(0.5) / (guilty + innocent)).ln();
            let strength = log_odds(guilty) + log_odds(innocent);
            if guilty > innocent && chief.as_ref().is_none_or(|it| strength > it.strength) {
                chief = Some(Suspect { index, direction, fails_at, strength });
            }
        }
        chief
    }
}
