//! Played games as PGN and CSA.

mod csa;
mod pgn;
mod termination;

use std::time::Duration;

use plymeter_rating::Outcome;
use serde::{Deserialize, Serialize};

pub use csa::{CSA_SEPARATOR, csa};
pub use pgn::pgn;
pub use termination::Termination;

/// An engine's opinion of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Evaluation {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Plies until the side to move mates or, if not positive, is mated.
    Mate(i32),
}

impl Evaluation {
    /// What a mate on the board is worth.
    pub const MATE: i32 = 100_000;

    /// On one scale, where a nearer mate is worth more.
    pub fn centipawns(self) -> i32 {
        match self {
            Self::Centipawns(centipawns) => centipawns,
            Self::Mate(plies @ 1..) => Self::MATE - plies,
            Self::Mate(plies) => -Self::MATE - plies,
        }
    }
}

/// What a search reported, and how long it took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SearchInfo {
    /// The last evaluation that was given.
    pub score: Option<Evaluation>,
    /// In plies.
    pub depth: Option<u32>,
    /// Positions searched.
    pub nodes: Option<u64>,
    /// By the runner's clock, not the engine's.
    pub time: Duration,
}

/// One ply of a [`Record`].
#[derive(Clone, Debug)]
pub struct Move {
    /// In SAN or in CSA's notation.
    pub text: String,
    /// None for a move of the opening.
    pub info: Option<SearchInfo>,
}

/// One finished game. Index 0 is White or sente.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    /// Their names.
    pub players: [&'a str; 2],
    /// Each side's limit, in words.
    pub limits: [String; 2],
    /// The clock that both sides had, in PGN's notation.
    pub time_control: Option<String>,
    /// The game's place in its run, such as `12.2` for the second game of the twelfth pair.
    pub round: String,
    /// Year, month, day, hour, minute and second, in UTC.
    pub started: [i16; 6],
    /// A FEN or SFEN, unless the game began from the standard position.
    pub start: Option<&'a str>,
    /// PGN's name for the game, unless it is standard chess.
    pub variant: Option<&'a str>,
    /// From `start`, those of the opening included.
    pub moves: &'a [Move],
    /// For the player at index 0.
    pub outcome: Outcome,
    /// Why the game ended.
    pub termination: Termination,
    /// More about the ending, such as the move that was illegal.
    pub detail: &'a str,
}

impl Record<'_> {
    /// The ending in words that cannot break out of a comment.
    fn ending(&self) -> String {
        let plain = |c: &char| c.is_ascii_alphanumeric() || " +-*=:().".contains(*c);
        let detail: String = self.detail.chars().filter(plain).take(60).collect();
        let colon = if detail.is_empty() { "" } else { ": " };
        format!("{}{colon}{detail}", self.termination.words())
    }
}

/// Seconds to the millisecond, without the cost of formatting a float.
struct Seconds(Duration);

impl std::fmt::Display for Seconds {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}.{:03}", self.0.as_secs(), self.0.subsec_millis())
    }
}
