//! Judging a claim such as "p falls with g" on many sampled curves.

use super::figure::Quantity;
use super::value::Value;
use super::verdict::{Judgement, Verdict};

/// The standard errors by which a step must go against a trend. There are up to some thousands of
/// steps, and chance alone must not refute a trend.
const Z_OF_MANY: f64 = 4.0;
/// The share by which a value must move against a trend. The thesis read its trends from plots of
/// figures with a sampling error of about 1%, so it claims nothing about less.
const VISIBLE: f64 = 0.02;
/// The share of the curves that must end as a trend says, for turns to be only exceptions.
const NEARLY_ALL: f64 = 0.9;

/// What a value is said to do as a parameter rises.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Rises,
    Falls,
}

/// Values along one axis, at one place on the others.
pub(super) struct Curve {
    /// Such as `b = 2, g = 5`.
    pub place: String,
    /// The parameter, rising, and the value there.
    pub points: Vec<(f64, Value)>,
}

/// The way from one point of a curve to a later one.
#[derive(Clone, Copy)]
struct Step<'a> {
    curve: &'a Curve,
    from: usize,
    to: usize,
}

impl Step<'_> {
    /// How far the value moves in this `direction`.
    fn gain(&self, direction: Direction) -> Value {
        let ((_, first), (_, last)) = (self.curve.points[self.from], self.curve.points[self.to]);
        match direction {
            Direction::Rises => last.minus(first),
            Direction::Falls => first.minus(last),
        }
    }

    /// Whether it goes clearly and visibly against this `direction`.
    fn turns_back(&self, direction: Direction) -> bool {
        let gain = self.gain(direction);
        let (_, first) = self.curve.points[self.from];
        -gain.value > (Z_OF_MANY * gain.standard_error).max(VISIBLE * first.value.abs())
    }

    fn describe(&self, along: Quantity, decimals: usize) -> String {
        let ((from, first), (to, last)) =
            (self.curve.points[self.from], self.curve.points[self.to]);
        let (symbol, place) = (along.symbol(), &self.curve.place);
        format!(
            "at {place}, from {first:.decimals$} at {symbol} = {from} \
             to {last:.decimals$} at {symbol} = {to}"
        )
    }
}

impl Curve {
    /// From the first point to the last.
    fn whole(&self) -> Step<'_> {
        Step { curve: self, from: 0, to: self.points.len() - 1 }
    }

    /// The steps that turn back: by their ends, and the shorter first.
    fn reversals(&self, direction: Direction) -> Vec<Step<'_>> {
        let mut steps = Vec::new();
        for to in 0..self.points.len() {
            steps.extend((0..to).rev().map(|from| Step { curve: self, from, to }));
        }
        steps.retain(|step| step.turns_back(direction));
        steps
    }
}

/// Judges that every curve moves in `direction` as the quantity `along` rises. It holds if none
/// turns back and most clearly move, and with exceptions if some turn back but nearly all move.
pub(super) fn trend(
    direction: Direction,
    along: Quantity,
    decimals: usize,
    curves: &[Curve],
) -> Judgement {
    let (mut moving, mut reversed) = (0, 0);
    let mut reversals = Vec::new();
    for curve in curves {
        if curve.whole().gain(direction).above(0.0) == Verdict::Holds {
            moving += 1;
        }
        let steps = curve.reversals(direction);
        if !steps.is_empty() {
            reversed += 1;
        }
        reversals.extend(steps);
    }
    let total = curves.len();
    let overall = match direction {
        Direction::Rises => format!("{moving} of {total} curves end higher"),
        Direction::Falls => format!("{moving} of {total} curves end lower"),
    };

    let worst = reversals
        .into_iter()
        .min_by(|a, b| a.gain(direction).value.total_cmp(&b.gain(direction).value));
    if let Some(worst) = worst {
        let turn = if reversed == 1 { "turns" } else { "turn" };
        let furthest = worst.describe(along, decimals);
        let measured = format!("{overall}, and {reversed} {turn} back, furthest {furthest}");
        let is_usual = moving as f64 >= NEARLY_ALL * total as f64;
        let verdict = if is_usual { Verdict::HoldsWithExceptions } else { Verdict::DoesNotHold };
        return Judgement { measured, verdict };
    }
    let example = curves[total / 2].whole().describe(along, decimals);
    let measured =
        if total == 1 { example } else { format!("{overall}, and none turns back; {example}") };
    let verdict = if 2 * moving > total { Verdict::Holds } else { Verdict::Unclear };
    Judgement { measured, verdict }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn falls(values: &[f64], standard_error: f64) -> (String, Verdict) {
        let points =
            (2..).zip(values).map(|(b, &value)| (b.into(), Value { value, standard_error }));
        let curve = Curve { place: "g = 5".into(), points: points.collect() };
        let judgement = trend(Direction::Falls, Quantity::Branching, 1, &[curve]);
        (judgement.measured, judgement.verdict)
    }

    #[test]
    fn a_clear_step_the_other_way_is_an_exception_unless_the_curve_ends_there() {
        assert_eq!(falls(&[3.0, 1.0, 3.5], 0.0).1, Verdict::DoesNotHold);
        let (text, verdict) = falls(&[3.0, 1.0, 1.1, 0.5], 0.0);
        assert_eq!(verdict, Verdict::HoldsWithExceptions);
        assert!(
            text.ends_with("1 turns back, furthest at g = 5, from 1.0 at b = 3 to 1.1 at b = 4")
        );
    }

    #[test]
    fn a_step_within_the_sampling_error_does_not() {
        assert_eq!(falls(&[3.0, 1.0, 1.1, 0.5], 0.1).1, Verdict::Holds);
    }

    #[test]
    fn small_steps_count_only_once_they_add_up() {
        assert_eq!(falls(&[3.0, 1.0, 1.015], 0.0).1, Verdict::Holds);
        assert_eq!(falls(&[3.0, 1.0, 1.015, 1.03], 0.0).1, Verdict::HoldsWithExceptions);
    }

    #[test]
    fn a_trend_that_is_lost_in_the_noise_is_unclear() {
        assert_eq!(falls(&[3.0, 1.0, 1.1, 0.5], 2.0).1, Verdict::Unclear);
        assert_eq!(falls(&[f64::NAN, f64::NAN], 0.0).1, Verdict::Unclear);
    }
}
