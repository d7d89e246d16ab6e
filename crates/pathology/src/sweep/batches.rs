//! Sampling that needs no plan: so many trials for each of some experiments.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use super::executor::Runner;
use super::job::{Job, Work};
use crate::error::{Error, Result};
use crate::estimate::Sums;
use crate::games::Splitting;
use crate::mcts::Search;

/// A batch takes about so many nanoseconds, or more where there would be too many of them.
const USUAL_COST: u64 = 50_000_000;
const MOST_BATCHES: u64 = 200_000;

/// What is tried again and again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Experiment {
    Mcts(Search),
    Splitting(Splitting),
}

impl Experiment {
    /// A guess at the nanoseconds of one trial.
    fn cost(&self) -> u64 {
        match self {
            Self::Mcts(search) => search.cost(),
            Self::Splitting(game) => game.cost(),
        }
    }
}

/// Some trials of one experiment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Batch {
    experiment: Experiment,
    trials: Range<u64>,
    seed: u64,
}

impl Batch {
    pub fn cost(&self) -> u64 {
        self.experiment.cost().saturating_mul(self.trials.end - self.trials.start)
    }

    pub fn run(&self) -> Vec<Sums> {
        match &self.experiment {
            Experiment::Mcts(search) => vec![search.sample(self.trials.clone(), self.seed)],
            Experiment::Splitting(game) => game.sample(self.trials.clone(), self.seed),
        }
    }
}

/// The sums of so many `trials` of each experiment.
pub(crate) fn sample(
    experiments: &[Experiment],
    trials: u64,
    seed: u64,
    runner: Runner,
    stage: &str,
) -> Result<Vec<Vec<Sums>>> {
    let total = experiments
        .iter()
        .fold(0u64, |sum, it| sum.saturating_add(it.cost().saturating_mul(trials)));
    let (mut jobs, mut owners) = (Vec::new(), Vec::new());
    for (owner, experiment) in experiments.iter().enumerate() {
        let size = (USUAL_COST.max(total / MOST_BATCHES) / experiment.cost()).max(1);
        for first in (0..trials).step_by(size as usize) {
            let trials = first..trials.min(first + size);
            jobs.push(Job(Work::Batch(Batch { experiment: experiment.clone(), trials, seed })));
            owners.push(owner);
        }
    }
    let done = AtomicU64::new(0);
    let outcomes = runner.executor.execute(&jobs, &|index| {
        let cost = jobs[index].cost();
        (runner.progress)(stage, done.fetch_add(cost, Ordering::Relaxed) + cost, total)
    })?;
    let mut all = vec![Vec::new(); experiments.len()];
    for (outcome, owner) in outcomes.iter().zip(owners) {
        all[owner].resize(outcome.sums().len(), Sums::default());
        all[owner].iter_mut().zip(outcome.sums()).for_each(|(sums, more)| sums.merge(more));
    }
    match all.iter().all(|sums| sums.first().is_some_and(|sums| sums.trees == trials)) {
        true => Ok(all),
        false => Err(Error::strange_outcomes()),
    }
}
