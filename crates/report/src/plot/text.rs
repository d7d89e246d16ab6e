//! Fitting text into a width.
//!
//! The viewer of an SVG chooses the font, so widths are estimates. They suit DejaVu Sans, the
//! widest of the usual choices, and need no font to be loaded.

use unicode_width::UnicodeWidthChar;

use crate::printable;

/// The font size of a picture's title, in pixels.
pub const TITLE: f64 = 15.0;
/// The font size of headings, keys and axes.
pub const BODY: f64 = 12.0;
/// The font size of captions, and of text among the data.
pub const SMALL: f64 = 11.0;

/// The width of a character, as a share of the font size.
fn ems(c: char) -> f64 {
    match c {
        'i' | 'j' | 'l' | 'I' | 'J' | '\'' => 0.29,
        ' ' | '\u{a0}' | '.' | ',' | ':' | ';' | '|' | '/' | '\\' | '-' => 0.34,
        'f' | 't' | 'r' | '!' | '(' | ')' | '[' | ']' => 0.4,
        's' | 'c' | 'z' | '_' => 0.54,
        'm' | 'W' | '%' | '@' | '…' | '—' => 1.0,
        'w' | 'M' | '+' | '−' | '=' | '<' | '>' | '±' | '#' | '&' | '~' | '^' | '∞' => 0.85,
        'A'..='Z' => 0.72,
        _ if c.is_ascii() => 0.635,
        // Other characters are judged by the columns that they take in a terminal.
        _ => match c.width() {
            Some(0) => 0.0,
            Some(1) | None => 0.74,
            Some(_) => 1.05,
        },
    }
}

/// The width of `text` in a font of this `size`, in pixels.
pub fn width(text: &str, size: f64) -> f64 {
    size * printable(text).chars().map(ems).sum::<f64>()
}

/// The greatest [`width`] of the `texts`, or 0 if there are none.
pub fn widest<'a>(texts: impl IntoIterator<Item = &'a String>, size: f64) -> f64 {
    texts.into_iter().map(|text| width(text, size)).fold(0.0, f64::max)
}

/// The first of `chars` that fit into `room` ems.
fn fitting(chars: impl Iterator<Item = char>, mut room: f64) -> Vec<char> {
    let mut kept = Vec::new();
    for c in chars {
        room -= ems(c);
        if room < 0.0 {
            break;
        }
        kept.push(c);
    }
    kept
}

/// `text`, without its middle if it is too long: engines' names differ most at their ends.
pub fn shortened(text: &str, size: f64, room: f64) -> String {
    if width(text, size) <= room {
        return text.to_owned();
    }
    let (text, half) = (printable(text), (room / size - ems('…')) / 2.0);
    let head = fitting(text.chars(), half);
    let tail = fitting(text.chars().rev(), half);
    head.iter().chain(&['…']).chain(tail.iter().rev()).collect()
}

/// `text` in lines that fit into `room`. An equation stays on one.
pub fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let text = text.replace(" = ", "\u{a0}=\u{a0}");
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if width(line, size) + width(" ", size) + width(word, size) <= room => {
                line.extend([" ", word]);
            }
            _ => lines.push(shortened(word, size, room)),
        }
    }
    lines
}

/// A number with the minus sign of print.
pub fn typeset(number: &str) -> String {
    number.replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn fitted_text_fits(text in "(\\PC| |\u{1b}){0,120}", room in 30.0..400.0) {
            let lines = wrapped(&text, BODY, room).into_iter().chain([shortened(&text, BODY, room)]);
            for line in lines {
                assert!(width(&line, BODY) <= room + 1e-6, "{line}");
            }
        }
    }

    #[test]
    fn a_shortened_name_keeps_both_ends() {
        assert_eq!(shortened("Stockfish development build 2031", BODY, 110.0), "Stockfi…ld 2031");
    }
}
