//! A table that is already in memory, such as a data frame.

use rayon::prelude::*;

use super::column::Column;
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
    /// In any order.
    pub columns: Vec<Column>,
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
    layout.survey(0..rows, |&row, column| columns[column].cell_in_row(row));
    let reader = FrameReader { columns, rows, layout: &layout, settings, progress };
    // Identical rows are read once, unless each that is skipped is to be listed.
    let copies =
        if settings.list_skipped { None } else { Copies::find(columns, &layout.columns()) };
    let collectors = match copies.map(|copies| reader.read(Some(&copies))) {
        // Only a reading in order finds the first bad row.
        None | Some(Err(Error::Invalid { .. })) => reader.read(None),
        Some(collectors) => collectors,
    }?;
    let joined = join::join(collectors, settings, &|place| describe(place.line));
    let mut reading = joined.map_err(|fault| fault.in_file(LABEL))?;
    if layout.is_database() {
        let engine = (0..rows).find_map(|row| layout.first_engine(|x| columns[x].cell_in_row(row)));
        reading.set_first_engine(engine.as_deref().map(|engine| settings.aliases.main(engine)));
    }
    Ok(reading)
}

struct FrameReader<'a, 's> {
    columns: &'a [Column],
    rows: usize,
    layout: &'a Layout,
    settings: &'s Settings,
    progress: Progress<'a>,
}

impl<'s> FrameReader<'_, 's> {
    /// Reads all rows, in a part for each thread.
    fn read(&self, copies: Option<&Copies>) -> Result<Vec<Collector<'s>>, Error> {
        let parts = if self.rows > BATCH { rayon::current_num_threads() } else { 1 };
        let outcomes: Vec<_> =
            (0..parts).into_par_iter().map(|part| self.read_part(copies, part, parts)).collect();
        // Of several errors, the one in the earliest part is reported.
        outcomes.into_iter().collect()
    }

    fn read_part(
        &self,
        copies: Option<&Copies>,
        part: usize,
        parts: usize,
    ) -> Result<Collector<'s>, Error> {
        let (mut collector, mut done, mut due) = (Collector::new(self.settings), 0, BATCH);
        let mut add = |kind: Kind| {
            done += kind.copies;
            if done >= due {
                due = done + BATCH;
                // The other parts are taken to be as far as this one.
                self.report(done * parts)?;
            }
            self.add(kind, &mut collector)
        };
        let share = self.rows * part / parts..self.rows * (part + 1) / parts;
        if let Some(copies) = copies {
            copies.try_for_each(share, add)?;
            return Ok(collector);
        }
        let mut codes = Vec::new();
        for row in share {
            codes.clear();
            codes.extend(self.columns.iter().map(|column| column.codes[row]));
            add(Kind { first_row: row, copies: 1, codes: &codes })?;
        }
        Ok(collector)
    }

    #[inline]
    fn add(
        &self,
        Kind { first_row, copies, codes }: Kind,
        collector: &mut Collector,
    ) -> Result<(), Error> {
        let cells = |column: usize| self.columns[column].cell(codes[column]);
        let place = || Place { line: first_row as u64 + 1, ..Place::default() };
        self.layout.add_copies(copies as u64, cells, place, collector).map_err(
            |fault| match fault {
                Fault::Line(row, problem) => Error::Invalid { place: describe(row), problem },
                other => other.in_file(LABEL),
            },
        )
    }

    fn report(&self, done: usize) -> Result<(), Error> {
        let flow = (self.progress)(done.min(self.rows) as u64, self.rows as u64);
        flow.continue_value().ok_or(Error::Cancelled)
    }
}

fn describe(row: u64) -> String {
    format!("row {row} of {LABEL}")
}

fn layout(headers: Vec<String>, settings: &Settings) -> Result<Layout, Error> {
    Layout::new(headers, settings).map_err(|mismatch| Fault::File(mismatch.problem).in_file(LABEL))
}
