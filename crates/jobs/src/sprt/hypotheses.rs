//! The settings of a sequential test.

use plymeter_rating::sprt::{Scale, Sprt, Stop, Verdict};
use serde::{Deserialize, Serialize};

use super::SprtResult;
use crate::settings::{Value, choice, read};
use crate::{Error, Result};

const DEFAULT_ERROR_RATE: f64 = 0.05;

/// The two Elo gains that a test tells apart, the lower first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounds(pub [f64; 2]);

impl Value for Bounds {
    fn from_text(text: &str) -> Result<Self, String> {
        Value::from_text(text).map(Self).map_err(|_| "write two numbers, as in 0,5".into())
    }
}

impl Value for Scale {
    fn from_text(text: &str) -> Result<Self, String> {
        choice(text)
    }
}

impl Value for Stop {
    fn from_text(text: &str) -> Result<Self, String> {
        choice(text)
    }
}

impl Value for Verdict {
    fn from_text(text: &str) -> Result<Self, String> {
        choice(text)
    }
}

/// All of a test but its bounds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Sequential test"))]
pub struct Hypotheses {
    /// The kind of Elo that the bounds are in [default: normalized]
    #[cfg_attr(feature = "clap", arg(long, value_name = "normalized|logistic", value_parser = Scale::from_text))]
    #[serde(deserialize_with = "read")]
    pub model: Option<Scale>,
    /// The chance of passing a candidate that gains only the lower bound [default: 0.05]
    #[cfg_attr(feature = "clap", arg(long, value_name = "CHANCE"))]
    #[serde(deserialize_with = "read")]
    pub alpha: Option<f64>,
    /// The chance of failing a candidate that gains the upper bound [default: 0.05]
    #[cfg_attr(feature = "clap", arg(long, value_name = "CHANCE"))]
    #[serde(deserialize_with = "read")]
    pub beta: Option<f64>,
    /// With bounded, the limits close in, so that the test has a last game [default: sprt]
    #[cfg_attr(feature = "clap", arg(long, value_name = "sprt|bounded", value_parser = Stop::from_text))]
    #[serde(deserialize_with = "read")]
    pub stop: Option<Stop>,
    /// Give the result, and then fail with status 3 unless the test has this verdict
    #[cfg_attr(feature = "clap", arg(long, value_name = "pass|fail", value_parser = Verdict::from_text))]
    #[serde(deserialize_with = "read")]
    pub require: Option<Verdict>,
}

impl Hypotheses {
    /// An error unless a finished `test` has the verdict of `require`. A job leaves this to its
    /// caller, who can show the result first.
    pub fn judge(&self, test: Option<&SprtResult>) -> Result<()> {
        match (self.require, test.map(|test| test.verdict)) {
            (Some(required), Some(verdict)) if verdict != required => {
                Err(Error::Verdict(match verdict {
                    Verdict::Pass => "has passed",
                    Verdict::Fail => "has failed",
                    Verdict::Continue => "is undecided",
                }))
            }
            _ => Ok(()),
        }
    }

    /// The test with these bounds. What is not given is taken from a run's `own` test, if any.
    pub(crate) fn test(&self, bounds: Bounds, own: Option<Sprt>) -> Result<Sprt> {
        let model = self.model.or(own.map(|own| own.model)).unwrap_or(Scale::Normalized);
        let alpha = self.alpha.or(own.map(|own| own.alpha)).unwrap_or(DEFAULT_ERROR_RATE);
        let beta = self.beta.or(own.map(|own| own.beta)).unwrap_or(DEFAULT_ERROR_RATE);
        let stop = self.stop.or(own.map(|own| own.stop)).unwrap_or_default();
        let test = Sprt::new(bounds.0, model, alpha, beta).and_then(|test| test.stopping(stop));
        test.map_err(|error| Error::Usage(error.to_string()))
    }
}
