//! A table as one JSON object, in the shapes that pandas and `json.dump` write.
//!
//! | Shape | Example |
//! |---|---|
//! | Columns, pandas' default | `{"white": {"0": "A"}, …}` or `{"white": ["A"], …}` |
//! | Rows by their labels | `{"0": {"white": "A", …}}` |
//! | Split | `{"columns": ["white", …], "data": [["A", …]]}` |
//! | Rows under one key | `{"schema": …, "data": [{"white": "A", …}]}` |

use std::borrow::Cow;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::json::{OBJECT, Object, cell};
use super::layout::Layout;
use crate::Settings;
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::{Chunk, Place};
use crate::json::{Text, Values, syntax};

/// A cell for each row. Columns that are not read have none.
type Columns<'a> = Vec<Vec<Option<&'a RawValue>>>;

/// Reads the table, and returns its first engine. Rows are counted from 1, and stand in for lines.
pub fn read(chunk: &mut Chunk, collector: &mut Collector) -> Result<Option<String>, Fault> {
    let (start, mut objects) = (chunk.place(0), Values::new(chunk.text));
    let Some((_, document)) = objects.next::<Object>() else { return Ok(None) };
    let end = objects.end;
    let document = document.map_err(|error| syntax(start.line, OBJECT, &error))?;
    if !chunk.text[end..].trim_ascii().is_empty() {
        let problem =
            "more follows the object that holds the table; give each as a file of its own";
        return Err(Fault::Line(chunk.place(end).line, problem.into()));
    }
    let (mut layout, columns) = table(document, collector.settings)?;
    let rows = columns.iter().map(Vec::len).max().unwrap_or(0);
    let text = |row: usize, column: usize| {
        columns[column].get(row).copied().flatten().map(cell).unwrap_or_default()
    };
    layout.survey(0..rows, |&row, column| text(row, column).into_owned());
    let (read, mut first_engine) = (layout.columns(), None);
    let mut cells = vec![Cow::from(""); columns.len()];
    for row in 0..rows {
        for &column in &read {
            cells[column] = text(row, column);
        }
        let cells = |column: usize| cells[column].as_bytes();
        let added = layout.add(cells, || Place { line: row as u64 + 1, ..start }, collector);
        added.map_err(|fault| match fault {
            Fault::Line(row, problem) => Fault::File(format!("in row {row}, {problem}")),
            other => other,
        })?;
        first_engine = first_engine.or_else(|| layout.first_engine(cells));
    }
    Ok(first_engine)
}

fn table<'a>(
    Object(fields): Object<'a>,
    settings: &Settings,
) -> Result<(Layout, Columns<'a>), Fault> {
    let field = |name: &str| fields.iter().find(|(key, _)| key.0 == name).map(|&(_, value)| value);
    if let (Some(headers), Some(rows)) = (field("columns"), field("data")) {
        return by_arrays(parse(headers)?, parse(rows)?, settings);
    }
    let headers = fields.iter().map(|(name, _)| name.0.to_string()).collect();
    let mismatch = match Layout::new(headers, settings) {
        Ok(layout) => return by_columns(layout, &fields),
        Err(mismatch) => mismatch,
    };
    let is_rows = |value: &&RawValue| {
        value.get().strip_prefix('[').is_some_and(|rest| rest.trim_ascii_start().starts_with('{'))
    };
    let values = || fields.iter().map(|&(_, value)| value);
    match values().filter(is_rows).collect::<Vec<_>>()[..] {
        [rows] => by_objects(parse(rows)?, settings),
        [] if !mismatch.has_known_column() && is_row(values().next(), settings) => {
            by_objects(values().map(parse).collect::<Result<_, _>>()?, settings)
        }
        _ => Err(Fault::File(mismatch.problem)),
    }
}

/// Whether `value` is an object with a known header among its keys.
fn is_row(value: Option<&RawValue>, settings: &Settings) -> bool {
    let Some(Ok(Object(fields))) = value.map(parse) else { return false };
    let headers = fields.iter().take(1000).map(|(name, _)| name.0.to_string()).collect();
    Layout::new(headers, settings).err().is_none_or(|mismatch| mismatch.has_known_column())
}

fn by_columns<'a>(
    layout: Layout,
    fields: &[(Text, &'a RawValue)],
) -> Result<(Layout, Columns<'a>), Fault> {
    let read = layout.columns();
    let mut columns = vec![Vec::new(); fields.len()];
    if fields[layout.names[0]].1.get().starts_with('[') {
        let parsed: Vec<_> = read.par_iter().map(|&column| parse(fields[column].1)).collect();
        for (&column, cells) in read.iter().zip(parsed) {
            columns[column] = cells?;
        }
        if read.iter().any(|&column| columns[column].len() != columns[read[0]].len()) {
            return Err(Fault::File("the columns differ in length".into()));
        }
        return Ok((layout, columns));
    }
    let parsed: Vec<_> = read.par_iter().map(|&column| parse::<Object>(fields[column].1)).collect();
    let parsed = parsed.into_iter().collect::<Result<Vec<_>, _>>()?;
    let labels = |index: usize| parsed[index].0.iter().map(|(label, _)| label);
    // pandas gives all columns the same labels in the same order. Other writers may not.
    let are_aligned = (1..parsed.len()).all(|index| labels(index).eq(labels(0)));
    let mut rows: HashMap<&str, usize> = HashMap::default();
    for (&column, Object(cells)) in read.iter().zip(&parsed) {
        for (position, (label, value)) in cells.iter().enumerate() {
            let next = rows.len();
            let row = if are_aligned { position } else { *rows.entry(&label.0).or_insert(next) };
            put(&mut columns[column], row, value);
        }
    }
    Ok((layout, columns))
}

fn by_arrays<'a>(
    headers: Vec<&RawValue>,
    rows: Vec<Vec<&'a RawValue>>,
    settings: &Settings,
) -> Result<(Layout, Columns<'a>), Fault> {
    let layout =
        layout(headers.into_iter().map(|header| cell(header).into_owned()).collect(), settings)?;
    let mut columns = vec![Vec::new(); layout.headers.len()];
    for column in layout.columns() {
        columns[column] = rows.iter().map(|row| row.get(column).copied()).collect();
    }
    Ok((layout, columns))
}

fn by_objects<'a>(
    rows: Vec<Object<'a>>,
    settings: &Settings,
) -> Result<(Layout, Columns<'a>), Fault> {
    let (mut headers, mut by_name) = (Vec::new(), HashMap::default());
    for (name, _) in rows.iter().flat_map(|Object(fields)| fields) {
        by_name.entry(&*name.0).or_insert_with(|| {
            headers.push(name.0.to_string());
            headers.len() - 1
        });
    }
    let layout = layout(headers, settings)?;
    let read = layout.columns();
    let mut columns = vec![Vec::new(); layout.headers.len()];
    for (row, Object(fields)) in rows.iter().enumerate() {
        for (name, value) in fields {
            let column = by_name[&*name.0];
            if read.contains(&column) {
                put(&mut columns[column], row, value);
            }
        }
    }
    Ok((layout, columns))
}

fn put<'a>(column: &mut Vec<Option<&'a RawValue>>, row: usize, value: &'a RawValue) {
    if column.len() <= row {
        column.resize(row + 1, None);
    }
    column[row] = Some(value);
}

fn layout(headers: Vec<String>, settings: &Settings) -> Result<Layout, Fault> {
    Layout::new(headers, settings).map_err(|mismatch| Fault::File(mismatch.problem))
}

fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Result<T, Fault> {
    serde_json::from_str(value.get()).map_err(|_| {
        let start = crate::error::quoted(value.get());
        Fault::File(format!("{start} does not have the shape of the rest of the table"))
    })
}
