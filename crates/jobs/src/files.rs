//! Writing files, so that a failure or a namesake costs nothing.

use std::io::{self, Write};
use std::path::Path;

use plymeter_arena::folder::claim;

use crate::{Error, Monitor, Result};

/// Writes `bytes` to `path`. If that fails, whatever was at `path` stays as it was.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = || -> io::Result<()> {
        // A device or a pipe, such as /dev/null, is written to and not replaced.
        if path.metadata().is_ok_and(|there| !there.is_file() && !there.is_dir()) {
            return std::fs::write(path, bytes);
        }
        // Opened by `File`, so that it gets a new file's permissions, not a temporary one's.
        let mut draft = tempfile::Builder::new()
            .make_in(folder_of(path), |draft| std::fs::File::create_new(draft))?;
        draft.as_file_mut().write_all(bytes)?;
        draft.persist(path)?;
        Ok(())
    };
    replace().map_err(|source| Error::File { path: path.to_owned(), source })
}

/// Writes a file that the user has not named into a job's `folder`, and gives its name. That is
/// `name`, unless a file of the user's is there.
pub fn leave(folder: &Path, name: &str, bytes: &[u8], monitor: &dyn Monitor) -> Result<String> {
    let path = claim(folder, name, bytes)?;
    save(&path, bytes)?;
    let given = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if given != name {
        let kept = folder.join(name);
        monitor
            .note(&format!("wrote {given}, since {} is yours or has been edited", kept.display()));
    }
    Ok(given)
}

/// The folder that a file is in, or will be.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.is_empty()).unwrap_or(Path::new("."))
}
