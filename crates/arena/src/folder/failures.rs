//! The files that replay an engine's failures.

use std::fs;
use std::path::PathBuf;

use super::Folder;
use crate::{Error, Forfeit, Result};

impl Folder {
    /// Where the lines that replay `forfeit` are kept.
    pub(crate) fn replay_file(&self, forfeit: &Forfeit) -> PathBuf {
        // The round has come from a worker, which may be another machine.
        let round = forfeit.round.replace(|c: char| !c.is_ascii_digit(), "-");
        self.path().join("failures").join(format!("game-{round}.in"))
    }

    pub(crate) fn save_replay(&self, forfeit: &Forfeit) -> Result<()> {
        let path = self.replay_file(forfeit);
        let folder = path.parent().unwrap_or(self.path());
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(&path, &forfeit.replay))
            .map_err(Error::at(&path))
    }
}
