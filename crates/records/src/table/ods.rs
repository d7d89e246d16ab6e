//! The size that an OpenDocument sheet takes in memory.
//!
//! The format writes a run of equal cells or rows once, with a count, and the library spells out
//! the whole rectangle around the filled cells. So a few hundred bytes can ask for gigabytes.

use std::io::{self, BufRead};

use quick_xml::events::{BytesStart, Event};

use crate::error::Fault;
use crate::limits::{REPEATED_CELLS, REPEATS_OF_A_CELL};

/// A cell weighs as much as one more for each so many bytes that describe it.
const CELL_BYTES: u64 = 256;
/// The library cuts a run of spaces to this.
const MOST_SPACES: u64 = 32_767;

#[derive(Default)]
struct Size {
    /// The weight of the cells as the file writes them.
    written: u64,
    /// That of the finished sheets, and of the long texts in this one, with all repeats.
    spelled_out: u64,
    /// The rows of this sheet so far, and how far its filled cells reach.
    rows: u64,
    filled_rows: u64,
    filled_columns: u64,
    /// The present row's repeats, and its cells so far.
    row_repeats: u64,
    columns: u64,
    /// The present cell's repeats, whether it has a value, and the bytes that describe it.
    cell_repeats: u64,
    is_filled: bool,
    cell_bytes: u64,
}

/// Fails if the repeats in `content` stand for too many cells.
pub fn check_size(content: impl BufRead) -> Result<(), Fault> {
    let mut reader = quick_xml::Reader::from_reader(content);
    let (mut size, mut buffer) = (Size::default(), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) => size.open(&tag),
            Ok(Event::Eof) => break,
            Ok(event) => size.cell_bytes += event.len() as u64,
            Err(quick_xml::Error::Io(error)) => return Err(io::Error::other(error).into()),
            Err(error) => return Err(Fault::File(format!("cannot read a sheet ({error})"))),
        }
    }
    size.end_sheet();
    if size.spelled_out > REPEATED_CELLS + REPEATS_OF_A_CELL * size.written {
        return Err(Fault::File(format!(
            "this workbook's repeated cells stand for {} cells, and the most is {REPEATED_CELLS} \
             plus {REPEATS_OF_A_CELL} for each that is written out. Delete what lies far from the \
             table, or save the sheet as CSV",
            size.spelled_out
        )));
    }
    Ok(())
}

impl Size {
    fn open(&mut self, tag: &BytesStart) {
        match tag.name().0 {
            "table:table" => self.end_sheet(),
            "table:table-row" => {
                self.end_cell();
                self.row_repeats = number(tag, "table:number-rows-repeated");
                (self.rows, self.columns) = (self.rows.saturating_add(self.row_repeats), 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.end_cell();
                self.cell_repeats = number(tag, "table:number-columns-repeated");
                self.columns = self.columns.saturating_add(self.cell_repeats);
                self.is_filled = ["value", "formula"].iter().any(|word| tag.contains(word));
                self.cell_bytes = tag.len() as u64;
            }
            "text:s" => self.cell_bytes += number(tag, "text:c").min(MOST_SPACES),
            _ => {}
        }
    }

    fn end_cell(&mut self) {
        if !std::mem::take(&mut self.is_filled) {
            return;
        }
        self.filled_rows = self.rows;
        self.filled_columns = self.filled_columns.max(self.columns);
        let text = self.cell_bytes / CELL_BYTES;
        let copies = self.cell_repeats.saturating_mul(self.row_repeats);
        self.written += 1;
        self.spelled_out = self.spelled_out.saturating_add(text.saturating_mul(copies));
    }

    fn end_sheet(&mut self) {
        self.end_cell();
        let area = self.filled_rows.saturating_mul(self.filled_columns);
        let spelled_out = self.spelled_out.saturating_add(area);
        *self = Self { written: self.written, spelled_out, ..Self::default() };
    }
}

/// An attribute that counts something, and is 1 where it is left out.
fn number(tag: &BytesStart, name: &str) -> u64 {
    if !tag.contains(name) {
        return 1;
    }
    let attribute = tag.try_get_attribute(name).ok().flatten();
    // What is no plain number may still be a large one to the library.
    attribute.map_or(1, |attribute| attribute.value.parse().unwrap_or(u64::MAX))
}
