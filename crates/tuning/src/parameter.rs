//! What is tuned.

use serde::{Deserialize, Serialize};

/// A real value is rounded to between a ten-thousandth and a hundred-thousandth of its range.
const DIGITS: i32 = 5;

/// A number that an engine takes as an option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// The option's name.
    pub name: String,
    /// Whether it takes only whole numbers.
    pub is_integer: bool,
    /// Its value before tuning.
    pub start: f64,
    /// Its least value.
    pub min: f64,
    /// Its greatest value, which is more than `min`.
    pub max: f64,
    /// SPSA's last perturbation. The model starts with it.
    pub c_end: Option<f64>,
    /// SPSA's last learning rate.
    pub r_end: Option<f64>,
}

impl Parameter {
    /// From `min` to `max`.
    pub fn span(&self) -> f64 {
        self.max - self.min
    }

    /// The given `c_end`, or the usual one.
    pub fn perturbation(&self) -> f64 {
        self.c_end.unwrap_or(self.span() / 20.0)
    }

    /// The given `r_end`, or the usual one.
    pub fn learning_rate(&self) -> f64 {
        self.r_end.unwrap_or(0.002)
    }

    /// All the values that it may take.
    pub fn range(&self) -> Range {
        let steps_a_unit = match self.is_integer {
            true => 1.0,
            false => 10f64.powi((DIGITS - 1 - self.span().log10().floor() as i32).max(0)),
        };
        Range { min: self.min, max: self.max, steps_a_unit }
    }

    /// How far a value is from the start, in spans. The model works in these units.
    pub(crate) fn offset_of(&self, value: f64) -> f64 {
        (value - self.start) / self.span()
    }

    pub(crate) fn value_at(&self, offset: f64) -> f64 {
        self.start + offset * self.span()
    }
}

/// The values of a parameter that may be tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The least.
    pub min: f64,
    /// The greatest.
    pub max: f64,
    steps_a_unit: f64,
}

impl Range {
    /// The one that is nearest to `value`. It prints with few digits.
    pub fn nearest(&self, value: f64) -> f64 {
        // Adding 0 turns -0 into 0.
        self.clamp((value * self.steps_a_unit).round() / self.steps_a_unit) + 0.0
    }

    /// The distance between two neighbours.
    pub(crate) fn step(&self) -> f64 {
        1.0 / self.steps_a_unit
    }

    pub(crate) fn clamp(&self, value: f64) -> f64 {
        value.max(self.min).min(self.max)
    }
}
