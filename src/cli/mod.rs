//! The command line. Each subcommand's module parses, calls the library and prints.

mod compare;
mod ladder;
mod matches;
mod pathology;
mod print;
mod rate;
mod shell;
mod sprt;
mod terminal;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use plymeter::Error;

use terminal::Terminal;

/// How strong is this engine, and does searching deeper pay?
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Example:\n  plymeter rate games.pgn")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Rate(Box<rate::Command>),
    Compare(Box<compare::Command>),
    Match(Box<matches::Command>),
    Ladder(Box<ladder::Command>),
    Sprt(Box<sprt::Command>),
    Pathology(Box<pathology::Command>),
    Completions(shell::Completions),
    Man(shell::Man),
}

pub fn run() -> ExitCode {
    let command = Cli::parse().command;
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
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            terminal.error(&error);
            ExitCode::from(if matches!(error, Error::Usage(_)) { 2 } else { 1 })
        }
    }
}
