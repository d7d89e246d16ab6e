//! Excel and OpenDocument workbooks. Every sheet that has a known header is read.

use std::io::Cursor;

use calamine::{Data, Range, Reader};

use super::layout::{Layout, nearer, no_header};
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::{Chunk, Place};
use crate::text::trim;

/// A sheet that is not blank.
pub struct Sheet {
    pub name: String,
    pub is_table: bool,
    pub first_engine: Option<String>,
}

pub fn read(chunk: &mut Chunk, collector: &mut Collector) -> Result<Vec<Sheet>, Fault> {
    let damaged = |error| Fault::File(format!("cannot read a sheet ({error})"));
    let unknown =
        |_| Fault::File("this is no whole workbook; if it is an archive, unpack it".into());
    let mut book =
        calamine::open_workbook_auto_from_rs(Cursor::new(chunk.text)).map_err(unknown)?;
    let (mut sheets, mut nearest) = (Vec::new(), None);
    for name in book.sheet_names() {
        let range = book.worksheet_range(&name).map_err(damaged)?;
        if range.is_empty() {
            continue;
        }
        let mut rows = rows(&range);
        let headers = rows.by_ref().map(|(line, cells)| (line, cells, ()));
        let mut sheet = Sheet { name, is_table: false, first_engine: None };
        match Layout::search(headers, collector.settings) {
            Ok((layout, ())) => {
                sheet.is_table = true;
                for (line, cells) in rows {
                    let cells = |column: usize| cells[column].as_bytes();
                    let place = || Place { sheet: sheets.len() + 1, line, ..chunk.place(0) };
                    let added = layout.add(cells, place, collector);
                    added.map_err(|fault| Fault::Sheet(sheet.name.clone(), Box::new(fault)))?;
                    sheet.first_engine = sheet.first_engine.or_else(|| layout.first_engine(cells));
                }
            }
            Err(near) => nearest = nearer(nearest, near),
        }
        sheets.push(sheet);
    }
    if sheets.iter().any(|sheet| sheet.is_table) { Ok(sheets) } else { Err(no_header(nearest)) }
}

/// Rows and columns keep the numbers that they have in the sheet.
fn rows(range: &Range<Data>) -> impl Iterator<Item = (u64, Vec<String>)> {
    let (top, left) = range.start().unwrap_or_default();
    let margin = move || (0..left).map(|_| String::new());
    let rows = range.rows().map(move |row| margin().chain(row.iter().map(text)).collect());
    (u64::from(top) + 1..).zip(rows)
}

fn text(cell: &Data) -> String {
    match cell {
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::String(text) => trim(text).to_owned(),
        _ => cell.to_string(),
    }
}
