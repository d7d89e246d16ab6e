//! What the columns beside a row's names and result add to it.

use plymeter_rating::Score;

use super::cells::{BadCell, Cells, flag, is_missing, is_undefined, score};
use super::layout::Layout;
use crate::collector::{Order, Row};
use crate::error::quoted;
use crate::limits::LARGEST_COUNT;
use crate::unplayed::is_unplayed;
use crate::{Period, Reason};

impl Layout {
    #[inline]
    pub(super) fn apply_extras<'a>(
        &self,
        cell: impl Cells<'a>,
        row: &mut Row,
    ) -> Result<(), BadCell> {
        let extras = &self.extras;
        let filled = |column: Option<usize>| column.filter(|&column| !cell(column).is_empty());
        if let (Some(column), Ok(score)) = (filled(extras.total), row.score) {
            self.check_total(cell, column, score)?;
        }
        if let Some(column) = filled(extras.count) {
            let count = self.count(cell, column).map_err(|bad| self.or_ignore(bad))?;
            if count.saturating_mul(row.score.map_or(1, Score::games)) > LARGEST_COUNT {
                return Err((column, format!("makes the row over {LARGEST_COUNT} games")));
            }
            row.copies = row.copies.saturating_mul(count);
        }
        for &column in &extras.doubtful_draws {
            self.check_doubtful(cell(column), column, 0.0, "draws")?;
        }
        for &column in &extras.doubtful_counts {
            self.check_doubtful(cell(column), column, 1.0, "count")?;
        }
        if let Some(column) = filled(extras.neutral)
            && flag(cell(column)).map_err(|problem| self.or_ignore((column, problem)))?
        {
            row.order = Order::Meaningless;
        }
        // A word beside many games does not tell which of them it is about.
        if extras.endings.iter().any(|&column| is_unplayed(cell(column)))
            && row.score.is_ok_and(|score| score.games() == 1)
        {
            row.score = Err(Reason::Unplayed);
        }
        // A row without names is no game, and may have a remark or "Total" in place of a date.
        if let Some(column) = extras.date.filter(|_| row.names != [b""; 2]) {
            row.date = date(cell(column)).map_err(|problem| (column, problem))?;
        }
        Ok(())
    }

    fn check_total<'a>(
        &self,
        cell: impl Cells<'a>,
        column: usize,
        score: Score,
    ) -> Result<(), BadCell> {
        let problem = match self.count(cell, column) {
            Ok(total) if total == score.games() => return Ok(()),
            Err(_) if is_missing(cell(column)) => return Ok(()),
            Err((_, problem)) => problem,
            Ok(_) => format!(
                "is not the sum of the row's wins, draws and losses, which is {}. If a column of \
                 draws was missed, name it with `input_column` draws=HEADER",
                score.games()
            ),
        };
        Err(self.or_ignore((column, problem)))
    }

    /// Stops at a number that would change the result if its column had a `role`.
    fn check_doubtful(
        &self,
        text: &[u8],
        column: usize,
        harmless: f64,
        role: &str,
    ) -> Result<(), BadCell> {
        if score(text, self.thousands).is_none_or(|number| number == harmless) {
            return Ok(());
        }
        let header = quoted(&self.headers[column]);
        let problem = format!(
            "may be a number of games, and that column is not understood. If it is, add \
             `input_column` {role}={header}"
        );
        Err(self.or_ignore((column, problem)))
    }

    /// Adds the way out for a column that only has the header of a role.
    #[cold]
    fn or_ignore(&self, (column, problem): BadCell) -> BadCell {
        let header = quoted(&self.headers[column]);
        (column, format!("{problem}. To leave this column out, add `input_column` ignore={header}"))
    }
}

/// None if the cell says that the date is not known.
pub(super) fn date(cell: &[u8]) -> Result<Option<Period>, String> {
    match Period::parse_cell(cell) {
        None if !is_undefined(cell) && !is_missing(cell) && !cell.starts_with(b"?") => {
            Err("is no date with one reading: write it as 2026-01-31".into())
        }
        date => Ok(date),
    }
}
