//! The command line, for the binary and for the Python package's command. Each subcommand's module
//! parses, calls the library and prints.

mod compare;
mod ladder;
mod matches;
mod pathology;
mod print;
mod rate;
mod shell;
mod signals;
mod split;
mod sprt;
mod terminal;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::sync::OnceLock;

use clap::{Parser, Subcommand};
use plymeter::Error;

pub use terminal::Terminal;

/// The words after the program's name. Under Python, the process has others before them.
static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// How strong is this engine, and does searching deeper pay?
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Example:\n  plymeter rate games.pgn")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Rate(Box<split::Command>),
    Compare(Box<compare::Command>),
    Match(Box<matches::Command>),
    Ladder(Box<ladder::Command>),
    Sprt(Box<sprt::Command>),
    Pathology(Box<pathology::Command>),
    Completions(shell::Completions),
    Man(shell::Man),
}

fn arguments() -> impl Iterator<Item = OsString> {
    ARGUMENTS.get().into_iter().flatten().cloned()
}

/// Runs a process's one command, and gives its exit status. Help and bad usage exit at once.
pub fn run(words: Vec<OsString>) -> u8 {
    let command = Cli::parse_from(["plymeter".into()].iter().chain(&words)).command;
    let _ = ARGUMENTS.set(words);
    let terminal = Terminal::new();
    let result = match command {
        Command::Rate(command) => command.run(&terminal),
        Command::Compare(command) => command.run(&terminal),
        Command::Match(command) => command.run(&terminal),
        Command::Ladder(command) => command.run(&terminal),
        Command::Sprt(command) => command.run(&terminal),
        Command::Pathology(command) => command.run(&terminal),
        Command::Completions(command) => command.run(),
        Command::Man(command) => command.run(),
    };
    let status = match result {
        Ok(()) => 0,
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            terminal.error(&error);
            if matches!(error, Error::Usage(_)) { 2 } else { 1 }
        }
    };
    signals::exit_status().unwrap_or(status)
}
