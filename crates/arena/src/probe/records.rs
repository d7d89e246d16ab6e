//! The moves of recorded games.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use plymeter_records::book::{Book, Entry};
use rsshogi::records::formats::{parse_csa_str, parse_kif_bytes};
use rsshogi::records::record::Record;
use xxhash_rust::xxh3::Xxh3;

use crate::limits::LARGEST_BOOK;
use crate::{Error, Game, Result};

/// Games from PGN, CSA and KIF files, and from lines such as `startpos moves …`.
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
        rsshogi::board::init();
        let mut records = Self::default();
        for path in paths {
            records.read(game, path)?;
        }
        Ok(records)
    }

    fn read(&mut self, game: Game, path: &Path) -> Result<()> {
        if path.is_dir() {
            let kinds = if game == Game::Shogi { &["csa", "kif", "kifu"][..] } else { &["pgn"] };
            let mut inner = Vec::new();
            for entry in fs::read_dir(path).map_err(Error::at(path))? {
                let entry = entry.map_err(Error::at(path))?;
                let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
                let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
                if !is_hidden && (is_folder || is_any(&entry.path(), kinds)) {
                    inner.push(entry.path());
                }
            }
            inner.sort();
            return inner.iter().try_for_each(|path| self.read(game, path));
        }
        let book = if is_any(path, &["kif", "kifu"]) {
            let bytes = fs::read(path).map_err(Error::at(path))?;
            self.as_book([parse_kif_bytes(&bytes).ok()].into_iter())
        } else {
            let book = Book::open(path, LARGEST_BOOK);
            let book = book.map_err(|error| Error::Openings(error.to_string()))?;
            if is_any(path, &["csa"]) { self.csa(&book) } else { book }
        };
        self.games.extend((0..book.len()).map(|index| (self.books.len(), index)));
        self.books.push(book);
        Ok(())
    }

    /// The games of a CSA file that has been read as `lines`. One bad game costs only itself.
    fn csa(&mut self, lines: &Book) -> Book {
        let lines = (0..lines.len()).map(|index| lines.text(index));
        // Only the board and the moves matter. Names, headers and comments may hold any text.
        let lines = lines.filter(|line| !line.starts_with(['N', '$']));
        let statements =
            lines.flat_map(|line| line.split(',').take_while(|s| !s.starts_with('\'')));
        // A board's row ends in a space, which reading it as a line has trimmed.
        let padded = |line: &str| format!("{line:0$}", if line.ends_with('*') { 29 } else { 0 });
        let kept = statements.filter(|line| line.starts_with(['P', '+', '-', '/']));
        let lines: Vec<_> = kept.map(padded).collect();
        let games = lines.split(|line| line == "/").filter(|game| !game.is_empty());
        self.as_book(games.map(|game| parse_csa_str(&game.join("\n")).ok()))
    }

    fn as_book(&mut self, games: impl Iterator<Item = Option<Record>>) -> Book {
        let mut text = String::new();
        for game in games {
            // The reader takes any text that it does not understand for a game with no moves.
            let Some(game) = game.filter(|game| game.move_count() > 0) else {
                self.unreadable += 1;
                continue;
            };
            let moves: Vec<_> = game.main_moves().map(|played| played.mv().to_usi()).collect();
            let _ = writeln!(text, "sfen {} moves {}", game.init_position_sfen(), moves.join(" "));
        }
        Book::new(text)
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

/// Whether a file has one of these extensions, perhaps before that of a compressor.
fn is_any(path: &Path, extensions: &[&str]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split('.').skip(1).any(|part| extensions.contains(&part))
}
