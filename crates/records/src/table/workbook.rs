//! Excel and OpenDocument workbooks. Every sheet that has a known header is read.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetType, Sheets, XlsxError};

use super::layout::{Mismatch, nearer, no_header};
use super::ods::Ods;
use super::sheet::{self, Content};
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::Place;
use crate::limits::{LARGEST_WORKBOOK, LONGEST_RECORD};
use crate::source::{Archive, Member};

/// A sheet that is not blank.
pub struct Sheet {
    pub name: String,
    pub is_table: bool,
    pub first_engine: Option<String>,
}

/// The sheets that have been read.
struct Found {
    start: Place,
    sheets: Vec<Sheet>,
    /// Among the sheets that are no tables, the row that came nearest to being a header.
    nearest: Option<(u64, Mismatch)>,
}

impl Found {
    /// Adds the sheet that `read` reads, given its place.
    fn add(
        &mut self,
        name: String,
        read: impl FnOnce(Place) -> Result<Content, Fault>,
    ) -> Result<(), Fault> {
        let content = read(Place { sheet: self.sheets.len() as u32 + 1, ..self.start });
        match content.map_err(|fault| Fault::Sheet(name.clone(), Box::new(fault)))? {
            Content::Results { first_engine } => {
                self.sheets.push(Sheet { name, is_table: true, first_engine })
            }
            Content::Blank => {}
            Content::Other(near) => {
                self.nearest = nearer(self.nearest.take(), Some(near));
                self.sheets.push(Sheet { name, is_table: false, first_engine: None });
            }
        }
        Ok(())
    }
}

pub fn read(bytes: &[u8], start: Place, collector: &mut Collector) -> Result<Vec<Sheet>, Fault> {
    let mut found = Found { start, sheets: Vec::new(), nearest: None };
    let mut archive = Archive::starts(bytes).then(|| Archive::in_memory(bytes)).transpose()?;
    let parts = archive.as_ref().map(Archive::entries).unwrap_or_default();
    match (&mut archive, parts.iter().find(|part| part.name == "content.xml")) {
        (Some(archive), Some(content)) => {
            read_ods(archive.reader(content)?, &mut found, collector)?
        }
        (Some(archive), None) => {
            check_parts(archive, &parts)?;
            read_excel(bytes, &mut found, collector)?;
        }
        // The old format, which is no archive.
        (None, _) => read_excel(bytes, &mut found, collector)?,
    }
    let has_table = found.sheets.iter().any(|sheet| sheet.is_table);
    if has_table { Ok(found.sheets) } else { Err(no_header(found.nearest)) }
}

fn read_ods(content: impl Read, found: &mut Found, collector: &mut Collector) -> Result<(), Fault> {
    let mut content = BufReader::with_capacity(64 << 10, content.take(LARGEST_WORKBOOK + 1));
    let mut book = Ods::new(&mut content);
    let mut read_sheets = || {
        while let Some(name) = book.next_sheet()? {
            found.add(name, |start| sheet::read(|| book.next_cell(), start, collector))?;
        }
        Ok(())
    };
    let outcome = read_sheets();
    // The checksum is at the end. Damage is the cause of whatever else went wrong.
    io::copy(&mut content, &mut io::sink())?;
    if content.get_ref().limit() == 0 { Err(too_large()) } else { outcome }
}

/// The library stops at the end of a sheet's cells, short of the checksum, and trusts every size.
fn check_parts(archive: &mut Archive, parts: &[Member]) -> Result<(), Fault> {
    let mut room = LARGEST_WORKBOOK;
    for part in parts {
        // Sheets are streamed. Any other part may be held whole, as the shared texts are.
        let is_sheet = part.name.contains("worksheets/");
        let most = if is_sheet { room } else { room.min(LONGEST_RECORD as u64) };
        let size = io::copy(&mut archive.reader(part)?.take(most + 1), &mut io::sink())?;
        if size > most {
            return Err(too_large());
        }
        room -= size;
    }
    Ok(())
}

fn too_large() -> Fault {
    let (whole, text) = (LARGEST_WORKBOOK >> 30, LONGEST_RECORD >> 20);
    Fault::File(format!(
        "unpacked, a workbook holds at most {whole} GB, and {text} MB of shared text; save it as CSV"
    ))
}

fn read_excel(bytes: &[u8], found: &mut Found, collector: &mut Collector) -> Result<(), Fault> {
    let unknown = |_| Fault::File("this is no whole workbook; save it again, or as CSV".into());
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unknown)?;
    for calamine::Sheet { name, typ, .. } in book.sheets_metadata().to_vec() {
        if typ == SheetType::ChartSheet {
            continue;
        }
        found.add(name.clone(), |start| read_excel_sheet(&mut book, &name, start, collector))?;
    }
    Ok(())
}

fn read_excel_sheet(
    book: &mut Sheets<Cursor<&[u8]>>,
    name: &str,
    start: Place,
    collector: &mut Collector,
) -> Result<Content, Fault> {
    // Where it can be, a sheet is streamed. A range holds every empty cell up to a stray one.
    match book {
        Sheets::Xlsx(book) => match book.worksheet_cells_reader(name) {
            Err(XlsxError::NotAWorksheet(_)) => Ok(Content::Blank),
            reader => {
                let mut reader = reader.map_err(damaged)?;
                sheet::read(|| reader.next_cell().map(placed).map_err(damaged), start, collector)
            }
        },
        Sheets::Xlsb(book) => {
            let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
            sheet::read(|| reader.next_cell().map(placed).map_err(damaged), start, collector)
        }
        _ => {
            let range = book.worksheet_range(name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            let cells = range.used_cells();
            let mut cells =
                cells.map(|(y, x, cell)| ((top + y as u32, left + x as u32), borrowed(cell)));
            sheet::read(|| Ok(cells.next()), start, collector)
        }
    }
}

fn placed(cell: Option<calamine::Cell<DataRef>>) -> Option<sheet::Cell> {
    cell.map(|cell| (cell.get_position(), cell.get_value().clone()))
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Fault::File(format!("cannot read this sheet ({error})"))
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
