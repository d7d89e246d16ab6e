//! CSV and its kin. The separator is the one under which a row is a known header.

use csv::{ByteRecord, ReaderBuilder};

use super::cells::Thousands;
use super::layout::{Layout, Mismatch, Results, nearer, no_header};
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::Chunk;
use crate::source::{Buffer, CHUNK, Stream};
use crate::text::{Origin, count_lines, decode, trim};
use crate::{Format, Settings};

const SEPARATORS: [u8; 4] = *b",;\t|";

pub struct Table {
    layout: Layout,
    separator: u8,
    pub first_engine: Option<String>,
}

impl Table {
    /// Reads the header, and leaves the rows below it in `head`.
    pub fn open(
        stream: &mut Stream,
        head: &mut Buffer,
        settings: &Settings,
        format: Option<Format>,
    ) -> Result<Self, Fault> {
        stream.decode_as_detected(head)?;
        let mut nearest: Option<(u64, Mismatch)> = None;
        for separator in SEPARATORS {
            match header(head.text(), separator, settings) {
                Ok((layout, end)) => {
                    stream.skip(head, end);
                    return Ok(Self::new(layout, separator, head.text()));
                }
                Err(near) => nearest = nearer(nearest, near),
            }
        }
        if format.is_none() && !nearest.as_ref().is_some_and(|(_, x)| x.has_known_column()) {
            let problem = "this is not PGN, CSA, KIF, KI2, JKF or a table with known columns. \
                           If it is, name the format with --input-format";
            return Err(Fault::File(problem.into()));
        }
        Err(no_header(nearest))
    }

    fn new(mut layout: Layout, separator: u8, head: &[u8]) -> Self {
        if separator == b';' {
            layout.thousands = Thousands::Point;
        }
        // The head may end within a row, and half of `0.5` would be another code.
        let whole = match memchr::memrchr2(b'\n', b'\r', head) {
            Some(end) if head.len() > CHUNK / 2 => &head[..end],
            _ => head,
        };
        let rows = || reader(whole, separator).into_byte_records().flatten();
        layout.survey(rows(), |row, column| cell(row, column).to_vec());
        let first_engine = match layout.is_database() {
            true => rows().find_map(|row| layout.first_engine(|column| cell(&row, column))),
            false => None,
        };
        Self { layout, separator, first_engine }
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
        let has_quotes = memchr::memchr(b'"', text).is_some();
        while reader.read_byte_record(&mut row).unwrap_or(false) {
            let end = reader.position().byte() as usize;
            let mut place = || chunk.place(row_start(text, start));
            if row.len() > width && row.iter().skip(width).any(|cell| !cell.trim_ascii().is_empty())
            {
                let problem = format!(
                    "this row has {} cells and the header {width}; put quotes around a cell that \
                     holds '{}'",
                    row.len(),
                    self.separator.escape_ascii()
                );
                return Err(Fault::Line(place().line, problem));
            }
            let spans_lines = has_quotes && memchr::memchr2(b'\n', b'\r', row.as_slice()).is_some();
            if end == text.len() && self.leaves_quote_open(&text[start..])
                || spans_lines && self.swallows_a_row(&text[start..end])
            {
                let problem = "a quote in this row is not closed, and takes in the rows below it; \
                               close it, or write it twice within quotes";
                return Err(Fault::Line(place().line, problem.into()));
            }
            self.layout.add(|column| cell(&row, column), place, collector)?;
            start = end;
        }
        Ok(())
    }

    /// Whether a cell of several lines is a stray quote that a later one happened to close: if the
    /// cell goes on after that, or if one of its lines is a game.
    #[cold]
    fn swallows_a_row(&self, row: &[u8]) -> bool {
        let mut outside = 0;
        while let Some(opening) = self.opening_quote(row, outside) {
            let Some(end) = after_quotes(row, opening) else { return true };
            outside = end;
            let Some(line_end) = memchr::memchr2(b'\n', b'\r', &row[opening..end]) else {
                continue;
            };
            let next = row[end..].iter().find(|&&byte| byte != b' ');
            if next.is_some_and(|byte| ![self.separator, b'\n', b'\r'].contains(byte)) {
                return true;
            }
            let mut lines = row[opening + line_end..].split(|byte| matches!(byte, b'\n' | b'\r'));
            if self.may_be_told_from_prose() && lines.any(|line| self.is_game(line)) {
                return true;
            }
        }
        false
    }

    /// Any line of prose with enough commas has a winner and a loser.
    fn may_be_told_from_prose(&self) -> bool {
        !matches!(self.layout.results, Results::WinnerFirst { .. })
    }

    fn is_game(&self, line: &[u8]) -> bool {
        if memchr::memchr_iter(self.separator, line).count() + 1 != self.layout.width {
            return false;
        }
        let cells: Vec<_> = line.split(|&byte| byte == self.separator).collect();
        self.layout.is_game(|column| cells[column].strip_suffix(b"\"").unwrap_or(cells[column]))
    }

    fn leaves_quote_open(&self, row: &[u8]) -> bool {
        let mut outside = Some(0);
        while let Some(opening) = outside.and_then(|from| self.opening_quote(row, from)) {
            outside = after_quotes(row, opening);
        }
        outside.is_none()
    }
}

#[inline(always)]
fn cell(row: &ByteRecord, column: usize) -> &[u8] {
    unquote(row.get(column).unwrap_or_default())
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
    if cell.first() == Some(&b' ')
        && let [b'"', inside @ .., b'"'] = cell.trim_ascii()
    {
        return inside;
    }
    cell
}
