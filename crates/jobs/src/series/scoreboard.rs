//! A series' results so far.

use std::collections::{BTreeMap, HashMap};
use std::ops::AddAssign;

use plymeter_rating::sprt::Counts;
use plymeter_rating::{Outcome, Score};

use super::Fixture;

/// One engine's results, against one opponent or all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Its games.
    pub score: Score,
    /// Its pairs of games with 0, ½, 1, 1½ and 2 points.
    pub pentanomial: [u64; 5],
    /// Those of the pairs with 1 point that were a win and a loss.
    pub split_pairs: u64,
}

impl Stats {
    /// The same games, from the other side.
    pub fn reversed(mut self) -> Self {
        self.pentanomial.reverse();
        Self { score: self.score.reversed(), ..self }
    }
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.score += other.score;
        self.split_pairs += other.split_pairs;
        for (pairs, more) in self.pentanomial.iter_mut().zip(other.pentanomial) {
            *pairs += more;
        }
    }
}

/// The results of each two engines.
#[derive(Clone, Debug, Default)]
pub struct Scoreboard {
    /// Whether a game counts only once its partner has ended too.
    pub counts_pairs: bool,
    /// For the engine with the lower index.
    pub pairings: BTreeMap<[usize; 2], Stats>,
    /// By round: the result of that engine in a game whose partner is still being played.
    waiting: HashMap<u64, Outcome>,
}

impl Scoreboard {
    /// With no games.
    pub fn new(counts_pairs: bool) -> Self {
        Self { counts_pairs, ..Self::default() }
    }

    /// Counts a game with this outcome for White or sente.
    pub(super) fn add(&mut self, fixture: &Fixture, outcome: Outcome) {
        let outcome = if fixture.sides == fixture.pairing { outcome } else { outcome.reversed() };
        let mut stats = Stats { score: outcome.into(), ..Stats::default() };
        if self.counts_pairs {
            let Some(partner) = self.waiting.remove(&fixture.round) else {
                self.waiting.insert(fixture.round, outcome);
                return;
            };
            stats.score += partner.into();
            stats.pentanomial[outcome as usize + partner as usize] = 1;
            stats.split_pairs = stats.score.wins.min(stats.score.losses);
        }
        *self.pairings.entry(fixture.pairing).or_default() += stats;
    }

    /// Whether a game of this round waits for its partner.
    pub fn is_waiting(&self, round: u64) -> bool {
        self.waiting.contains_key(&round)
    }

    /// Those that count.
    pub fn games(&self) -> u64 {
        self.pairings.values().map(|stats| stats.score.games()).sum()
    }

    /// Of the first of two engines, which has the lower index.
    pub fn between(&self, pairing: [usize; 2]) -> Stats {
        self.pairings.get(&pairing).copied().unwrap_or_default()
    }

    /// Of each of so many engines, against all the others.
    pub fn totals(&self, engines: usize) -> Vec<Stats> {
        let mut totals = vec![Stats::default(); engines];
        for (&[first, second], &stats) in &self.pairings {
            totals[first] += stats;
            totals[second] += stats.reversed();
        }
        totals
    }

    /// What the Elo and the test are worked out from.
    pub fn counts(&self, stats: Stats) -> Counts {
        let Score { wins, draws, losses } = stats.score;
        match self.counts_pairs {
            true => Counts::Pairs(stats.pentanomial.map(|pairs| pairs as f64)),
            false => Counts::Games([losses, draws, wins].map(|games| games as f64)),
        }
    }
}
