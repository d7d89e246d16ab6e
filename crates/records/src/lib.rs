//! The file formats: games and tallies from result files, moves from books, and game writers.
//!
//! A file is cut into chunks of whole games, and each thread counts the chunks that it reads.
//! Repeats and pairs are found when the counts are joined, so neither the order of the games nor
//! the number of threads changes a [`Reading`].
//!
//! ```
//! use plymeter_records::{Settings, read_bytes};
//!
//! let pgn = br#"[White "Alder"] [Black "Birch"] 1. e4 e5 1-0"#;
//! let reading = read_bytes("game.pgn", pgn, &Settings::default())?;
//! assert_eq!(reading.tally.games(), 1);
//! # Ok::<(), plymeter_records::Error>(())
//! ```

#![deny(missing_docs)]
#![forbid(unsafe_code)]

pub mod book;
mod choice;
mod collector;
mod condition;
mod date;
mod error;
mod game;
mod join;
mod json;
mod lanes;
mod limits;
mod lists;
mod names;
mod pgn;
pub mod priors;
mod read;
mod reading;
mod repeats;
mod settings;
mod shogi;
mod source;
mod table;
mod text;
mod unplayed;
pub mod write;

pub use choice::TagFound;
pub use condition::Condition;
pub use date::{Period, day_text};
pub use error::Error;
pub use lists::{read_names, read_rows, read_text};
pub use names::ratings::NumbersInNames;
pub use names::{Aliases, Names, Pattern, Rename, Renames, alias_line};
pub use read::{Progress, read, read_bytes, read_renaming};
pub use reading::{Reading, Reason, Repeat, Skipped};
pub use settings::Settings;
pub use source::Format;
pub use table::{
    Column, ColumnName, Fixture, Frame, ResultCodes, columns_needed, read_fixtures, read_frame,
};

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
