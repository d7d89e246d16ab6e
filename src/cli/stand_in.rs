//! Telling a command line that was written for fastchess or Ordo from one of our own.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, CommandFactory};

use super::commands::Cli;
use super::fastchess::{Runner, flags};
use super::print::to_stdout;
use super::{Terminal, print_version};
use crate::Result;

const RUNNERS: [(&str, Runner); 3] = [
    ("fastchess", Runner::Fastchess),
    ("cutechess-cli", Runner::Cutechess),
    ("shogitest", Runner::Shogitest),
];

/// Only for help, completions and man pages: clap cannot read long flags that have one dash.
#[derive(Args)]
pub struct FastchessFlags {
    /// Each is followed by its values
    #[arg(value_name = "FLAGS", allow_hyphen_values = true, value_parser = possible_flags())]
    flags: Vec<String>,
}

fn possible_flags() -> PossibleValuesParser {
    PossibleValuesParser::new(
        flags::FLAGS.iter().map(|&(flag, help)| PossibleValue::new(flag).help(help)),
    )
}

/// The command that a program of this name stands for, as the first of its words.
pub fn command_named(program: &OsStr) -> Option<OsString> {
    let name = Path::new(program).file_name()?.to_string_lossy().to_lowercase();
    let mut commands = RUNNERS.iter().map(|(command, _)| *command).chain(["ordo"]);
    commands.find(|command| name.starts_with(command)).map(OsString::from)
}

/// The runner that the first of these words names, and its arguments.
pub fn runner<W: AsRef<OsStr>>(words: &[W]) -> Option<(Runner, Vec<String>)> {
    let (command, rest) = words.split_first()?;
    let (_, runner) = RUNNERS.into_iter().find(|(name, _)| command.as_ref() == *name)?;
    Some((runner, rest.iter().map(|word| word.as_ref().to_string_lossy().into_owned()).collect()))
}

pub fn run(runner: Runner, words: &[String], terminal: &Terminal) -> Result<()> {
    let has = |flags: &[&str]| words.iter().any(|word| flags.contains(&word.as_str()));
    if has(&["-version", "--version", "-v", "--v"]) {
        return print_version(runner.version());
    }
    if words.is_empty() || has(&["-help", "--help", "-h"]) {
        let mut commands = Cli::command();
        commands.build();
        let help = commands.find_subcommand_mut("fastchess").map(clap::Command::render_long_help);
        return to_stdout(|out| help.map_or(Ok(()), |help| write!(out, "{help}")));
    }
    runner.run(words, terminal)
}

/// Advice for words that our own commands have refused, if they look like another program's.
pub fn pointer(words: &[OsString]) -> Option<&'static str> {
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let is_ordos = |word: &str| {
        matches!(word, "-p" | "-P" | "-A" | "-W" | "-D" | "--pgn" | "--white-auto" | "--draw-auto")
    };
    match words.first().map(|word| &**word) {
        Some("ordo") => None,
        _ if words.iter().any(|word| flags::is_flag(word)) => {
            Some("these look like fastchess's flags, which 'plymeter fastchess' takes as they are")
        }
        _ if words.iter().any(|word| is_ordos(word)) => {
            Some("these look like Ordo's switches, which 'plymeter ordo' takes as they are")
        }
        _ => None,
    }
}
