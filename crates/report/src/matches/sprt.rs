//! The state of a sequential test.

use plymeter_rating::sprt::{Counts, Scale, Sequence, Sprt, Step, Verdict};
use serde::Serialize;
use serde_json::json;

use crate::number::{count, counted, fixed, signed};
use crate::{Block, Report, Row, rows};

#[derive(Clone, Debug, Serialize)]
pub struct SprtResult {
    pub llr: f64,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub test: Sprt,
    pub candidate: Option<String>,
    pub baseline: Option<String>,
    /// The games that were tested.
    pub games: u64,
    #[serde(flatten)]
    pub counts: Counts,
    /// Games left out for want of a partner.
    pub unpaired: u64,
    /// Games left out because they repeat another.
    pub repeats: u64,
    /// The ratio as the games came in. Empty where their order is not known.
    pub path: Vec<Step>,
}

impl SprtResult {
    pub fn new(test: Sprt, counts: Counts) -> Self {
        let llr = test.llr(&counts);
        let (verdict, games) = (test.verdict(llr), counts.games());
        Self {
            llr,
            verdict,
            test,
            candidate: None,
            baseline: None,
            games,
            counts,
            unpaired: 0,
            repeats: 0,
            path: Vec::new(),
        }
    }

    /// A match's test, of the first of its engines against the second.
    pub fn live(sequence: &Sequence, names: &[String]) -> Self {
        let (candidate, baseline) = (names.first().cloned(), names.get(1).cloned());
        Self {
            candidate,
            baseline,
            path: sequence.path(),
            ..Self::new(sequence.test(), sequence.counts())
        }
    }

    pub(super) fn ratio(&self) -> String {
        let [llr, lower, upper] =
            [self.llr, self.test.lower, self.test.upper].map(|value| signed(value, 2));
        format!("LLR {llr}; the test fails at {lower} and passes at {upper}.")
    }

    fn conclusion(&self) -> String {
        let candidate = self.candidate.as_deref().unwrap_or("the candidate");
        let against =
            self.baseline.as_ref().map_or(String::new(), |baseline| format!(" against {baseline}"));
        let unit = if self.test.model == Scale::Normalized { "normalized Elo" } else { "Elo" };
        let [low, high] = self.test.bounds.map(|bound| format!("{:+}", bound + 0.0));
        match self.verdict {
            Verdict::Pass => format!("Pass: {candidate} is above {low} {unit}{against}."),
            Verdict::Fail => format!("Fail: {candidate} is below {high} {unit}{against}."),
            Verdict::Continue => format!(
                "Continue: more games are needed to tell {low} from {high} {unit} for {candidate}{against}."
            ),
        }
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
        let mut lines = vec![self.conclusion(), self.ratio(), counts];
        for (games, reason) in [(self.unpaired, "with no partner"), (self.repeats, "repeats")] {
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
        rows([json!({
            "llr": self.llr, "verdict": self.verdict, "lower": lower, "upper": upper,
            "elo0": elo0, "elo1": elo1, "model": model, "alpha": alpha, "beta": beta,
            "candidate": self.candidate, "baseline": self.baseline,
            "games": self.games, "unpaired": self.unpaired, "repeats": self.repeats,
        })])
    }
}
