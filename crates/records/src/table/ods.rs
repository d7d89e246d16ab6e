//! The cells of an OpenDocument workbook, from its `content.xml`.
//!
//! The format writes a run of equal cells or rows once, with a count. calamine, which reads the
//! other workbooks, spells out every run and the whole rectangle around them, so a few hundred
//! bytes could take gigabytes. This holds one row at a time.

use std::io::{self, BufRead};

use calamine::DataRef;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::sheet::Cell;
use crate::error::Fault;
use crate::limits::{LONGEST_NAME, REPEATED_CELLS, REPEATS_OF_A_CELL};

/// Equal cells side by side.
struct Run {
    first_column: u32,
    length: u32,
    text: String,
}

pub struct Ods<R> {
    xml: quick_xml::Reader<R>,
    buffer: Vec<u8>,
    /// The filled cells of the present row.
    runs: Vec<Run>,
    /// The rows that are still to be given those cells.
    rows: std::ops::Range<u32>,
    /// The next of them: its run, and its place in that.
    next: (usize, u32),
    is_in_sheet: bool,
    /// The filled cells so far, as the file writes them and with their repeats.
    written: u64,
    spelled_out: u64,
}

impl<R: BufRead> Ods<R> {
    pub fn new(content: R) -> Self {
        let mut xml = quick_xml::Reader::from_reader(content);
        xml.config_mut().expand_empty_elements = true;
        Self {
            xml,
            buffer: Vec::new(),
            runs: Vec::new(),
            rows: 0..0,
            next: (0, 0),
            is_in_sheet: false,
            written: 0,
            spelled_out: 0,
        }
    }

    /// Goes to the next sheet, and gives its name.
    pub fn next_sheet(&mut self) -> Result<Option<String>, Fault> {
        loop {
            match event(&mut self.xml, &mut self.buffer)? {
                Event::Start(tag) if tag.name().0 == "table:table" => {
                    let name = attribute(&tag, "table:name").unwrap_or_default();
                    (self.is_in_sheet, self.rows, self.next) = (true, 0..0, (0, 0));
                    return Ok(Some(name));
                }
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// The next filled cell of this sheet.
    pub fn next_cell(&mut self) -> Result<Option<Cell<'static>>, Fault> {
        while self.rows.is_empty() {
            if !self.is_in_sheet {
                return Ok(None);
            }
            self.read_row()?;
        }
        let (index, offset) = self.next;
        let run = &self.runs[index];
        let cell =
            ((self.rows.start, run.first_column + offset), DataRef::String(run.text.clone()));
        self.next = if offset + 1 < run.length { (index, offset + 1) } else { (index + 1, 0) };
        if self.next.0 == self.runs.len() {
            (self.rows.start, self.next) = (self.rows.start + 1, (0, 0));
        }
        Ok(Some(cell))
    }

    /// Reads to the end of the next row, or of the sheet.
    fn read_row(&mut self) -> Result<(), Fault> {
        self.runs.clear();
        let (mut repeats, mut column) = (0, 0_u32);
        loop {
            match event(&mut self.xml, &mut self.buffer)? {
                Event::Start(tag) => match tag.name().0 {
                    "table:table-row" => repeats = count(&tag, "table:number-rows-repeated"),
                    "table:table-cell" | "table:covered-table-cell" => {
                        let (length, value) = cell_attributes(&tag);
                        let text = self.read_cell(value)?;
                        let first_column = column;
                        column = column.saturating_add(length);
                        if !text.is_empty() && column > first_column {
                            self.runs.push(Run {
                                first_column,
                                length: column - first_column,
                                text,
                            });
                        }
                    }
                    _ => {}
                },
                Event::End(tag) if tag.name().0 == "table:table-row" => break,
                Event::End(tag) if tag.name().0 == "table:table" => {
                    self.is_in_sheet = false;
                    return Ok(());
                }
                Event::Eof => return Err(cut_off()),
                _ => {}
            }
        }
        let end = self.rows.end.saturating_add(repeats);
        self.rows = if self.runs.is_empty() { end..end } else { self.rows.end..end };
        self.check_size()
    }

    fn check_size(&mut self) -> Result<(), Fault> {
        let cells: u64 = self.runs.iter().map(|run| u64::from(run.length)).sum();
        self.written += self.runs.len() as u64;
        self.spelled_out = self.spelled_out.saturating_add(cells * self.rows.len() as u64);
        if self.spelled_out <= REPEATED_CELLS + REPEATS_OF_A_CELL * self.written {
            return Ok(());
        }
        let problem = format!(
            "with this row the repeated cells stand for {} cells, and the most is {REPEATED_CELLS} \
             plus {REPEATS_OF_A_CELL} for each that is written out. Save the sheet as CSV",
            self.spelled_out
        );
        Err(Fault::Line(u64::from(self.rows.start) + 1, problem))
    }

    /// Reads to the end of a cell, and gives its `value`, or else the text that it shows.
    fn read_cell(&mut self, value: Option<String>) -> Result<String, Fault> {
        let has_value = value.is_some();
        let mut text = value.unwrap_or_default();
        // Comments and drawings have paragraphs too, but deeper down.
        let (mut depth, mut is_in_paragraph) = (0, false);
        loop {
            let is_wanted = is_in_paragraph && text.len() <= LONGEST_NAME;
            match event(&mut self.xml, &mut self.buffer)? {
                Event::Start(tag) => {
                    depth += 1;
                    match tag.name().0 {
                        "text:p" if depth == 1 && !has_value => {
                            is_in_paragraph = true;
                            text.extend((!text.is_empty()).then_some('\n'));
                        }
                        "text:s" if is_wanted => {
                            let spaces = (count(&tag, "text:c") as usize).min(LONGEST_NAME);
                            text.extend(std::iter::repeat_n(' ', spaces));
                        }
                        "text:tab" if is_wanted => text.push('\t'),
                        "text:line-break" if is_wanted => text.push('\n'),
                        _ => {}
                    }
                }
                Event::Text(part) if is_wanted => text.push_str(&part),
                Event::CData(part) if is_wanted => text.push_str(&part),
                Event::GeneralRef(reference) if is_wanted => text.extend(character(&reference)),
                Event::End(_) if depth == 0 => break,
                Event::End(_) => {
                    depth -= 1;
                    is_in_paragraph &= depth > 0;
                }
                Event::Eof => return Err(cut_off()),
                _ => {}
            }
        }
        text.truncate(text.ceil_char_boundary(text.len().min(2 * LONGEST_NAME)));
        Ok(text)
    }
}

fn event<'b>(
    xml: &mut quick_xml::Reader<impl BufRead>,
    buffer: &'b mut Vec<u8>,
) -> Result<Event<'b>, Fault> {
    buffer.clear();
    xml.read_event_into(buffer).map_err(|error| match error {
        quick_xml::Error::Io(error) => io::Error::other(error).into(),
        error => Fault::File(format!(
            "cannot read this workbook ({error}); save it again without a password, or as CSV"
        )),
    })
}

fn cut_off() -> Fault {
    Fault::File("the sheet is cut off; save the workbook again, or as CSV".into())
}

/// How often a cell is repeated, and its value unless that is its text.
fn cell_attributes(tag: &BytesStart) -> (u32, Option<String>) {
    let (mut length, mut value) = (1, None);
    for attribute in tag.attributes().with_checks(false).flatten() {
        match attribute.key.0 {
            "table:number-columns-repeated" => length = whole_number(&attribute.value),
            "office:value" => {
                // As for other workbooks, so that 1.000 is not taken for a thousand.
                value = attribute.value.parse().ok().map(|number: f64| number.to_string());
            }
            "office:date-value"
            | "office:time-value"
            | "office:boolean-value"
            | "office:string-value" => value = Some(unescaped(&attribute.value)),
            _ => {}
        }
    }
    (length, value)
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found = attributes.with_checks(false).flatten().find(|each| each.key.0 == name)?;
    Some(unescaped(&found.value))
}

/// An attribute that counts something, and is 1 where it is left out.
fn count(tag: &BytesStart, name: &str) -> u32 {
    attribute(tag, name).map_or(1, |text| whole_number(&text))
}

/// What cannot be read is taken for too many, so that no filled cell is lost without a word.
fn whole_number(text: &str) -> u32 {
    text.trim().parse().ok().filter(|&number| number > 0).unwrap_or(u32::MAX)
}

fn unescaped(text: &str) -> String {
    quick_xml::escape::unescape(text).map_or_else(|_| text.to_owned(), Into::into)
}

fn character(reference: &BytesRef) -> Option<char> {
    let named = || resolve_xml_entity(reference)?.chars().next();
    reference.resolve_char_ref().ok().flatten().or_else(named)
}
