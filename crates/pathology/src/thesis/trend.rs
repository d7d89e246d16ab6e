//! Verdicts from measurements and their sampling errors.

use super::{Point, Quantity, Verdict};

/// The standard errors by which one comparison must be clear.
const Z: f64 = 2.0;
/// The same for one step among up to some thousands, so that chance does not refute a trend.
const Z_OF_MANY: f64 = 4.0;
/// The share by which a value must move against a trend. The thesis read its trends from plots of
/// figures with a sampling error of about 1%, so it claims nothing about less.
const VISIBLE: f64 = 0.02;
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
            // A sampled figure should never look exact.
            let standard_error = self.standard_error.max(0.1f64.powi(decimals as i32));
            write!(out, " ± {standard_error:.decimals$}")?;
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
    /// Such as `b = 2, g = 5`.
    pub place: String,
    pub points: Vec<(f64, Value)>,
}

/// A place on a line, and the value there.
type Sample = (f64, Value);

impl Direction {
    /// How far the value moves in this direction.
    fn gain(self, from: Sample, to: Sample) -> Value {
        match self {
            Self::Rises => to.1.minus(from.1),
            Self::Falls => from.1.minus(to.1),
        }
    }
}

impl Line {
    /// Each point that clearly and visibly goes back on an earlier one, with the furthest of those.
    fn reversals(&self, direction: Direction) -> impl Iterator<Item = (Sample, Sample)> {
        self.points.iter().enumerate().filter_map(move |(index, &to)| {
            let loss = |from: &Sample| -direction.gain(*from, to).value;
            let is_clear = |from: &Sample| {
                let chance = Z_OF_MANY * direction.gain(*from, to).standard_error;
                loss(from) > chance.max(VISIBLE * from.1.value.abs())
            };
            let earlier = self.points[..index].iter().copied().filter(is_clear);
            earlier.max_by(|a, b| loss(a).total_cmp(&loss(b))).map(|from| (from, to))
        })
    }

    fn ends(&self) -> (Sample, Sample) {
        (self.points[0], self.points[self.points.len() - 1])
    }
}

/// Judges that every line moves in `direction` as the quantity `along` rises. It does not hold if
/// any point goes back, and holds if none does and most lines clearly move.
pub(super) fn trend(
    direction: Direction,
    along: Quantity,
    decimals: usize,
    lines: &[Line],
) -> (String, Verdict) {
    let span = |line: &Line, ((from, first), (to, last)): (Sample, Sample)| {
        let (symbol, place) = (along.symbol(), &line.place);
        format!(
            "at {place}, from {first:.decimals$} at {symbol} = {from} to {last:.decimals$} at {symbol} = {to}"
        )
    };
    let moves = |line: &&Line| {
        let (first, last) = line.ends();
        direction.gain(first, last).above(0.0) == Verdict::Holds
    };
    let (total, moving) = (lines.len(), lines.iter().filter(moves).count());
    let reversed = lines.iter().filter(|line| line.reversals(direction).next().is_some()).count();
    let overall = match direction {
        Direction::Rises => format!("{moving} of {total} curves end higher"),
        Direction::Falls => format!("{moving} of {total} curves end lower"),
    };
    let reversals = lines.iter().flat_map(|line| line.reversals(direction).map(move |r| (line, r)));
    let gain = |&(_, (from, to)): &(&Line, (Sample, Sample))| direction.gain(from, to).value;
    if let Some((line, worst)) = reversals.min_by(|a, b| gain(a).total_cmp(&gain(b))) {
        let turn = if reversed == 1 { "turns" } else { "turn" };
        let text = format!("{overall}, and {reversed} {turn} back, furthest {}", span(line, worst));
        return (text, Verdict::DoesNotHold);
    }
    let middle = &lines[total / 2];
    let example = span(middle, middle.ends());
    let text =
        if total == 1 { example } else { format!("{overall}, and none turns back; {example}") };
    (text, if 2 * moving > total { Verdict::Holds } else { Verdict::Unclear })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn falls(values: &[f64], standard_error: f64) -> (String, Verdict) {
        let points =
            (2..).zip(values).map(|(b, &value)| (b.into(), Value { value, standard_error }));
        let line = Line { place: "g = 5".into(), points: points.collect() };
        trend(Direction::Falls, Quantity::Branching, 1, &[line])
    }

    #[test]
    fn one_clear_step_the_other_way_refutes_a_trend() {
        let (text, verdict) = falls(&[3.0, 1.0, 1.1, 0.5], 0.0);
        assert_eq!(verdict, Verdict::DoesNotHold);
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
        assert_eq!(falls(&[3.0, 1.0, 1.015, 1.03], 0.0).1, Verdict::DoesNotHold);
    }

    #[test]
    fn a_trend_that_is_lost_in_the_noise_is_unclear() {
        assert_eq!(falls(&[3.0, 1.0, 1.1, 0.5], 2.0).1, Verdict::Unclear);
        assert_eq!(falls(&[f64::NAN, f64::NAN], 0.0).1, Verdict::Unclear);
    }
}
