//! The page of several rating lists: a section for each.

use plymeter_jobs::split::{List, RatingLists};

use super::ratings::title;
use super::{Page, Part};
use crate::number::{count, counted};
use crate::plot::results::split;
use crate::{Align, Block, Illustrated, Picture, Report, Table};

/// Later lists have their tables alone, which keeps the page small.
const ILLUSTRATED_LISTS: usize = 20;

impl Illustrated for RatingLists {
    fn picture(&self) -> Picture {
        split::picture(self)
    }

    fn page(&self) -> Page {
        let summary = vec![format!(
            "{}. Each is rated on its own, so ratings from two lists cannot be compared unless an \
             anchor has games in both.",
            counted(self.lists.len() as u64, "list")
        )];
        let source = self.lists.first().and_then(|first| first.list.source.as_deref());
        let days = || self.lists.iter().filter_map(|it| it.list.dates).flatten();
        let dates = days().min().zip(days().max()).map(Into::into);
        let title = title(&format!("Rating lists by {}", self.split_by), source, dates);
        let mut page = Page { summary, ..Page::new(&title) }
            .blocks("Lists", vec![Block::Table(overview(self))]);
        for (index, List { value, list }) in self.lists.iter().enumerate() {
            let picture = (index < ILLUSTRATED_LISTS).then(|| Part::Figure(list.picture()));
            let parts = list.blocks().into_iter().map(Part::Block).chain(picture);
            page = page.section(&self.title(value), parts);
        }
        page
    }
}

fn overview(all: &RatingLists) -> Table {
    let (left, right) = (Align::Left, Align::Right);
    let columns = [(&*all.split_by, left), ("Leader", left), ("Games", right), ("Players", right)];
    let mut table = Table::new(columns);
    for List { value, list } in &all.lists {
        let first = list.shown().first().map(|(_, player)| player.name.clone());
        let (games, players) = (list.ratings.games, list.ratings.players.len() as u64);
        let value = if value.is_empty() { "(none)" } else { value };
        table.push([value.to_owned(), first.unwrap_or_default(), count(games), count(players)]);
    }
    table
}
