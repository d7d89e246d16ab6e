//! The pieces of a sweep, as data that can be sent to another machine.

use serde::{Deserialize, Serialize};

use super::batches::Batch;
use crate::error::{Error, Result};
use crate::estimate::Sums;
use crate::paths::{Found, Part};
use crate::trees::Backup;
use crate::trees::alpha_beta::AlphaBeta;
use crate::trees::drawn::Drawn;
use crate::trees::forest::Forest;
use crate::trees::integrated::Integrated;
use crate::trees::similarity::Neighbours;
use crate::trees::{Request, Tree, exact, literal};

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

/// What a job measures in each of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Task {
    Errors(Solver),
    Similarity,
}

/// A piece of a sweep, most often a fraction of a second long. It holds all that it needs, and
/// gives the same [`Outcome`] wherever and however often it runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job(pub(super) Work);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Work {
    Trees(TreeJob),
    Batch(Batch),
    Paths(Part),
}

/// Some cells that share their synthetic trees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TreeJob {
    pub(super) tree: Tree,
    pub(super) task: Task,
    /// With equal similarities together.
    pub(super) requests: Vec<Request>,
    pub(super) seed: u64,
    pub(super) cost: u64,
}

/// What a [`Job`] found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome(Answer);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Answer {
    Sums(Vec<Sums>),
    Paths(Found),
    /// Why the job could not be done.
    Refusal(String),
}

impl Outcome {
    /// None if its job was of another kind.
    pub(super) fn sums(&self) -> &[Sums] {
        match &self.0 {
            Answer::Sums(sums) => sums,
            _ => &[],
        }
    }

    pub(crate) fn into_paths(self) -> Result<Found> {
        match self.0 {
            Answer::Paths(found) => Ok(found),
            Answer::Refusal(why) => Err(Error::Invalid(why)),
            Answer::Sums(_) => Err(Error::strange_outcomes()),
        }
    }

    /// Whether it has sums for each of the job's requests, over as many trees as were asked for.
    pub(super) fn answers(&self, job: &TreeJob) -> bool {
        self.sums().iter().map(|sums| sums.trees).eq(job.requests.iter().map(Request::tree_count))
    }
}

impl Job {
    pub(crate) fn of_paths(part: Part) -> Self {
        Self(Work::Paths(part))
    }

    /// A guess at its length in nanoseconds, for those who batch jobs.
    pub fn cost(&self) -> u64 {
        match &self.0 {
            Work::Trees(job) => job.cost,
            Work::Batch(batch) => batch.cost(),
            Work::Paths(part) => part.cost(),
        }
    }

    /// Does the work, on this thread.
    pub fn run(&self) -> Outcome {
        Outcome(match &self.0 {
            Work::Trees(job) => Answer::Sums(job.run()),
            Work::Batch(batch) => Answer::Sums(batch.run()),
            Work::Paths(part) => match part.run() {
                Ok(found) => Answer::Paths(found),
                Err(error) => Answer::Refusal(error.to_string()),
            },
        })
    }
}

impl TreeJob {
    pub fn to_job(&self) -> Job {
        Job(Work::Trees(self.clone()))
    }

    fn run(&self) -> Vec<Sums> {
        let (tree, requests, seed) = (&self.tree, &self.requests, self.seed);
        match self.task {
            Task::Errors(Solver::Exact) => {
                requests.iter().map(|request| exact::solve(tree, request.granularity)).collect()
            }
            Task::Errors(Solver::Literal) => {
                requests.iter().map(|request| literal::sample(tree, request, seed)).collect()
            }
            Task::Errors(Solver::Integrated) => {
                Forest::new(tree, requests).survey::<Integrated>(seed)
            }
            Task::Errors(Solver::Drawn) => match tree.model.backup {
                Backup::Minimin => Forest::new(tree, requests).survey::<Drawn>(seed),
                Backup::Minimax => Forest::new(tree, requests).survey::<AlphaBeta>(seed),
            },
            Task::Similarity => Forest::new(tree, requests).survey::<Neighbours>(seed),
        }
    }
}
