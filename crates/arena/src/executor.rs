//! Where jobs are done.

use std::time::Duration;

use crate::{Done, Failure, Job};

/// The longest that a caller of an executor goes without reporting its progress.
pub(crate) const HEARTBEAT: Duration = Duration::from_millis(100);

/// Does jobs, here or elsewhere. Dropping it abandons those that are unfinished.
pub trait Executor {
    /// How many unfinished jobs keep it busy.
    fn capacity(&self) -> usize;

    /// Takes a job, and returns at once.
    fn submit(&mut self, job: Job);

    /// A result, if one comes within `wait`. They may come in any order, and more than once.
    fn receive(&mut self, wait: Duration) -> Option<Result<Done, Failure>>;
}
