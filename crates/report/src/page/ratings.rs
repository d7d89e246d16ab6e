//! The page of a rating list.

use plymeter_jobs::rate::{Column, RatingList, Section};

use super::{Page, Part};
use crate::number::count;
use crate::plot::results::{matrices, progress, ratings};
use crate::rating::families::family_table;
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
            Some(Section::Cross) => matrices::cross_table(self),
            Some(Section::Superiority) => matrices::superiority(self),
            _ if self.layout().best_versions => ratings::picture(self),
            _ => progress::families(self, FAMILIES[0]).unwrap_or_else(|| ratings::picture(self)),
        }
    }

    fn page(&self) -> Page {
        Page { summary: vec![method::account(self)], ..Page::new("Rating list") }
            .ratings(self)
            .method(self)
    }
}

impl Page {
    pub(super) fn ratings(self, list: &RatingList) -> Self {
        let shows_families = list.layout().sections.contains(&Section::Families);
        self.section("Players", [Part::List(one_table(list))])
            .figure("Ratings", ratings::picture(list))
            .section("Versions", progress::families(list, FAMILIES[1]).map(Part::Figure))
            .blocks("Families", if shows_families { family_table(list) } else { Vec::new() })
            .matchups(list)
    }

    pub(super) fn matchups(self, list: &RatingList) -> Self {
        let sampled = list.ratings.settings.samples > 0;
        let misfits = list.layout().sections.contains(&Section::Misfits);
        self.figure("Cross-table", matrices::cross_table(list))
            .section(
                "Superiority (LOS)",
                sampled.then(|| Part::Figure(matrices::superiority(list))),
            )
            .blocks("Misfits", if misfits { misfit_table(list) } else { Vec::new() })
    }

    pub(super) fn method(self, list: &RatingList) -> Self {
        let model = "Ratings are fitted to the Bradley–Terry model, in which a \
                     lead of d Elo scores 1/(1+10^(−d/400)) and a draw is half a point.";
        let lines = [model.to_owned()]
            .into_iter()
            .chain(method::method(list))
            .chain(method::superiority_meaning(list))
            .collect();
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
