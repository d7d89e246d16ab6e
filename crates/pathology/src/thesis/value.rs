//! Comparing measured values, with regard to their sampling errors.

use super::figure::Point;
use super::verdict::Verdict;

/// The standard errors by which one comparison must be clear.
const Z: f64 = 2.0;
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

    /// Holds if the difference is more than `Z` standard errors above 0, and does not if it is at
    /// least as far below.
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
