//! `rate`, for one list or for a list of each value of a tag.

use plymeter::Result;
use plymeter::split::rate_each;

use super::{Terminal, rate};

// A doc comment here would replace that of `rate::Command`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Command {
    #[command(flatten)]
    rate: rate::Command,
    /// Make a list for each value of this tag, header or column
    #[arg(long, value_name = "TAG", help_heading = "Selection")]
    split_by: Option<String>,
}

impl Command {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let Some(tag) = &self.split_by else { return self.rate.run(terminal) };
        self.rate.check()?;
        self.rate.print.run(None, terminal, || rate_each(&self.rate.options, tag, terminal))
    }
}
