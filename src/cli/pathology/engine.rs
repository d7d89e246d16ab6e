use plymeter::Result;
use plymeter::matches::Configured;
use plymeter::pathology::engine;

use crate::cli::Terminal;
use crate::cli::print::Printed;

/// Move error by depth on a real engine, as a deeper search judges it
#[derive(clap::Args)]
#[command(after_help = "Example:
  plymeter pathology engine --game chess --engine stockfish --depths 1-6 --records games.pgn")]
#[group(skip)]
pub struct Command {
    #[command(flatten)]
    flags: Configured<Printed<engine::Options>>,
}

impl Command {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let Configured(Printed { options, print }) = self.flags;
        crate::cli::signals::catch();
        print.run(options.running.out.as_deref(), terminal, || engine::measure(&options, terminal))
    }
}
