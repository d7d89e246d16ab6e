//! What one row of a table says.

use plymeter_rating::{Outcome, Score};

use super::cells::{Grain, doubled_count, flag, is_undefined};
use super::layout::{Layout, Results, key};
use crate::collector::{Collector, Row};
use crate::error::{Fault, quoted};
use crate::game::Place;
use crate::spellings::Notation;
use crate::text::{Origin, decode, fold, trim};
use crate::{Period, pgn};

/// A column, and what completes the sentence "The cell …".
type BadCell = (usize, String);

/// A row's cells by column. One that the row lacks is empty.
pub trait Cells<'a>: Fn(usize) -> &'a [u8] + Copy {}
impl<'a, F: Fn(usize) -> &'a [u8] + Copy> Cells<'a> for F {}

impl Layout {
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
        let cell = |column| cells(column).trim_ascii();
        let mut names = [cell(self.names[0]), cell(self.names[1])];
        let doubtful = |name: &[u8]| matches!(name, [] | [b'-' | b':', ..]);
        if (doubtful(names[0]) || doubtful(names[1])) && self.is_decoration(cell) {
            return Ok(());
        }
        let (score, date) = match self.score(cell, names).and_then(|x| Ok((x, self.date(cell)?))) {
            Ok(values) => values,
            Err(_) if self.is_header(cell) => return Ok(()),
            Err((column, problem)) => {
                let text = quoted(&decode(cell(column), Origin::Anywhere));
                let header = quoted(&self.headers[column]);
                let problem = format!("{text} in column {} ({header}) {problem}", column + 1);
                return Err(Fault::Line(place().line, problem));
            }
        };
        let engines = self.engines(cell);
        if let Some(engines) = &engines {
            names = engines.each_ref().map(String::as_bytes);
        }
        collector.says_who_moved_first |= self.says_who_moved_first;
        collector.add_row(Row { names, score, sided: engines.is_none(), date, copies }, place);
        Ok(())
    }

    /// In the engine database, the two players: each an engine with its option.
    #[inline]
    pub fn engines<'a>(&self, cell: impl Cells<'a>) -> Option<[String; 2]> {
        let Results::Database { options, .. } = self.results else { return None };
        Some([0, 1].map(|side| {
            let engine = decode(cell(self.names[side]), Origin::Japan);
            let option = decode(options[side].map(cell).unwrap_or_default(), Origin::Japan);
            match (trim(&engine), trim(&option.replace(['+', '＋'], ""))) {
                (engine @ ("" | "?"), _) | (engine, "") => engine.to_owned(),
                (engine, option) => format!("{engine} ({option})"),
            }
        }))
    }

    /// The row's first engine, if this is the engine database and the row names one.
    pub fn first_engine<'a>(&self, cells: impl Cells<'a>) -> Option<String> {
        self.engines(cells).map(|[first, _]| first).filter(|name| !name.is_empty())
    }

    /// Whether the row is empty, a rule, or the total of the rows above.
    #[cold]
    fn is_decoration<'a>(&self, cell: impl Cells<'a>) -> bool {
        // The date is read only for some settings, which must not decide what is a game.
        let cell = |column| if Some(column) == self.date { &[][..] } else { cell(column) };
        let texts = self.columns().into_iter().map(|x| fold(&String::from_utf8_lossy(cell(x))));
        let texts: Vec<_> = texts.collect();
        let totals = ["total", "totals", "sum", "summe", "gesamt", "合計", "計", "합계"];
        texts.iter().all(|text| text.chars().all(|c| "-:`".contains(c)))
            || totals.contains(&texts[..2].concat().trim_end_matches(':'))
    }

    /// Tables that were joined with `cat` repeat their header.
    fn is_header<'a>(&self, cell: impl Cells<'a>) -> bool {
        // After a byte-order mark, quotes are part of the cell.
        let text = |column| String::from_utf8_lossy(cell(column)).replace('"', "");
        self.columns().into_iter().all(|column| key(&text(column)) == key(&self.headers[column]))
    }

    #[inline]
    fn score<'a>(&self, cell: impl Cells<'a>, names: [&[u8]; 2]) -> Result<Option<Score>, BadCell> {
        let whole = |column| count(cell, column, Grain::Whole).map(|doubled| doubled / 2);
        Ok(match self.results {
            Results::Winner(column) => {
                let outcome = self.winner(cell(column), names);
                outcome.map_err(|problem| (column, problem))?.map(Score::from)
            }
            Results::Flags([first, second], tie) => {
                let set = |column| flag(cell(column)).map(u64::from).map_err(|why| (column, why));
                let score = Score::new(set(first)?, tie.map_or(Ok(0), set)?, set(second)?);
                if score.games() > 1 {
                    let column = if score.wins == 1 { first } else { second };
                    return Err((column, "is not the row's only winner".into()));
                }
                Some(score).filter(|score| score.games() == 1)
            }
            Results::Counts { wins: [wins, losses], draws } => {
                let draws = draws.filter(|&column| !cell(column).is_empty());
                Some(Score::new(whole(wins)?, draws.map_or(Ok(0), whole)?, whole(losses)?))
            }
            Results::Database { wins, draws, .. } => Some(database_score(cell, wins, draws)?),
        })
    }

    #[inline]
    fn winner(&self, winner: &[u8], names: [&[u8]; 2]) -> Result<Option<Outcome>, String> {
        let by_label = match self.labels.get(winner, Notation::Table) {
            Some(None) => return Ok(None),
            outcome => outcome.flatten(),
        };
        let by_name = names.iter().position(|&name| name == winner);
        match (by_label, by_name.map(|side| [Outcome::Win, Outcome::Loss][side])) {
            (Some(label), Some(name)) if label != name && names[0] != names[1] => {
                Err("is both a player's name and a result; rename the player".into())
            }
            (None, None) => self.loose_winner(winner, names),
            (label, name) => Ok(label.or(name)),
        }
    }

    #[cold]
    fn loose_winner(&self, winner: &[u8], names: [&[u8]; 2]) -> Result<Option<Outcome>, String> {
        let folded = |text: &[u8]| fold(&decode(text, Origin::Anywhere));
        let headers = self.names.map(|column| self.headers[column].as_str());
        let word = folded(winner);
        let side = |sides: [String; 2]| match sides.map(|side| side == word) {
            [true, false] => Some(Outcome::Win),
            [false, true] => Some(Outcome::Loss),
            _ => None,
        };
        let outcome = side(names.map(folded)).or_else(|| side(headers.map(fold)));
        match (outcome.or_else(|| pgn::outcome(winner)), word.as_str()) {
            (Some(outcome), _) => Ok(Some(outcome)),
            (_, "tie" | "draw" | "tie(bothbad)" | "bothbad") => Ok(Some(Outcome::Draw)),
            (_, "" | "0-0") => Ok(None),
            // The row is skipped for its name, whoever won.
            _ if names.contains(&&b""[..]) => Ok(None),
            _ => {
                let [first, second] = headers.map(quoted);
                Err(format!(
                    "names no winner: write {first}, {second}, a player's name, tie, draw, \
                     1-0, 0-1 or 1/2-1/2"
                ))
            }
        }
    }

    #[inline]
    fn date<'a>(&self, cell: impl Cells<'a>) -> Result<Option<Period>, BadCell> {
        let Some(column) = self.date else { return Ok(None) };
        match (Period::parse(cell(column)), cell(column)) {
            (None, text) if !is_undefined(text) && !text.starts_with(b"?") => {
                Err((column, "is no date with one reading: write it as 2026-01-31".into()))
            }
            (date, _) => Ok(date),
        }
    }
}

fn count<'a>(cell: impl Cells<'a>, column: usize, grain: Grain) -> Result<u64, BadCell> {
    doubled_count(cell(column), grain).map_err(|problem| (column, problem))
}

/// With `drawadd` set, each side's wins include half of the draws.
fn database_score<'a>(
    cell: impl Cells<'a>,
    wins: [usize; 2],
    [draw, drawadd]: [usize; 2],
) -> Result<Score, BadCell> {
    let halves = [count(cell, wins[0], Grain::Halves)?, count(cell, wins[1], Grain::Halves)?];
    let (draws, included) = if is_undefined(cell(draw)) {
        (halves[0] % 2, halves[0] % 2)
    } else {
        let draws = count(cell, draw, Grain::Whole)? / 2;
        let added = draws > 0 && flag(cell(drawadd)).map_err(|problem| (drawadd, problem))?;
        (draws, if added { draws } else { 0 })
    };
    let [won, lost] = [0, 1].map(|side| match halves[side].checked_sub(included) {
        Some(halves) if halves.is_multiple_of(2) => Ok(halves / 2),
        _ => Err((wins[side], format!("is not whole wins plus half of {included} draws"))),
    });
    Ok(Score::new(won?, draws, lost?))
}
