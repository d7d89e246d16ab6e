//! JSON Lines: an object a row. The keys of the first are the header. An array of objects is read too.

use std::borrow::Cow;
use std::fmt;

use foldhash::HashMap;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::headers::key;
use super::layout::{Layout, no_header};
use crate::Settings;
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::{Chunk, Place};
use crate::json::{Text, Values, syntax};
use crate::source::{Buffer, Stream};

pub const OBJECT: &str = "a JSON object";

/// How a file of JSON holds its table.
pub enum Shape {
    Rows(Box<Rows>),
    /// One object that holds the whole table.
    Document,
}

/// The reader of the rows of one file.
pub struct Rows {
    layout: Layout,
    /// The columns that are read, by the keys that stand for them.
    by_key: HashMap<String, usize>,
    pub first_engine: Option<String>,
}

/// Looks at the head of a file, which it leaves in place.
pub fn open(stream: &mut Stream, head: &mut Buffer, settings: &Settings) -> Result<Shape, Fault> {
    stream.decode_as_detected(head)?;
    if is_document(head.text()) {
        return Ok(Shape::Document);
    }
    // The first object may be longer than the head.
    while Values::new(head.text())
        .next::<Object>()
        .is_some_and(|(_, x)| x.is_err_and(|x| x.is_eof()))
    {
        if !stream.grow(head)? {
            break;
        }
    }
    let text = head.text();
    let mut chunk = Chunk::new(text, Place { line: 1, ..Place::default() });
    let (start, object) = Values::new(text).next::<Object>().ok_or(no_header(None))?;
    let line = chunk.place(start).line;
    let Object(fields) = object.map_err(|error| syntax(line, OBJECT, &error))?;
    let headers = fields.iter().map(|(name, _)| name.0.to_string()).collect();
    let layout = Layout::new(headers, settings).map_err(|x| Fault::Line(line, x.problem))?;
    let values: Vec<_> = fields.iter().map(|(_, value)| cell(value)).collect();
    let first_engine = layout.first_engine(|column| values[column].as_bytes());
    let mut table = Rows::new(layout, first_engine, settings);
    table.survey(text);
    Ok(Shape::Rows(Box::new(table)))
}

/// Whether `head` starts an object that is alone in its file, and whose first value is no cell.
fn is_document(head: &[u8]) -> bool {
    let text = head.trim_prefix(crate::text::BOM).trim_ascii_start();
    let first_value = text.splitn(3, |&byte| byte == b'"').nth(2).unwrap_or_default();
    let first_value = first_value.trim_ascii_start().strip_prefix(b":").unwrap_or_default();
    if !text.starts_with(b"{") || !matches!(first_value.trim_ascii_start(), [b'{' | b'[', ..]) {
        return false;
    }
    let mut objects = Values::new(text);
    match objects.next() {
        Some((_, Ok(Object(fields)))) => {
            let is_nested = |value: &RawValue| value.get().starts_with(['{', '[']);
            fields.iter().all(|(_, value)| is_nested(value))
                && text[objects.end..].trim_ascii().is_empty()
        }
        // It goes on past the head, as hardly any row does.
        _ => true,
    }
}

impl Rows {
    fn new(mut layout: Layout, first_engine: Option<String>, settings: &Settings) -> Self {
        let present: Vec<_> = layout.headers.iter().map(|header| key(header)).collect();
        let mut by_key: HashMap<_, _> =
            layout.expect_optional_columns(settings).into_iter().collect();
        // The keys of the first row have had their roles decided.
        by_key.retain(|key, _| !present.contains(key));
        let read = layout.columns().into_iter().filter(|&column| column < layout.width);
        by_key.extend(read.map(|column| (present[column].clone(), column)));
        Self { layout, by_key, first_engine }
    }

    fn survey(&mut self, head: &[u8]) {
        let (mut objects, headers) = (Values::new(head), self.layout.headers.clone());
        let rows = std::iter::from_fn(|| objects.next::<Object>()?.1.ok());
        self.layout.survey(rows, |Object(fields), column| {
            let field = fields.iter().find(|(name, _)| name.0 == headers[column]);
            field.map(|(_, value)| cell(value).into_owned()).unwrap_or_default()
        });
    }

    /// The column that is read from a field called `name`.
    fn column(&self, name: &str) -> Option<usize> {
        let column = self.by_key.get(&key(name)).copied();
        // The first row may have both `Wins` and `Wins (%)`.
        match self.layout.headers[..self.layout.width].iter().position(|header| header == name) {
            Some(own) => self.layout.columns().contains(&own).then_some(own),
            None => column.filter(|_| !name.contains('%')),
        }
    }

    pub fn read(&self, chunk: &mut Chunk, collector: &mut Collector) -> Result<(), Fault> {
        let (read, core) = (self.layout.columns(), self.layout.core_columns());
        let mut cells = vec![Cow::from(""); self.layout.headers.len()];
        // The last row's names with their columns. Rows nearly always have the same, in one order.
        let mut last_names: Vec<(Text, Option<usize>)> = Vec::new();
        let mut columns: HashMap<String, Option<usize>> = HashMap::default();
        let mut objects = Values::new(chunk.text);
        while let Some((start, object)) = objects.next() {
            let Object(fields) =
                object.map_err(|error| syntax(chunk.place(start).line, OBJECT, &error))?;
            let has_fields = !fields.is_empty();
            for &column in &read {
                cells[column] = "".into();
            }
            for (index, (name, value)) in fields.into_iter().enumerate() {
                if last_names.get(index).is_none_or(|(last, _)| *last != name) {
                    let column =
                        *columns.entry(name.0.to_string()).or_insert_with(|| self.column(&name.0));
                    last_names.truncate(index);
                    last_names.push((name, column));
                }
                if let Some(column) = last_names[index].1.filter(|&column| cells[column].is_empty())
                {
                    cells[column] = cell(value);
                }
            }
            if has_fields && core.iter().all(|&column| cells[column].is_empty()) {
                // Unlike an empty row, an object with other keys may be a game that is being lost.
                cells[self.layout.names[0]] = "?".into();
            }
            self.layout.add(|column| cells[column].as_bytes(), || chunk.place(start), collector)?;
        }
        Ok(())
    }
}

/// An object that starts a line and follows another is a row, since no line break is in a string.
pub fn cut(text: &[u8]) -> Option<usize> {
    let mut starts = memchr::memmem::rfind_iter(text, b"\n{").map(|newline| newline + 1);
    starts.find(|&at| text[..at].trim_ascii_end().ends_with(b"}"))
}

/// A value as a CSV file would spell it.
pub fn cell(value: &RawValue) -> Cow<'_, str> {
    let text = value.get();
    match text.as_bytes() {
        [b'"', ..] if !text.contains('\\') => text[1..text.len() - 1].into(),
        [b'"', ..] => serde_json::from_str::<String>(text).map_or(text.into(), Cow::Owned),
        b"null" => "".into(),
        // In a number, unlike in text, the point of 1.500 cannot part thousands.
        [.., b'.', _, b'0', b'0'] => text[..text.len() - 2].into(),
        _ => text.into(),
    }
}

/// An object whose values are parsed only if they are wanted.
pub struct Object<'a>(pub Vec<(Text<'a>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::with_capacity(8)))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
