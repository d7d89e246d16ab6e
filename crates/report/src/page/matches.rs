//! The page of a match.

use super::{Page, Part};
use crate::matches::MatchResult;
use crate::{Illustrated, Picture};

impl Illustrated for MatchResult {
    fn picture(&self) -> Picture {
        self.sprt.as_ref().map_or_else(|| self.ratings.picture(), Illustrated::picture)
    }

    fn page(&self) -> Page {
        let title = match &self.play.engines[..] {
            [first, second] => format!("{} against {}", first.name, second.name),
            _ => "Match".to_owned(),
        };
        let test = self.sprt.as_ref().map(Illustrated::picture);
        let heading = test.as_ref().map(|picture| picture.title.clone()).unwrap_or_default();
        Page { summary: vec![self.ratings.account()], ..Page::new(&title) }
            .section(&heading, test.map(Part::Figure))
            .ratings(&self.ratings)
            .blocks("Games", self.play.blocks())
            .method(&self.ratings)
    }
}
