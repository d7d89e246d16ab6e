//! The pieces of a sweep, and what runs them.

use std::ops::ControlFlow;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::estimate::Sums;
use crate::trees::drawn::Drawn;
use crate::trees::forest::{self, Order, survey};
use crate::trees::integrated::Integrated;
use crate::trees::similarity::Neighbours;
use crate::trees::{Tree, exact, literal};
use crate::{Error, Result};

/// How a cell's errors were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Solver {
    /// In closed form.
    Exact,
    /// On sampled trees, each averaged exactly over the noise.
    Integrated,
    /// On sampled trees and noise, shared with the other cells.
    Drawn,
    /// On sampled trees and noise of its own, as in the thesis.
    Literal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Task {
    Errors(Solver),
    Similarity,
}

/// A piece of a sweep, most often a fraction of a second long. It holds all that it needs, and
/// gives the same [`Outcome`] wherever and however often it runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub(super) tree: Tree,
    pub(super) task: Task,
    pub(super) orders: Vec<Order>,
    pub(super) seed: u64,
    pub(super) cost: u64,
}

/// What a [`Job`] found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome(pub(super) Vec<Sums>);

impl Job {
    /// A guess at its length in nanoseconds, for those who batch jobs.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Does the work, on this thread.
    pub fn run(&self) -> Outcome {
        let Self { tree, orders, seed, .. } = self;
        let scales = || forest::scales(tree, &forest::granularities(orders));
        let solve = |order: &Order| {
            let mut sums = Sums::default();
            sums.add(&exact::errors(tree, order.granularity));
            sums
        };
        let sample = |order: &Order| {
            literal::sample(tree, order.granularity, order.similarity, *seed, order.trees.clone())
        };
        Outcome(match self.task {
            Task::Errors(Solver::Exact) => orders.iter().map(solve).collect(),
            Task::Errors(Solver::Literal) => orders.iter().map(sample).collect(),
            Task::Errors(Solver::Integrated) => {
                survey::<Integrated>(tree, &scales(), orders, *seed)
            }
            Task::Errors(Solver::Drawn) => survey::<Drawn>(tree, &scales(), orders, *seed),
            Task::Similarity => survey::<Neighbours>(tree, &scales(), orders, *seed),
        })
    }
}

/// Runs jobs: on threads, or on a cluster. A sweep calls it a few times, since the first trees
/// show how many more are needed.
pub trait Executor: Sync {
    /// The outcomes of `jobs`, in their order. Calls `finished` with each job's index as it ends,
    /// and on `Break` gives up with [`Error::Cancelled`].
    fn execute(
        &self,
        jobs: &[Job],
        finished: &(dyn Fn(usize) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Outcome>>;
}

/// Runs jobs on the current rayon pool.
#[derive(Clone, Copy, Debug)]
pub struct Threads;

impl Executor for Threads {
    fn execute(
        &self,
        jobs: &[Job],
        finished: &(dyn Fn(usize) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Outcome>> {
        let run = |(index, job): (usize, &Job)| {
            let outcome = job.run();
            finished(index).continue_value().map(|()| outcome).ok_or(Error::Cancelled)
        };
        match jobs {
            // Starting the pool takes longer than an exact cell does.
            [job] => Ok(vec![run((0, job))?]),
            _ => jobs.par_iter().with_max_len(1).enumerate().map(run).collect(),
        }
    }
}

/// Told a stage's name, its steps done and its steps in all. `Break` cancels the experiment.
pub type Progress<'a> = &'a (dyn Fn(&str, u64, u64) -> ControlFlow<()> + Sync);

/// Where an experiment runs, and who watches it. The default is local threads, unwatched.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub executor: &'a dyn Executor,
    pub progress: Progress<'a>,
}

impl Default for Runner<'_> {
    fn default() -> Self {
        Self { executor: &Threads, progress: &|_, _, _| ControlFlow::Continue(()) }
    }
}
