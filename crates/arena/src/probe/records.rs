//! The moves of recorded games.

use std::path::{Path, PathBuf};

use plymeter_records::book::{self, Book, Entry};
use xxhash_rust::xxh3::Xxh3;

use crate::limits::LARGEST_BOOK;
use crate::{Error, Game, Result};

/// Games from PGN, CSA, KIF, KI2 and JKF files, and from lines such as `startpos moves …`.
#[derive(Default)]
pub struct Records {
    books: Vec<Book>,
    /// Each game's book, and its place in that.
    games: Vec<(usize, usize)>,
    /// Shogi games that could not be read.
    pub unreadable: u64,
}

impl Records {
    /// Reads files, and folders with all the game records in them.
    pub fn open(game: Game, paths: &[PathBuf]) -> Result<Self> {
        let formats = game.record_format().kin();
        let mut records = Self::default();
        for path in paths {
            if path.is_dir() {
                for file in book::files_in(path, formats).map_err(unreadable)? {
                    records.read(&file)?;
                }
            } else {
                records.read(path)?;
            }
        }
        Ok(records)
    }

    fn read(&mut self, file: &Path) -> Result<()> {
        let book = Book::open(file, LARGEST_BOOK).map_err(unreadable)?;
        self.unreadable += book.unreadable();
        self.games.extend((0..book.len()).map(|index| (self.books.len(), index)));
        self.books.push(book);
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.games.len()
    }

    pub(super) fn entry(&self, number: usize) -> Entry<'_> {
        let (book, index) = self.games[number];
        self.books[book].entry(index)
    }

    /// Tells these games from others, for a run folder to store.
    pub(super) fn hash(&self) -> String {
        let mut hash = Xxh3::new();
        for &(book, index) in &self.games {
            hash.update(self.books[book].text(index).as_bytes());
        }
        format!("{:016x}", hash.digest())
    }
}

fn unreadable(error: plymeter_records::Error) -> Error {
    Error::Openings(error.to_string())
}
