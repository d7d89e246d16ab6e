//! The page of a tuning run.

use plymeter_jobs::tune::{Interval, TuneResult};
use plymeter_rating::Estimate;

use super::answer::{Answer, Faults, Figure, Tone};
use super::{Page, Part, matches};
use crate::matches::{play, summary};
use crate::number::{count, counted};
use crate::plot::results::tune::{first_picture, pictures};
use crate::tune::{pastes, remarks, values};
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
        Page { answer: Some(answer(self)), ..Page::new("Tuning") }
            .interrupted_if(self.play.was_interrupted())
            .section("Test against the start", test)
            .blocks("Values", values(self))
            .blocks("To paste", pastes(self))
            .section("Curves and paths", pictures(self).take(MOST_PICTURES).map(Part::Figure))
            .blocks("Games", play::blocks(&self.play))
    }
}

fn answer(result: &TuneResult) -> Answer {
    let Interval { elo, low, high } = result.gain;
    let changed = result.changed().count() as u64;
    let mut answer = match changed {
        0 => Answer::new(Tone::Plain, "No value is clearly better than its start"),
        _ if low > 0.0 => Answer::new(Tone::Good, "The tuned values are stronger"),
        _ => Answer::new(Tone::Plain, "The tuned values are not yet clearly stronger"),
    };
    if changed > 0 {
        let gain = Estimate { elo: Some(elo), low: Some(low), high: Some(high) };
        answer.figures.push(Figure::lead("Expected gain in Elo", gain, 95.0));
    }
    let all = format!("of {}", counted(result.parameters.len() as u64, "parameter"));
    answer.figures.push(Figure::new("Changed", count(changed), all));
    answer.figures.push(Figure::new("Games", count(result.games), ""));
    if let Some(test) = result.verification.as_ref().map(matches::answer) {
        answer.lines.push(format!("Test against the start: {}.", test.verdict));
    }
    // A setting that forfeits is left behind, so unlike in a match it does not taint the verdict.
    answer.lines.extend(remarks(result));
    if !result.play.endings.keys().any(|ending| ending.is_forfeit()) {
        answer.faults = Faults::Clean;
    }
    answer
}
