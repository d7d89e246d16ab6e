//! JSON Lines: an object a row. The keys of the first are the header. An array of objects is read too.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::layout::{Layout, key, no_header};
use crate::Settings;
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::{Chunk, Place};
use crate::source::{Buffer, Stream};
use crate::text::{BOM, Origin, encoding_of, sample};

pub struct Table {
    layout: Layout,
    /// The columns that are read, each with its header's key.
    wanted: Vec<(usize, String)>,
    pub first_engine: Option<String>,
}

impl Table {
    pub fn open(
        stream: &mut Stream,
        head: &mut Buffer,
        settings: &Settings,
    ) -> Result<Self, Fault> {
        if !head.text().is_ascii() {
            stream.decode(head, encoding_of(&sample(head.text()), Origin::Anywhere))?;
        }
        // The first object may be longer than the head.
        while next_object(head.text(), &mut 0).is_some_and(|(_, x)| x.is_err_and(|x| x.is_eof())) {
            if !stream.grow(head)? {
                break;
            }
        }
        let mut chunk = Chunk::new(head.text(), Place { line: 1, ..Place::default() });
        let (start, object) = next_object(chunk.text, &mut 0).ok_or(no_header(None))?;
        let line = chunk.place(start).line;
        let object = object.map_err(|error| syntax(line, &error))?;
        let headers = object.0.iter().map(|(name, _)| name.0.to_string()).collect();
        let mut layout =
            Layout::new(headers, settings).map_err(|x| Fault::Line(line, x.problem))?;
        let values: Vec<_> = object.0.iter().map(|(_, value)| cell(value)).collect();
        let first_engine = layout.first_engine(|column| values[column].as_bytes());
        layout.expect_optional_columns(settings);
        let wanted = layout.columns().into_iter().map(|x| (x, key(&layout.headers[x]))).collect();
        Ok(Self { layout, wanted, first_engine })
    }

    pub fn read(&self, chunk: &mut Chunk, collector: &mut Collector) -> Result<(), Fault> {
        let mut cells = vec![Cow::from(""); self.layout.headers.len()];
        let mut at = 0;
        while let Some((start, object)) = next_object(chunk.text, &mut at) {
            let Object(fields) = object.map_err(|error| syntax(chunk.place(start).line, &error))?;
            for (column, wanted) in &self.wanted {
                let exact = fields.iter().find(|(name, _)| name.0 == self.layout.headers[*column]);
                let field =
                    exact.or_else(|| fields.iter().find(|(name, _)| key(&name.0) == *wanted));
                cells[*column] = field.map(|(_, value)| cell(value)).unwrap_or_default();
            }
            if self.wanted.iter().all(|(column, _)| cells[*column].is_empty()) && !fields.is_empty()
            {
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

fn next_object<'a>(
    text: &'a [u8],
    at: &mut usize,
) -> Option<(usize, serde_json::Result<Object<'a>>)> {
    let between = |byte: &&u8| b" \t\r\n[],".contains(byte) || BOM.contains(byte);
    let start = *at + text[*at..].iter().take_while(between).count();
    let mut objects = serde_json::Deserializer::from_slice(&text[start..]).into_iter();
    let object = objects.next()?;
    *at = start + objects.byte_offset();
    Some((start, object))
}

fn syntax(line: u64, error: &serde_json::Error) -> Fault {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    let cause: String = cause.chars().take(100).collect();
    Fault::Line(line, format!("what starts here is not a JSON object: {cause}"))
}

fn cell(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        "null" => "".into(),
        text if !text.starts_with('"') => text.into(),
        text if !text.contains('\\') => text[1..text.len() - 1].into(),
        text => serde_json::from_str::<String>(text).map_or(text.into(), Cow::Owned),
    }
}

#[derive(serde::Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

/// An object whose values are parsed only if they are wanted.
struct Object<'a>(Vec<(Name<'a>, &'a RawValue)>);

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
