//! Which values to use, given samples of the curves.

use crate::model::Profile;
use crate::{Parameter, Range};

/// The peaks of so many samples are tried as the best value.
const CANDIDATES: usize = 32;
/// A change that helps with less than this chance is doubtful.
const LIKELY: f64 = 0.75;
/// The share of the gain that is given up to leave doubtful parameters alone.
const SPARED: f64 = 0.01;
/// Nothing changes unless all changes together gain so much Elo, with more than this chance.
const WORTHWHILE: (f64, f64) = (0.25, 0.75);

/// The value in `range` with the highest expected gain.
pub fn most_promising(parameter: &Parameter, range: &Range, curves: &[Profile]) -> f64 {
    let (mut best, mut least_loss) = (parameter.start, summed_loss(curves, 0.0));
    let peaked = curves.iter().filter(|curve| !curve.is_flat());
    let mut peaks: Vec<_> = peaked.map(|it| range.nearest(parameter.value_at(it.best))).collect();
    peaks.sort_by(f64::total_cmp);
    for &value in peaks.iter().step_by(1 + peaks.len() / CANDIDATES) {
        let loss = summed_loss(curves, parameter.offset_of(value));
        if loss < least_loss {
            (best, least_loss) = (value, loss);
        }
    }
    best
}

fn summed_loss(curves: &[Profile], offset: f64) -> f64 {
    curves.iter().map(|curve| curve.loss(offset)).sum()
}

/// The `promising` values, but for those that the games say too little about, which stay at their start.
pub fn supported(parameters: &[Parameter], curves: &[Vec<Profile>], promising: &[f64]) -> Vec<f64> {
    let samples = curves[0].len();
    let mut joint_gains = vec![0.0; samples];
    let mut doubtful = Vec::new();
    for (index, parameter) in parameters.iter().enumerate() {
        let offset = parameter.offset_of(promising[index]);
        let gains: Vec<_> = curves[index].iter().map(|curve| curve.gain(offset)).collect();
        for (joint, gain) in joint_gains.iter_mut().zip(&gains) {
            *joint += gain;
        }
        if share_above(&gains, 0.0) < LIKELY {
            doubtful.push((gains.iter().sum::<f64>(), index));
        }
    }
    if share_above(&joint_gains, WORTHWHILE.0) <= WORTHWHILE.1 {
        return parameters.iter().map(|parameter| parameter.start).collect();
    }
    let (mut values, mut spare) = (promising.to_vec(), SPARED * joint_gains.iter().sum::<f64>());
    doubtful.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (gain, index) in doubtful {
        spare -= gain;
        if spare >= 0.0 {
            values[index] = parameters[index].start;
        }
    }
    values
}

fn share_above(gains: &[f64], least: f64) -> f64 {
    gains.iter().filter(|&&gain| gain > least).count() as f64 / gains.len() as f64
}
