//! Writing results to files.

use std::io::{self, Write};
use std::path::Path;

use crate::{Error, Result};

/// Writes `bytes` to `path`. If that fails, whatever was at `path` stays as it was.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        // Opened by `File`, so that it gets a new file's permissions, not a temporary one's.
        let mut draft = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |draft| std::fs::File::create_new(draft))?;
        draft.as_file_mut().write_all(bytes)?;
        draft.persist(path)?;
        Ok(())
    };
    replace().map_err(|source| Error::File { path: path.to_owned(), source })
}
