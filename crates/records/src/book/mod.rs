//! Opening books: PGN, shogi records, or one position a line as EPD, FEN, SFEN or
//! `startpos moves …`. Games are read by the same code that reads them for a rating.
//!
//! A book is only split into entries here. Whether an entry is legal is for a referee to say.
//!
//! ```
//! use plymeter_records::book::Book;
//!
//! let book = Book::new("# two openings\nstartpos moves 7g7f 3c3d\nstartpos moves 2g2f\n".into());
//! assert_eq!(book.len(), 2);
//! assert_eq!(book.entry(0).moves, ["7g7f", "3c3d"]);
//! ```

mod file;

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::error::{Error, Fault};
use crate::limits::MOST_OPENINGS;
use crate::{Format, pgn, source};
use file::Text;

/// One opening as its book spells it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry<'a> {
    /// None for the standard position. An EPD's operations are still attached.
    pub start: Option<&'a str>,
    /// In SAN, or as an engine would write them.
    pub moves: Vec<&'a str>,
}

/// A book's text. Entries are parsed on demand, since a match uses few of a large book's.
#[derive(Clone, Debug)]
pub struct Book {
    text: String,
    entries: Vec<Range<usize>>,
    is_pgn: bool,
    /// Where the text was made from shogi records: the line of each in its file.
    record_lines: Vec<u64>,
    unreadable: u64,
}

impl Book {
    /// Reads a plain, compressed or zipped file of at most `largest` bytes of text.
    pub fn open(path: &Path, largest: u64) -> Result<Self, Error> {
        let in_file = |fault: Fault| fault.in_file(&path.display().to_string());
        let Text { text, record_lines, unreadable } = file::read(path, largest).map_err(in_file)?;
        let book = Self { record_lines, unreadable, ..Self::split(text, MOST_OPENINGS + 1) };
        if book.len() > MOST_OPENINGS {
            let problem = format!("a book holds at most {MOST_OPENINGS} lines or games");
            return Err(in_file(Fault::File(problem)));
        }
        Ok(book)
    }

    /// A book of PGN, or of a position on each line.
    pub fn new(text: String) -> Self {
        Self::split(text, usize::MAX)
    }

    /// Stops at `most` entries.
    fn split(text: String, most: usize) -> Self {
        let starts_game = |line: &str| line.starts_with('[') || line.starts_with("1.");
        let is_pgn = lines(&text).take(20).any(|line| starts_game(&text[line]));
        let entries = if is_pgn { games(&text, most) } else { lines(&text).take(most).collect() };
        Self { text, entries, is_pgn, record_lines: Vec::new(), unreadable: 0 }
    }

    /// The number of entries. An index given to the other methods must be less, as for a slice.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no entry.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The shogi records that gave no entry, since they have no moves or one that cannot be made.
    pub fn unreadable(&self) -> u64 {
        self.unreadable
    }

    /// The text of an entry.
    pub fn text(&self, index: usize) -> &str {
        &self.text[self.entries[index].clone()]
    }

    /// An entry's start position and moves.
    pub fn entry(&self, index: usize) -> Entry<'_> {
        if !self.is_pgn {
            return position_line(self.text(index));
        }
        let (start, moves) = pgn::lines::line(self.text(index));
        Entry { start, moves }
    }

    /// The line on which an entry starts, counted from 1.
    pub fn line(&self, index: usize) -> usize {
        if let Some(&line) = self.record_lines.get(index) {
            return line as usize;
        }
        1 + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..self.entries[index].start]).count()
    }
}

/// The game files of some `formats` in `folder` and below it, in the order of their paths.
/// Hidden files and folders are left out.
pub fn files_in(folder: &Path, formats: &[Format]) -> Result<Vec<PathBuf>, Error> {
    let is_hidden = |path: &Path| {
        let mut names = path.strip_prefix(folder).into_iter().flatten();
        names.any(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let is_wanted = |path: &Path| Format::of_name(path).is_some_and(|x| formats.contains(&x));
    let mut files = source::find(&[folder.to_owned()])?.files;
    files.retain(|path| is_wanted(path) && !is_hidden(path));
    files.sort_unstable();
    Ok(files)
}

/// Each game reaches to the start of the next.
fn games(text: &str, most: usize) -> Vec<Range<usize>> {
    let starts = pgn::lines::starts(text, most);
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

/// The lines that are neither empty nor comments, trimmed.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}');
    let mut next = 0;
    memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]).filter_map(move |end| {
        let line = text[std::mem::replace(&mut next, end + 1)..end].trim_start_matches(padding);
        let start = end - line.len();
        let line = line.trim_end_matches(padding);
        (!line.is_empty() && !line.starts_with('#')).then_some(start..start + line.len())
    })
}

fn position_line(line: &str) -> Entry<'_> {
    let line = ["position", "sfen", "fen"]
        .iter()
        .fold(line, |line, word| line.trim_prefix(word).trim_start());
    // In an EPD, "moves" can only be part of an operation, and those end in a semicolon.
    let (start, moves) =
        line.split_once("moves").filter(|_| !line.contains(';')).unwrap_or((line, ""));
    let start = Some(start.trim_end()).filter(|&start| start != "startpos");
    Entry { start, moves: moves.split_whitespace().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(text: &str) -> Vec<String> {
        let book = Book::new(text.into());
        let show = |index| {
            let entry = book.entry(index);
            format!("{}:{}|{}", book.line(index), entry.start.unwrap_or(""), entry.moves.join(" "))
        };
        (0..book.len()).map(show).collect()
    }

    #[test]
    fn reads_every_spelling_of_a_line() {
        let text = "\u{feff}startpos\r\n\r\n position sfen 9/9 b - 1 moves 7g7f\t3c3d \n8/8 w - - c0 \"2 moves\";";
        assert_eq!(entries(text), ["1:|", "3:9/9 b - 1|7g7f 3c3d", "4:8/8 w - - c0 \"2 moves\";|"]);
    }

    #[test]
    fn reads_only_the_main_line_of_a_pgn() {
        let text = "[Event \"a ] {\"]\n\n1.e4 {[not a tag]} e5!? (1... c5 (1... e6)) 2. Nf3 $1 ; Nc6\n*\n\
                    [FEN \"8/8 b - - 0 9\"]\n9... 0-0 1-0\n1. d4\n\n1. c4\n% a note\n[Event \"b\"]\n1. f4";
        let expected = ["1:|e4 e5!? Nf3", "5:8/8 b - - 0 9|0-0", "7:|d4", "9:|c4", "11:|f4"];
        assert_eq!(entries(text), expected);
    }
}
