//! Why a run could not start or go on.

use std::io;
use std::path::{Path, PathBuf};

use crate::Forfeit;

/// The result of anything in this crate that can fail.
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
    /// An engine with no clock has missed its deadline, so the game cannot be scored.
    #[error(
        "{} did not answer 'go' {} in game {}; if it is only slow, raise `move_timeout`. To score such \
         a game as its loss, add `allow_forfeits`. {}",
        .0.engine, .0.detail, .0.round, .0.evidence()
    )]
    Stuck(Box<Forfeit>),
    /// A book cannot be read, or has too few openings.
    #[error("{0}")]
    Openings(String),
    /// Tablebases are missing or damaged.
    #[error("{0}")]
    Tablebases(String),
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
    /// A file cannot be read or written.
    #[error("{}: {source}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A run failed after it had saved some results.
    #[error("{cause}\nThe {saved} finished {unit} are safe in {}, and the same command or `plymeter resume` carries on.", folder.display())]
    Stopped {
        /// What went wrong.
        cause: Box<Error>,
        /// How many results the folder holds.
        saved: u64,
        /// `games` or `positions`.
        unit: &'static str,
        /// The run folder.
        folder: PathBuf,
    },
}

impl Error {
    /// For `map_err`: names the file of an I/O error.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::File { path: path.to_owned(), source }
    }

    /// This error, with the news that so many results are safe, if any are.
    pub(crate) fn after_saving(self, saved: u64, unit: &'static str, folder: &Path) -> Self {
        if saved == 0 || matches!(self, Self::Displaced(_)) {
            return self;
        }
        Self::Stopped { cause: self.into(), saved, unit, folder: folder.into() }
    }
}
