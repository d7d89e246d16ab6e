//! The command line, for the binary and for the Python package's command.

mod commands;
mod configured;
mod fastchess;
mod ordo;
mod print;
mod shell;
#[expect(unsafe_code, reason = "signal handlers have no safe interface that can keep a time")]
mod signals;
mod stand_in;
mod terminal;

use std::ffi::{OsStr, OsString};

use clap::{CommandFactory, Parser};

use crate::settings::respell;
use crate::{Error, Result};
use commands::{Cli, Command};
pub use terminal::Terminal;

/// Runs a process's one command, from its name and the words after that, and gives its exit status.
/// Help and bad flags exit at once.
pub fn run(program: &OsStr, mut words: Vec<OsString>) -> u8 {
    words.splice(..0, stand_in::command_named(program));
    let terminal = Terminal::for_command(print::command_line(&words));
    let done = match stand_in::runner(&words) {
        Some((runner, words)) => stand_in::run(runner, &words, &terminal),
        None => parse(&words).run(&terminal),
    };
    let status = match done {
        Ok(()) => 0,
        Err(error) => {
            terminal.error(&error);
            match error {
                Error::Verdict(_) => 3,
                _ if error.is_usage() => 2,
                _ => 1,
            }
        }
    };
    signals::exit_status().unwrap_or(status)
}

fn parse(words: &[OsString]) -> Command {
    let error = match Cli::try_parse_from(["plymeter".into()].iter().chain(words)) {
        Ok(cli) => return cli.command,
        Err(error) => error,
    };
    match stand_in::pointer(words).filter(|_| error.use_stderr()) {
        Some(pointer) => clap::Error::raw(error.kind(), format!("{pointer}\n")).exit(),
        None => error.exit(),
    }
}

/// Prints that of the program for which plymeter stands in, and then its own.
fn print_version(other: &str) -> Result<()> {
    print::to_stdout(|out| writeln!(out, "{other} (plymeter {})", env!("CARGO_PKG_VERSION")))
}

/// Parses and checks a command as [`run`] does, but does not do its job.
pub fn check(words: &[String]) -> Result<()> {
    if let Some((runner, words)) = stand_in::runner(words) {
        return runner.check(&words);
    }
    let parsed = Cli::try_parse_from(["plymeter".into()].iter().chain(words));
    parsed.map_err(|error| Error::Usage(error.to_string()))?.command.check()
}

/// `text`, with each setting that it names spelt as its flag.
pub(crate) fn with_flags(text: &str) -> String {
    if !text.contains('`') {
        return text.into();
    }
    let commands = Cli::command();
    respell(text, |key| flag(&commands, key))
}

fn flag(command: &clap::Command, key: &str) -> Option<String> {
    match command.get_arguments().find(|arg| arg.get_id() == key) {
        Some(arg) => arg.get_long().map(|long| format!("--{long}")),
        None => command.get_subcommands().find_map(|command| flag(command, key)),
    }
}
