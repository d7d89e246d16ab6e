//! The page of ratings over time.

use plymeter_jobs::over_time::RatingsOverTime;

use super::ratings::title;
use super::{Page, Part, Players, terms};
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
        let list = table(self, active);
        let terms = terms::of_players(&list, self.confidence);
        let dates = Some([self.first_game, self.last_game]);
        let page = Page::new(&title("Ratings over time", self.view.source.as_deref(), dates));
        Page { summary: vec![account(self)], players: Some(Players::over_time(self)), ..page }
            .section("Players", [Part::List(list), terms])
            .figure("Curves", self.picture())
            .section("One by one", apart)
            .section("No recent games", (!idle.is_empty()).then(|| Part::List(table(self, idle))))
            .blocks("Method", vec![Block::Text(method(self))])
    }
}
