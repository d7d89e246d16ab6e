//! Lists of numbers.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::Value;
use serde::Serialize;

/// The most values that a list such as `2-10` may stand for.
const LONGEST_LIST: u64 = 100_000;

/// Numbers, which are written as `2-10`, `0,0.5,1` or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct List<T>(pub Vec<T>);

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T: Value> Value for List<T> {
    fn from_text(text: &str) -> Result<Self, String> {
        let mut values = Vec::new();
        for item in text.split(',').map(str::trim) {
            let Some((from, to)) = range(item) else {
                values.push(T::from_text(item).map_err(|error| format!("'{item}': {error}"))?);
                continue;
            };
            if from > to {
                return Err(format!("write '{item}' as {to}-{from}"));
            }
            if values.len() as u64 + u64::from(to - from) >= LONGEST_LIST {
                return Err(format!("a list holds at most {LONGEST_LIST} values"));
            }
            for value in from..=to {
                values.push(
                    T::from_text(&value.to_string())
                        .map_err(|error| format!("'{value}': {error}"))?,
                );
            }
        }
        Ok(Self(values))
    }
}

/// The ends of `2-10`.
fn range(item: &str) -> Option<(u32, u32)> {
    let (from, to) = item.split_once('-')?;
    Some((from.trim().parse().ok()?, to.trim().parse().ok()?))
}

impl<T: Value> FromStr for List<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::from_text(text)
    }
}

/// As a range, if the numbers are one.
impl<T: Display + Copy + Into<f64>> Display for List<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_next =
            |pair: &[T]| pair[0].into().fract() == 0.0 && pair[0].into() + 1.0 == pair[1].into();
        match &self.0[..] {
            [first, _, .., last] if self.0.windows(2).all(is_next) => write!(out, "{first}-{last}"),
            values => out.write_str(&values.iter().map(T::to_string).collect::<Vec<_>>().join(",")),
        }
    }
}
