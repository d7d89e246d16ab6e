//! A game in full detail, for a caller that writes records of its own.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::SearchInfo;

/// What a job writes down of its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Minutes {
    /// The PGN or CSA of a run folder.
    Record,
    /// A [`Transcript`].
    Transcript,
    /// The same, with all that the engines said during their searches.
    FullTranscript,
}

/// One game. Index 0 is White or sente.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    /// What the engines said of themselves.
    pub players: [Introduction; 2],
    /// Year, month, day, hour, minute and second, in UTC.
    pub started: [i16; 6],
    /// Likewise.
    pub ended: [i16; 6],
    /// From the one to the other.
    pub duration: Duration,
    /// Those of the opening included.
    pub moves: Vec<Ply>,
    /// The FEN or SFEN after them.
    pub last_position: String,
}

/// What an engine said of itself in the handshake.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Introduction {
    /// Its `id name`.
    pub name: Option<String>,
    /// Its `id author`.
    pub author: Option<String>,
    /// The value of its option `Threads`, if it has one.
    pub threads: Option<String>,
    /// The value of `Hash` or `USI_Hash`.
    pub hash: Option<String>,
}

/// One move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ply {
    /// As engines say it.
    pub in_protocol: String,
    /// In SAN, or in CSA's notation.
    pub in_record: String,
    /// None for a move of the opening.
    pub search: Option<Search>,
}

/// The search behind a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    /// Its score and its time.
    pub info: SearchInfo,
    /// The `info` line that gave the score.
    pub line: String,
    /// All its lines, in a [`Minutes::FullTranscript`].
    pub output: String,
    /// On the engine's clock afterwards.
    pub time_left: Duration,
}
