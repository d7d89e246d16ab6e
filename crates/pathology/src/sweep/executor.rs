//! What runs a sweep's jobs, and who watches.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::job::{Job, Outcome};
use crate::error::{Error, Result};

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

    /// Whether its jobs would run on the current rayon pool. Work whose threads share much memory
    /// then runs there directly, without jobs.
    fn is_local(&self) -> bool {
        false
    }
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
        // Starting the pool takes longer than an exact cell does.
        if let [job] = jobs {
            return Ok(vec![run_and_report(job, 0, finished)?]);
        }
        // Jobs differ in length, so a thread takes only one at a time.
        let one_by_one = jobs.par_iter().with_max_len(1).enumerate();
        one_by_one.map(|(index, job)| run_and_report(job, index, finished)).collect()
    }

    fn is_local(&self) -> bool {
        true
    }
}

fn run_and_report(
    job: &Job,
    index: usize,
    finished: &(dyn Fn(usize) -> ControlFlow<()> + Sync),
) -> Result<Outcome> {
    let outcome = job.run();
    match finished(index) {
        ControlFlow::Continue(()) => Ok(outcome),
        ControlFlow::Break(()) => Err(Error::Cancelled),
    }
}

/// Told a stage's name, its steps done and its steps in all. `Break` cancels the experiment.
pub type Progress<'a> = &'a (dyn Fn(&str, u64, u64) -> ControlFlow<()> + Sync);

/// Where an experiment runs, and who watches it. The default is local threads, unwatched.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    /// Runs the jobs that sample trees, boards or paths.
    pub executor: &'a dyn Executor,
    /// Called as the work goes on, from any thread.
    pub progress: Progress<'a>,
}

impl Runner<'_> {
    /// Tells of the progress, and fails if the experiment is to stop.
    pub(crate) fn report(self, stage: &str, done: u64, total: u64) -> Result<()> {
        (self.progress)(stage, done, total).continue_value().ok_or(Error::Cancelled)
    }
}

impl Default for Runner<'_> {
    fn default() -> Self {
        Self { executor: &Threads, progress: &|_, _, _| ControlFlow::Continue(()) }
    }
}
