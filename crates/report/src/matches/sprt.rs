//! The state of a sequential test.

use plymeter_jobs::sprt::{Counts, Scale, Sprt, SprtResult, Verdict};
use serde_json::json;

use super::{forfeits, summary};
use crate::number::{count, counted, fixed, signed};
use crate::{Block, Report, Row, rows};

/// The LLR and its two limits, with as many decimals as tell it from a limit that it has not reached.
pub(crate) fn llr_and_limits(result: &SprtResult) -> [String; 3] {
    let figures = [result.llr, result.test.lower, result.test.upper];
    let mut decimals = 2;
    loop {
        let [llr, lower, upper] = figures.map(|figure| signed(figure, decimals));
        let looks_decided = result.verdict == Verdict::Continue && (llr == lower || llr == upper);
        if !looks_decided || decimals == f64::DIGITS as usize {
            return [llr, lower, upper];
        }
        decimals += 1;
    }
}

/// The counts, worst result first.
pub(super) fn cells(counts: &Counts) -> String {
    let cell = |&cell: &f64| fixed(cell, if cell.fract() == 0.0 { 0 } else { 1 });
    counts.cells().iter().map(cell).collect::<Vec<_>>().join(", ")
}

fn conclusion(result: &SprtResult) -> String {
    let verdict = match result.verdict {
        Verdict::Pass => "Pass",
        Verdict::Fail => "Fail",
        Verdict::Continue => "Continue",
    };
    format!("{verdict}: {}", meaning(result, "the candidate", "more"))
}

/// What the verdict says, as a sentence.
pub(crate) fn sentence(result: &SprtResult) -> String {
    meaning(result, "The candidate", "More")
}

/// It may start with a name, so only its other first words can be given a capital.
fn meaning(result: &SprtResult, unnamed: &str, more: &str) -> String {
    let candidate = result.candidate.as_deref();
    let against =
        result.baseline.as_ref().map_or(String::new(), |baseline| format!(" against {baseline}"));
    let unit = if result.test.model == Scale::Normalized { "normalized Elo" } else { "Elo" };
    let [low, high] = result.test.bounds.map(|bound| format!("{:+}", bound + 0.0));
    let subject = candidate.unwrap_or(unnamed);
    match result.verdict {
        Verdict::Pass => format!("{subject} is above {low} {unit}{against}."),
        Verdict::Fail => format!("{subject} is below {high} {unit}{against}."),
        Verdict::Continue => format!(
            "{more} games are needed to tell {low} from {high} {unit} for {}{against}.",
            candidate.unwrap_or("the candidate")
        ),
    }
}

/// The verdict in words, with the forfeits and what the test has left out.
pub(super) fn remarks(result: &SprtResult) -> Vec<String> {
    let mut lines = [vec![conclusion(result)], forfeits::of_test(result)].concat();
    if let Some(first) = result.moved_first {
        lines.push(format!(
            "The candidate moved first in {}, so the test weighs the games to make the sides even.",
            counted(first, "game")
        ));
    }
    let left_out = [
        (result.unpaired, "with no partner"),
        (result.repeats, "repeats"),
        (result.waiting, "until an earlier pair is played"),
    ];
    for (games, reason) in left_out {
        if games > 0 {
            lines.push(format!("Games left out of the test, {reason}: {}.", count(games)));
        }
    }
    lines
}

/// The title of the test's picture, and the notes below it.
pub(crate) fn caption(result: &SprtResult) -> (String, Vec<String>) {
    let Sprt { bounds: [low, high], alpha, beta, .. } = result.test;
    let ([llr, lower, upper], cells) = (llr_and_limits(result), cells(&result.counts));
    let mut notes = remarks(result);
    notes.push(format!("LLR {llr}; the test fails at {lower} and passes at {upper}."));
    notes.push(match result.counts {
        Counts::Pairs(_) => {
            format!("{}, by points from 0 to 2: {cells}.", counted(result.games / 2, "game pair"))
        }
        Counts::Games(_) => {
            format!("{}, lost, drawn and won: {cells}.", counted(result.games, "game"))
        }
    });
    (format!("SPRT [{low}, {high}], α = {alpha}, β = {beta}"), notes)
}

impl Report for SprtResult {
    fn blocks(&self) -> Vec<Block> {
        summary::of_test(self).into_iter().chain([Block::Text(remarks(self))]).collect()
    }

    fn rows(&self) -> Vec<Row> {
        let Sprt { bounds: [elo0, elo1], model, alpha, beta, lower, upper, .. } = self.test;
        let forfeits = self.forfeits.as_ref();
        let [by_candidate, by_baseline] =
            [forfeits.map(|all| &all.candidate), forfeits.map(|all| &all.baseline)]
                .map(|causes| causes.map(|causes| causes.values().sum::<u64>()));
        rows([json!({
            "llr": self.llr, "verdict": self.verdict, "lower": lower, "upper": upper,
            "elo0": elo0, "elo1": elo1, "model": model, "alpha": alpha, "beta": beta,
            "candidate": self.candidate, "baseline": self.baseline,
            "games": self.games, "unpaired": self.unpaired, "repeats": self.repeats,
            "candidate_forfeits": by_candidate, "baseline_forfeits": by_baseline,
        })])
    }
}
