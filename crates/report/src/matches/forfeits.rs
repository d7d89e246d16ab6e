//! Games that an engine lost by failing, which must stand beside any verdict.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use plymeter_arena::{Termination, Totals};
use serde::Serialize;

use crate::number::{count, counted};

/// How many games each side of a test forfeited, by cause.
#[derive(Clone, Debug, Serialize)]
pub struct Forfeits {
    pub candidate: BTreeMap<Termination, u64>,
    pub baseline: BTreeMap<Termination, u64>,
}

impl Forfeits {
    /// Of the run's engines with these indexes.
    pub fn new(totals: &Totals, candidate: usize, baseline: usize) -> Self {
        let of = |engine: usize| totals.engines[engine].forfeits.clone();
        Self { candidate: of(candidate), baseline: of(baseline) }
    }
}

/// What `name` forfeited, if anything.
pub(super) fn sentence(name: &str, forfeits: &BTreeMap<Termination, u64>) -> Option<String> {
    let games: u64 = forfeits.values().sum();
    (games > 0)
        .then(|| format!("{name} forfeited {}: {}.", counted(games, "game"), listed(forfeits)))
}

/// The commonest first.
pub(super) fn listed(endings: &BTreeMap<Termination, u64>) -> String {
    let mut endings: Vec<_> = endings.iter().collect();
    endings.sort_by_key(|&(_, games)| Reverse(games));
    let words =
        endings.into_iter().map(|(ending, &games)| format!("{} {}", ending.words(), count(games)));
    words.collect::<Vec<_>>().join(", ")
}
