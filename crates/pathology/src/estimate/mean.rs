//! The mean of independent values, and its standard error.

use serde::{Deserialize, Serialize};

/// The sums from which a mean and its standard error follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mean {
    count: u64,
    sum: f64,
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, value: f64) {
        self.merge(&Self { count: 1, sum: value, squares: value * value });
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    /// None until a value is added.
    pub fn value(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    pub fn standard_error(&self) -> Option<f64> {
        let variance = self.squares / self.count as f64 - self.value()?.powi(2);
        Some(standard_error(variance, self.count))
    }
}

/// √(variance / (n − 1)): the standard error of the mean of n independent values that have this
/// population variance. One value is an exact result.
pub(super) fn standard_error(variance: f64, count: u64) -> f64 {
    // Rounding can take a variance of 0 a little below it.
    if count < 2 { 0.0 } else { (variance.max(0.0) / (count - 1) as f64).sqrt() }
}
