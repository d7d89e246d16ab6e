//! An append-only file whose entries are each whole or absent.
//!
//! An entry is any text followed by a seal: one line with a mark, a summary and a checksum. The
//! mark makes that line a comment in the file's own format.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;
use xxhash_rust::xxh3::xxh3_64;

use crate::limits::LONGEST_ENTRY;
use crate::{Error, Result};

/// The most that a power cut can cost. A killed runner loses nothing that it has written.
const SYNC_EVERY: Duration = Duration::from_secs(5);
/// The checksum's digits and the end of the line.
const CHECKSUM: usize = 17;

/// The summaries of a journal's whole entries.
pub struct Entries {
    path: PathBuf,
    mark: &'static str,
    reader: BufReader<File>,
    /// Bytes and lines in the entries read so far.
    length: u64,
    lines: u64,
    /// What has been read since the last seal.
    tail: Vec<u8>,
    /// What that seal closed.
    text: Vec<u8>,
}

impl Entries {
    /// Reads without changing anything, even while a runner appends.
    pub fn read(path: &Path, mark: &'static str) -> Result<Self> {
        let reader = BufReader::with_capacity(1 << 16, File::open(path).map_err(Error::at(path))?);
        Ok(Self {
            path: path.into(),
            mark,
            reader,
            length: 0,
            lines: 0,
            tail: Vec::new(),
            text: Vec::new(),
        })
    }

    /// The text of the entry that was read last, without its seal.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.text)
    }

    /// The text after the last whole entry, once all have been read.
    pub fn tail(&self) -> &[u8] {
        &self.tail
    }

    /// The error for a file that has been edited from the next entry on.
    pub fn damage(&self) -> Error {
        Error::Folder(format!(
            "{} has been changed or damaged after line {}; restore it, or cut it there to replay the rest",
            self.path.display(),
            self.lines
        ))
    }

    fn entry(&mut self) -> Result<Option<String>> {
        let mut lines = 0;
        loop {
            let start = self.tail.len();
            let mut rest = (&mut self.reader).take(LONGEST_ENTRY - start as u64);
            rest.read_until(b'\n', &mut self.tail).map_err(Error::at(&self.path))?;
            if rest.limit() == 0 {
                return Err(self.damage());
            }
            let line = &self.tail[start..];
            lines += 1;
            if !line.ends_with(b"\n") {
                return Ok(None);
            }
            if line.starts_with(self.mark.as_bytes()) {
                let (body, checksum) = self.tail.split_at(self.tail.len().saturating_sub(CHECKSUM));
                let summary = body.get(start + self.mark.len()..);
                let summary =
                    summary.filter(|_| checksum == format!("{:016x}\n", xxh3_64(body)).as_bytes());
                let summary = String::from_utf8_lossy(summary.ok_or_else(|| self.damage())?)
                    .trim()
                    .to_owned();
                self.length += self.tail.len() as u64;
                self.lines += lines;
                self.tail.truncate(start);
                std::mem::swap(&mut self.tail, &mut self.text);
                self.tail.clear();
                return Ok(Some(summary));
            }
        }
    }
}

impl Iterator for Entries {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.entry().transpose()
    }
}

/// The writing end of an append-only file.
pub struct Journal {
    path: PathBuf,
    mark: &'static str,
    file: Handle,
    length: u64,
    /// When the oldest entry that may not yet be on the disk was written.
    unsynced_since: Option<Instant>,
}

impl Journal {
    /// Opens or makes the journal, and passes its entries to `replay`, which must read them all.
    /// An entry that was cut short is then dropped.
    pub fn open(
        path: &Path,
        mark: &'static str,
        replay: impl FnOnce(&mut Entries) -> Result<()>,
    ) -> Result<Self> {
        let file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(path)
            .and_then(Handle::from_file)
            .map_err(Error::at(path))?;
        let mut entries = Entries::read(path, mark)?;
        replay(&mut entries)?;
        assert!(entries.next().is_none(), "every entry is replayed");
        let mut journal =
            Self { path: path.into(), mark, file, length: entries.length, unsynced_since: None };
        journal.cut().map_err(Error::at(path))?;
        Ok(journal)
    }

    /// Whether it has no entry.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Appends whole lines of `text`, sealed with a one-line `summary`. If that fails, the file is
    /// as it was.
    pub fn append(&mut self, text: &[&str], summary: &str) -> Result<()> {
        self.check_in_place()?;
        let mut entry = [text, &[self.mark, " ", summary, " "]].concat().concat();
        entry += &format!("{:016x}\n", xxh3_64(entry.as_bytes()));
        if let Err(error) = self.file.as_file_mut().write_all(entry.as_bytes()) {
            // Should this fail too, the next `open` drops the torn entry.
            let _ = self.cut();
            return Err(Error::at(&self.path)(error));
        }
        self.length += entry.len() as u64;
        self.unsynced_since.get_or_insert_with(Instant::now);
        self.sync_if_due()
    }

    /// Does [`Self::sync`] if an entry has waited some seconds for it.
    pub fn sync_if_due(&mut self) -> Result<()> {
        if self.unsynced_since.is_some_and(|since| since.elapsed() > SYNC_EVERY) {
            self.sync()
        } else {
            Ok(())
        }
    }

    /// Waits until every entry is on the disk.
    pub fn sync(&mut self) -> Result<()> {
        if self.unsynced_since.take().is_some() {
            self.file.as_file().sync_data().map_err(Error::at(&self.path))?;
        }
        self.check_in_place()
    }

    /// Writing to a file that has been removed or replaced succeeds, but nobody can read it.
    fn check_in_place(&self) -> Result<()> {
        let is_same = match Handle::from_path(&self.path) {
            Ok(named) => named == self.file,
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            Err(error) => return Err(Error::at(&self.path)(error)),
        };
        let length = self.file.as_file().metadata().map_err(Error::at(&self.path))?.len();
        if is_same && length == self.length {
            Ok(())
        } else {
            Err(Error::Displaced(self.path.clone()))
        }
    }

    fn cut(&mut self) -> io::Result<()> {
        self.file.as_file().set_len(self.length)?;
        self.file.as_file_mut().seek(SeekFrom::Start(self.length)).map(drop)
    }
}
