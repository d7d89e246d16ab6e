//! CSV and its kin. The separator is the one under which a row is a known header.

use csv::{ByteRecord, ReaderBuilder};

use super::layout::{Layout, Mismatch, nearer, no_header};
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::Chunk;
use crate::source::{Buffer, Stream};
use crate::text::{Origin, count_lines, decode, encoding_of, sample, trim};
use crate::{Format, Settings};

const SEPARATORS: [u8; 4] = *b",;\t|";

pub struct Table {
    layout: Layout,
    separator: u8,
}

impl Table {
    /// Reads the header, and leaves the rows below it in `head`.
    pub fn open(
        stream: &mut Stream,
        head: &mut Buffer,
        settings: &Settings,
        format: Option<Format>,
    ) -> Result<Self, Fault> {
        if !head.text().is_ascii() {
            stream.decode(head, encoding_of(&sample(head.text()), Origin::Anywhere))?;
        }
        let mut nearest: Option<(u64, Mismatch)> = None;
        for separator in SEPARATORS {
            match header(head.text(), separator, settings) {
                Ok((layout, end)) => {
                    stream.skip(head, end);
                    return Ok(Self { layout, separator });
                }
                Err(near) => nearest = nearer(nearest, near),
            }
        }
        if format.is_none() && !nearest.as_ref().is_some_and(|(_, x)| x.has_known_column()) {
            let problem = "this is not PGN, CSA, KIF or a table with known columns. \
                           If it is, name the format with --input-format";
            return Err(Fault::File(problem.into()));
        }
        Err(no_header(nearest))
    }

    pub fn first_engine(&self, rows: &[u8]) -> Option<String> {
        self.layout.engines(|_| b"")?;
        let mut records = reader(rows, self.separator).into_byte_records().flatten();
        records.find_map(|row| self.layout.first_engine(|x| row.get(x).unwrap_or_default()))
    }

    /// The start of the last row. A line break within quotes starts none.
    pub fn cut(&self, text: &[u8]) -> Option<usize> {
        let (mut outside, mut last) = (0, None);
        loop {
            let opening = self.opening_quote(text, outside);
            let plain = &text[outside..opening.unwrap_or(text.len())];
            last = memchr::memrchr2(b'\n', b'\r', plain).map(|at| outside + at + 1).or(last);
            match opening.and_then(|opening| after_quotes(text, opening)) {
                Some(end) => outside = end,
                None => return last,
            }
        }
    }

    /// A quote opens a cell only at its start.
    fn opening_quote(&self, text: &[u8], from: usize) -> Option<usize> {
        let mut quotes = memchr::memchr_iter(b'"', &text[from..]).map(|at| from + at);
        quotes.find(|&at| at == 0 || [self.separator, b'\n', b'\r'].contains(&text[at - 1]))
    }

    pub fn read(&self, chunk: &mut Chunk, collector: &mut Collector) -> Result<(), Fault> {
        let text = chunk.text;
        let mut reader = reader(text, self.separator);
        let mut row = ByteRecord::new();
        let (width, mut start) = (self.layout.headers.len(), 0);
        while reader.read_byte_record(&mut row).unwrap_or(false) {
            let end = reader.position().byte() as usize;
            let mut place = || chunk.place(row_start(text, start));
            if row.iter().skip(width).any(|cell| !cell.trim_ascii().is_empty()) {
                let problem = format!(
                    "this row has {} cells and the header {width}; put quotes around a cell that \
                     holds '{}'",
                    row.len(),
                    self.separator.escape_ascii()
                );
                return Err(Fault::Line(place().line, problem));
            }
            if end == text.len() && self.leaves_quote_open(&text[start..]) {
                return Err(Fault::Line(
                    place().line,
                    "a quote in this row is never closed".into(),
                ));
            }
            let cells = |column| unquote(row.get(column).unwrap_or_default());
            self.layout.add(cells, place, collector)?;
            start = end;
        }
        Ok(())
    }

    fn leaves_quote_open(&self, row: &[u8]) -> bool {
        let mut outside = Some(0);
        while let Some(opening) = outside.and_then(|from| self.opening_quote(row, from)) {
            outside = after_quotes(row, opening);
        }
        outside.is_none()
    }
}

fn reader(text: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text)
}

/// The layout, and where the header ends.
fn header(
    text: &[u8],
    separator: u8,
    settings: &Settings,
) -> Result<(Layout, usize), Option<(u64, Mismatch)>> {
    let mut reader = reader(text, separator);
    let (mut row, mut line, mut counted) = (ByteRecord::new(), 1, 0);
    let rows = std::iter::from_fn(|| {
        let start = row_start(text, reader.position().byte() as usize);
        reader.read_byte_record(&mut row).ok().filter(|&more| more)?;
        line += count_lines(&text[counted..start]);
        counted = start;
        // Cells this long are no headers, and would be slow to decode.
        let cells = row.iter().map(|cell| if cell.len() > 200 { b"" } else { unquote(cell) });
        let cells = cells.map(|cell| trim(&decode(cell, Origin::Anywhere)).to_owned());
        Some((line, cells.collect(), reader.position().byte() as usize))
    });
    Layout::search(rows, settings)
}

/// The reader passes empty lines as part of the row after them.
fn row_start(text: &[u8], at: usize) -> usize {
    at + text[at..].iter().take_while(|byte| b"\n\r".contains(byte)).count()
}

/// Where the quoted cell that starts at `opening` ends.
fn after_quotes(text: &[u8], opening: usize) -> Option<usize> {
    let mut at = opening;
    while text.get(at) == Some(&b'"') {
        at += 2 + memchr::memchr(b'"', &text[at + 1..])?;
    }
    Some(at)
}

/// People type `a, "b"`, where the space keeps the quotes from counting.
#[inline]
fn unquote(cell: &[u8]) -> &[u8] {
    match (cell, cell.trim_ascii()) {
        ([b' ', ..], [b'"', inside @ .., b'"']) => inside,
        _ => cell,
    }
}
