//! The state of a sequential test.

use plymeter_arena::Totals;
use plymeter_rating::sprt::{Counts, Scale, Sequence, Sprt, Step, Verdict};
use serde::Serialize;
use serde_json::json;

use super::forfeits::{Forfeits, sentence};
use crate::number::{count, counted, fixed, signed};
use crate::{Block, Report, Row, rows};

#[derive(Clone, Debug, Serialize)]
pub struct SprtResult {
    pub llr: f64,
    pub verdict: Verdict,
    /// None where the games are not a run's own, so that nobody knows.
    pub forfeits: Option<Forfeits>,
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
    /// Games of a stopped run that are left out until an earlier pair has been played.
    pub waiting: u64,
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
            forfeits: None,
            test,
            candidate: None,
            baseline: None,
            games,
            counts,
            unpaired: 0,
            repeats: 0,
            waiting: 0,
            path: Vec::new(),
        }
    }

    /// A duel's test, of the engine with the index `candidate`.
    pub fn of_run(sequence: &Sequence, totals: &Totals, candidate: usize) -> Self {
        let (names, baseline) = (totals.tally.names(), 1 - candidate);
        Self {
            forfeits: Some(Forfeits::new(totals, candidate, baseline)),
            candidate: names.get(candidate).cloned(),
            baseline: names.get(baseline).cloned(),
            path: sequence.path(),
            ..Self::new(sequence.test(), sequence.counts())
        }
    }

    /// A sentence for each side that has forfeited.
    pub(super) fn forfeits(&self) -> Vec<String> {
        let Some(Forfeits { candidate, baseline }) = &self.forfeits else { return Vec::new() };
        let sides = [(&self.candidate, candidate), (&self.baseline, baseline)];
        sides
            .into_iter()
            .filter_map(|(name, forfeits)| sentence(name.as_deref()?, forfeits))
            .collect()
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
        let mut lines =
            [vec![self.conclusion()], self.forfeits(), vec![self.ratio(), counts]].concat();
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
