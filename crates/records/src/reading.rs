//! The games that were read, and the account of those that were not.

use std::fmt;

use plymeter_rating::Tally;
use serde::Serialize;

/// Everything that a set of result files holds.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub tally: Tally,
    /// Whether the input says who moved first, as game files and columns such as `white` do.
    pub says_who_moved_first: bool,
    /// Games dropped because they repeat another move for move.
    pub repeats: u64,
    /// Games that cannot be rated, by reason.
    pub skipped: Vec<Skipped>,
    /// Games that the settings left out: by player, by date, or as draws.
    pub left_out: u64,
    /// The first `engine1`, when the first file has the engine-database layout.
    pub first_engine: Option<String>,
    /// Groups of names that differ only in case, spacing or width.
    pub similar_names: Vec<Vec<String>>,
    /// Names to keep or to exclude that no game has.
    pub unknown_names: Vec<String>,
    /// Files, folders and sheets in which nothing was found.
    pub empty: Vec<String>,
}

impl Reading {
    pub fn skipped_games(&self) -> u64 {
        self.skipped.iter().map(|skipped| skipped.games).sum()
    }
}

/// The games that were skipped for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Skipped {
    pub reason: Reason,
    pub games: u64,
    /// Where the first of them starts, as `FILE:LINE`.
    pub first: String,
    /// Where each starts, if the settings ask for that.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<String>,
}

/// Why a game cannot be rated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    NoResult,
    ResultsDisagree,
    MissingName,
    SelfPlay,
    Handicap,
    /// A range of dates was asked for, and the game may or may not be in it.
    NoDate,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoResult => "no result",
            Self::ResultsDisagree => "two results that disagree",
            Self::MissingName => "a missing name",
            Self::SelfPlay => "the same name on both sides",
            Self::Handicap => "a handicap",
            Self::NoDate => "no exact date",
        })
    }
}
