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
        let first = rows.iter().position(|(_, cells)| cells.iter().skip(names).any(has_digit));
        let mut first = first.unwrap_or(0);
        // Rows above the numbers are titles only if a header or an empty line parts them from it.
        while first > 0
            && rows[first - 1].0 + 1 == rows[first].0
            && !is_header(&rows[first - 1].1, names)
        {
            first -= 1;
        }
        if rows.is_empty() {
            return Err(Fault::File("the file is empty".into()));
        }
        let rows = rows[first..].iter();
        rows.map(|(line, cells)| parse(cells).map_err(|why| Fault::Line(*line, why))).collect()
    })
}

fn is_header(cells: &[String], names: usize) -> bool {
    let placeholders = ["nan", "na", "n/a", "inf", "infinity", "null", "none", "tbd"];
    let is_word = |cell: &String| {
        cell.starts_with(char::is_alphabetic) && !placeholders.contains(&&*cell.to_lowercase())
    };
    cells.get(names).is_some_and(is_word)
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
