//! The values of the rating's settings.

use std::fmt;
use std::str::FromStr;

use plymeter_rating::{Advantage, Anchor, Estimator, Method, Settings};
use serde::{Serialize, Serializer};

use super::{Column, Section};
use crate::settings::{Value, Written, choice};

/// The level of an interval, such as 95. It may be written with `%`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Percent(pub f64);

impl Default for Percent {
    fn default() -> Self {
        Self(Settings::CONFIDENCE)
    }
}

impl Value for Percent {
    fn from_text(text: &str) -> Result<Self, String> {
        let number = text.trim_end_matches('%').parse();
        number.map(Self).map_err(|_| "write a percentage, such as 95".into())
    }
}

impl FromStr for Percent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::from_text(text)
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// `NAME=ELO[,SD]`, or a table of each name's `ELO[,SD]`.
impl Value for Anchor {
    fn from_text(text: &str) -> Result<Self, String> {
        Ok(text.parse()?)
    }

    fn several(written: &Written) -> Result<Vec<Self>, String> {
        let Written::Table(entries) = written else {
            return Ok(vec![Self::from_written(written)?]);
        };
        let mut anchors = Vec::new();
        for (name, numbers) in entries {
            anchors.push(Self::from_text(&format!("{name}={}", numbers.text()?))?);
        }
        Ok(anchors)
    }
}

pub(super) fn write_anchors<S: Serializer>(anchors: &[Anchor], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(anchors.iter().map(|it| format!("{}={},{}", it.name, it.elo, it.deviation)))
}

pub(super) fn write_advantage<S: Serializer>(
    advantage: &Option<Advantage>,
    out: S,
) -> Result<S::Ok, S::Error> {
    match advantage {
        None | Some(Advantage::FitIfNeeded) => out.serialize_none(),
        Some(Advantage::Fit | Advantage::FitIfPossible) => out.serialize_str("fit"),
        Some(Advantage::None) => out.serialize_f64(0.0),
        Some(Advantage::Fixed(elo)) => out.serialize_f64(*elo),
    }
}

impl Value for Advantage {
    fn from_text(text: &str) -> Result<Self, String> {
        Ok(text.parse()?)
    }
}

impl Value for Estimator {
    fn from_text(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "reduced" => Ok(Self::Reduced),
            "ml" => Ok(Self::MaximumLikelihood),
            _ => Err("write reduced or ml".into()),
        }
    }
}

impl Value for Method {
    fn from_text(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "bayes" => Ok(Self::Bayes),
            "bootstrap" => Ok(Self::Bootstrap),
            _ => Err("write bayes or bootstrap".into()),
        }
    }
}

impl Value for Section {
    fn from_text(text: &str) -> Result<Self, String> {
        choice(text)
    }

    fn several(written: &Written) -> Result<Vec<Self>, String> {
        written.text()?.split(',').map(choice).collect()
    }
}

impl Value for Column {
    fn from_text(text: &str) -> Result<Self, String> {
        choice(text)
    }

    fn several(written: &Written) -> Result<Vec<Self>, String> {
        written.text()?.split(',').map(choice).collect()
    }
}
