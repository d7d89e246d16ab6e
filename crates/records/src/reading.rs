//! The games that were read, and the account of those that were not.

use std::fmt;

use plymeter_rating::Tally;
use plymeter_rating::history::Encounter;
use serde::Serialize;

use crate::{NumbersInNames, Period, TagFound};

/// Everything that a set of result files holds.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The games that count, with players in the order of their names.
    pub tally: Tally,
    /// The same games by day, in order, if the settings ask for that. Those without a day come first.
    pub history: Vec<Encounter>,
    /// From the first game's date to the last one's. They are read only if the settings need them.
    pub dates: Option<Period>,
    /// Whether the input says who moved first, as game files and columns such as `white` do.
    pub says_who_moved_first: bool,
    /// Games dropped because they repeat another move for move.
    pub repeats: u64,
    /// Each of those, if the settings ask for that.
    pub listed_repeats: Vec<Repeat>,
    /// Games that cannot be rated, by reason.
    pub skipped: Vec<Skipped>,
    /// Games that the settings left out: by player, by tag, by date, or as draws.
    pub left_out: u64,
    /// The first `engine1`, when the first file has the engine-database layout.
    pub first_engine: Option<String>,
    /// Groups of names that differ only in case, spacing, width or a last point.
    pub similar_names: Vec<Vec<String>>,
    /// Names to keep or to exclude that no game has.
    pub unknown_names: Vec<String>,
    /// Files, folders and sheets in which nothing was found.
    pub empty: Vec<String>,
    /// Archives that were found in a folder or another archive, and not opened.
    pub unopened_archives: Vec<String>,
    /// The tags, headers or columns by which games were chosen or divided.
    pub tags: Vec<TagFound>,
    /// What names such as `Aoi(1510)` were taken to mean, where that was in doubt.
    pub numbers_in_names: Option<NumbersInNames>,
    /// Where games are divided by a tag: each of its values, with its games. The reading that holds
    /// these has no games of its own, only the account of them all.
    pub lists: Vec<(String, Reading)>,
}

/// A game that was dropped, and the one that it repeats, each as `FILE:LINE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// Where the dropped game starts.
    pub place: String,
    /// Where the copy that counts starts.
    pub original: String,
}

impl Reading {
    /// The games that cannot be rated, for whatever reason.
    pub fn skipped_games(&self) -> u64 {
        self.skipped.iter().map(|skipped| skipped.games).sum()
    }

    /// Whether there is a game to rate.
    pub fn has_games(&self) -> bool {
        !self.tally.names().is_empty() || !self.lists.is_empty()
    }

    /// Whether any game was found, whatever became of it.
    pub fn has_records(&self) -> bool {
        self.has_games() || self.left_out > 0 || !self.skipped.is_empty()
    }

    pub(crate) fn set_first_engine(&mut self, engine: Option<&str>) {
        self.first_engine = engine.map(str::to_owned);
        for (_, list) in &mut self.lists {
            list.set_first_engine(engine);
        }
    }
}

/// The games that were skipped for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Skipped {
    /// What is wrong with them.
    pub reason: Reason,
    /// How many. A row of a table may hold several.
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
    /// The game is unfinished or suspended, or its result is not given.
    NoResult,
    /// A bye, a walkover or a forfeit before the first move.
    Unplayed,
    /// Two parts of the record, such as a tag and the closing marker, give different results.
    ResultsDisagree,
    /// A name is absent, empty, `?` or too long.
    MissingName,
    /// Both names are one player's, perhaps by an alias.
    SelfPlay,
    /// A shogi game that starts with fewer than 40 pieces.
    Handicap,
    /// A range of dates was asked for, and the game may or may not be in it.
    NoDate,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoResult => "no result",
            Self::Unplayed => "a bye or an unplayed forfeit",
            Self::ResultsDisagree => "two results that disagree",
            Self::MissingName => "a missing name",
            Self::SelfPlay => "the same name on both sides",
            Self::Handicap => "a handicap",
            Self::NoDate => "no exact date",
        })
    }
}
