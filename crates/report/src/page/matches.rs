//! The pages of matches and ladders.

use super::{Page, Part};
use crate::ladder::LadderResult;
use crate::matches::MatchResult;
use crate::plot::results::{comparison, ladder};
use crate::{Illustrated, Picture, Report};

/// What a duel is played for. A list that is centred on zero shows it only by halves.
fn difference(result: &MatchResult) -> Option<Picture> {
    let [first, second] = &result.play.engines[..] else { return None };
    comparison::picture(&result.ratings.ratings, &first.name, &second.name)
}

impl Illustrated for MatchResult {
    fn picture(&self) -> Picture {
        let test = self.sprt.as_ref().map(Illustrated::picture);
        test.or_else(|| difference(self)).unwrap_or_else(|| self.ratings.picture())
    }

    fn page(&self) -> Page {
        let (test, duel) = (self.sprt.as_ref().map(Illustrated::picture), difference(self));
        let heading = test.as_ref().map(|picture| picture.title.clone()).unwrap_or_default();
        let page = Page::new(duel.as_ref().map_or("Match", |picture| &picture.title));
        Page { summary: vec![self.ratings.account()], ..page }
            .section(&heading, test.map(Part::Figure))
            .section("Difference", duel.map(Part::Figure))
            .ratings(&self.ratings)
            .blocks("Games", self.play.blocks())
            .method(&self.ratings)
    }
}

impl Illustrated for LadderResult {
    fn picture(&self) -> Picture {
        ladder::picture(self)
    }

    fn page(&self) -> Page {
        let page = Page::plain("Ladder", self.picture(), self.blocks());
        Page { summary: vec![self.ratings.account()], ..page }.matchups(&self.ratings)
    }
}
