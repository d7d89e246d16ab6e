//! Results on standard output.

use std::io::{self, BufWriter, Write};

use clap::Args;
use plymeter::{Error, Format, Report, Result};

use super::Terminal;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Print {
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Table, ignore_case = true)]
    pub format: Format,
}

impl Print {
    pub fn print(&self, report: &impl Report, terminal: &Terminal) -> Result<()> {
        terminal.clear();
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        plymeter_report::write(report, self.format, &mut out)
            .and_then(|()| out.flush())
            .map_err(Error::Output)
    }
}
