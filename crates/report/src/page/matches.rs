//! The pages of matches and ladders.

use super::{Page, Part};
use crate::ladder::LadderResult;
use crate::matches::{MatchResult, Play};
use crate::plot::results::{comparison, ladder};
use crate::{Illustrated, Picture, RatingList, Report};

/// What a duel is played for. A list that is centred on zero shows it only by halves.
fn difference(result: &MatchResult) -> Option<Picture> {
    let [first, second] = &result.play.engines[..] else { return None };
    comparison::picture(&result.ratings.ratings, &first.name, &second.name)
}

/// The lines under a page's title.
fn summary(ratings: &RatingList, play: &Play) -> Vec<String> {
    [vec![ratings.account()], play.forfeits()].concat()
}

impl Illustrated for MatchResult {
    fn picture(&self) -> Picture {
        if let Some(test) = &self.sprt {
            return test.picture();
        }
        let mut picture = difference(self).unwrap_or_else(|| self.ratings.picture());
        picture.notes.extend(self.play.forfeits());
        picture
    }

    fn page(&self) -> Page {
        let (test, duel) = (self.sprt.as_ref().map(Illustrated::picture), difference(self));
        let heading = test.as_ref().map(|picture| picture.title.clone()).unwrap_or_default();
        let page = Page::new(duel.as_ref().map_or("Match", |picture| &picture.title));
        Page { summary: summary(&self.ratings, &self.play), ..page }
            .section(&heading, test.map(Part::Figure))
            .section("Difference", duel.map(Part::Figure))
            .ratings(&self.ratings)
            .blocks("Games", self.play.blocks())
            .method(&self.ratings)
    }
}

impl Illustrated for LadderResult {
    fn picture(&self) -> Picture {
        let mut picture = ladder::picture(self);
        picture.notes.extend(self.play.forfeits());
        picture
    }

    fn page(&self) -> Page {
        let page = Page::plain("Ladder", ladder::picture(self), self.blocks());
        Page { summary: summary(&self.ratings, &self.play), ..page }.matchups(&self.ratings)
    }
}
