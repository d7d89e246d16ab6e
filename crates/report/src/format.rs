//! The output formats, and what a result supplies to be written in all of them.

use std::io::{self, Write};

use plymeter_jobs::settings::{self, choice};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Block, printable, text};

/// One flat record, with JSON's field names.
pub type Row = serde_json::Map<String, Value>;

/// A result that can be printed. Its JSON is its `Serialize` form.
pub trait Report: Serialize {
    /// What a person reads, in a terminal, in Markdown or on a page.
    fn blocks(&self) -> Vec<Block>;

    /// What a program reads as CSV or a data frame: unrounded, and with the same fields in each row.
    fn rows(&self) -> Vec<Row>;
}

/// Rows from records that serialize as flat objects.
pub fn rows<T: Serialize>(records: impl IntoIterator<Item = T>) -> Vec<Row> {
    let row = |record| match serde_json::to_value(record) {
        Ok(Value::Object(row)) => Some(row),
        _ => None,
    };
    records.into_iter().filter_map(row).collect()
}

/// How a result is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "a doc comment would become a line of `--help`")]
pub enum Format {
    #[default]
    Table,
    Csv,
    Json,
    Markdown,
}

impl settings::Value for Format {
    fn from_text(text: &str) -> Result<Self, String> {
        choice(text)
    }
}

/// Writes `report` to `out`.
pub fn write(report: &impl Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Table => text::terminal(&report.blocks(), out),
        Format::Markdown => text::markdown(&report.blocks(), out),
        Format::Csv => out.write_all(&csv(&report.rows())?),
        Format::Json => {
            writeln!(out, "{}", json(report)?)
        }
    }
}

/// JSON allows some of the characters that steer a terminal, so those are escaped here.
fn json(report: &impl Report) -> io::Result<String> {
    let text = serde_json::to_string(report)?;
    let steers = |text: &str| printable(text).len() > text.len();
    // JSON has escaped the other ones already, and only these bytes can start the rest.
    let may_steer = memchr::memchr3(0x7f, 0xc2, 0xe2, text.as_bytes()).is_some();
    if !may_steer || !steers(&text) {
        return Ok(text);
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c.encode_utf8(&mut [0; 4])) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    Ok(escaped)
}

fn csv(rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    if let Some(first) = rows.first() {
        writer.write_record(first.keys().map(|name| spreadsheet_text(name)))?;
    }
    for row in rows {
        writer.write_record(row.values().map(|value| match value {
            Value::Null => String::new(),
            Value::String(text) => spreadsheet_text(text),
            other => other.to_string(),
        }))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// A leading apostrophe keeps a spreadsheet from running text as a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}
