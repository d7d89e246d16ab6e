use plymeter::{Result, sprt};

use super::Terminal;
use super::print::Print;

/// Test whether finished games show a gain
#[derive(clap::Args)]
#[command(after_help = "Examples:
  plymeter sprt games.pgn --candidate new --bounds 0,5
  plymeter sprt --pairs 39,2226,31451,2412,40 --bounds 0,2")]
#[group(skip)]
pub struct Command {
    #[command(flatten)]
    options: sprt::Options,
    #[command(flatten)]
    print: Print,
}

impl Command {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        self.print.run(None, terminal, || sprt::sprt(&self.options, terminal))
    }
}
