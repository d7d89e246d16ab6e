//! What is played, and under which conditions.

use std::fmt;
use std::ops::Not;
use std::time::Duration;

use plymeter_rating::Outcome;
use serde::{Deserialize, Serialize};

use crate::{DrawRule, ResignRule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    Chess,
    Chess960,
    Shogi,
}

impl Game {
    /// `uci` or `usi`: the word that greets an engine, and begins the words that differ.
    pub fn protocol(self) -> &'static str {
        if self == Self::Shogi { "usi" } else { "uci" }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(out)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// White, or sente.
    First,
    Second,
}

impl Side {
    /// A win by this side, as the first player's outcome.
    pub fn wins(self) -> Outcome {
        if self == Self::First { Outcome::Win } else { Outcome::Loss }
    }

    pub fn loses(self) -> Outcome {
        self.wins().reversed()
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// What decides a game, besides the engines.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub game: Game,
    /// A game is drawn after this many plies, the opening's moves included.
    pub max_plies: Option<u32>,
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
}

/// How long engines are waited for. These may change when a run resumes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deadlines {
    /// For the handshake, and for each `isready`.
    pub start: Duration,
    /// For a move where there is no clock.
    pub search: Duration,
    /// How far an engine may overstep its clock.
    pub margin: Duration,
}
