//! The pages of matches and of sequential tests.

use plymeter_jobs::duel::Duel;
use plymeter_jobs::matches::MatchResult;
use plymeter_jobs::rate::RatingList;
use plymeter_jobs::sprt::{SprtResult, Verdict};
use plymeter_rating::Score;

use super::answer::{Answer, Figure, Tone};
use super::{Page, Part};
use crate::matches::{forfeits, play, sprt, summary};
use crate::number::{count, percent};
use crate::plot::results::comparison;
use crate::rating::method::account;
use crate::{Illustrated, Picture};

/// What a duel is played for. A list that is centred on zero shows it only by halves.
fn difference(result: &MatchResult) -> Option<Picture> {
    let [first, second] = &result.play.engines[..] else { return None };
    comparison::picture(&result.ratings.ratings, &first.name, &second.name)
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
        let summary = Vec::from_iter(self.duel.is_none().then(|| account(&self.ratings)));
        let page = Page { answer: Some(answer(self)), summary, ..page }
            .interrupted_if(self.play.was_interrupted())
            .section("To paste", summary::of_match(self).map(Part::Block))
            .section(&heading, test.map(Part::Figure))
            .section("Difference", duel.map(Part::Figure));
        // Of two players, a plot and matrices would only say the same again.
        let page = match self.duel {
            Some(_) => page.players(&self.ratings),
            None => page.ratings(&self.ratings),
        };
        page.blocks("Games", play::page_blocks(&self.play)).method(&self.ratings)
    }
}

pub(crate) fn of_test(test: &SprtResult) -> Page {
    let mut answer = test_answer(test, test.duel.as_ref());
    if let Some(lost) = &test.forfeits {
        let games = lost.candidate.values().chain(lost.baseline.values()).sum();
        answer = answer.with_forfeits(games, forfeits::of_test(test));
    }
    let picture = test.picture();
    Page { answer: Some(answer), ..Page::new("Sequential test") }
        .section("To paste", summary::of_test(test).map(Part::Block))
        .figure(&picture.title.clone(), picture)
}

pub(super) fn answer(result: &MatchResult) -> Answer {
    let answer = match (&result.sprt, &result.duel, &result.play.engines[..]) {
        (Some(test), duel, _) => test_answer(test, duel.as_ref()),
        (None, Some(duel), [first, second]) => {
            let lead = duel.difference.unwrap_or_default();
            Answer { figures: figures(duel), ..Answer::of_lead([&first.name, &second.name], lead) }
        }
        _ => leader(&result.ratings),
    };
    answer.of_play(&result.play)
}

fn test_answer(test: &SprtResult, duel: Option<&Duel>) -> Answer {
    let mut answer = match test.verdict {
        Verdict::Pass => Answer::new(Tone::Good, "Pass"),
        Verdict::Fail => Answer::new(Tone::Bad, "Fail"),
        Verdict::Continue => Answer::new(Tone::Plain, "No verdict yet"),
    };
    answer.lines.push(sprt::sentence(test));
    answer.figures.extend(duel.into_iter().flat_map(figures));
    let [llr, lower, upper] = sprt::llr_and_limits(test);
    answer.figures.push(Figure::new("LLR", llr, format!("fails at {lower}, passes at {upper}")));
    answer
}

fn figures(duel: &Duel) -> Vec<Figure> {
    let mut figures = Vec::new();
    figures.extend(duel.difference.map(|lead| Figure::lead("Elo", lead, duel.confidence)));
    figures.push(match duel.score {
        Some(score @ Score { wins, draws, losses }) => {
            let [wins, draws, losses] = [wins, draws, losses].map(count);
            let detail = format!("{wins}\u{a0}won, {draws}\u{a0}drawn, {losses}\u{a0}lost");
            Figure::new("Games", count(score.games()), detail)
        }
        None => {
            let detail = format!("score {}", percent(duel.counts.score(), 1));
            Figure::new("Games", count(duel.counts.games()), detail)
        }
    });
    figures.extend(duel.superiority.map(Figure::superiority));
    figures
}

/// The first of several engines, against the second.
fn leader(list: &RatingList) -> Answer {
    let ratings = &list.ratings;
    let (Some(lead), [first, second, ..]) = (ratings.difference(0, 1), &ratings.players[..]) else {
        return Answer::new(Tone::Plain, "No leader yet");
    };
    let mut answer = match lead.low {
        Some(low) if low > 0.0 => Answer::new(Tone::Good, format!("{} is strongest", first.name)),
        _ => Answer::new(Tone::Plain, format!("{} leads, but not clearly", first.name)),
    };
    answer.lines.push(format!("The next is {}.", second.name));
    answer.figures.push(Figure::lead("Its lead in Elo", lead, ratings.settings.confidence));
    answer.figures.push(Figure::new("Games", count(ratings.games), "of all engines"));
    answer.figures.extend(ratings.superiority(0, 1).map(Figure::superiority));
    answer
}
