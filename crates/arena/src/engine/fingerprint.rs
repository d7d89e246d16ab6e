//! Telling one content of a file or folder from another.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use super::naming;
use crate::limits::{LARGEST_HASHED, MOST_HASHED_FILES};

/// The evenly spaced parts that stand for a larger file than [`LARGEST_HASHED`].
const SAMPLES: u64 = 1024;
const BLOCK: usize = 1 << 16;

/// A hash of every byte of a file.
pub fn whole(path: &Path) -> io::Result<String> {
    let mut hash = Xxh3::new();
    feed(&mut hash, File::open(path)?)?;
    Ok(digits(&hash))
}

/// A hash of a file, or of the networks and books directly within a folder.
pub fn of(path: &Path) -> io::Result<String> {
    let mut hash = Xxh3::new();
    if path.is_dir() {
        let mut names = naming::data_in(path)?;
        names.retain(|name| path.join(name).is_file());
        names.sort_unstable();
        for name in names.iter().take(MOST_HASHED_FILES) {
            hash.update(name.as_bytes());
            sample(&mut hash, &path.join(name))?;
        }
    } else {
        sample(&mut hash, path)?;
    }
    Ok(digits(&hash))
}

fn sample(hash: &mut Xxh3, path: &Path) -> io::Result<()> {
    let (length, mut file) = (fs::metadata(path)?.len(), File::open(path)?);
    if length <= LARGEST_HASHED {
        return feed(hash, file.take(length));
    }
    hash.update(&length.to_le_bytes());
    (0..SAMPLES).try_for_each(|part| {
        file.seek(SeekFrom::Start((length - BLOCK as u64) * part / (SAMPLES - 1)))?;
        feed(hash, (&file).take(BLOCK as u64))
    })
}

fn feed(hash: &mut Xxh3, bytes: impl Read) -> io::Result<()> {
    let mut bytes = BufReader::with_capacity(BLOCK, bytes);
    while let chunk @ [_, ..] = bytes.fill_buf()? {
        let length = chunk.len();
        hash.update(chunk);
        bytes.consume(length);
    }
    Ok(())
}

fn digits(hash: &Xxh3) -> String {
    format!("{:016x}", hash.digest())
}
