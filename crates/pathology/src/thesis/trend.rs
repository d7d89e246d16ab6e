//! Verdicts from measurements and their sampling errors.

use super::{Point, Quantity, Verdict};

/// The standard errors by which one comparison must be clear.
const Z: f64 = 2.0;
/// The same for one step among up to some thousands, so that chance does not refute a trend.
const Z_OF_MANY: f64 = 4.0;
/// The standard errors on each side of a threshold's interval.
const Z_OF_INTERVAL: f64 = 2.0;

/// A measured value. One that is missing is NaN, and decides nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub value: f64,
    pub standard_error: f64,
}

impl From<Point> for Value {
    fn from(point: Point) -> Self {
        Self {
            value: point.value.unwrap_or(f64::NAN),
            standard_error: point.standard_error.unwrap_or(0.0),
        }
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self { value, standard_error: 0.0 }
    }
}

impl Value {
    /// A threshold, where one beyond the `limit` counts as just beyond it.
    pub fn of_threshold(point: Point, limit: u32) -> Self {
        let [low, value, high] =
            [point.low, point.value, point.high].map(|g| g.unwrap_or(f64::from(limit + 1)));
        Self { value, standard_error: (high - low) / (2.0 * Z_OF_INTERVAL) }
    }

    /// Takes the two as independent. Shared trees err alike, so that is cautious.
    pub fn minus(self, other: Self) -> Self {
        let standard_error = libm::hypot(self.standard_error, other.standard_error);
        Self { value: self.value - other.value, standard_error }
    }

    pub fn above(self, other: impl Into<Self>) -> Verdict {
        let Self { value, standard_error } = self.minus(other.into());
        if value > Z * standard_error {
            Verdict::Holds
        } else if value <= -Z * standard_error {
            Verdict::DoesNotHold
        } else {
            Verdict::Unclear
        }
    }

    pub fn below(self, other: impl Into<Self>) -> Verdict {
        other.into().above(self)
    }
}

/// To the precision asked for, and with the standard error if there is one.
impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let decimals = out.precision().unwrap_or(3);
        if self.value.is_nan() {
            return out.write_str("undefined");
        }
        write!(out, "{:.decimals$}", self.value)?;
        if self.standard_error > 0.0 && decimals > 0 {
            write!(out, " ± {:.decimals$}", self.standard_error)?;
        }
        Ok(())
    }
}

/// The weakest of the verdicts on a claim's parts.
pub(super) fn all_of(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
    verdicts.into_iter().min().unwrap_or(Verdict::Unclear)
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Rises,
    Falls,
}

/// Values along one axis, at one place on the others.
pub(super) struct Line {
    /// Such as `b = 2, g = 5`; may be empty.
    pub place: String,
    pub points: Vec<(f64, Value)>,
}

/// Judges that every line moves in `direction` as the quantity `along` rises. It does not hold if
/// any step clearly goes the other way, and holds if none does and most lines clearly move.
pub(super) fn trend(
    direction: Direction,
    along: Quantity,
    decimals: usize,
    lines: impl IntoIterator<Item = Line>,
) -> (String, Verdict) {
    let (sign, contrary) = match direction {
        Direction::Rises => (1.0, "fall"),
        Direction::Falls => (-1.0, "rise"),
    };
    let gain = |from: Value, to: Value| {
        let change = to.minus(from);
        Value { value: sign * change.value, ..change }
    };
    let lines: Vec<Line> = lines.into_iter().collect();
    let steps =
        || lines.iter().flat_map(|line| line.points.windows(2).map(move |step| (line, step)));
    let against = || {
        let gains = steps().map(|(line, step)| (line, step, gain(step[0].1, step[1].1)));
        gains.filter(|(.., gain)| gain.value < -Z_OF_MANY * gain.standard_error)
    };
    let span = |line: &Line, (from, first): (f64, Value), (to, last): (f64, Value)| {
        let (symbol, at) = (along.symbol(), if line.place.is_empty() { "" } else { ", at " });
        let place = &line.place;
        format!(
            "{first:.decimals$} at {symbol} = {from} to {last:.decimals$} at {symbol} = {to}{at}{place}"
        )
    };
    let total = steps().count();
    if let Some((line, step, _)) = against().min_by(|a, b| a.2.value.total_cmp(&b.2.value)) {
        let (count, worst) = (against().count(), span(line, step[0], step[1]));
        let text =
            format!("a clear {contrary} in {count} of {total} steps; the largest is from {worst}");
        return (text, Verdict::DoesNotHold);
    }
    let ends = |line: &Line| (line.points[0], line.points[line.points.len() - 1]);
    let moves = |line: &&Line| gain(ends(line).0.1, ends(line).1.1).above(0.0) == Verdict::Holds;
    let is_clear = 2 * lines.iter().filter(moves).count() > lines.len();
    let middle = &lines[lines.len() / 2];
    let example = span(middle, ends(middle).0, ends(middle).1);
    let text = format!("no clear {contrary} in {total} steps; from {example}");
    (text, if is_clear { Verdict::Holds } else { Verdict::Unclear })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn falls(values: &[f64], standard_error: f64) -> (String, Verdict) {
        let points =
            (2..).zip(values).map(|(b, &value)| (b.into(), Value { value, standard_error }));
        let line = Line { place: "g = 5".into(), points: points.collect() };
        trend(Direction::Falls, Quantity::Branching, 1, [line])
    }

    #[test]
    fn one_clear_step_the_other_way_refutes_a_trend() {
        let (text, verdict) = falls(&[3.0, 1.0, 1.1, 0.5], 0.0);
        assert_eq!(verdict, Verdict::DoesNotHold);
        assert!(
            text.ends_with(
                "1 of 3 steps; the largest is from 1.0 at b = 3 to 1.1 at b = 4, at g = 5"
            )
        );
    }

    #[test]
    fn a_step_within_the_sampling_error_does_not() {
        assert_eq!(falls(&[3.0, 1.0, 1.1, 0.5], 0.1).1, Verdict::Holds);
    }

    #[test]
    fn a_trend_that_is_lost_in_the_noise_is_unclear() {
        assert_eq!(falls(&[3.0, 1.0, 1.1, 0.5], 2.0).1, Verdict::Unclear);
        assert_eq!(falls(&[f64::NAN, f64::NAN], 0.0).1, Verdict::Unclear);
    }
}
