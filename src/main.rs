//! The `plymeter` command.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    // On Windows, `*.pgn` is left for the program to expand.
    plymeter::cli::run(wild::args_os().skip(1).collect()).into()
}
