use plymeter::Result;
use plymeter::compare::{Options, compare};

use super::Terminal;
use super::print::Print;

/// Compare two players: their difference, and how sure it is
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plymeter compare new old games.pgn")]
pub struct Command {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    print: Print,
}

impl Command {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        self.print.run(None, terminal, || compare(&self.options, terminal))
    }
}
