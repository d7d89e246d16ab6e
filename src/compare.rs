//! Comparing two players.

use clap::Args;
pub use plymeter_report::Comparison;

use crate::input::{Input, Reading};
use crate::options::Compute;
use crate::rate::Model;
use crate::{Error, Monitor, Result};

#[derive(Args, Clone, Debug)]
#[group(skip)]
pub struct Options {
    /// The player to judge
    #[arg(value_name = "A")]
    pub player: String,
    /// The player to measure it against
    #[arg(value_name = "B")]
    pub opponent: String,
    #[command(flatten)]
    pub model: Model,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub compute: Compute,
}

/// Reads the files, rates all their players, and compares two of them.
pub fn compare(options: &Options, monitor: &dyn Monitor) -> Result<Comparison> {
    compare_with(options, monitor, || options.input.read(monitor))
}

/// Like [`compare`], for the games that `read` supplies.
pub fn compare_with(
    options: &Options,
    monitor: &dyn Monitor,
    read: impl FnOnce() -> Result<Reading> + Send,
) -> Result<Comparison> {
    let aliases = options.input.all_aliases()?;
    let settings = options.model.settings(&aliases, options.compute.seed)?;
    let [player, opponent] =
        [&options.player, &options.opponent].map(|name| aliases.main(name.trim()));
    if player == opponent {
        return Err(Error::Usage(format!("compare needs two players, but both are \"{player}\"")));
    }
    options.compute.run(|| {
        let reading = read()?;
        let tally = &reading.tally;
        let record = tally.head_to_head(tally.require(player)?, tally.require(opponent)?);
        let list = options.model.rate_as(settings, reading, monitor)?;
        let players = [list.ratings.find(player)?, list.ratings.find(opponent)?];
        Comparison::new(list, players, record).ok_or_else(|| {
            Error::Input(format!(
                "no chain of games links \"{player}\" to \"{opponent}\": add games between their \
                 pools, or give each pool an --anchor"
            ))
        })
    })
}
