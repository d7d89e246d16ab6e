use std::collections::BTreeSet;

use crate::{Aliases, ColumnName, Format, Period};

/// How to read result files, and which of their games to keep.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The format of files whose names do not tell it. Without it, their first lines decide.
    pub format: Option<Format>,
    pub columns: Vec<ColumnName>,
    pub aliases: Aliases,
    /// Keeps only the games between two of these players.
    pub only: Option<BTreeSet<String>>,
    pub exclude: BTreeSet<String>,
    pub since: Option<Period>,
    pub until: Option<Period>,
    pub ignore_draws: bool,
    pub keep_repeats: bool,
    pub keep_handicap: bool,
    /// Fills [`Skipped::places`](crate::Skipped::places).
    pub list_skipped: bool,
}

impl Settings {
    pub(crate) fn needs_dates(&self) -> bool {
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
