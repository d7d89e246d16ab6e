//! One sheet of a workbook: from its cells, which come row by row, to a table.

use std::fmt::Write;

use calamine::{Data, DataRef};

use super::layout::{Layout, Mismatch};
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::Place;
use crate::limits::{LONGEST_NAME, SURVEYED_ROWS};
use crate::text::trim;

/// No spreadsheet has more columns, so a cell beyond them is damage.
const WIDEST_SHEET: usize = 1 << 14;

/// A cell's row and column, from 0, and its value.
pub type Cell<'a> = ((u32, u32), DataRef<'a>);

/// What a sheet turned out to hold.
pub enum Content {
    Blank,
    Results {
        first_engine: Option<String>,
    },
    /// With the row that came nearest to being a header.
    Other((u64, Mismatch)),
}

/// Reads the cells that `next_cell` gives. If it fails, so does this.
pub fn read<'c>(
    mut next_cell: impl FnMut() -> Result<Option<Cell<'c>>, Fault>,
    start: Place,
    collector: &mut Collector,
) -> Result<Content, Fault> {
    let mut failure = None;
    let cells = std::iter::from_fn(|| next_cell().map_err(|fault| failure = Some(fault)).ok()?);
    let table = read_cells(&mut cells.fuse(), start, collector);
    failure.map_or(table, Err)
}

fn read_cells(
    cells: &mut dyn Iterator<Item = Cell>,
    start: Place,
    collector: &mut Collector,
) -> Result<Content, Fault> {
    let mut rows = Rows { cells: cells.peekable(), columns: None };
    let headers = std::iter::from_fn(|| {
        let mut texts = Vec::new();
        Some((rows.next(&mut texts)?, texts, ()))
    });
    let mut layout = match Layout::search(headers, collector.settings) {
        Ok((layout, ())) => layout,
        Err(nearest) => return Ok(nearest.map_or(Content::Blank, Content::Other)),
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
    Ok(Content::Results { first_engine })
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
