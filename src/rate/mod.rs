//! Rating players from their games.
//!
//! ```
//! use plymeter::{Silent, options::parse, rate::rate};
//!
//! let list = rate(&parse(["examples/gikou.csv", "--anchor", "Try=0"])?, &Silent)?;
//! let best = &list.ratings.players[0];
//! assert_eq!((best.name.as_str(), best.rating.elo.map(f64::round)), ("Gikou2D5", Some(321.0)));
//! # Ok::<(), plymeter::Error>(())
//! ```

mod listing;
mod model;

use clap::Args;
pub use listing::Listing;
pub use model::Model;
pub use plymeter_rating::{Estimate, Player, Ratings};
pub use plymeter_report::RatingList;

use crate::input::{Input, Reading};
use crate::options::Compute;
use crate::{Monitor, Result};

#[derive(Args, Clone, Debug)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    pub model: Model,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub compute: Compute,
    #[command(flatten)]
    pub listing: Listing,
}

/// Reads the files and rates their players.
pub fn rate(options: &Options, monitor: &dyn Monitor) -> Result<RatingList> {
    rate_with(options, monitor, || options.input.read(monitor))
}

/// Like [`rate`], for the games that `read` supplies.
pub fn rate_with(
    options: &Options,
    monitor: &dyn Monitor,
    read: impl FnOnce() -> Result<Reading> + Send,
) -> Result<RatingList> {
    let settings = options.model.settings(&options.input.all_aliases()?, options.compute.seed)?;
    options.listing.check(&settings)?;
    options
        .compute
        .run(|| options.listing.apply(options.model.rate_as(settings, read()?, monitor)?))
}
