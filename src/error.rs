use std::io;
use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job failed. The text names the cause and, where there is one, the fix.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The options contradict each other or pass a limit.
    #[error("{0}")]
    Usage(String),
    /// The input cannot answer the question that was asked.
    #[error("{0}")]
    Input(String),
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("cannot write the result: {0}")]
    Output(io::Error),
    #[error(transparent)]
    Rating(plymeter_rating::Error),
    #[error(transparent)]
    Records(#[from] plymeter_records::Error),
    #[error(transparent)]
    Pathology(#[from] plymeter_pathology::Error),
    #[error(transparent)]
    Arena(#[from] plymeter_arena::Error),
}

impl From<plymeter_rating::Error> for Error {
    fn from(error: plymeter_rating::Error) -> Self {
        match error {
            plymeter_rating::Error::Settings(reason) => Self::Usage(reason),
            error => Self::Rating(error),
        }
    }
}
