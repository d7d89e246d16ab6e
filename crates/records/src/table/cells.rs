//! Numbers as people and spreadsheets write them.

use unicode_normalization::UnicodeNormalization;

use crate::limits::LARGEST_COUNT;

/// The values that `cell` may have: without, then with a mark between thousands.
/// Only a text such as `1,234` has both.
pub(crate) fn readings(cell: &str) -> [Option<f64>; 2] {
    let text: String = cell.trim().nfkc().map(|c| if c == '−' { '-' } else { c }).collect();
    let value = |text: &str| text.replace(',', ".").parse().ok().filter(|x: &f64| x.is_finite());
    let grouped = |mark: char| {
        let (lead, rest) = text.trim_start_matches(['-', '+']).split_once(mark)?;
        let whole = rest.split(|c| c != mark && ".,".contains(c)).next()?;
        let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        let in_threes = whole.split(mark).all(|group| group.len() == 3 && digits(group));
        let leads = (1..=3).contains(&lead.len()) && digits(lead) && !lead.starts_with('0');
        let marks_in_fraction = rest[whole.len()..].contains(mark);
        value(&text.replace(mark, "")).filter(|_| in_threes && leads && !marks_in_fraction)
    };
    [value(&text), [',', '.', ' ', '\'', '’'].into_iter().find_map(grouped)]
}

/// What a number of games may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Grain {
    Whole,
    Halves,
}

/// Twice the number of games in `cell`. An error completes the sentence "The cell …".
#[inline]
pub fn doubled_count(cell: &[u8], grain: Grain) -> Result<u64, String> {
    if (1..10).contains(&cell.len()) && cell.iter().all(u8::is_ascii_digit) {
        return Ok(2 * cell.iter().fold(0, |count, digit| 10 * count + u64::from(digit - b'0')));
    }
    let step = if grain == Grain::Whole { 1.0 } else { 0.5 };
    let found = readings(&String::from_utf8_lossy(cell));
    let count = match found.map(|reading| reading.filter(|x| x % step == 0.0)) {
        [Some(one), Some(other)] => {
            return Err(format!("could be {one} or {other}; write one of those"));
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
        b"1" => return Ok(true),
        b"0" | b"" => return Ok(false),
        _ => {}
    }
    let text = String::from_utf8_lossy(cell).trim().to_lowercase();
    match (text.as_str(), readings(&text)[0]) {
        ("true" | "wahr" | "yes", _) | (_, Some(1.0)) => Ok(true),
        ("false" | "falsch" | "no" | "", _) | (_, Some(0.0)) => Ok(false),
        _ => Err("is neither 0 nor 1".into()),
    }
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
        let halves = |cell: &str| doubled_count(cell.as_bytes(), Grain::Halves);
        for cell in
            ["1234.5", "1234,5", "1,234.5", "1.234,50", "1 234,5", "1'234.5", "１２３４．５"]
        {
            assert_eq!(halves(cell), Ok(2469), "{cell}");
        }
        for cell in ["1,234", "1.234", "1234.0", "1.234E+03"] {
            assert_eq!(halves(cell), Ok(2468), "{cell}");
        }
        assert_eq!(halves("1.500"), Err("could be 1.5 or 1500; write one of those".into()));
        for cell in ["", "x", "-3", "2.25", "nan", "inf", "1e30", "12,34,56"] {
            assert!(halves(cell).is_err(), "{cell}");
        }
    }
}
