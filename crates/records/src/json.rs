//! What the readers of JSON share.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Deserializer;

use crate::error::Fault;
use crate::text::BOM;

/// A string, which is copied only if it has escapes.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The objects that follow each other, or stand in an array.
pub struct Values<'a> {
    text: &'a [u8],
    /// As far as it is UTF-8. Testing that once is quicker than testing each string.
    valid: &'a str,
    /// Where the last one ended.
    pub end: usize,
}

impl<'a> Values<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let valid =
            str::from_utf8(text).or_else(|error| str::from_utf8(&text[..error.valid_up_to()]));
        Self { text, valid: valid.unwrap_or_default(), end: 0 }
    }

    /// The next one, and where it starts.
    pub fn next<T: Deserialize<'a>>(&mut self) -> Option<(usize, serde_json::Result<T>)> {
        let between = |byte: &&u8| b" \t\r\n[],".contains(byte) || BOM.contains(byte);
        let start = self.end + self.text[self.end..].iter().take_while(between).count();
        let mut values =
            Deserializer::from_str(self.valid.get(start..).unwrap_or_default()).into_iter();
        if let Some(Ok(value)) = values.next() {
            self.end = start + values.byte_offset();
            return Some((start, Ok(value)));
        }
        // Only the bytes themselves can tell a bad character from the end of the text.
        let mut values = Deserializer::from_slice(&self.text[start..]).into_iter();
        let value = values.next()?;
        self.end = start + values.byte_offset();
        Some((start, value))
    }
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
