//! What one row of a table says.

use plymeter_rating::{Outcome, Score};

use super::cells::{BadCell, Cells, Grain, doubled_count, flag, is_missing, score, trimmed};
use super::headers::key;
use super::layout::Layout;
use super::roles::Results;
use super::winners::{MATCH_POINTS, are_match_points, by_score};
use crate::Reason;
use crate::collector::{Collector, Row};
use crate::error::{Fault, quoted};
use crate::game::Place;
use crate::names::Notation;
use crate::text::{Origin, decode, fold, tidy};
use crate::unplayed::is_unplayed;

impl Layout {
    /// Learns from the first `rows` how the table writes its results. `cell` gives a row's cells.
    pub fn survey<R, C: AsRef<[u8]>>(
        &mut self,
        rows: impl Iterator<Item = R>,
        cell: impl Fn(&R, usize) -> C,
    ) {
        if let Results::Winner(winner) = self.results {
            let columns = [winner, self.names[0], self.names[1]];
            let rows = rows.map(|row| columns.map(|column| cell(&row, column)));
            self.winners.survey(&self.headers[winner], rows);
        }
    }

    #[inline]
    pub fn add<'a>(
        &self,
        cells: impl Cells<'a>,
        place: impl FnOnce() -> Place,
        collector: &mut Collector,
    ) -> Result<(), Fault> {
        self.add_copies(1, cells, place, collector)
    }

    /// Adds some identical rows, of which the first is at `place`.
    #[inline(always)]
    pub fn add_copies<'a>(
        &self,
        copies: u64,
        cells: impl Cells<'a>,
        place: impl FnOnce() -> Place,
        collector: &mut Collector,
    ) -> Result<(), Fault> {
        let cell = |column| trimmed(cells(column));
        let names = [cell(self.names[0]), cell(self.names[1])];
        let doubtful = |name: &[u8]| matches!(name, [] | [b'-' | b':', ..]);
        if (doubtful(names[0]) || doubtful(names[1])) && self.is_decoration(cell) {
            return Ok(());
        }
        let score = match self.score(cell, names) {
            Ok(score) => score,
            Err(bad) => return self.refuse(cell, bad, place()),
        };
        let (notation, order) = (Notation::Table, self.order);
        let mut row = Row { names, notation, score, order, date: None, copies };
        if self.has_extras
            && let Err(bad) = self.apply_extras(cell, &mut row)
        {
            return self.refuse(cell, bad, place());
        }
        if collector.needs_tags() {
            let tag = |&column: &usize| (self.headers[column].as_bytes(), cell(column));
            // An optional key of JSON has a column even if no row has it.
            let is_there = |&&column: &&usize| column < self.width || !cell(column).is_empty();
            collector.choose(self.extras.tags.iter().filter(is_there).map(tag), notation);
        }
        let joined = self.engines(cell).or_else(|| self.teams(cell));
        if let Some(joined) = &joined {
            row.names = joined.each_ref().map(String::as_bytes);
        }
        collector.add_row(row, place);
        Ok(())
    }

    /// Whether the row could be read as a game with a result.
    pub fn is_game<'a>(&self, cells: impl Cells<'a>) -> bool {
        let cell = |column| cells(column).trim_ascii();
        let names = self.names.map(cell);
        !names.contains(&&b""[..]) && matches!(self.score(cell, names), Ok(Ok(_)))
    }

    #[cold]
    fn refuse<'a>(
        &self,
        cell: impl Cells<'a>,
        (column, problem): BadCell,
        place: Place,
    ) -> Result<(), Fault> {
        if self.is_header(cell) {
            return Ok(());
        }
        let text = quoted(&decode(cell(column), Origin::Anywhere));
        let header = quoted(&self.headers[column]);
        Err(Fault::Line(
            place.line,
            format!("{text} in column {} ({header}) {problem}", column + 1),
        ))
    }

    /// In doubles, each side's two players as one name.
    #[inline]
    fn teams<'a>(&self, cell: impl Cells<'a>) -> Option<[String; 2]> {
        let partners = self.extras.partners?;
        Some([0, 1].map(|side| {
            let name = |column| tidy(&decode(cell(column), Origin::Anywhere)).into_owned();
            let mut team = [name(self.names[side]), name(partners[side])];
            team.sort_unstable();
            if team[0].is_empty() { String::new() } else { team.join(" / ") }
        }))
    }

    /// Whether the row is empty, a rule, or the total of the rows above.
    #[cold]
    fn is_decoration<'a>(&self, cell: impl Cells<'a>) -> bool {
        // The extras are read only for some settings, which must not decide what is a game.
        let text = |column| fold(&String::from_utf8_lossy(cell(column)));
        let texts: Vec<_> = self.core_columns().into_iter().map(text).collect();
        let totals = ["total", "totals", "sum", "summe", "gesamt", "合計", "計", "합계"];
        texts.iter().all(|text| text.chars().all(|c| "-:`".contains(c)))
            || totals.contains(&texts[..2].concat().trim_end_matches(':'))
    }

    /// Tables that were joined with `cat` repeat their header.
    fn is_header<'a>(&self, cell: impl Cells<'a>) -> bool {
        // After a byte-order mark, quotes are part of the cell.
        let text = |column| String::from_utf8_lossy(cell(column)).replace('"', "");
        self.core_columns()
            .into_iter()
            .all(|column| key(&text(column)) == key(&self.headers[column]))
    }

    #[inline(always)]
    fn score<'a>(
        &self,
        cell: impl Cells<'a>,
        names: [&[u8]; 2],
    ) -> Result<Result<Score, Reason>, BadCell> {
        let is_set = |column| flag(cell(column)).map_err(|problem| (column, problem));
        Ok(match self.results {
            Results::Winner(column) => {
                let verdict = self.winners.verdict(cell(column), names);
                verdict.map_err(|problem| (column, problem))?.map(Score::from)
            }
            Results::WinnerFirst { draw } => {
                self.check_for_header(names)?;
                Ok(if draw.map_or(Ok(false), is_set)? { Outcome::Draw } else { Outcome::Win }
                    .into())
            }
            Results::Flags([first, second], tie) => {
                let set = |column| is_set(column).map(u64::from);
                let score = Score::new(set(first)?, tie.map_or(Ok(0), set)?, set(second)?);
                if score.games() > 1 {
                    let column = if score.wins == 1 { first } else { second };
                    return Err((column, "is not the row's only winner".into()));
                }
                if score.games() == 1 { Ok(score) } else { Err(Reason::NoResult) }
            }
            Results::Scores { columns, are_named } => {
                self.compare_scores(cell, columns, are_named)?.map(Score::from)
            }
            Results::Counts { wins: [wins, losses], draws } => {
                let draws = draws.filter(|&column| !cell(column).is_empty());
                let draws = draws.map_or(Ok(0), |column| self.count(cell, column));
                Ok(Score::new(self.count(cell, wins)?, draws?, self.count(cell, losses)?))
            }
            Results::Database { wins, draws, .. } => Ok(self.database_score(cell, wins, draws)?),
        })
    }

    /// Any two names make a game, so no other cell would show that a header has come again.
    #[inline(always)]
    fn check_for_header(&self, names: [&[u8]; 2]) -> Result<(), BadCell> {
        let headers = self.names.map(|column| self.headers[column].as_bytes());
        for (name, column) in names.into_iter().zip(self.names) {
            if headers.iter().any(|header| header.eq_ignore_ascii_case(name)) {
                return Err((
                    column,
                    "is a header: give tables of other columns as files of their own".into(),
                ));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn compare_scores<'a>(
        &self,
        cell: impl Cells<'a>,
        columns: [usize; 2],
        are_named: bool,
    ) -> Result<Result<Outcome, Reason>, BadCell> {
        let scores = match columns.map(|column| score(cell(column), self.thousands)) {
            [Some(first), Some(second)] => [first, second],
            _ if columns.iter().any(|&x| is_unplayed(cell(x))) => return Ok(Err(Reason::Unplayed)),
            _ if columns.iter().any(|&x| is_missing(cell(x))) => return Ok(Err(Reason::NoResult)),
            [first, _] => {
                return Err((columns[usize::from(first.is_some())], "is not a score".into()));
            }
        };
        let is_match =
            are_match_points(scores) || self.winners.are_engines() && scores[0] + scores[1] > 1.0;
        if is_match && !are_named {
            let [first, second] = columns.map(|column| quoted(&self.headers[column]));
            let problem = format!(
                "{MATCH_POINTS}. If each row is one game, add `input_column` first-score={first} \
                 `input_column` second-score={second}"
            );
            return Err((columns[0], problem));
        }
        Ok(by_score(scores, !self.winners.is_board_game()))
    }

    #[inline]
    pub(super) fn count<'a>(&self, cell: impl Cells<'a>, column: usize) -> Result<u64, BadCell> {
        self.doubled_count(cell, column, Grain::Whole).map(|doubled| doubled / 2)
    }

    #[inline]
    pub(super) fn doubled_count<'a>(
        &self,
        cell: impl Cells<'a>,
        column: usize,
        grain: Grain,
    ) -> Result<u64, BadCell> {
        doubled_count(cell(column), grain, self.thousands).map_err(|problem| (column, problem))
    }
}
