//! CSV and its kin. The separator is the one under which a row is a known header.

use csv::{ByteRecord, ReaderBuilder};

use super::cells::Thousands;
use super::layout::{Layout, Mismatch, nearer, no_header};
use super::roles::Results;
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::Chunk;
use crate::source::{Buffer, Stream};
use crate::text::{Origin, count_lines, decode, trim};
use crate::{Format, Settings};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// The reader of the rows of one file.
pub struct Rows {
    layout: Layout,
    separator: u8,
    pub first_engine: Option<String>,
}

impl Rows {
    /// Reads the header, and leaves the rows below it in `head`.
    pub fn open(
        stream: &mut Stream,
        head: &mut Buffer,
        settings: &Settings,
        format: Option<Format>,
    ) -> Result<Self, Fault> {
        stream.decode_as_detected(head)?;
        // The head may end within a row, and half of `0.5` would be another code.
        let last_line_end =
            memchr::memrchr2(b'\n', b'\r', head.text()).filter(|_| !stream.is_finished());
        let whole_rows = last_line_end.map_or(head.text().len(), |end| end + 1);
        let mut nearest: Option<(u64, Mismatch)> = None;
        for separator in SEPARATORS {
            let text = &head.text()[..whole_rows];
            let mut reader = reader(text, separator);
            match header(text, &mut reader, settings) {
                Ok((layout, end)) => {
                    let table = Self::new(layout, separator, reader);
                    stream.skip(head, end);
                    return Ok(table);
                }
                Err(near) => nearest = nearer(nearest, near),
            }
        }
        if format.is_none() && !nearest.as_ref().is_some_and(|(_, x)| x.has_known_column()) {
            let problem = "this is not PGN, CSA, KIF, KI2, JKF or a table with known columns. \
                           If it is, name the format with `input_format`";
            return Err(Fault::File(problem.into()));
        }
        Err(no_header(nearest))
    }

    /// `first_rows` are those below the header.
    fn new(mut layout: Layout, separator: u8, mut first_rows: csv::Reader<&[u8]>) -> Self {
        if separator == b';' {
            layout.thousands = Thousands::Point;
        }
        let mut rows = first_rows.byte_records().flatten();
        let mut first_engine = None;
        if layout.is_database() {
            first_engine = rows.find_map(|row| layout.first_engine(|column| cell(&row, column)));
        } else {
            layout.survey(rows, |row, column| cell(row, column).to_vec());
        }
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
            if self.holds_games(&row[opening + line_end..end - 1]) {
                return true;
            }
        }
        false
    }

    /// Whether the later lines of a cell are rows of this table.
    fn holds_games(&self, text: &[u8]) -> bool {
        let lines = || text.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|x| !x.is_empty());
        let is_game = |line: &[u8]| {
            let cells: Vec<_> = line.split(|&byte| byte == self.separator).collect();
            cells.len() == self.layout.width && self.layout.is_game(|column| cells[column])
        };
        match self.layout.results {
            // Any line of prose with so many commas has a winner and a loser.
            Results::WinnerFirst { .. } => lines().count() > 1 && lines().all(is_game),
            _ => lines().any(is_game),
        }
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
    reader: &mut csv::Reader<&[u8]>,
    settings: &Settings,
) -> Result<(Layout, usize), Option<(u64, Mismatch)>> {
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
