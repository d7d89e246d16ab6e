//! The layout of the Japanese computer shogi results database.

use plymeter_rating::Score;

use super::cells::{BadCell, Cells, Grain, flag, is_undefined};
use super::layout::Layout;
use super::roles::Results;
use crate::text::{Origin, decode, tidy, trim};

impl Layout {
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

    pub fn is_database(&self) -> bool {
        matches!(self.results, Results::Database { .. })
    }

    /// The row's first engine as it is rated, if this is the engine database and the row names one.
    pub fn first_engine<'a>(&self, cells: impl Cells<'a>) -> Option<String> {
        let [first, _] = self.engines(cells)?;
        (!first.is_empty()).then(|| tidy(&first).into_owned())
    }

    /// With `drawadd` set, each side's wins include half of the draws.
    pub(super) fn database_score<'a>(
        &self,
        cell: impl Cells<'a>,
        wins: [usize; 2],
        [draw, drawadd]: [usize; 2],
    ) -> Result<Score, BadCell> {
        let [first, second] = wins.map(|column| self.doubled_count(cell, column, Grain::Halves));
        let halves = [first?, second?];
        let (draws, included) = if is_undefined(cell(draw)) {
            (halves[0] % 2, halves[0] % 2)
        } else {
            let draws = self.count(cell, draw)?;
            let added = draws > 0 && flag(cell(drawadd)).map_err(|problem| (drawadd, problem))?;
            (draws, if added { draws } else { 0 })
        };
        let [won, lost] = [0, 1].map(|side| match halves[side].checked_sub(included) {
            Some(halves) if halves.is_multiple_of(2) => Ok(halves / 2),
            _ => Err((wins[side], format!("is not whole wins plus half of {included} draws"))),
        });
        Ok(Score::new(won?, draws, lost?))
    }
}
