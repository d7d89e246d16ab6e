//! Results on standard output, and in the files that were asked for.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use clap::Args;
use plymeter::output::{Illustrated, Pictures};
use plymeter::{Error, Format, Report, Result};

use super::Terminal;

// All the flags of a command. A doc comment here would replace the command's own.
#[derive(Args)]
#[group(skip)]
#[command(allow_negative_numbers = true)]
pub struct Printed<Options: Args> {
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub print: Print,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Print {
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Table, ignore_case = true)]
    pub format: Format,
    #[command(flatten)]
    pictures: Pictures,
}

impl Print {
    /// Runs `job`, which will create the folder `out`, and shows its result in every way asked for.
    pub fn run<R: Illustrated>(
        &self,
        out: Option<&Path>,
        terminal: &Terminal,
        job: impl FnOnce() -> Result<R>,
    ) -> Result<()> {
        self.pictures.check(out)?;
        let result = job()?;
        // A full disk must not cost the printed result, nor a closed pipe the files.
        let printed = self.print(&result, terminal);
        self.pictures.save(&result, Some(&command_line()), terminal).and(printed)
    }

    fn print(&self, report: &impl Report, terminal: &Terminal) -> Result<()> {
        terminal.clear();
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        plymeter_report::write(report, self.format, &mut out)
            .and_then(|()| out.flush())
            .map_err(Error::Output)
    }
}

/// This command, quoted so that it can be pasted into a shell.
pub fn command_line() -> String {
    let quoted = |word: std::ffi::OsString| {
        let word = word.to_string_lossy();
        let is_plain = |c: char| c.is_alphanumeric() || "-_./,:=+@".contains(c);
        match word.chars().all(is_plain) {
            true if !word.is_empty() => format!(" {word}"),
            _ => format!(" '{}'", word.replace('\'', r"'\''")),
        }
    };
    "plymeter".to_owned() + &super::arguments().map(quoted).collect::<String>()
}
