//! The command line, for the binary and for the Python package's command.

mod commands;
mod configured;
mod print;
mod shell;
#[expect(unsafe_code, reason = "signal handlers have no safe interface that can keep a time")]
mod signals;
mod terminal;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use crate::settings::respell;
use crate::{Error, Result};
use commands::Cli;
pub use terminal::Terminal;

/// Runs a process's one command, from the words after the program's name, and gives its exit
/// status. Help and bad flags exit at once.
pub fn run(words: Vec<OsString>) -> u8 {
    let command = Cli::parse_from(["plymeter".into()].iter().chain(&words)).command;
    let terminal = Terminal::for_command(print::command_line(&words));
    let status = match command.run(&terminal) {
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

/// Parses and checks a command as [`run`] does, but does not do its job.
pub fn check(words: &[String]) -> Result<()> {
    let parsed = Cli::try_parse_from(["plymeter".into()].iter().chain(words));
    parsed.map_err(|error| Error::Usage(error.to_string()))?.command.check()
}

/// `text`, with each setting that it names spelt as its flag.
fn with_flags(text: &str) -> String {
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
