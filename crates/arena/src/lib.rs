//! Matches between USI and UCI engines, refereed and resumable.
//!
//! Work is data. A [`Job`] is one game, a pair of games or the searches at one position, and an
//! [`Executor`] does jobs: on [`Threads`] here, or on a cluster. Its workers keep engines alive.
//!
//! Two coordinators make jobs, take the results in any order, and alone write their run folder. A
//! [`Run`] plays the rounds that a [`Schedule`] names, and a [`probe`] measures move error by depth.
//!
//! A [`Game`] joins three separate things: a [`referee`], a [`Protocol`] and a [`RecordFormat`].

#![deny(missing_docs)]
// Only tablebases, and starting a process on Linux, need it.
#![deny(unsafe_code)]

mod adjudication;
mod affinity;
mod clock;
pub mod engine;
mod error;
mod executor;
mod fault;
pub mod folder;
mod game;
mod health;
mod job;
mod ladder;
pub mod limits;
mod openings;
mod play;
pub mod probe;
mod protocol;
mod record_format;
pub mod referee;
mod repeats;
mod round;
mod rules;
mod run;
mod schedule;
#[expect(unsafe_code, reason = "the library that probes them is written in C")]
mod tablebases;
mod threads;
mod totals;
mod transcript;
mod variation;
mod worker;

pub use adjudication::{DrawRule, ResignRule};
pub use error::{Error, Result};
pub use executor::Executor;
pub use fault::{Flaw, FlawKind, Forfeit};
pub use game::{Game, Variant};
pub use job::{Account, Done, Failure, GameJob, Job, Played};
pub use openings::{LeftOut, Opening, Openings};
pub use plymeter_records::write::{Evaluation, SearchInfo, Termination};
pub use protocol::Protocol;
pub use record_format::RecordFormat;
pub use round::{Effort, GameSummary, Pairing, Round};
pub use rules::{Convention, Deadlines, Rules, Side};
pub use run::{Progress, Run, Setup};
pub use schedule::{Rotation, Schedule, Sequential, Trials};
pub use tablebases::Tablebases;
pub use threads::{Logs, ThreadOptions, Threads};
pub use totals::{EngineTotals, Totals};
pub use transcript::{Introduction, Minutes, Ply, Search, Transcript};
