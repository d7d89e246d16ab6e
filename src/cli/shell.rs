//! Completions and man pages, made from the flag definitions.

use std::fs;
use std::path::PathBuf;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use super::print::to_stdout;
use crate::{Error, Result};

/// Print a shell's completion script
#[derive(Args)]
#[command(
    after_help = "Example:\n  plymeter completions fish > ~/.config/fish/completions/plymeter.fish"
)]
pub struct Completions {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "plymeter", &mut script);
        to_stdout(|out| out.write_all(&script))
    }
}

/// Write the man pages
#[derive(Args)]
#[command(after_help = "Example:\n  plymeter man --out ~/.local/share/man/man1")]
pub struct Man {
    /// Folder for the pages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Man {
    pub fn run(self) -> Result<()> {
        fs::create_dir_all(&self.out)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &self.out))
            .map_err(|source| Error::File { path: self.out, source })
    }
}
