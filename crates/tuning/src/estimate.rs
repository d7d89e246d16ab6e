//! How good the chosen values are, and how sure that is, from samples of the curves.

use serde::Serialize;

use crate::evidence::{Check, expected_lead};
use crate::model::{Profile, draw_normal};
use crate::{Parameter, Random, Range};

/// A parameter matters if, with this chance, some value in its range loses so much Elo.
const SHOWN: f64 = 0.95;
const NOTICEABLE_ELO: f64 = 1.0;
/// Parameters act together, so their joint gain is the sum of their own gains only roughly: within
/// this share, as a standard deviation. The checks narrow that down.
const INTERPLAY: f64 = 0.7;
const LEAST_INTERPLAY: f64 = 0.05;
const CURVE_POINTS: usize = 41;

/// A mean with its 95% interval, in Elo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Interval {
    /// The expected value.
    pub elo: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// A place on a parameter's fitted curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Point {
    /// Of the parameter.
    pub value: f64,
    /// Its lead over the start.
    #[serde(flatten)]
    pub gain: Interval,
}

/// What the games say of one parameter.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tuned {
    /// The option's name.
    pub name: String,
    /// Its value before tuning.
    pub start: f64,
    /// The value to use.
    pub value: f64,
    /// The lower end of the 95% interval of its best value.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// Whether the games show that its value makes a difference.
    pub matters: bool,
    /// What the change from its start is worth.
    pub gain: Interval,
    /// Over the values that were tried.
    pub curve: Vec<Point>,
}

/// What the games say so far.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// In the order given.
    pub parameters: Vec<Tuned>,
    /// What all the changes together are worth.
    pub gain: Interval,
}

impl Tuned {
    /// `tried` is the part of `range` that has played.
    pub(crate) fn new(
        parameter: &Parameter,
        range: &Range,
        curves: &[Profile],
        value: f64,
        tried: &Range,
    ) -> Self {
        let gain_at = |value| {
            let offset = parameter.offset_of(value);
            Interval::of(curves.iter().map(|curve| (curve.gain(offset), 1.0)).collect())
        };
        let (mut peaks, mut noticeable) = (Vec::new(), 0);
        for curve in curves {
            if curve.is_flat() {
                peaks.extend([(range.min, 0.5), (range.max, 0.5)]);
                continue;
            }
            let peak = range.nearest(parameter.value_at(curve.best));
            let [at_peak, at_min, at_max] =
                [peak, range.min, range.max].map(|it| curve.loss(parameter.offset_of(it)));
            noticeable += usize::from(at_min.max(at_max) - at_peak > NOTICEABLE_ELO);
            peaks.push((peak, 1.0));
        }
        let Interval { low, high, .. } = Interval::of(peaks);
        let step = (tried.max - tried.min) / (CURVE_POINTS - 1) as f64;
        let mut values: Vec<_> =
            (0..CURVE_POINTS).map(|point| range.nearest(tried.min + step * point as f64)).collect();
        values.dedup();
        Self {
            name: parameter.name.clone(),
            start: parameter.start,
            value,
            low,
            high,
            matters: noticeable as f64 >= SHOWN * curves.len() as f64,
            gain: gain_at(value),
            curve: values.into_iter().map(|value| Point { value, gain: gain_at(value) }).collect(),
        }
    }
}

/// The gain of moving all parameters to these `offsets`.
///
/// The samples are of what is still possible after the games, so the gain allows for the values
/// having been chosen from those same games.
pub(crate) fn joint_gain(
    curves: &[Vec<Profile>],
    offsets: &[f64],
    checks: &[Check],
    random: &mut Random,
) -> Interval {
    let summed_gain = |sample: usize, offsets: &[f64]| -> f64 {
        curves.iter().zip(offsets).map(|(curves, &offset)| curves[sample].gain(offset)).sum()
    };
    let interplay = (INTERPLAY * scatter(curves, offsets)).max(LEAST_INTERPLAY);
    let mut gains = Vec::new();
    for sample in 0..curves[0].len() {
        // The factor between the true and the summed gain is normal, before the checks and after.
        let mut precision = interplay.powi(-2);
        let mut pull = precision;
        for check in checks {
            let expected = f64::from(expected_lead(summed_gain(sample, &check.offsets) as f32));
            precision += check.weight * expected * expected;
            pull += check.weight * expected * check.lead;
        }
        let factor = pull / precision + draw_normal(random) / precision.sqrt();
        let log_likelihood = 0.5 * (pull * pull / precision - precision.ln());
        gains.push((factor * summed_gain(sample, offsets), log_likelihood));
    }
    let highest = gains.iter().map(|gain| gain.1).fold(f64::NEG_INFINITY, f64::max);
    Interval::of(gains.into_iter().map(|(gain, log)| (gain, (log - highest).exp())).collect())
}

/// From 0, if one parameter has all of the gain, to 1, if very many share it.
fn scatter(curves: &[Vec<Profile>], offsets: &[f64]) -> f64 {
    let (mut sum, mut squares) = (0.0, 0.0);
    for (curves, &offset) in curves.iter().zip(offsets) {
        let gain: f64 = curves.iter().map(|curve| curve.gain(offset)).sum();
        (sum, squares) = (sum + gain.abs(), squares + gain * gain);
    }
    if sum > 0.0 { (1.0 - squares / (sum * sum)).max(0.0).sqrt() } else { 0.0 }
}

impl Interval {
    /// Of samples with their weights.
    fn of(mut samples: Vec<(f64, f64)>) -> Self {
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        let total: f64 = samples.iter().map(|sample| sample.1).sum();
        let quantile = |share: f64| {
            let mut rest = share * total;
            let reached = samples.iter().find(|sample| {
                rest -= sample.1;
                rest <= 0.0
            });
            reached.map_or(0.0, |sample| sample.0) + 0.0
        };
        let elo = samples.iter().map(|(value, weight)| value * weight).sum::<f64>() / total + 0.0;
        Self { elo, low: quantile(0.025), high: quantile(0.975) }
    }
}
