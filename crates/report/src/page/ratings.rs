//! The page of a rating list.

use plymeter_jobs::over_time::Date;
use plymeter_jobs::rate::{Column, RatingList, Section};

use super::{Page, Part, Players, terms};
use crate::number::count;
use crate::plot::results::{matrices, progress, ratings};
use crate::rating::families::family_table;
use crate::rating::matrix::Matrix;
use crate::rating::{decimals, method, misfit_table, table};
use crate::{Align, Block, Illustrated, Picture, Table};

/// A longer list has wins, draws and losses only on request, which keeps its page small.
const DETAILED_PLAYERS: usize = 1000;

/// The most families in a picture of its own, and on a page.
const FAMILIES: [usize; 2] = [6, 16];

impl Illustrated for RatingList {
    /// The picture of the first part that the list shows.
    fn picture(&self) -> Picture {
        match self.layout().sections.first() {
            Some(Section::Cross) => matrices::picture(Matrix::of_scores(self)),
            Some(Section::Superiority) => matrices::picture(Matrix::of_superiority(self)),
            _ if self.layout().best_versions => ratings::picture(self),
            _ => progress::families(self, FAMILIES[0]).unwrap_or_else(|| ratings::picture(self)),
        }
    }

    fn page(&self) -> Page {
        Page {
            summary: vec![method::account(self)],
            ..Page::new(&title("Rating list", self.source.as_deref(), self.dates))
        }
        .ratings(self)
        .method(self)
    }
}

/// Such as `Rating list: games.pgn, 2025-01-04 to 2026-03-31`.
pub(super) fn title(kind: &str, source: Option<&str>, dates: Option<[Date; 2]>) -> String {
    let dates = dates.map(|[first, last]| match first == last {
        true => first.to_string(),
        false => format!("{first} to {last}"),
    });
    let details: Vec<_> = source.into_iter().chain(dates.as_deref()).collect();
    if details.is_empty() { kind.into() } else { format!("{kind}: {}", details.join(", ")) }
}

impl Page {
    pub(super) fn ratings(self, list: &RatingList) -> Self {
        let families = list.layout().sections.contains(&Section::Families);
        self.players(list)
            .figure("Ratings", ratings::picture(list))
            .section("Versions", progress::families(list, FAMILIES[1]).map(Part::Figure))
            .blocks("Families", if families { family_table(list) } else { Vec::new() })
            .matchups(list, &[])
    }

    /// The list, with a view for each player.
    pub(super) fn players(self, list: &RatingList) -> Self {
        let table = one_table(list);
        let terms = terms::of_players(&table, list.ratings.settings.confidence);
        Self { players: Some(Players::of_list(list)), ..self }
            .section("Players", [Part::List(table), terms])
    }

    /// The matrices and the misfits. Players are in the `order` of these names, or else by rank.
    pub(super) fn matchups(self, list: &RatingList, order: &[&str]) -> Self {
        let part = |matrix: Matrix| Part::Matrix(matrix.in_order_of(order));
        let superiority = (list.ratings.settings.samples > 0).then(|| Matrix::of_superiority(list));
        let mut misfits = Vec::new();
        if list.layout().sections.contains(&Section::Misfits) {
            misfits.extend(misfit_table(list).into_iter().map(Part::Block));
            misfits.push(terms::of_misfits());
        }
        self.section("Cross-table", [part(Matrix::of_scores(list))])
            .section("Superiority (LOS)", superiority.map(part))
            .section("Misfits", misfits)
    }

    pub(super) fn method(self, list: &RatingList) -> Self {
        let model = "Ratings are fitted to the Bradley–Terry model, in which a \
                     lead of d Elo scores 1/(1+10^(−d/400)) and a draw is half a point.";
        let lines = [vec![model.to_owned()], method::method(list)].concat();
        self.blocks("Skipped", skipped(list)).blocks("Method", vec![Block::Text(lines)])
    }
}

/// All pools in one table, so that one search finds any player.
fn one_table(list: &RatingList) -> Table {
    let mut columns = list.layout().columns.clone();
    if columns.is_empty() && list.shown().len() <= DETAILED_PLAYERS {
        columns = vec![Column::Wins, Column::Draws, Column::Losses];
    }
    let mut table = table(list, list.shown(), &columns, decimals(list));
    if list.ratings.pools.len() > 1 {
        table.columns.insert(0, ("Pool".to_owned(), Align::Right));
        for (row, (_, player)) in table.rows.iter_mut().zip(list.shown()) {
            row.insert(0, player.pool.to_string());
        }
    }
    table
}

fn skipped(list: &RatingList) -> Vec<Block> {
    let mut table =
        Table::new([("Reason", Align::Left), ("Games", Align::Right), ("First at", Align::Left)]);
    for skipped in &list.skipped {
        table.push([skipped.reason.to_string(), count(skipped.games), skipped.first.clone()]);
    }
    if list.repeats > 0 {
        table.push(["a repeat of another game".to_owned(), count(list.repeats), String::new()]);
    }
    if table.rows.is_empty() {
        return vec![Block::Text(vec!["No game was skipped.".to_owned()])];
    }
    vec![Block::Table(table)]
}
