//! The chances in games to come, and how well such chances have held.

mod fixtures;
mod scoring;
mod trained;
mod trust;

use std::path::PathBuf;

pub use plymeter_rating::history::Chances;
use serde::Deserialize;

use crate::input::{Input, Period};
use crate::over_time::TimeSettings;
use crate::rate::Model;
use crate::settings::{Compute, Settings, read, refuse, within};
use crate::versions::VersionSettings;
use crate::{Error, Result};
pub use fixtures::{Prediction, Predictions, predict};
pub use scoring::{Bin, Scores, score};
pub use trained::{ModelKind, Training};

/// The settings of [`predict`] and of [`score`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct PredictSettings {
    /// Predict a game in which A moves first or plays at home; any number of times
    #[cfg_attr(feature = "clap", arg(long, value_name = "A,B"))]
    #[serde(deserialize_with = "read")]
    pub pairing: Vec<String>,
    /// Predict the games in this CSV file, which has two names and perhaps `date` and `neutral`
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    #[serde(deserialize_with = "read")]
    pub fixtures: Option<PathBuf>,
    /// Give neither side the first move or the home ground
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "read")]
    pub neutral: bool,
    /// The date of the games that have none of their own [default: that of the last game]
    #[cfg_attr(feature = "clap", arg(long, value_name = "DATE"))]
    #[serde(deserialize_with = "read")]
    pub on: Option<Period>,
    /// Train on the games before this date, and score the predictions of the others
    #[cfg_attr(feature = "clap", arg(long, value_name = "DATE"))]
    #[serde(deserialize_with = "read")]
    pub test_from: Option<Period>,
    /// In that test, train again after each so many days, on all games up to then
    #[cfg_attr(feature = "clap", arg(long, value_name = "DAYS"))]
    #[serde(deserialize_with = "read")]
    pub refit_every: Option<u32>,
    /// How the games become ratings.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub model: Model,
    /// Whether those change with time.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub time: TimeSettings,
    /// Whether versions are linked.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub versions: VersionSettings,
    /// The games that have been played.
    #[cfg_attr(feature = "clap", command(flatten, next_help_heading = None))]
    #[serde(flatten)]
    pub input: Input,
    /// The seed and the threads.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub compute: Compute,
}

impl PredictSettings {
    /// Whether the games' dates are read.
    pub fn needs_dates(&self) -> bool {
        self.test_from.is_some() || self.time.over_time || self.versions.link_versions
    }
}

impl Settings for PredictSettings {
    fn check(&self) -> Result<()> {
        let of_fixtures = [
            ("pairing", !self.pairing.is_empty()),
            ("fixtures", self.fixtures.is_some()),
            ("neutral", self.neutral),
            ("on", self.on.is_some()),
        ];
        if self.test_from.is_some() {
            refuse(
                &of_fixtures,
                "does not go with `test_from`, which predicts the files' own games",
            )?;
        } else if self.pairing.is_empty() && self.fixtures.is_none() {
            return Err(Error::Usage(
                "say what to predict: `pairing`, `fixtures` or `test_from`".into(),
            ));
        } else {
            refuse(&[("refit_every", self.refit_every.is_some())], "needs `test_from`")?;
        }
        within("refit_every", self.refit_every, 1..=100_000)?;
        let VersionSettings { link_versions, families } = &self.versions;
        refuse(&[("families", families.is_some() && !link_versions)], "needs `link_versions`")?;
        self.time.check(&self.model, *link_versions, &[])?;
        self.model.check()?;
        self.input.check()?;
        self.compute.check()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        let own = self.fixtures.iter().chain(&self.versions.families).cloned().collect();
        [own, self.input.paths(), self.model.paths()].concat()
    }
}
