//! Telling the files that plymeter left in a folder from the user's own of the same name.
//!
//! A list in the folder has the hash and name of each. Only a file that is on it, unchanged, is
//! ever replaced.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::replace;
use crate::{Error, Result};

const LIST: &str = ".plymeter-written";

/// Where `bytes` may be written in `folder`: at `name`, or at the first of `NAME-2`, `NAME-3` and so
/// on that holds nothing of the user's.
pub fn claim(folder: &Path, name: &str, bytes: &[u8]) -> Result<PathBuf> {
    let mut list = read_list(folder)?;
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    for number in 1.. {
        let name = if number == 1 { name.to_owned() } else { format!("{stem}-{number}.{ending}") };
        let new = entry(&name, bytes);
        let present = read(&folder.join(&name))?.map(|bytes| entry(&name, &bytes));
        if present.as_ref().is_some_and(|present| *present != new && !list.contains(present)) {
            continue;
        }
        // The present file stays on the list, in case the new one is never written.
        list.retain(|line| line.split_once(' ').is_none_or(|(_, listed)| listed != name));
        list.extend(present.into_iter().chain([new]));
        list.dedup();
        write_list(folder, &list)?;
        return Ok(folder.join(name));
    }
    unreachable!("some name is free")
}

/// Takes the file with this name, if there is one, for plymeter's own.
pub(super) fn adopt(folder: &Path, name: &str) -> Result<()> {
    let Some(bytes) = read(&folder.join(name))? else { return Ok(()) };
    let mut list = read_list(folder)?;
    list.push(entry(name, &bytes));
    write_list(folder, &list)
}

fn entry(name: &str, bytes: &[u8]) -> String {
    format!("{:016x} {name}", xxh3_64(bytes))
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some).map_err(Error::at(path)),
    }
}

fn read_list(folder: &Path) -> Result<Vec<String>> {
    let bytes = read(&folder.join(LIST))?.unwrap_or_default();
    Ok(String::from_utf8_lossy(&bytes).lines().map(String::from).collect())
}

fn write_list(folder: &Path, list: &[String]) -> Result<()> {
    let path = folder.join(LIST);
    replace(&path, (list.join("\n") + "\n").as_bytes()).map_err(Error::at(&path))
}
