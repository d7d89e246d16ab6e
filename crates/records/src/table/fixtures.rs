//! A table of games that are yet to be played.

use std::path::Path;

use super::cells::flag;
use super::extras::date;
use super::headers::{DATES, NEUTRAL, SIDES, key, side_of};
use crate::error::Fault;
use crate::{Error, Period, lists};

/// One of its rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    /// The player who moves first or plays at home, and the other.
    pub names: [String; 2],
    /// None if the table does not say.
    pub date: Option<Period>,
    /// Whether neither has the advantage.
    pub is_neutral: bool,
}

/// Reads CSV with the headers that tables of results have, or else with just two names in each row.
pub fn read_fixtures(path: &Path) -> Result<Vec<Fixture>, Error> {
    lists::with_text(path, |text| {
        let rows = lists::rows(text, |row| row.len() > 1);
        let header =
            rows.iter().enumerate().find_map(|(index, (_, cells))| Some((index, sides(cells)?)));
        let (headers, sides, rows) = match header {
            Some((index, sides)) => (&rows[index].1[..], sides, &rows[index + 1..]),
            None => (&[][..], [0, 1], &rows[..]),
        };
        let column =
            |known: &[&str]| headers.iter().position(|header| known.contains(&&*key(header)));
        let (dates, neutrals) = (column(&DATES), column(&NEUTRAL));
        let mut fixtures = Vec::new();
        for (line, cells) in rows.iter().filter(|(_, cells)| !cells.is_empty()) {
            let cell = |column: Option<usize>| {
                column.and_then(|it| cells.get(it)).map_or("", String::as_str)
            };
            let names = sides.map(|side| cell(Some(side)).to_owned());
            if names.contains(&String::new()) || header.is_none() && cells.len() > 2 {
                let problem =
                    "write two names, or begin with a header such as first,second,date,neutral";
                return Err(Fault::Line(*line, problem.into()));
            }
            let in_cell = |column| {
                move |problem| Fault::Line(*line, format!("'{:.40}' {problem}", cell(column)))
            };
            fixtures.push(Fixture {
                names,
                date: date(cell(dates).as_bytes()).map_err(in_cell(dates))?,
                is_neutral: flag(cell(neutrals).as_bytes()).map_err(in_cell(neutrals))?,
            });
        }
        match fixtures.is_empty() {
            true => Err(Fault::File("it holds no fixture".into())),
            false => Ok(fixtures),
        }
    })
}

/// The columns of the two names, if these cells are a header.
fn sides(cells: &[String]) -> Option<[usize; 2]> {
    let column = |side| cells.iter().position(|cell| side_of(cell) == Some(side));
    SIDES.into_iter().find_map(|[first, second]| Some([column(first)?, column(second)?]))
}
