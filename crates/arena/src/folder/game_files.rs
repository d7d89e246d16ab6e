//! A copy of each game in a file of its own, for programs that open only a file's first game.

use std::fs;
use std::path::{Path, PathBuf};

use super::Folder;
use crate::{Error, RecordFormat, Result, Round};

const FOLDER: &str = "games";

/// What becomes of a game's file that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    /// It is of the same game, and somebody may have added comments.
    Keep,
    /// It is of a game that was never saved.
    Replace,
}

impl Folder {
    /// Writes the games of a `round`, which are in `text`.
    pub(crate) fn write_game_files(
        &self,
        round: &Round,
        text: &str,
        format: RecordFormat,
        existing: Existing,
    ) -> Result<()> {
        let folder = self.path().join(FOLDER);
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        let (number, extension) = (round.pairing.number + 1, format.extension());
        for (game, text) in (1..).zip(format.games(text)) {
            let path = folder.join(format!("{number:06}-{game}.{extension}"));
            if existing == Existing::Replace || !path.exists() {
                // Through a draft, so that a kill leaves no half of a game to be kept.
                let draft = path.with_extension("draft");
                let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, &path));
                written.map_err(Error::at(&path))?;
            }
        }
        Ok(())
    }
}

/// The games file of which `file` would be a part, if it lies where a run keeps its copies.
pub fn original_of(file: &Path) -> Option<PathBuf> {
    let folder = file.parent().filter(|folder| folder.ends_with(FOLDER))?;
    let (round, game) = file.file_stem()?.to_str()?.split_once('-')?;
    let is_named_so = round.len() >= 6 && round.parse::<u64>().is_ok() && matches!(game, "1" | "2");
    let format =
        RecordFormat::ALL.into_iter().find(|it| file.extension() == Some(it.extension().as_ref()));
    Some(folder.with_file_name(format.filter(|_| is_named_so)?.file_name()))
}
