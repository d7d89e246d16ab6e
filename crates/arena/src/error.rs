use std::io;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a run could not start or go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An engine is missing, will not start, or cannot be relied on.
    #[error("{0}")]
    Engine(String),
    #[error("{0}")]
    Openings(String),
    /// The run folder is in use, damaged, or holds another run.
    #[error("{0}")]
    Folder(String),
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    /// A run failed after it had saved some games.
    #[error("{cause}\nThe {games} finished games are safe in {}, and the same command carries on.", folder.display())]
    Stopped { cause: Box<Error>, games: u64, folder: PathBuf },
}

impl Error {
    /// For `map_err`: names the file of an I/O error.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::File { path: path.to_owned(), source }
    }
}
