//! When does a deeper search pick a worse move?
//!
//! Each experiment is a function of its options. Those on synthetic trees have a twin, such as
//! [`trees_on`], that hands its [`Job`]s to any [`Executor`] and gives the same result.
//!
//! To measure a search problem of your own, implement [`Problem`] and explore its [`Space`].

pub mod engine;
mod model;
mod puzzle;
mod thesis;
mod threshold;
mod trees;

pub use model::ModelOptions;
pub use plymeter_pathology::*;
pub use puzzle::{PuzzleOptions, puzzle};
pub use thesis::{ThesisOptions, thesis, thesis_on};
pub use threshold::{ThresholdOptions, threshold, threshold_on};
pub use trees::{TreesOptions, trees, trees_on};

use crate::Monitor;
use crate::options::Compute;

/// Runs an experiment on the threads asked for, watched by `monitor`.
fn run<T: Send>(
    compute: &Compute,
    executor: &dyn Executor,
    monitor: &dyn Monitor,
    experiment: impl FnOnce(Runner) -> Result<T, Error> + Send,
) -> crate::Result<T> {
    let progress = |stage: &str, done, total| monitor.progress(stage, done, total);
    compute.run(|| {
        experiment(Runner { executor, progress: &progress }).map_err(|error| match error {
            Error::Invalid(why) => crate::Error::Usage(why),
            other => other.into(),
        })
    })
}
