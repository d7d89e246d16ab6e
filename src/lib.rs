//! How strong is this engine, and does searching deeper pay?
//!
//! Each job has a module, with its [settings], a function that takes those and a [`Monitor`] for
//! its [`Event`]s, and its result. [`report`] and [`output`] print and draw results.
//!
//! ```
//! use plymeter::input::Input;
//! use plymeter::rate::{RateSettings, rate};
//!
//! let settings = RateSettings { input: Input::files(["examples/gikou.csv"]), ..Default::default() };
//! let list = rate(&settings, &plymeter::Silent)?;
//! assert_eq!(list.ratings.players[0].name, "Gikou2D5");
//! # Ok::<(), plymeter::Error>(())
//! ```
//!
//! The feature `cli`, which is on by default, adds the command line. A library needs none of it.

#![deny(missing_docs)]
// Only the command line's signal handlers need it.
#![deny(unsafe_code)]

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
pub mod front;
pub mod output;

pub use plymeter_jobs::{
    Error, Event, Monitor, Result, Silent, compare, duel, input, ladder, matches, number, ordo,
    over_time, pathology, predict, rate, resume, series, settings, split, sprt, tune, versions,
};
pub use plymeter_report::{Format, Report};
// The foundations, some of whose types are in the jobs' signatures.
pub use {
    plymeter_arena as arena, plymeter_rating as rating, plymeter_records as records,
    plymeter_report as report,
};
