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
                    for (lane, sum) in sums.iter_mut().enumerate() {
                        *sum += if lane < used { f64::from(lanes.0[lane]) } else { 0.0 };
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
        let shift = self.shifts.get(player).copied().unwrap_or(0.0);
        let shifted = self.batches.iter().map(|batch| batch[player].0.map(|value| value + shift));
        let mut values = shifted.collect::<Vec<_>>().into_flattened();
        values.truncate(self.count);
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
pub(crate) fn percentile(values: &[f32], level: f64) -> Option<f64> {
    let last = values.len().checked_sub(1)?;
    let place = (level * (last + 2) as f64 - 1.0).clamp(0.0, last as f64);
    let (mut tail, skipped) = tail_around(values, place as usize);
    let (_, &mut below, rest) =
        tail.select_nth_unstable_by(place as usize - skipped, f32::total_cmp);
    let next = rest.iter().copied().min_by(f32::total_cmp).filter(|_| place.fract() > 0.0);
    let (below, above) = (f64::from(below), f64::from(next.unwrap_or(below)));
    Some(below + place.fract() * (above - below)).filter(|value| value.is_finite())
}

/// A few of the lowest or highest `values`, among them those at `place` and the next in order; and
/// how many lower ones are left out. Selecting among all would take most of a large list's time.
fn tail_around(values: &[f32], place: usize) -> (Vec<f32>, usize) {
    const COLUMNS: usize = 64;
    let is_low = place < values.len() / 2;
    let (sign, needed) = if is_low { (1.0, place + 2) } else { (-1.0, values.len() - place) };
    if needed > COLUMNS || values.len() < 4 * COLUMNS {
        return (values.to_vec(), 0);
    }
    // Each column has a value as far out as its extreme, so enough lie beyond the nth extreme.
    let mut extremes = [f32::INFINITY; COLUMNS];
    for row in values.as_chunks::<COLUMNS>().0 {
        for (extreme, &value) in extremes.iter_mut().zip(row) {
            *extreme = if sign * value < *extreme { sign * value } else { *extreme };
        }
    }
    let bound = *extremes.select_nth_unstable_by(needed - 1, f32::total_cmp).1;
    let mut tail = Vec::with_capacity(2 * COLUMNS);
    for chunk in values.chunks(32) {
        let mut beyond = 0u32;
        for (bit, &value) in chunk.iter().enumerate() {
            beyond |= u32::from(sign * value <= bound) << bit;
        }
        while beyond != 0 {
            tail.push(chunk[beyond.trailing_zeros() as usize]);
            beyond &= beyond - 1;
        }
    }
    let skipped = if is_low { 0 } else { values.len() - tail.len() };
    (tail, skipped)
}

/// The share of samples in which `ours` is the greater; ties count half.
pub(crate) fn superiority(ours: &[f32], theirs: &[f32]) -> Option<f64> {
    let halves: u32 =
        ours.iter().zip(theirs).map(|(a, b)| u32::from(a > b) + u32::from(a >= b)).sum();
    (!ours.is_empty()).then(|| f64::from(halves) / (2 * ours.len()) as f64)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_percentile_is_that_of_the_sorted_values(
            values in prop::collection::vec(-500..500i16, 1..1500),
            level in prop_oneof![0.0..0.08, 0.0..1.0, 0.92..1.0],
        ) {
            let mut values: Vec<_> = values.into_iter().map(f32::from).collect();
            let found = percentile(&values, level).unwrap();
            values.sort_by(f32::total_cmp);
            let place = (level * (values.len() + 1) as f64 - 1.0).clamp(0.0, (values.len() - 1) as f64);
            let [below, above] = [place.floor(), place.ceil()].map(|at| f64::from(values[at as usize]));
            prop_assert_eq!(found, below + place.fract() * (above - below));
        }
    }
}
