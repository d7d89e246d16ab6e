//! A test that is fed one game pair at a time.

use serde::Serialize;

use super::{Counts, Sprt, Verdict};
use crate::Outcome;

/// A path that grows to this many steps loses every other one.
const LONGEST_PATH: usize = 512;

/// The log-likelihood ratio after so many games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Step {
    /// Two for each pair so far.
    pub games: u64,
    /// See [`Sprt::llr`].
    pub llr: f64,
}

/// A running test, which remembers a thinned path of its ratio.
#[derive(Clone, Debug)]
pub struct Sequence {
    test: Sprt,
    pairs: [f64; 5],
    now: Step,
    path: Vec<Step>,
    /// Games between two steps of the path.
    stride: u64,
}

impl Sequence {
    /// A test with no games yet.
    pub fn new(test: Sprt) -> Self {
        let now = Step { games: 0, llr: 0.0 };
        Self { test, pairs: [0.0; 5], now, path: vec![now], stride: 2 }
    }

    /// Adds the candidate's two results from one opening.
    pub fn add(&mut self, pair: [Outcome; 2]) {
        self.pairs[pair[0] as usize + pair[1] as usize] += 1.0;
        self.now = Step { games: self.now.games + 2, llr: self.test.llr(&self.counts()) };
        if self.now.games.is_multiple_of(self.stride) {
            self.path.push(self.now);
        }
        if self.path.len() > LONGEST_PATH {
            self.stride *= 2;
            self.path.retain(|step| step.games.is_multiple_of(self.stride));
        }
    }

    /// Its bounds and error rates.
    pub fn test(&self) -> Sprt {
        self.test
    }

    /// The pentanomial counts so far.
    pub fn counts(&self) -> Counts {
        Counts::Pairs(self.pairs)
    }

    /// That of the latest ratio. Games added after a verdict can take it back.
    pub fn verdict(&self) -> Verdict {
        self.test.after(self.now.games).verdict(self.now.llr)
    }

    /// Evenly spaced steps from the start, and the latest.
    pub fn path(&self) -> Vec<Step> {
        let latest = Some(self.now).filter(|now| self.path.last() != Some(now));
        self.path.iter().copied().chain(latest).collect()
    }
}
