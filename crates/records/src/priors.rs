//! Files of anchors and of relations, in Ordo's layouts.

use std::path::Path;

use crate::Error;
use crate::error::{Fault, quoted};
use crate::lists;
use crate::table::readings;

/// A name, a rating, and the standard deviation of a loose anchor.
pub type Anchor = (String, f64, Option<f64>);
/// Two names, how far the first is above the second, and the standard deviation of that.
pub type Relation = (String, String, f64, f64);

/// Reads rows of `"Name",rating` and `"Name",rating,sd`.
pub fn read_anchors(path: &Path) -> Result<Vec<Anchor>, Error> {
    read(path, 1, |cells| match cells {
        [name, rating] => Ok((player(name)?, number(rating)?, None)),
        [name, rating, sd] => Ok((player(name)?, number(rating)?, Some(deviation(sd)?))),
        _ => Err("write an anchor as \"Name\",rating or \"Name\",rating,sd".into()),
    })
}

/// Reads rows of `"A","B",delta,sd`.
pub fn read_relations(path: &Path) -> Result<Vec<Relation>, Error> {
    read(path, 2, |cells| match cells {
        [a, b, delta, sd] => Ok((player(a)?, player(b)?, number(delta)?, deviation(sd)?)),
        _ => Err("write a relation as \"A\",\"B\",delta,sd".into()),
    })
}

/// Parses rows that start with so many `names`, below any title and header.
fn read<T>(
    path: &Path,
    names: usize,
    parse: impl Fn(&[String]) -> Result<T, String>,
) -> Result<Vec<T>, Error> {
    lists::with_text(path, |text| {
        let rows = lists::rows(text, |cells| parse(cells).is_ok());
        let has_digit = |cell: &String| cell.chars().any(char::is_numeric);
        let has_numbers = |cells: &[String]| cells.iter().skip(names).any(has_digit);
        // A row of data that lacks a separator must not pass for a title.
        let ends_in_number = |cells: &[String]| {
            let last = cells.last().and_then(|cell| cell.rsplit(['"', '=', '\t']).next());
            cells.len() == 1 && last.is_some_and(|x| x != cells[0] && number(x).is_ok())
        };
        let first = rows.iter().position(|(_, cells)| has_numbers(cells) || ends_in_number(cells));
        if rows.is_empty() {
            return Err(Fault::File("the file is empty".into()));
        }
        let rows = rows[first.unwrap_or(0)..].iter();
        rows.map(|(line, cells)| parse(cells).map_err(|why| Fault::Line(*line, why))).collect()
    })
}

fn player(name: &str) -> Result<String, String> {
    if name.is_empty() { Err("a name is missing".into()) } else { Ok(name.to_owned()) }
}

fn number(cell: &str) -> Result<f64, String> {
    match readings(cell) {
        // Ratings are often printed to three decimals, and seldom with a point after the thousands.
        [Some(decimal), Some(_)] if cell.contains('.') && decimal.abs() >= 10.0 => Ok(decimal),
        [Some(decimal), Some(grouped)] => {
            Err(format!("{} could be {decimal} or {grouped}; write one of those", quoted(cell)))
        }
        [one, other] => one.or(other).ok_or_else(|| format!("{} is not a number", quoted(cell))),
    }
}

fn deviation(cell: &str) -> Result<f64, String> {
    match number(cell)? {
        sd if sd < 0.0 => Err(format!("the standard deviation {sd} is negative")),
        sd => Ok(sd),
    }
}
