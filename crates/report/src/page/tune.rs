//! The page of a tuning run.

use plymeter_jobs::tune::TuneResult;

use super::{Page, Part};
use crate::matches::{play, summary};
use crate::plot::results::tune::{first_picture, pictures};
use crate::tune::{headline, pastes, remarks, values};
use crate::{Illustrated, Picture};

/// With eight parameters in each. More would make the page slow to open.
const MOST_PICTURES: usize = 8;

impl Illustrated for TuneResult {
    fn picture(&self) -> Picture {
        first_picture(self)
    }

    fn page(&self) -> Page {
        let mut test = Vec::new();
        if let Some(verification) = &self.verification {
            test.extend(summary::of_match(verification).map(Part::Block));
            test.push(Part::Figure(verification.picture()));
        }
        Page { summary: [vec![headline(self)], remarks(self)].concat(), ..Page::new("Tuning") }
            .section("Test against the start", test)
            .blocks("Values", values(self))
            .blocks("To paste", pastes(self))
            .section("Curves and paths", pictures(self).take(MOST_PICTURES).map(Part::Figure))
            .blocks("Games", play::blocks(&self.play))
    }
}
