//! Excel and OpenDocument workbooks. Every sheet that has a known header is read.

use std::fmt::Write;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, DataRef, Reader, Sheets, XlsxError};

use super::layout::{Layout, Mismatch, nearer, no_header};
use super::ods;
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::Place;
use crate::limits::{LARGEST_WORKBOOK, LONGEST_NAME, LONGEST_RECORD, SURVEYED_ROWS};
use crate::source::Archive;
use crate::text::trim;

/// No spreadsheet has more columns, so a cell beyond them is damage.
const WIDEST_SHEET: usize = 1 << 14;

/// A sheet that is not blank.
pub struct Sheet {
    pub name: String,
    pub is_table: bool,
    pub first_engine: Option<String>,
}

/// A cell's row and column, from 0, and its value.
type Cell<'a> = ((u32, u32), DataRef<'a>);

pub fn read(bytes: &[u8], start: Place, collector: &mut Collector) -> Result<Vec<Sheet>, Fault> {
    if Archive::starts(bytes) {
        check_parts(Archive::in_memory(bytes)?)?;
    }
    let unknown = |_| Fault::File("this is no whole workbook; save it again, or as CSV".into());
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unknown)?;
    let (mut sheets, mut nearest) = (Vec::new(), None);
    for name in book.sheet_names() {
        let start = Place { sheet: sheets.len() as u32 + 1, ..start };
        let table = with_cells(&mut book, &name, |cells| read_sheet(cells, start, collector));
        match table.map_err(|fault| Fault::Sheet(name.clone(), Box::new(fault)))? {
            Ok(first_engine) => sheets.push(Sheet { name, is_table: true, first_engine }),
            Err(None) => {}
            Err(near) => {
                nearest = nearer(nearest, near);
                sheets.push(Sheet { name, is_table: false, first_engine: None });
            }
        }
    }
    if sheets.iter().any(|sheet| sheet.is_table) { Ok(sheets) } else { Err(no_header(nearest)) }
}

/// The library stops at the end of a sheet's cells, short of the checksum, and trusts every size.
fn check_parts(mut archive: Archive) -> Result<(), Fault> {
    let mut room = LARGEST_WORKBOOK;
    for part in archive.entries() {
        let mut reader = archive.reader(&part)?.take(room + 1);
        if part.name == "content.xml" {
            ods::check_size(BufReader::new(&mut reader))?;
        }
        io::copy(&mut reader, &mut io::sink())?;
        let size = room + 1 - reader.limit();
        // Excel's sheets are streamed. Any other part may be held whole, as its shared texts are.
        let is_streamed = part.name.contains("worksheets/") || part.name == "content.xml";
        if size > room || size > LONGEST_RECORD as u64 && !is_streamed {
            return Err(Fault::File(format!(
                "unpacked, a workbook holds at most {} GB, and {} MB of text; save it as CSV",
                LARGEST_WORKBOOK >> 30,
                LONGEST_RECORD >> 20
            )));
        }
        room -= size;
    }
    Ok(())
}

/// Lets `read` go through a sheet's cells, row by row.
fn with_cells<T>(
    book: &mut Sheets<Cursor<&[u8]>>,
    sheet: &str,
    read: impl FnOnce(&mut dyn Iterator<Item = Cell>) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let damaged = |error: calamine::Error| Fault::File(format!("cannot read this sheet ({error})"));
    let Sheets::Xlsx(book) = book else {
        let range = book.worksheet_range(sheet).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let cells = range.used_cells();
        return read(
            &mut cells.map(|(y, x, cell)| ((top + y as u32, left + x as u32), borrowed(cell))),
        );
    };
    // A range would hold every empty cell up to a stray one in a far corner.
    let mut reader = match book.worksheet_cells_reader(sheet) {
        Err(XlsxError::NotAWorksheet(_)) => return read(&mut std::iter::empty()),
        reader => reader.map_err(|error| damaged(error.into()))?,
    };
    let mut failure = None;
    let cells = std::iter::from_fn(|| {
        let cell = reader.next_cell().map_err(|error| failure = Some(error)).ok()??;
        Some((cell.get_position(), cell.get_value().clone()))
    });
    let outcome = read(&mut cells.fuse());
    failure.map_or(outcome, |error| Err(damaged(error.into())))
}

fn borrowed(cell: &Data) -> DataRef<'_> {
    match cell {
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::SharedString(text)
        }
        Data::Bool(flag) => DataRef::Bool(*flag),
        Data::DateTime(time) => DataRef::DateTime(*time),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}

/// A table's first engine, or else the row that came nearest to being a header.
type Table = Result<Option<String>, Option<(u64, Mismatch)>>;

fn read_sheet(
    cells: &mut dyn Iterator<Item = Cell>,
    start: Place,
    collector: &mut Collector,
) -> Result<Table, Fault> {
    let mut rows = Rows { cells: cells.peekable(), columns: None };
    let headers = std::iter::from_fn(|| {
        let mut texts = Vec::new();
        Some((rows.next(&mut texts)?, texts, ()))
    });
    let mut layout = match Layout::search(headers, collector.settings) {
        Ok((layout, ())) => layout,
        Err(nearest) => return Ok(Err(nearest)),
    };
    // From here on a row holds only the columns that are read, and this tells where.
    let mut slots = vec![None; layout.headers.len()];
    for (slot, column) in layout.columns().into_iter().enumerate() {
        slots[column] = Some(slot);
    }
    rows.columns = Some(slots.clone());
    fn cell(texts: &[String], slot: Option<usize>) -> &[u8] {
        slot.and_then(|slot| texts.get(slot)).map_or(&[], String::as_bytes)
    }

    let (mut first_rows, mut texts) = (Vec::new(), Vec::new());
    while first_rows.len() < SURVEYED_ROWS
        && let Some(line) = rows.next(&mut texts)
    {
        first_rows.push((line, texts.clone()));
    }
    layout.survey(first_rows.iter(), |&(_, texts), column| cell(texts, slots[column]));
    let mut first_engine = None;
    let mut add = |line: u64, texts: &[String]| {
        let cells = |column: usize| cell(texts, slots[column]);
        first_engine = first_engine.take().or_else(|| layout.first_engine(cells));
        layout.add(cells, || Place { line, ..start }, collector)
    };
    for (line, texts) in &first_rows {
        add(*line, texts)?;
    }
    while let Some(line) = rows.next(&mut texts) {
        add(line, &texts)?;
    }
    Ok(Ok(first_engine))
}

struct Rows<'i, 'c> {
    cells: std::iter::Peekable<&'i mut dyn Iterator<Item = Cell<'c>>>,
    /// Where each column's text goes, if not to the column's own index.
    columns: Option<Vec<Option<usize>>>,
}

impl Rows<'_, '_> {
    /// Puts the next row into `texts`, and returns the number that it has in the sheet.
    fn next(&mut self, texts: &mut Vec<String>) -> Option<u64> {
        let ((row, _), _) = *self.cells.peek()?;
        texts.iter_mut().for_each(String::clear);
        while let Some(((_, column), value)) = self.cells.next_if(|&((y, _), _)| y == row) {
            let slot = match &self.columns {
                Some(slots) => slots.get(column as usize).copied().flatten(),
                None => Some(column as usize).filter(|&column| column < WIDEST_SHEET),
            };
            if let Some(slot) = slot.filter(|_| value != DataRef::Empty) {
                if texts.len() <= slot {
                    texts.resize(slot + 1, String::new());
                }
                spell(&value, &mut texts[slot]);
            }
        }
        Some(u64::from(row) + 1)
    }
}

fn spell(value: &DataRef, out: &mut String) {
    // One long text may be shared by a million cells. A part shows that it is too long for a name.
    let shortened = |text: &str, out: &mut String| {
        let text = trim(text);
        out.push_str(&text[..text.ceil_char_boundary(text.len().min(LONGEST_NAME + 1))]);
    };
    out.clear();
    match value {
        DataRef::DateTime(time) if time.is_datetime() => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            let _ = write!(out, "{year}-{month:02}-{day:02}");
        }
        DataRef::SharedString(text) => shortened(text, out),
        DataRef::String(text) => shortened(text, out),
        other => drop(write!(out, "{}", Data::from(other.clone()))),
    }
}
