//! The conditions under which games are played.

use std::ops::Not;
use std::time::Duration;

use plymeter_rating::Outcome;
use serde::{Deserialize, Serialize};

use crate::{DrawRule, Game, ResignRule};

/// One of a game's two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// White, or sente.
    First,
    /// Black, or gote.
    Second,
}

impl Side {
    /// A win by this side, as the first player's outcome.
    pub fn wins(self) -> Outcome {
        if self == Self::First { Outcome::Win } else { Outcome::Loss }
    }

    /// A loss by this side, as the first player's outcome.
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
    /// What is played.
    pub game: Game,
    /// A game is drawn after this many plies, the opening's moves included.
    pub max_plies: Option<u32>,
    /// When an engine resigns by its own scores.
    pub resign: Option<ResignRule>,
    /// When a game is drawn by the engines' scores.
    pub draw: Option<DrawRule>,
    /// Whose reading of these rules, and of the clock, applies.
    #[serde(default, skip_serializing_if = "Convention::is_own")]
    pub convention: Convention,
}

/// The fine points on which runners differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    /// As the manual describes them.
    #[default]
    Own,
    /// - The margin is granted anew for each move, and a fixed time a move can be overstepped too.
    /// - A flag fall always loses.
    /// - An engine that is to resign plays its move first.
    /// - A search with no exact score has its last bound for one.
    /// - Tablebases can end a game before its first move.
    Fastchess,
}

impl Convention {
    fn is_own(&self) -> bool {
        *self == Self::Own
    }
}

/// How long engines are waited for. These may change when a run resumes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deadlines {
    /// For the handshake, and for each `isready`.
    pub start: Duration,
    /// For a move where there is no clock.
    pub search: Duration,
    /// How far an engine may overstep its clock, in a whole game or in one move.
    pub margin: Duration,
}
