//! Reading many files, and many chunks of one file, on all cores.
//!
//! A thread reads a chunk while it holds the file's lock, and parses it, from its own cache, after
//! letting go. So pipes and compressed files take the same path as plain ones.

mod job;
mod spread;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::error::Fault;
use crate::source::{self, CHUNK, Found, Reader};
use crate::{Error, Reading, Renames, Settings};
use job::{FILES_BETWEEN_REPORTS, Job, label};

/// Is told the steps done and their total, or 0 if that is not known. `Break` cancels.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) -> ControlFlow<()> + Sync);

/// Up to this many files, progress is counted in bytes; above it, their sizes cost too much to ask.
const FILES_TO_MEASURE: usize = 1000;

/// Reads files and folders. The path `-` is standard input.
pub fn read(paths: &[PathBuf], settings: &Settings, progress: Progress) -> Result<Reading, Error> {
    read_renaming(paths, settings, |_| Renames::new(), progress)
}

/// Like [`read`]. `rename` is shown the files that were found, and may rename their players.
pub fn read_renaming(
    paths: &[PathBuf],
    settings: &Settings,
    rename: impl FnOnce(&mut Vec<PathBuf>) -> Renames,
    progress: Progress,
) -> Result<Reading, Error> {
    let Found { mut files, empty_folders, archives, .. } = source::find(paths)?;
    let renames = &rename(&mut files);
    let counts_bytes = files.len() <= FILES_TO_MEASURE;
    let total = if counts_bytes { total_size(&files) } else { files.len() as u64 };
    let mut job = Job::new(&files, settings, renames, progress, total);
    job.counts_bytes = counts_bytes;
    let failure = |file: usize| {
        let fault = read_file(&job, file, &files[file]).err()?;
        Some(fault.in_file(&label(&files[file])))
    };
    let failure = match files.len() {
        // A small file is read before a pool of threads could start.
        0 | 1 => (0..files.len()).find_map(failure),
        count => (0..count).into_par_iter().find_map_first(failure),
    };
    failure.map_or(Ok(()), Err)?;
    let mut reading = job.finish()?;
    reading.unopened_archives.extend(archives.iter().map(|archive| label(archive)));
    reading.empty.extend(empty_folders.iter().map(|folder| label(folder)));
    Ok(reading)
}

/// 0 if one is a pipe, or has no size for another reason.
fn total_size(files: &[PathBuf]) -> u64 {
    let mut total = 0;
    for path in files {
        match path.metadata() {
            Ok(metadata) if metadata.is_file() => total += metadata.len(),
            _ => return 0,
        }
    }
    total
}

fn read_file(job: &Job, file: usize, path: &Path) -> Result<(), Fault> {
    let path = Some(path).filter(|path| path.as_os_str() != "-");
    let mut reader: Reader = match path {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    if job.counts_bytes {
        reader = Box::new(Counted(reader, &job.done));
    } else {
        let done = job.done.fetch_add(1, Relaxed);
        if done.is_multiple_of(FILES_BETWEEN_REPORTS) {
            job.report()?;
        }
    }
    job.read(file, path, reader)
}

/// Reads one file that is in memory. Its `name` tells the format, and appears in messages.
pub fn read_bytes(name: &str, bytes: &[u8], settings: &Settings) -> Result<Reading, Error> {
    read_in_chunks(name, bytes, settings, CHUNK)
}

fn read_in_chunks(
    name: &str,
    bytes: &[u8],
    settings: &Settings,
    chunk_size: usize,
) -> Result<Reading, Error> {
    let (files, renames) = ([PathBuf::from(name)], Renames::new());
    let mut job = Job::new(&files, settings, &renames, &|_, _| ControlFlow::Continue(()), 0);
    job.chunk_size = chunk_size;
    job.read(0, None, Box::new(bytes)).map_err(|fault| fault.in_file(name))?;
    job.finish()
}

/// A reader that adds up the bytes that it gives.
struct Counted<'a>(Reader<'a>, &'a AtomicU64);

impl Read for Counted<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(bytes)?;
        self.1.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}
