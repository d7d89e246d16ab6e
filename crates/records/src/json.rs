//! What the readers of JSON share.

use std::borrow::Cow;

use serde::Deserialize;

use crate::error::Fault;
use crate::text::BOM;

/// A string, which is copied only if it has escapes.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The next of the objects that follow each other or stand in an array, and where it starts.
pub fn next_value<'a, T: Deserialize<'a>>(
    text: &'a [u8],
    at: &mut usize,
) -> Option<(usize, serde_json::Result<T>)> {
    let between = |byte: &&u8| b" \t\r\n[],".contains(byte) || BOM.contains(byte);
    let start = *at + text[*at..].iter().take_while(between).count();
    let mut values = serde_json::Deserializer::from_slice(&text[start..]).into_iter();
    let value = values.next()?;
    *at = start + values.byte_offset();
    Some((start, value))
}

/// Why what starts on `line` is not the `expected` thing.
pub fn syntax(line: u64, expected: &str, error: &serde_json::Error) -> Fault {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    let cause: String = cause.chars().take(100).collect();
    let place = match error.line() as u64 {
        0 | 1 => String::new(),
        within => format!(" on line {}", line + within - 1),
    };
    Fault::Line(line, format!("what starts here is not {expected}: {cause}{place}"))
}
