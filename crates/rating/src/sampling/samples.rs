//! The drawn samples, and what is read from them.

use rayon::prelude::*;

use super::Batch;
use crate::ELO_PER_LOGIT;
use crate::solver::{LANES, Position};

/// Players whose samples are summed in one sweep over the batches.
const SWEEP: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Samples {
    batches: Vec<Batch>,
    count: usize,
    /// What is added to the samples of each player and of the advantage; empty if nothing.
    shifts: Vec<f32>,
}

impl Samples {
    pub(super) fn new(batches: Vec<Batch>, count: usize) -> Self {
        Self { batches, count, shifts: Vec::new() }
    }

    /// Shifts the samples so that their mean is `position`. Each is a fit to noisy games, and so
    /// has the very bias that the estimate is rid of. The mean, unlike the median, stays right for
    /// every difference of ratings too.
    pub(super) fn centre_on(&mut self, position: &Position) {
        let mut gaps: Vec<_> = position.values().map(|logits| logits * ELO_PER_LOGIT).collect();
        gaps.par_chunks_mut(SWEEP).enumerate().for_each(|(sweep, gaps)| {
            let mut sums = vec![[0.0; LANES]; gaps.len()];
            for (number, batch) in self.batches.iter().enumerate() {
                let used = LANES.min(self.count - number * LANES);
                for (sums, lanes) in sums.iter_mut().zip(&batch[sweep * SWEEP..]) {
                    for (sum, &sample) in sums.iter_mut().zip(&lanes.0[..used]) {
                        *sum += f64::from(sample);
                    }
                }
            }
            for (gap, sums) in gaps.iter_mut().zip(sums) {
                *gap -= sums.iter().sum::<f64>() / self.count as f64;
            }
        });
        self.shifts = gaps.into_iter().map(|gap| gap as f32).collect();
    }

    pub fn rating(&self, player: usize) -> Vec<f32> {
        let mut values =
            self.batches.iter().map(|batch| batch[player].0).collect::<Vec<_>>().into_flattened();
        values.truncate(self.count);
        if let Some(&shift) = self.shifts.get(player) {
            values.iter_mut().for_each(|value| *value += shift);
        }
        values
    }

    pub fn advantage(&self) -> Vec<f32> {
        self.batches.first().map_or(Vec::new(), |batch| self.rating(batch.len() - 1))
    }

    pub fn lead(&self, player: usize, other: usize) -> Vec<f32> {
        let pairs = self.rating(player).into_iter().zip(self.rating(other)).enumerate();
        let lead = |(sample, (a, b)): (usize, (f32, f32))| {
            if (a - b).is_nan() { either_infinity(sample) } else { a - b }
        };
        pairs.map(lead).collect()
    }
}

/// For a sample that says nothing: it counts as far above and as far below, by turns.
pub(super) fn either_infinity(sample: usize) -> f32 {
    if sample.is_multiple_of(2) { f32::INFINITY } else { f32::NEG_INFINITY }
}

/// The value that a share `level` of further samples would fall below, if that is finite.
pub(crate) fn percentile(values: &mut [f32], level: f64) -> Option<f64> {
    let last = values.len().checked_sub(1)?;
    let place = (level * (last + 2) as f64 - 1.0).clamp(0.0, last as f64);
    let (_, &mut below, rest) = values.select_nth_unstable_by(place as usize, f32::total_cmp);
    let above = rest
        .iter()
        .copied()
        .min_by(f32::total_cmp)
        .filter(|_| place.fract() > 0.0)
        .unwrap_or(below);
    let (below, above) = (f64::from(below), f64::from(above));
    Some(below + place.fract() * (above - below)).filter(|value| value.is_finite())
}

/// The share of samples in which `ours` is the greater; ties count half.
pub(crate) fn superiority(ours: &[f32], theirs: &[f32]) -> Option<f64> {
    let halves: u32 =
        ours.iter().zip(theirs).map(|(a, b)| u32::from(a > b) + u32::from(a >= b)).sum();
    (!ours.is_empty()).then(|| f64::from(halves) / (2 * ours.len()) as f64)
}
