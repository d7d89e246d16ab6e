//! Why a job failed.

use std::io;
use std::path::PathBuf;

/// The result of a job, or of a step of one.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job failed. The text names the cause and, where there is one, the fix. It names settings
/// by [their keys](crate::settings#keys).
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// One setting is missing, or has a value that it cannot take.
    #[error("`{key}` {problem}")]
    Setting {
        /// The name of its field.
        key: String,
        /// What completes a sentence that starts with the setting.
        problem: String,
    },
    /// Settings contradict each other or pass a limit.
    #[error("{0}")]
    Usage(String),
    /// The input cannot answer the question that was asked.
    #[error("{0}")]
    Input(String),
    /// A test has ended without the verdict that was required of it.
    #[error("the test {0}, and `require` asks for another verdict")]
    Verdict(&'static str),
    /// A file cannot be read or written.
    #[error("{}: {source}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The result cannot be printed.
    #[error("cannot write the result: {0}")]
    Output(io::Error),
    /// The games cannot be rated.
    #[error(transparent)]
    Rating(plymeter_rating::Error),
    /// A file of games or names cannot be read.
    #[error(transparent)]
    Records(#[from] plymeter_records::Error),
    /// An experiment was cancelled, or its cluster failed.
    #[error(transparent)]
    Pathology(#[from] plymeter_pathology::Error),
    /// A run cannot start or go on.
    #[error(transparent)]
    Arena(#[from] plymeter_arena::Error),
}

impl Error {
    /// An [`Error::Setting`].
    pub fn setting(key: &str, problem: impl Into<String>) -> Self {
        Self::Setting { key: key.into(), problem: problem.into() }
    }

    /// Whether the settings are at fault, rather than the input or the machine.
    pub fn is_usage(&self) -> bool {
        matches!(self, Self::Setting { .. } | Self::Usage(_))
    }
}

impl From<plymeter_rating::Error> for Error {
    fn from(error: plymeter_rating::Error) -> Self {
        match error {
            plymeter_rating::Error::Settings(reason) => Self::Usage(reason),
            error => Self::Rating(error),
        }
    }
}
