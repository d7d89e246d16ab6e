use plymeter::Result;
use plymeter::matches::{self, Configured};

use super::Terminal;
use super::print::Printed;

/// Play engines against each other, and rate them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  plymeter match --game chess --engine ./new --engine ./old --tc 10+0.1 --sprt 0,5 --out runs/patch
  plymeter match --game shogi --engine ./mine,depth=4 --engine ./gikou,depth=2 --games 200")]
#[group(skip)]
pub struct Command {
    #[command(flatten)]
    flags: Configured<Printed<matches::Options>>,
}

impl Command {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let Configured(Printed { options, print }) = self.flags;
        super::signals::catch();
        let out = options.conditions.running.out.as_deref();
        print.run(out, terminal, || matches::play(&options, terminal))
    }
}
