//! The `plymeter` command.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    // On Windows, `*.pgn` is left for the program to expand.
    let mut words = wild::args_os();
    let program = words.next().unwrap_or_default();
    plymeter::cli::run(&program, words.collect()).into()
}
