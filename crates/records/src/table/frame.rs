//! A table that is already in memory, such as a data frame.

use rayon::prelude::*;

use super::copies::{Copies, Kind};
use super::layout::Layout;
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::Place;
use crate::{Error, Progress, Reading, Settings, join};

/// What messages call a frame.
const LABEL: &str = "the table";
/// Rows that a thread reads between two reports of progress.
const BATCH: usize = 1 << 16;

/// Named columns of equal length.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub columns: Vec<Column>,
}

/// A column as its distinct values and, for each row, the index of one.
#[derive(Clone, Debug, Default)]
pub struct Column {
    pub name: String,
    /// As a CSV file would spell them.
    pub values: Vec<String>,
    /// [`Column::NULL`], like any index past the values, is an empty cell.
    pub codes: Vec<u32>,
}

impl Column {
    pub const NULL: u32 = u32::MAX;

    #[inline]
    fn cell(&self, code: u32) -> &[u8] {
        self.values.get(code as usize).map_or(b"", String::as_bytes)
    }
}

/// The indices of the `headers` whose columns [`read_frame`] reads. A frame needs no others.
pub fn columns_needed(headers: &[String], settings: &Settings) -> Result<Vec<usize>, Error> {
    let layout = layout(headers.to_vec(), settings)?;
    let mut columns = [layout.columns(), layout.extras.named].concat();
    columns.sort_unstable();
    columns.dedup();
    Ok(columns)
}

/// Reads a frame as a file with the same cells would be read. Rows are counted from 1.
pub fn read_frame(
    frame: &Frame,
    settings: &Settings,
    progress: Progress,
) -> Result<Reading, Error> {
    let columns = &frame.columns;
    let mut layout = layout(columns.iter().map(|column| column.name.clone()).collect(), settings)?;
    let rows = columns[0].codes.len();
    if columns.iter().any(|column| column.codes.len() != rows) {
        return Err(Fault::File("the columns differ in length".into()).in_file(LABEL));
    }
    layout.survey(0..rows, |&row, column| columns[column].cell(columns[column].codes[row]));
    let layout = layout;
    let describe = |row| format!("row {row} of {LABEL}");
    let parts = if rows > BATCH { rayon::current_num_threads() } else { 1 };
    let read = |copies: Option<&Copies>| {
        let read_part = |part: usize| {
            let (mut collector, mut done, mut due) = (Collector::new(settings), 0, BATCH);
            let mut add = |Kind { first_row, copies, codes }: Kind| {
                done += copies;
                if done >= due {
                    due = done + BATCH;
                    if progress((done * parts).min(rows) as u64, rows as u64).is_break() {
                        return Err(Error::Cancelled);
                    }
                }
                let cells = |column: usize| columns[column].cell(codes[column]);
                let place = || Place { line: first_row as u64 + 1, ..Place::default() };
                let added = layout.add_copies(copies as u64, cells, place, &mut collector);
                added.map_err(|fault| match fault {
                    Fault::Line(row, problem) => Error::Invalid { place: describe(row), problem },
                    other => other.in_file(LABEL),
                })
            };
            let mut share = rows * part / parts..rows * (part + 1) / parts;
            let mut codes = Vec::new();
            match copies {
                Some(copies) => copies.try_for_each(share, add)?,
                None => share.try_for_each(|row| {
                    codes.clear();
                    codes.extend(columns.iter().map(|column| column.codes[row]));
                    add(Kind { first_row: row, copies: 1, codes: &codes })
                })?,
            }
            Ok(collector)
        };
        let collectors: Vec<_> = (0..parts).into_par_iter().map(read_part).collect();
        collectors.into_iter().collect::<Result<Vec<_>, _>>()
    };
    let copies = (!settings.list_skipped).then(|| Copies::find(columns, &layout.columns()));
    let collectors = match copies.flatten().map(|copies| read(Some(&copies))) {
        // Only a reading in order finds the first bad row.
        None | Some(Err(Error::Invalid { .. })) => read(None),
        Some(collectors) => collectors,
    }?;
    let mut reading = join::join(collectors, settings, &|place| describe(place.line))
        .map_err(|fault| fault.in_file(LABEL))?;
    if layout.is_database() {
        let engine = (0..rows)
            .find_map(|row| layout.first_engine(|x| columns[x].cell(columns[x].codes[row])));
        reading.set_first_engine(engine.as_deref().map(|engine| settings.aliases.main(engine)));
    }
    Ok(reading)
}

fn layout(headers: Vec<String>, settings: &Settings) -> Result<Layout, Error> {
    Layout::new(headers, settings).map_err(|mismatch| Fault::File(mismatch.problem).in_file(LABEL))
}
