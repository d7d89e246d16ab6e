//! From the paths that a user gave to the files to read, each once.

use std::path::{Path, PathBuf};
use std::{fs, io};

use foldhash::HashSet;

use crate::{Error, Format};

#[derive(Default)]
pub struct Found {
    pub files: Vec<PathBuf>,
    pub empty_folders: Vec<PathBuf>,
    /// The real paths of the folders searched.
    folders: HashSet<PathBuf>,
    /// Indices of the files that were named or linked to, which may be reached in other ways too.
    loose: Vec<usize>,
}

pub fn find(paths: &[PathBuf]) -> Result<Found, Error> {
    let mut found = Found::default();
    for path in paths {
        if path != "-" && path.is_dir() {
            let (files, folders) = (found.files.len(), found.folders.len());
            found.search(path)?;
            if files == found.files.len() && folders < found.folders.len() {
                found.empty_folders.push(path.clone());
            }
        } else {
            found.add_loose(path.clone());
        }
    }
    if found.files.len() > 1 {
        found.drop_doubles();
    }
    Ok(found)
}

impl Found {
    fn add_loose(&mut self, path: PathBuf) {
        self.loose.push(self.files.len());
        self.files.push(path);
    }

    fn search(&mut self, root: &Path) -> Result<(), Error> {
        let mut waiting = vec![root.to_owned()];
        while let Some(folder) = waiting.pop() {
            let inner = self.list(&folder);
            let file = || folder.display().to_string();
            waiting.extend(inner.map_err(|source| Error::File { file: file(), source })?);
        }
        Ok(())
    }

    /// Adds the game files of one folder, and returns its folders, the last first.
    fn list(&mut self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if !self.folders.insert(real(folder)) {
            return Ok(Vec::new());
        }
        let entries = fs::read_dir(folder)?.map(|x| x.and_then(|x| Ok((x.path(), x.file_type()?))));
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.sort_unstable_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
        let mut inner = Vec::new();
        for (path, kind) in entries {
            if kind.is_dir() || (kind.is_symlink() && path.is_dir()) {
                inner.push(path);
            } else if kind.is_symlink() && is_game_file(&path) {
                self.add_loose(path);
            } else if kind.is_file() && is_game_file(&path) {
                self.files.push(path);
            }
        }
        inner.reverse();
        Ok(inner)
    }

    fn drop_doubles(&mut self) {
        let mut seen = HashSet::default();
        let mut double = vec![false; self.files.len()];
        for &index in &self.loose {
            let path = real(&self.files[index]);
            let searched = path.parent().is_some_and(|parent| self.folders.contains(parent));
            double[index] =
                (searched && is_game_file(&path) && path.is_file()) || !seen.insert(path);
        }
        let mut double = double.into_iter();
        self.files.retain(|_| double.next() == Some(false));
    }
}

/// Pipes and missing files have no real path. Opening them tells what they are.
fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn is_game_file(path: &Path) -> bool {
    // macOS leaves a `._` file of attributes beside each file on a foreign disk.
    let attributes = path.file_name().is_some_and(|x| x.as_encoded_bytes().starts_with(b"._"));
    !attributes && Format::of_name(path).is_some_and(Format::holds_games)
}
