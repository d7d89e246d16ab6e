//! How to read, and what to keep.

use crate::{Aliases, ColumnName, Condition, Format, Names, Period, ResultCodes};

/// How to read result files, and which of their games to keep.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The format of files whose names do not tell it. Without it, their first lines decide.
    pub format: Option<Format>,
    /// The roles of a table's columns, where their headers do not tell.
    pub columns: Vec<ColumnName>,
    /// How tables write a result. Without it, their first rows decide.
    pub result_codes: Option<ResultCodes>,
    /// They apply before any choice of games.
    pub aliases: Aliases,
    /// Whether shogi names end in ratings, as in `Aoi(1510)`. Without it, the games decide.
    pub ratings_in_names: Option<bool>,
    /// Keeps only the games between two of these players.
    pub only: Option<Names>,
    /// Leaves out the games of these players.
    pub exclude: Names,
    /// A game is kept if each tag has one of its wanted values, and none that is unwanted.
    pub conditions: Vec<Condition>,
    /// The tag by which to fill [`Reading::lists`](crate::Reading::lists).
    pub split_by: Option<String>,
    /// Keeps the games from the start of this period on.
    pub since: Option<Period>,
    /// Keeps the games up to the end of this period.
    pub until: Option<Period>,
    /// Leaves out drawn games.
    pub ignore_draws: bool,
    /// Counts the games that repeat another move for move.
    pub keep_repeats: bool,
    /// Counts shogi games with a handicap, whose giver is then the first player.
    pub keep_handicap: bool,
    /// Fills [`Reading::history`](crate::Reading::history).
    pub keep_history: bool,
    /// Whether to read the games' dates even if nothing else needs them, which takes time.
    pub read_dates: bool,
    /// Fills [`Skipped::places`](crate::Skipped::places) and
    /// [`Reading::listed_repeats`](crate::Reading::listed_repeats).
    pub list_skipped: bool,
}

impl Settings {
    pub(crate) fn needs_dates(&self) -> bool {
        self.keep_history || self.read_dates || self.has_range_of_dates()
    }

    pub(crate) fn has_range_of_dates(&self) -> bool {
        self.since.is_some() || self.until.is_some()
    }

    /// Whether a game played in `period` is in the range of dates, if that can be told.
    pub(crate) fn covers(&self, period: Period) -> Option<bool> {
        let from = self.since.map_or(0, |since| since.first);
        let to = self.until.map_or(u32::MAX, |until| until.last);
        if period.last < from || period.first > to {
            return Some(false);
        }
        (from <= period.first && period.last <= to).then_some(true)
    }
}
