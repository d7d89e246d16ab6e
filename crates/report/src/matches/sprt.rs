//! The state of a sequential test.

use plymeter_jobs::sprt::{Counts, Scale, Sprt, SprtResult, Verdict};
use serde_json::json;

use super::forfeits;
use crate::number::{count, counted, fixed, signed};
use crate::{Block, Report, Row, rows};

pub(super) fn ratio(result: &SprtResult) -> String {
    let [llr, lower, upper] =
        [result.llr, result.test.lower, result.test.upper].map(|value| signed(value, 2));
    format!("LLR {llr}; the test fails at {lower} and passes at {upper}.")
}

fn conclusion(result: &SprtResult) -> String {
    let candidate = result.candidate.as_deref().unwrap_or("the candidate");
    let against =
        result.baseline.as_ref().map_or(String::new(), |baseline| format!(" against {baseline}"));
    let unit = if result.test.model == Scale::Normalized { "normalized Elo" } else { "Elo" };
    let [low, high] = result.test.bounds.map(|bound| format!("{:+}", bound + 0.0));
    match result.verdict {
        Verdict::Pass => format!("Pass: {candidate} is above {low} {unit}{against}."),
        Verdict::Fail => format!("Fail: {candidate} is below {high} {unit}{against}."),
        Verdict::Continue => format!(
            "Continue: more games are needed to tell {low} from {high} {unit} for {candidate}{against}."
        ),
    }
}

impl Report for SprtResult {
    fn blocks(&self) -> Vec<Block> {
        let Sprt { bounds: [low, high], alpha, beta, .. } = self.test;
        let cell = |&cell: &f64| fixed(cell, if cell.fract() == 0.0 { 0 } else { 1 });
        let cells = self.counts.cells().iter().map(cell).collect::<Vec<_>>().join(", ");
        let counts = match self.counts {
            Counts::Pairs(_) => {
                format!("{}, by points from 0 to 2: {cells}.", counted(self.games / 2, "game pair"))
            }
            Counts::Games(_) => {
                format!("{}, lost, drawn and won: {cells}.", counted(self.games, "game"))
            }
        };
        let mut lines =
            [vec![conclusion(self)], forfeits::of_test(self), vec![ratio(self), counts]].concat();
        if let Some(first) = self.moved_first {
            lines.push(format!(
                "The candidate moved first in {} of them, so the counts are weighted to make the sides even.",
                count(first)
            ));
        }
        let left_out = [
            (self.unpaired, "with no partner"),
            (self.repeats, "repeats"),
            (self.waiting, "until an earlier pair is played"),
        ];
        for (games, reason) in left_out {
            lines.extend(
                (games > 0).then(|| format!("Games left out, {reason}: {}.", count(games))),
            );
        }
        vec![
            Block::Heading(format!("SPRT [{low}, {high}], α = {alpha}, β = {beta}")),
            Block::Text(lines),
        ]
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
