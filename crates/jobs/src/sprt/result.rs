//! The result of a sequential test.

use std::collections::BTreeMap;

use plymeter_arena::{Termination, Totals};
use plymeter_rating::sprt::{Counts, Sequence, Sprt, Step, Verdict};
use serde::Serialize;

use crate::duel::Duel;

/// The state of a sequential test.
#[derive(Clone, Debug, Serialize)]
pub struct SprtResult {
    /// The log-likelihood ratio of the upper bound to the lower.
    pub llr: f64,
    /// What that ratio decides.
    pub verdict: Verdict,
    /// None where the games are not a run's own, so that nobody knows.
    pub forfeits: Option<Forfeits>,
    /// The bounds, the error rates, and the ratio's limits after these games.
    #[serde(flatten)]
    pub test: Sprt,
    /// The player under test, if it has a name.
    pub candidate: Option<String>,
    /// Its opponent.
    pub baseline: Option<String>,
    /// The games that were tested.
    pub games: u64,
    /// The candidate's results. For pairs these are the pentanomial counts.
    #[serde(flatten)]
    pub counts: Counts,
    /// The games in which the candidate moved first, if the sides were so uneven that the counts
    /// have been weighted to make them even.
    pub moved_first: Option<u64>,
    /// Games left out for want of a partner.
    pub unpaired: u64,
    /// Games left out because they repeat another.
    pub repeats: u64,
    /// Games of a stopped run that are left out until an earlier pair has been played.
    pub waiting: u64,
    /// The candidate's Elo and the like. In a match they stand beside the test, and not here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duel: Option<Duel>,
    /// The ratio as the games came in. Empty where their order is not known.
    pub path: Vec<Step>,
}

impl SprtResult {
    pub(crate) fn new(test: Sprt, counts: Counts) -> Self {
        let (llr, test) = (test.llr(&counts), test.after(counts.games()));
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
            moved_first: None,
            unpaired: 0,
            repeats: 0,
            waiting: 0,
            duel: None,
            path: Vec::new(),
        }
    }

    /// A duel's test, of the engine with the index `candidate`.
    pub(crate) fn of_run(sequence: &Sequence, totals: &Totals, candidate: usize) -> Self {
        let (names, baseline) = (totals.tally.names(), 1 - candidate);
        Self {
            forfeits: Some(Forfeits::new(totals, candidate, baseline)),
            candidate: names.get(candidate).cloned(),
            baseline: names.get(baseline).cloned(),
            path: sequence.path(),
            ..Self::new(sequence.test(), sequence.counts())
        }
    }
}

/// How many games each side of a test forfeited, by cause.
#[derive(Clone, Debug, Serialize)]
pub struct Forfeits {
    /// By the player under test.
    pub candidate: BTreeMap<Termination, u64>,
    /// By its opponent.
    pub baseline: BTreeMap<Termination, u64>,
}

impl Forfeits {
    /// Of the run's engines with these indexes.
    pub(super) fn new(totals: &Totals, candidate: usize, baseline: usize) -> Self {
        let of = |engine: usize| totals.engines[engine].forfeits.clone();
        Self { candidate: of(candidate), baseline: of(baseline) }
    }
}
