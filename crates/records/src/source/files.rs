//! From the paths that a user gave to the files to read, each once.

use std::path::{Path, PathBuf};
use std::{fs, io, mem};

use foldhash::HashSet;
use rayon::prelude::*;

use super::format::{is_archive_name, is_game_file};
use crate::Error;

#[derive(Default)]
pub struct Found {
    pub files: Vec<PathBuf>,
    pub empty_folders: Vec<PathBuf>,
    /// Those in the folders. They are not read, since their games may lie unpacked beside them.
    pub archives: Vec<PathBuf>,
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
    if !found.archives.is_empty() {
        let named: HashSet<_> = paths.iter().map(|path| real(path)).collect();
        found.archives.retain(|archive| !named.contains(&real(archive)));
    }
    Ok(found)
}

impl Found {
    fn add_loose(&mut self, path: PathBuf) {
        self.loose.push(self.files.len());
        self.files.push(path);
    }

    /// Goes down a level at a time, listing the folders of each on all cores.
    fn search(&mut self, root: &Path) -> Result<(), Error> {
        let mut level = vec![root.to_owned()];
        while !level.is_empty() {
            // A link may lead to a folder that has been searched.
            for folder in mem::take(&mut level) {
                let is_new = self.folders.insert(real(&folder));
                level.extend(is_new.then_some(folder));
            }
            let listings: Vec<_> = level.par_iter().map(|folder| list(folder)).collect();
            for (folder, listing) in mem::take(&mut level).into_iter().zip(listings) {
                let file = folder.display().to_string();
                for (path, entry) in listing.map_err(|source| Error::File { file, source })? {
                    match entry {
                        Entry::Folder => level.push(path),
                        Entry::File => self.files.push(path),
                        Entry::Link => self.add_loose(path),
                        Entry::Archive => self.archives.push(path),
                    }
                }
            }
        }
        Ok(())
    }

    /// Drops each file that was named or linked to, and also reached in another way.
    fn drop_doubles(&mut self) {
        let (mut seen, mut doubles) = (HashSet::default(), HashSet::default());
        for &index in &self.loose {
            let path = real(&self.files[index]);
            let in_searched_folder = path.parent().is_some_and(|x| self.folders.contains(x));
            let was_found = in_searched_folder && is_game_file(&path) && path.is_file();
            let was_named = !seen.insert(path);
            if was_found || was_named {
                doubles.insert(index);
            }
        }
        if !doubles.is_empty() {
            let files = mem::take(&mut self.files).into_iter().enumerate();
            self.files = files.filter(|(index, _)| !doubles.contains(index)).map(|x| x.1).collect();
        }
    }
}

enum Entry {
    Folder,
    File,
    Link,
    Archive,
}

/// The folders, game files and archives in `folder`, in the order of their names.
fn list(folder: &Path) -> io::Result<Vec<(PathBuf, Entry)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type()?);
        if kind.is_dir() || (kind.is_symlink() && path.is_dir()) {
            entries.push((path, Entry::Folder));
        } else if (kind.is_file() || kind.is_symlink()) && is_game_file(&path) {
            entries.push((path, if kind.is_file() { Entry::File } else { Entry::Link }));
        } else if is_archive_name(&path) {
            entries.push((path, Entry::Archive));
        }
    }
    entries.par_sort_unstable_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
    Ok(entries)
}

/// Pipes and missing files have no real path. Opening them tells what they are.
fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
