//! `plymeter._core`: the library's jobs as the Python package calls them.
//!
//! Keywords fill the library's settings through serde, so each name, default and check exists once.
//! Results stay in Rust until Python asks for a part of them.

#![deny(missing_docs)]

mod call;
mod cluster;
mod errors;
mod frame;
mod jobs;
mod keywords;
mod numbering;
mod outcome;
mod own;
mod watch;
mod worker;

#[pyo3::pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::jobs::{describe, run};
    #[pymodule_export]
    use crate::outcome::Outcome;
    #[pymodule_export]
    use crate::own::{study_game, study_problem};
    #[pymodule_export]
    use crate::worker::{Boards, search_trees, verify};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line on the program's name and the words after it, and gives its exit status.
    #[pyfunction]
    fn main(py: Python, program: OsString, arguments: Vec<OsString>) -> u8 {
        py.detach(|| plymeter::cli::run(&program, arguments))
    }
}
