use std::io;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a run could not start or go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An engine is missing, will not start, or cannot be relied on.
    #[error("{0}")]
    Engine(String),
    /// An engine exited when it had no game to lose. It is restarted, unless it keeps doing so.
    #[error("{0}")]
    ExitedBetweenGames(String),
    /// The runner stood still during a timed search. That is redone, unless it keeps happening.
    #[error("this machine keeps standing still for over a second, so no search can be timed")]
    Paused,
    #[error("{0}")]
    Openings(String),
    /// The run folder is in use, damaged, or holds another run.
    #[error("{0}")]
    Folder(String),
    /// The file of results is no longer the one that the run was writing.
    #[error(
        "{} was removed, replaced or edited while the run was writing to it, so the run has stopped; \
         the same command carries on from whatever is there now",
        .0.display()
    )]
    Displaced(PathBuf),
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
