use plymeter::rate::{Options, rate};
use plymeter::{Error, Format, Result};

use super::Terminal;
use super::print::Print;

/// Rate players from their games, with error bars
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plymeter rate games.pgn --anchor Stockfish=3500")]
pub struct Command {
    #[command(flatten)]
    pub(super) options: Options,
    #[command(flatten)]
    pub(super) print: Print,
}

impl Command {
    pub(super) fn check(&self) -> Result<()> {
        if self.print.format == Format::Csv && self.options.listing.show.len() > 1 {
            return Err(Error::Usage("CSV holds one table: give --show one part".into()));
        }
        Ok(())
    }

    pub fn run(self, terminal: &Terminal) -> Result<()> {
        self.check()?;
        self.print.run(None, terminal, || rate(&self.options, terminal))
    }
}
