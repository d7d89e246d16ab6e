//! The values of the rating's settings.

use std::fmt;
use std::str::FromStr;

use plymeter_rating::{Advantage, Anchor, Estimator, Method, Settings};

use super::{Column, Section};
use crate::settings::{Value, Written, choice};

/// The level of an interval, such as 95. It may be written with `%`.
#[derive(Clone, Copy, Debug, PartialEq)]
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

const ANCHOR_FORM: &str = "write NAME=ELO or NAME=ELO,SD, such as Gikou=1800";

/// `NAME=ELO[,SD]`, or a table of each name's `ELO[,SD]`.
impl Value for Anchor {
    fn from_text(text: &str) -> Result<Self, String> {
        let (name, numbers) = text.rsplit_once('=').ok_or(ANCHOR_FORM)?;
        anchor(name, numbers)
    }

    fn several(written: &Written) -> Result<Vec<Self>, String> {
        let Written::Table(entries) = written else {
            return Ok(vec![Self::from_written(written)?]);
        };
        entries.iter().map(|(name, numbers)| anchor(name, &numbers.text()?)).collect()
    }
}

fn anchor(name: &str, numbers: &str) -> Result<Anchor, String> {
    let (elo, deviation) = numbers.split_once([',', '±']).unwrap_or((numbers, "0"));
    match (elo.trim().parse(), deviation.trim().parse()) {
        (Ok(elo), Ok(deviation)) => Ok(Anchor { name: name.trim().to_owned(), elo, deviation }),
        _ => Err(ANCHOR_FORM.into()),
    }
}

impl Value for Advantage {
    fn from_text(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(elo) => Ok(Self::Fixed(elo)),
            Err(_) if text.eq_ignore_ascii_case("fit") => Ok(Self::Fit),
            Err(_) => Err("write fit, or a number of Elo".into()),
        }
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
