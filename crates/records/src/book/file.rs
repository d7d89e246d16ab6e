//! From a book's file to its text.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::Format;
use crate::error::Fault;
use crate::game::{Chunk, Place};
use crate::shogi::{Record, Sink, csa, jkf, kif};
use crate::source::{Archive, Buffer, CHUNK, Purpose, Stream, refuse_foreign};

/// A book's own text, or a line of `sfen … moves …` for each of its shogi records.
#[derive(Default)]
pub struct Text {
    pub text: String,
    /// Where each of those records starts in its file.
    pub record_lines: Vec<u64>,
    pub unreadable: u64,
}

impl Sink for Text {
    const SPELLS_MOVES: bool = true;

    fn add(&mut self, record: &Record, place: impl FnOnce() -> Place) {
        let Some(line) = record.usi() else { return self.unreadable += 1 };
        self.text.extend([&line, "\n"]);
        self.record_lines.push(place().line);
    }
}

pub fn read(path: &Path, largest: u64) -> Result<Text, Fault> {
    let file = File::open(path)?;
    if file.metadata()?.len() > largest {
        return Err(too_large(largest));
    }
    let (mut book, mut head) = (Text::default(), Buffer::default());
    let mut stream = Stream::open(Box::new(file), &mut head)?;
    if !Archive::starts(head.text()) {
        book.add_file(path, stream, &mut head, largest)?;
        return Ok(book);
    }
    let mut archive = Archive::open(Some(path), None, &mut stream, &mut head)?;
    let members = archive.members();
    // A PGN beside an EPD may be the same book, or the games that it was made from.
    let is_book = |name: &str| [".epd", ".fen", ".sfen"].iter().any(|x| name.ends_with(x));
    let is_pgn = |name: &str| Format::of_name(name.as_ref()) == Some(Format::Pgn);
    if !members.games.is_empty() && members.others.iter().any(|other| is_book(&other.name))
        || members.games.windows(2).any(|two| is_pgn(&two[0].name) != is_pgn(&two[1].name))
    {
        return Err(members.too_many());
    }
    let mut head = Buffer::default();
    for member in members.to_read()? {
        let add = |reader| {
            let stream = Stream::open(reader, &mut head)?;
            book.add_file(member.name.as_ref(), stream, &mut head, largest)
        };
        archive.reader(member).and_then(add).map_err(|fault| fault.in_member(&member.name))?;
    }
    Ok(book)
}

impl Text {
    fn add_file(
        &mut self,
        name: &Path,
        stream: Stream,
        head: &mut Buffer,
        largest: u64,
    ) -> Result<(), Fault> {
        refuse_foreign(name, head.text(), Purpose::Openings)?;
        let format = Format::of_file(name, head.text(), None);
        let room = largest.saturating_sub(self.text.len() as u64);
        let bytes = unpack(stream, head, room)?.ok_or_else(|| too_large(largest))?;
        let mut chunk = Chunk::new(&bytes, Place { line: 1, ..Place::default() });
        match format {
            Some(Format::Csa) => csa::read(&mut chunk, self),
            Some(Format::Kif) => kif::read(&mut chunk, self),
            Some(Format::Jkf) => jkf::read(&mut chunk, self)?,
            _ => self.add_text(bytes),
        }
        Ok(())
    }

    fn add_text(&mut self, bytes: Vec<u8>) {
        // Only comments and tags can be other than ASCII, and they are not used.
        let text = String::from_utf8_lossy_owned(bytes);
        if self.text.is_empty() {
            self.text = text;
        } else {
            self.text.extend(["\n\n", &text]);
        }
    }
}

/// None if there are more than `most` bytes.
fn unpack(mut stream: Stream, chunk: &mut Buffer, most: u64) -> Result<Option<Vec<u8>>, Fault> {
    let mut bytes = Vec::new();
    while (bytes.len() + chunk.text().len()) as u64 <= most {
        bytes.try_reserve(chunk.text().len()).map_err(io::Error::from)?;
        bytes.extend_from_slice(chunk.text());
        if stream.is_finished() {
            return Ok(Some(bytes));
        }
        stream.next(chunk, CHUNK, &|text| Some(text.len()))?;
    }
    Ok(None)
}

fn too_large(largest: u64) -> Fault {
    Fault::File(format!("a book holds at most {} MiB", largest >> 20))
}
