//! Why an experiment fails.

/// Why an experiment failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The parameters contradict each other or pass a limit.
    #[error("{0}")]
    Invalid(String),
    /// An [`Executor`](crate::Executor) could not run its jobs.
    #[error("{0}")]
    Executor(String),
    /// The [`Progress`](crate::Progress) function asked to stop.
    #[error("cancelled")]
    Cancelled,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn strange_outcomes() -> Self {
        Self::Executor("the outcomes are not those of the jobs".into())
    }
}

/// Refuses with `why` unless `sound`.
pub(crate) fn require(sound: bool, why: impl FnOnce() -> String) -> Result<()> {
    sound.ok_or_else(|| Error::Invalid(why()))
}
