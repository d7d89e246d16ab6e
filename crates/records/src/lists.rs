//! The small files that keepers of rating lists type: rows of names and numbers.
//!
//! They are nearly CSV, but Ordo allows spaces around a quoted name, which CSV readers keep.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::Error;
use crate::error::Fault;
use crate::limits::LARGEST_LIST;
use crate::text::{Origin, encoding_of, sample, tidy, trim};

/// A row's line number and cells. Empty cells at its end are dropped.
pub(crate) type ListRow = (u64, Vec<String>);

/// Reads a file with one name on each line, in quotes or not.
pub fn read_names(path: &Path) -> Result<Vec<String>, Error> {
    with_text(path, |text| {
        // A name may hold any separator, so only those after it can be dropped.
        let bare = |line| trim(line).trim_end_matches([',', ';', '\t']);
        let rows = text.split(['\n', '\r']).flat_map(|line| split(bare(line), '\n'));
        Ok(rows.flat_map(|(_, cells)| cells).collect())
    })
}

/// Reads those lines of a file that have several cells.
pub fn read_rows(path: &Path) -> Result<Vec<Vec<String>>, Error> {
    with_text(path, |text| {
        let rows = rows(text, |row| row.len() > 1).into_iter();
        Ok(rows.map(|(_, cells)| cells).filter(|cells| cells.len() > 1).collect())
    })
}

/// Reads a small file of text in any encoding.
pub fn read_text(path: &Path) -> Result<String, Error> {
    with_text(path, |text| Ok(text.into()))
}

pub(crate) fn with_text<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<T, Error> {
    let read = || {
        let mut bytes = Vec::new();
        if File::open(path)?.take(LARGEST_LIST + 1).read_to_end(&mut bytes)? as u64 > LARGEST_LIST {
            return Err(Fault::File(format!(
                "such a file holds at most {} MB",
                LARGEST_LIST >> 20
            )));
        }
        parse(&encoding_of(&sample(&bytes), Origin::Anywhere).decode(&bytes).0)
    };
    read().map_err(|fault| fault.in_file(&path.display().to_string()))
}

/// The rows of `text`, split at the separator that makes the most of them `fit`.
pub(crate) fn rows(text: &str, fits: impl Fn(&[String]) -> bool) -> Vec<ListRow> {
    // The last of equals wins. A tab or semicolon on every line is no part of a name; a comma may be.
    let tables = [',', ';', '\t'].into_iter().map(|separator| split(text, separator));
    tables.max_by_key(|rows| fitness(rows, &fits)).unwrap_or_default()
}

/// How many of the rows fit, and how many have several cells.
fn fitness(rows: &[ListRow], fits: impl Fn(&[String]) -> bool) -> (usize, usize) {
    let (mut fitting, mut parted) = (0, 0);
    for (_, cells) in rows {
        fitting += usize::from(fits(cells));
        parted += usize::from(cells.len() > 1);
    }
    (fitting, parted)
}

/// The rows of `text` that are neither empty nor remarks.
pub(crate) fn split(text: &str, separator: char) -> Vec<ListRow> {
    let mut rows = Vec::new();
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let cells = cells(line, separator);
        if !cells.is_empty() && !is_remark(trim(line)) {
            rows.push((number, cells));
        }
    }
    rows
}

/// Excel tells its separator on a first line such as `sep=;`.
fn is_remark(line: &str) -> bool {
    line.starts_with("# ") || (line.starts_with("sep=") && line.len() <= 5)
}

fn cells(line: &str, separator: char) -> Vec<String> {
    let mut cells = Vec::new();
    let mut rest = Some(line);
    while let Some(text) = rest {
        let text = text.trim_start_matches([' ', '\u{feff}']);
        // A separator within quotes does not end the cell.
        let inside = text.strip_prefix('"');
        let closing = inside.and_then(closing_quote).map_or(0, |at| at + 1);
        let end = text[closing..].find(separator).map(|at| closing + at);
        let cell = trim(&text[..end.unwrap_or(text.len())]);
        cells.push(match cell.strip_circumfix('"', '"') {
            Some(inside) => tidy(&inside.replace("\"\"", "\"")).into_owned(),
            None => tidy(cell).into_owned(),
        });
        rest = end.map(|end| &text[end + 1..]);
    }
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}

/// Two quotes together stand for one, and close nothing.
fn closing_quote(text: &str) -> Option<usize> {
    let mut at = text.find('"')?;
    while text[at + 1..].starts_with('"') {
        at += 2 + text[at + 2..].find('"')?;
    }
    Some(at)
}
