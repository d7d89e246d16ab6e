//! The page of ratings over time.

use plymeter_jobs::over_time::RatingsOverTime;

use super::{Page, Part};
use crate::over_time::{account, method, ranked, table};
use crate::plot::results::progress;
use crate::{Block, Illustrated, Picture};

const SINGLE_CURVES: usize = 18;

impl Illustrated for RatingsOverTime {
    fn picture(&self) -> Picture {
        progress::together(self)
    }

    fn page(&self) -> Page {
        let (active, idle) = self.players.split_at(ranked(self).len());
        let apart =
            (self.players.len() > 1).then(|| Part::Figure(progress::apart(self, SINGLE_CURVES)));
        Page { summary: vec![account(self)], ..Page::new("Ratings over time") }
            .figure("Curves", self.picture())
            .section("Players", [Part::List(table(self, active))])
            .section("One by one", apart)
            .section("No recent games", (!idle.is_empty()).then(|| Part::List(table(self, idle))))
            .blocks("Method", vec![Block::Text(method(self))])
    }
}
