//! Excel and OpenDocument workbooks. Every sheet that has a known header is read.

use std::io::Cursor;

use calamine::{Data, Reader, Sheets, XlsxError};

use super::layout::{Layout, nearer, no_header};
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::{Chunk, Place};
use crate::text::trim;

/// No spreadsheet has more columns, so a cell beyond them is damage.
const WIDEST_SHEET: u32 = 1 << 14;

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
        let cells = filled_cells(&mut book, &name).map_err(damaged)?;
        if cells.is_empty() {
            continue;
        }
        let mut rows = rows(cells);
        let headers = rows.by_ref().map(|(line, cells)| (line, cells, ()));
        let mut sheet = Sheet { name, is_table: false, first_engine: None };
        match Layout::search(headers, collector.settings) {
            Ok((layout, ())) => {
                sheet.is_table = true;
                for (line, cells) in rows {
                    let cells = |column: usize| cells.get(column).map_or(&[][..], String::as_bytes);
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

/// Row, column and text, row by row.
type Cells = Vec<((u32, u32), String)>;

fn filled_cells(book: &mut Sheets<Cursor<&[u8]>>, sheet: &str) -> Result<Cells, calamine::Error> {
    let mut cells = Cells::new();
    let mut keep =
        |position, text: String| cells.extend((!text.is_empty()).then_some((position, text)));
    if let Sheets::Xlsx(book) = book {
        // A range would hold every empty cell up to a stray one in a far corner.
        match book.worksheet_cells_reader(sheet) {
            Err(XlsxError::NotAWorksheet(_)) => {}
            reader => {
                let mut reader = reader?;
                while let Some(cell) = reader.next_cell()? {
                    keep(cell.get_position(), text(&cell.get_value().clone().into()));
                }
            }
        }
    } else {
        let range = book.worksheet_range(sheet)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, cell) in range.used_cells() {
            keep((top + row as u32, left + column as u32), text(cell));
        }
    }
    cells.retain(|&((_, column), _)| column < WIDEST_SHEET);
    cells.sort_by_key(|&(position, _)| position);
    Ok(cells)
}

/// Rows and columns keep the numbers that they have in the sheet.
fn rows(cells: Cells) -> impl Iterator<Item = (u64, Vec<String>)> {
    let mut cells = cells.into_iter().peekable();
    std::iter::from_fn(move || {
        let (row, mut texts) = (cells.peek()?.0.0, Vec::new());
        while let Some(((_, column), text)) = cells.next_if(|cell| cell.0.0 == row) {
            texts.resize(column as usize, String::new());
            texts.push(text);
        }
        Some((u64::from(row) + 1, texts))
    })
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
