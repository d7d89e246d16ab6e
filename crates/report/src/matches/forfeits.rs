//! Games that an engine lost by failing, which must stand beside any verdict.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use plymeter_jobs::matches::{Play, Termination};
use plymeter_jobs::sprt::{Forfeits, SprtResult};

use crate::number::{count, counted};

/// A sentence for each of a run's engines that has forfeited.
pub(crate) fn of_run(play: &Play) -> Vec<String> {
    play.engines.iter().filter_map(|engine| sentence(&engine.name, &engine.forfeits)).collect()
}

/// A sentence for each side of a test that has forfeited.
pub(crate) fn of_test(test: &SprtResult) -> Vec<String> {
    let Some(Forfeits { candidate, baseline }) = &test.forfeits else { return Vec::new() };
    let sides = [(&test.candidate, candidate), (&test.baseline, baseline)];
    sides.into_iter().filter_map(|(name, forfeits)| sentence(name.as_deref()?, forfeits)).collect()
}

/// What `name` forfeited, if anything.
fn sentence(name: &str, forfeits: &BTreeMap<Termination, u64>) -> Option<String> {
    let games: u64 = forfeits.values().sum();
    (games > 0)
        .then(|| format!("{name} forfeited {}: {}.", counted(games, "game"), listed(forfeits)))
}

/// The commonest first.
pub(crate) fn listed(endings: &BTreeMap<Termination, u64>) -> String {
    let mut endings: Vec<_> = endings.iter().collect();
    endings.sort_by_key(|&(_, games)| Reverse(games));
    let words =
        endings.into_iter().map(|(ending, &games)| format!("{} {}", ending.words(), count(games)));
    words.collect::<Vec<_>>().join(", ")
}
