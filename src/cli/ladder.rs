use plymeter::Result;
use plymeter::ladder;
use plymeter::matches::Configured;

use super::Terminal;
use super::print::Printed;

/// Measure what each step in depth gains, and place other engines on that scale
#[derive(clap::Args)]
#[command(after_help = "Examples:
  plymeter ladder --game chess --engine stockfish --depths 1-6 --precision 30 --out runs/depths
  plymeter ladder --game shogi --engine ./gikou --depths 2,3,5 --challenger ./mine,depth=4")]
#[group(skip)]
pub struct Command {
    #[command(flatten)]
    flags: Configured<Printed<ladder::Options>>,
}

impl Command {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let Configured(Printed { options, print }) = self.flags;
        super::signals::catch();
        let out = options.conditions.running.out.as_deref();
        print.run(out, terminal, || ladder::play(&options, terminal))
    }
}
