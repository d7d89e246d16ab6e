//! How strong is this engine, and does searching deeper pay?
//!
//! One module a job. Each has an options struct, whose fields are the command line's flags and
//! hold its defaults, and a function that takes those options and a [`Monitor`].

// The command line uses the library as any other caller would.
extern crate self as plymeter;

#[doc(hidden)]
pub mod cli;
pub mod compare;
mod error;
pub mod input;
pub mod ladder;
pub mod matches;
mod monitor;
pub mod options;
pub mod output;
pub mod pathology;
pub mod rate;
pub mod split;
pub mod sprt;

pub use error::{Error, Result};
pub use monitor::{Monitor, Silent};
pub use plymeter_report::{Format, Report};
