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
use crate::over_time::Date;
use crate::settings::{Compute, Settings, refuse};
use crate::versions::{Families, VersionSettings, rate_families};
use crate::{Monitor, Result};
pub use list::{Column, Layout, RatingList, Section, VersionRow};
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
    /// Whether versions are linked.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub versions: VersionSettings,
    /// The games.
    #[cfg_attr(feature = "clap", command(flatten, next_help_heading = None))]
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
        let is_unused = self.versions.families.is_some() && !self.needs_families();
        refuse(
            &[("families", is_unused)],
            "needs `link_versions`, `best_versions` or `show` families",
        )?;
        self.listing.check(&self.model)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        [self.input.paths(), self.model.paths(), self.versions.families.iter().cloned().collect()]
            .concat()
    }
}

impl RateSettings {
    pub(crate) fn links_versions(&self) -> bool {
        self.versions.link_versions || self.listing.best_versions
    }

    /// Whether families of versions are to be found, which takes the games' dates.
    pub fn needs_families(&self) -> bool {
        self.links_versions() || self.listing.show.contains(&Section::Families)
    }

    pub(crate) fn read(&self, split_by: Option<&str>, monitor: &dyn Monitor) -> Result<Reading> {
        match self.needs_families() {
            true => self.input.read_history(split_by, monitor),
            false => self.input.read_split(split_by, monitor),
        }
    }
}

/// Reads the games and rates their players.
pub fn rate(settings: &RateSettings, monitor: &dyn Monitor) -> Result<RatingList> {
    settings.check()?;
    refuse(
        &[("show", settings.listing.show.contains(&Section::Curves))],
        "curves needs `over_time`",
    )?;
    rate_with(settings, monitor, || settings.read(None, monitor))
}

/// Rates the games that `read` supplies, which is called only once the files of priors are read.
pub(crate) fn rate_with(
    settings: &RateSettings,
    monitor: &dyn Monitor,
    read: impl FnOnce() -> Result<Reading> + Send,
) -> Result<RatingList> {
    let RateSettings { model, versions, input, compute, listing } = settings;
    let aliases = input.all_aliases()?;
    let rating = model.settings(&aliases, compute.seed)?;
    let mut families = Families::read(versions.families.as_deref(), &aliases)?;
    compute.run(|| {
        let linking = (&mut families, settings.links_versions());
        let reading = read()?;
        let dates = reading.dates.map(|dates| [dates.first_day(), dates.last_day()].map(Date));
        let mut list = match settings.needs_families() {
            true => rate_families(model, rating, reading, linking, monitor)?,
            false => model.rate_as(rating, reading, monitor)?,
        };
        (list.source, list.dates) = (input.short_source(), dates);
        listing.apply(list)
    })
}
