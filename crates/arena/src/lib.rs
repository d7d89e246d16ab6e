//! Matches between USI and UCI engines, refereed and resumable.
//!
//! A [`Run`] asks a [`Schedule`] who plays next and turns each answer into a [`Job`]: two games
//! from one opening, with sides swapped. An [`Executor`] hands jobs to [`Worker`]s, which keep
//! engines alive. Finished pairs come back in any order, and the run alone writes the folder.

mod adjudication;
mod clock;
pub mod engine;
mod error;
mod executor;
pub mod folder;
mod health;
mod job;
pub mod ladder;
pub mod limits;
mod openings;
mod play;
pub mod probe;
pub mod referee;
mod repeats;
mod rules;
mod run;
mod schedule;
mod totals;
mod worker;

pub use adjudication::{DrawRule, ResignRule};
pub use error::{Error, Result};
pub use executor::{Executor, Threads};
pub use job::{Effort, Failure, GameSummary, Job, Pair, Pairing, Played};
pub use openings::{LeftOut, Opening, Openings};
pub use plymeter_records::write::{Evaluation, Termination, Thought};
pub use rules::{Deadlines, Game, Rules, Side};
pub use run::{Progress, Run, Setup};
pub use schedule::{Rotation, Schedule, Sequential};
pub use totals::{EngineTotals, Totals};
pub use worker::Worker;
