//! plymeter's jobs: settings in, events meanwhile, and a result out.
//!
//! Each module is one job, with its [`Settings`](settings::Settings), a function that takes those
//! and a [`Monitor`], and its result. Nothing here prints or draws. Most callers use this crate
//! through `plymeter`, which can.

#![deny(missing_docs)]
#![forbid(unsafe_code)]

pub mod compare;
pub mod duel;
mod error;
pub mod files;
pub mod input;
pub mod ladder;
pub mod matches;
mod monitor;
pub mod number;
pub mod ordo;
pub mod over_time;
pub mod pathology;
pub mod predict;
pub mod rate;
pub mod resume;
pub mod series;
pub mod settings;
pub mod split;
pub mod sprt;
pub mod tune;
pub mod versions;

pub use error::{Error, Result};
pub use monitor::{Event, Monitor, Silent};
