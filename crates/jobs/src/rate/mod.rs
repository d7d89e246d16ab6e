//! Rating players from their games.

mod list;
mod listing;
mod matchups;
mod model;
mod values;

use std::path::PathBuf;

pub use plymeter_rating::{
    Advantage, Anchor, Estimate, Estimator, HeadToHead, Method, Outcome, Player, Ratings, Score,
};
use serde::Deserialize;

use crate::input::{Input, Reading};
use crate::settings::{Compute, Settings};
use crate::{Monitor, Result};
pub use list::{Column, Layout, RatingList, Section};
pub use listing::Listing;
pub use matchups::{Meeting, MisfitRow, Superiority};
pub use model::Model;
pub use values::Percent;

/// The settings of [`rate`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct RateSettings {
    /// How the games become ratings.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub model: Model,
    /// The games.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub input: Input,
    /// The seed and the threads.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub compute: Compute,
    /// What the list shows.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub listing: Listing,
}

impl Settings for RateSettings {
    fn check(&self) -> Result<()> {
        self.model.check()?;
        self.input.check()?;
        self.compute.check()?;
        self.listing.check(&self.model)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        [self.input.paths(), self.model.paths()].concat()
    }
}

/// Reads the games and rates their players.
pub fn rate(settings: &RateSettings, monitor: &dyn Monitor) -> Result<RatingList> {
    settings.check()?;
    rate_with(settings, monitor, || settings.input.read(monitor))
}

/// Rates the games that `read` supplies, which is called only once the files of priors are read.
pub(crate) fn rate_with(
    RateSettings { model, input, compute, listing }: &RateSettings,
    monitor: &dyn Monitor,
    read: impl FnOnce() -> Result<Reading> + Send,
) -> Result<RatingList> {
    let rating = model.settings(&input.all_aliases()?, compute.seed)?;
    compute.run(|| listing.apply(model.rate_as(rating, read()?, monitor)?))
}
