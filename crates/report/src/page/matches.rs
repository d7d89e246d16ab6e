//! The pages of matches and ladders.

use plymeter_jobs::ladder::LadderResult;
use plymeter_jobs::matches::{MatchResult, Play};
use plymeter_jobs::rate::RatingList;

use super::{Page, Part};
use crate::matches::{self, forfeits, play};
use crate::plot::results::{comparison, ladder};
use crate::rating::method::account;
use crate::{Illustrated, Picture, Report};

/// What a duel is played for. A list that is centred on zero shows it only by halves.
fn difference(result: &MatchResult) -> Option<Picture> {
    let [first, second] = &result.play.engines[..] else { return None };
    comparison::picture(&result.ratings.ratings, &first.name, &second.name)
}

/// The lines under a page's title.
fn summary(ratings: &RatingList, play: &Play) -> Vec<String> {
    [vec![account(ratings)], forfeits::of_run(play)].concat()
}

impl Illustrated for MatchResult {
    fn picture(&self) -> Picture {
        if let Some(test) = &self.sprt {
            return test.picture();
        }
        let mut picture = difference(self).unwrap_or_else(|| self.ratings.picture());
        picture.notes.extend(forfeits::of_run(&self.play));
        picture
    }

    fn page(&self) -> Page {
        let (test, duel) = (self.sprt.as_ref().map(Illustrated::picture), difference(self));
        let heading = test.as_ref().map(|picture| picture.title.clone()).unwrap_or_default();
        let page = Page::new(duel.as_ref().map_or("Match", |picture| &picture.title));
        Page { summary: summary(&self.ratings, &self.play), ..page }
            .section("Result", matches::summary::of_match(self).map(Part::Block))
            .section(&heading, test.map(Part::Figure))
            .section("Difference", duel.map(Part::Figure))
            .ratings(&self.ratings)
            .blocks("Games", play::blocks(&self.play))
            .method(&self.ratings)
    }
}

impl Illustrated for LadderResult {
    fn picture(&self) -> Picture {
        let mut picture = ladder::picture(self);
        picture.notes.extend(forfeits::of_run(&self.play));
        picture
    }

    fn page(&self) -> Page {
        let page = Page::plain("Ladder", ladder::picture(self), self.blocks());
        Page { summary: summary(&self.ratings, &self.play), ..page }.matchups(&self.ratings)
    }
}
