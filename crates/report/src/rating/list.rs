//! A rating list, part by part.

use plymeter_jobs::rate::{Player, RatingList, Section};

use super::families::family_table;
use super::matchups::{cross_tables, misfit_table, superiority_tables};
use super::method::{method, superiority_meaning};
use super::standings;
use crate::number::counted;
use crate::{Block, Report, Row, rows};

/// The pools that a table shows unless told otherwise.
const USUAL_POOLS: usize = 5;

/// Those of the list's shown pools that a table has.
pub(super) fn printed_pools(list: &RatingList) -> impl Iterator<Item = &[(usize, Player)]> {
    list.shown_pools().take(list.layout().pools.unwrap_or(USUAL_POOLS))
}

/// A sentence that counts the rest.
pub(super) fn pools_not_printed(list: &RatingList) -> Option<Block> {
    let rest: Vec<_> = list.shown_pools().skip(printed_pools(list).count()).collect();
    let players = rest.iter().map(|pool| pool.len() as u64).sum();
    let line = format!(
        "Not shown: {} with {}. --pools {} shows them, as do CSV and JSON.",
        counted(rest.len() as u64, "more pool"),
        counted(players, "player"),
        list.shown_pools().count(),
    );
    (players > 0).then(|| Block::Text(vec![line]))
}

impl Report for RatingList {
    fn blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for section in &self.layout().sections {
            match section {
                Section::Ratings => {
                    blocks.extend(standings(self));
                    blocks.push(Block::Text(
                        method(self).into_iter().chain(superiority_meaning(self)).collect(),
                    ));
                }
                Section::Cross => blocks.extend(cross_tables(self)),
                Section::Superiority => blocks.extend(superiority_tables(self)),
                Section::Families => blocks.extend(family_table(self)),
                Section::Curves => {}
                Section::Misfits => blocks.extend(misfit_table(self)),
            }
        }
        blocks
    }

    fn rows(&self) -> Vec<Row> {
        match self.layout().sections.first() {
            Some(Section::Families) => rows(self.version_rows()),
            None | Some(Section::Ratings | Section::Curves) => rows(self.players()),
            Some(Section::Cross) => rows(self.meetings()),
            Some(Section::Superiority) => rows(self.superiorities()),
            Some(Section::Misfits) => rows(self.misfits()),
        }
    }
}
