//! A table's cells, and numbers as people and spreadsheets write them there.

use unicode_normalization::UnicodeNormalization;

use crate::limits::LARGEST_COUNT;

/// A column, and what completes the sentence "The cell …".
pub type BadCell = (usize, String);

/// A row's cells by column. One that the row lacks is empty.
pub trait Cells<'a>: Fn(usize) -> &'a [u8] + Copy {}
impl<'a, F: Fn(usize) -> &'a [u8] + Copy> Cells<'a> for F {}

/// Few cells have spaces around them, and one test of both ends is quicker than two loops.
#[inline(always)]
pub fn trimmed(cell: &[u8]) -> &[u8] {
    match cell {
        [b'!'..=0xff, .., b'!'..=0xff] | [b'!'..=0xff] | [] => cell,
        _ => cell.trim_ascii(),
    }
}

/// The values that `cell` may have: without, then with a mark between thousands.
/// Only a text such as `1,234` has both.
pub(crate) fn readings(cell: &str) -> [Option<f64>; 2] {
    let text: String = cell.trim().nfkc().map(|c| if c == '−' { '-' } else { c }).collect();
    let grouped = [',', '.', ' ', '\'', '’'].into_iter().find(|&mark| parts_thousands(&text, mark));
    [decimal(&text), grouped.and_then(|mark| decimal(&text.replace(mark, "")))]
}

/// A number with a point or a comma before its decimals.
fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether `mark` stands before each group of three digits in the whole part of `text`, and only there.
fn parts_thousands(text: &str, mark: char) -> bool {
    let Some((lead, rest)) = text.trim_start_matches(['-', '+']).split_once(mark) else {
        return false;
    };
    let (whole, fraction) =
        rest.split_at(rest.find(|c| c != mark && ".,".contains(c)).unwrap_or(rest.len()));
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&lead.len())
        && is_digits(lead)
        && !lead.starts_with('0')
        && whole.split(mark).all(|group| group.len() == 3 && is_digits(group))
        && !fraction.contains(mark)
}

/// What a number of games may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Grain {
    Whole,
    Halves,
}

/// The mark that a table may put between thousands where the number has no other, as in `1,234`.
/// Programs that write one of them before decimals never mean it so.
#[derive(Clone, Copy, PartialEq)]
pub enum Thousands {
    Comma,
    /// In files with semicolons between their cells.
    Point,
}

impl Thousands {
    fn is_in(self, cell: &str) -> bool {
        cell.contains(if self == Self::Comma { [',', '，'] } else { ['.', '．'] })
    }
}

#[inline]
fn plain_number(cell: &[u8]) -> Option<u64> {
    let is_plain = (1..10).contains(&cell.len()) && cell.iter().all(u8::is_ascii_digit);
    is_plain.then(|| cell.iter().fold(0, |number, digit| 10 * number + u64::from(digit - b'0')))
}

/// One side's goals or points.
#[inline]
pub fn score(cell: &[u8], thousands: Thousands) -> Option<f64> {
    if let Some(number) = plain_number(cell) {
        return Some(number as f64);
    }
    let text = str::from_utf8(cell).ok()?;
    // Data frames write whole scores as 2.0 once a column has a gap.
    if let Some(number) = text.strip_suffix(".0").and_then(|whole| plain_number(whole.as_bytes())) {
        return Some(number as f64);
    }
    match readings(text) {
        [_, grouped @ Some(_)] if thousands.is_in(text) => grouped,
        [decimal, grouped] => decimal.or(grouped).or((text == "½").then_some(0.5)),
    }
}

/// Twice the number of games in `cell`. An error completes the sentence "The cell …".
#[inline]
pub fn doubled_count(cell: &[u8], grain: Grain, thousands: Thousands) -> Result<u64, String> {
    match plain_number(cell) {
        Some(count) => Ok(2 * count),
        None => rare_doubled_count(&String::from_utf8_lossy(cell), grain, thousands),
    }
}

fn rare_doubled_count(text: &str, grain: Grain, thousands: Thousands) -> Result<u64, String> {
    let step = if grain == Grain::Whole { 1.0 } else { 0.5 };
    let found = readings(text);
    let count = match found.map(|reading| reading.filter(|x| x % step == 0.0)) {
        [Some(one), Some(other)] => {
            return Err(format!("could be {one} or {other}; write one of those"));
        }
        [None, Some(grouped)] if found[0].is_some() && !thousands.is_in(text) => {
            return Err(format!(
                "is not a whole number of games; if it means {grouped}, write that"
            ));
        }
        [Some(count), None] | [None, Some(count)] => count,
        _ if found == [None; 2] => return Err("is not a number of games".into()),
        _ if grain == Grain::Whole => return Err("is not a whole number".into()),
        _ => return Err("is not a whole number, or one and a half".into()),
    };
    match count {
        _ if count < 0.0 => Err("is negative".into()),
        _ if count > LARGEST_COUNT as f64 => Err(format!("is over {LARGEST_COUNT} games")),
        _ => Ok((2.0 * count) as u64),
    }
}

/// A yes or a no. An empty cell is a no.
#[inline]
pub fn flag(cell: &[u8]) -> Result<bool, String> {
    match cell {
        b"1" | b"TRUE" | b"True" | b"true" => return Ok(true),
        b"0" | b"" | b"FALSE" | b"False" | b"false" => return Ok(false),
        _ => {}
    }
    let text = String::from_utf8_lossy(cell).trim().to_lowercase();
    match (text.as_str(), readings(&text)[0]) {
        ("true" | "wahr" | "yes" | "y" | "t", _) | (_, Some(1.0)) => Ok(true),
        ("false" | "falsch" | "no" | "n" | "f" | "na" | "", _) | (_, Some(0.0)) => Ok(false),
        _ => Err("is neither 0 nor 1".into()),
    }
}

/// Whether `cell` is empty, or a program's word for that.
pub fn is_missing(cell: &[u8]) -> bool {
    let words = ["", "-", "?", "na", "n/a", "#n/a", "nan", "nat", "null", "none"];
    words.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether `cell` is the engine database's mark for what is not known.
pub fn is_undefined(cell: &[u8]) -> bool {
    let negative = matches!(cell, [b'-' | 0x80.., ..]);
    cell.is_empty() || (negative && readings(&String::from_utf8_lossy(cell))[0] == Some(-1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_any_locale() {
        let halves = |cell: &str| doubled_count(cell.as_bytes(), Grain::Halves, Thousands::Comma);
        for cell in
            ["1234.5", "1234,5", "1,234.5", "1.234,50", "1 234,5", "1'234.5", "１２３４．５"]
        {
            assert_eq!(halves(cell), Ok(2469), "{cell}");
        }
        for cell in ["1,234", "1234.0", "1.234E+03"] {
            assert_eq!(halves(cell), Ok(2468), "{cell}");
        }
        assert_eq!(halves("1.500"), Err("could be 1.5 or 1500; write one of those".into()));
        assert_eq!(doubled_count(b"1.234", Grain::Whole, Thousands::Point), Ok(2468));
        assert!(doubled_count(b"12,125", Grain::Whole, Thousands::Point).is_err());
        for cell in ["", "x", "12.125", "-3", "2.25", "nan", "inf", "1e30", "12,34,56"] {
            assert!(halves(cell).is_err(), "{cell}");
        }
    }
}
