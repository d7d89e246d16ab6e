//! What a table's columns mean.

use super::cells::Thousands;
use super::headers::{self as known, key, side_of};
use super::roles::{Extras, Results};
use super::search::Search;
use super::winners::Winners;
use crate::Settings;
use crate::choice::{asked_tags, tag_key};
use crate::collector::Order;
use crate::error::{Fault, quoted};
use crate::limits::TITLE_ROWS;

pub struct Layout {
    pub headers: Vec<String>,
    /// How many of those the table itself has. Any others are optional keys of JSON.
    pub width: usize,
    pub names: [usize; 2],
    pub order: Order,
    pub results: Results,
    pub extras: Extras,
    /// Whether any of the extras is read. Most large tables have none.
    pub has_extras: bool,
    pub winners: Winners,
    pub thousands: Thousands,
}

/// Why a row is no header.
pub struct Mismatch {
    /// How near it came.
    closeness: (usize, usize),
    pub problem: String,
}

impl Layout {
    pub fn new(headers: Vec<String>, settings: &Settings) -> Result<Self, Mismatch> {
        let mut search = Search::new(&headers, settings);
        let found = search.columns();
        let closeness = (search.hits.len(), headers.len().min(3));
        let repeated = search.repeated;
        let (names, results, extras) = found.map_err(|missing| Mismatch {
            closeness,
            problem: format!("{missing}. The columns are {}", listed(&headers)),
        })?;
        let order = match (&results, side_of(&headers[names[0]])) {
            (Results::WinnerFirst { .. } | Results::Database { .. }, _) => Order::Meaningless,
            (_, Some(side)) if known::FIRST_MOVERS.contains(&side) => Order::FirstMover,
            _ => Order::Unstated,
        };
        let layout = Self {
            winners: Winners::new(names.map(|column| headers[column].as_str()), settings),
            has_extras: !extras.columns().is_empty(),
            thousands: Thousands::Comma,
            width: headers.len(),
            headers,
            names,
            order,
            results,
            extras,
        };
        let read = layout.columns();
        match repeated.into_iter().find(|(first, _)| read.contains(first)) {
            Some((_, second)) => {
                let problem = format!("two columns are called {}", quoted(&layout.headers[second]));
                Err(Mismatch { closeness, problem })
            }
            None => Ok(layout),
        }
    }

    /// The first of the numbered `rows` that is a header, or else the one that came nearest.
    pub fn search<T>(
        rows: impl Iterator<Item = (u64, Vec<String>, T)>,
        settings: &Settings,
    ) -> Result<(Self, T), Option<(u64, Mismatch)>> {
        let mut nearest = None;
        let rows = rows.filter(|(_, cells, _)| cells.iter().any(|cell| !cell.is_empty()));
        for (line, cells, mark) in rows.take(TITLE_ROWS + 1) {
            match Self::new(cells, settings) {
                Ok(layout) => return Ok((layout, mark)),
                Err(mismatch) => nearest = nearer(nearest, Some((line, mismatch))),
            }
        }
        Err(nearest)
    }

    /// Adds the optional columns that the header lacks, for rows that may each bring their own.
    /// Returns the keys that stand for each optional column, old or new.
    pub fn expect_optional_columns(&mut self, settings: &Settings) -> Vec<(String, usize)> {
        let (headers, extras) = (&mut self.headers, &mut self.extras);
        let ignored: Vec<_> = settings.columns.iter().map(|named| key(&named.header)).collect();
        let mut keys = Vec::new();
        let mut expect = |column: &mut Option<usize>, synonyms: &[&str]| {
            let column = *column.get_or_insert_with(|| {
                headers.push(synonyms[0].to_owned());
                headers.len() - 1
            });
            let synonyms = synonyms.iter().map(|synonym| key(synonym));
            keys.extend(synonyms.filter(|key| !ignored.contains(key)).map(|key| (key, column)));
        };
        match &mut self.results {
            Results::Winner(_) | Results::Scores { .. } => {}
            Results::WinnerFirst { draw: draws }
            | Results::Flags(_, draws)
            | Results::Counts { draws, .. } => expect(draws, &known::DRAWS),
            Results::Database { options: [first, second], .. } => {
                expect(first, &["option1"]);
                expect(second, &["option2"]);
            }
        }
        match self.results {
            Results::Counts { .. } | Results::Database { .. } => {
                expect(&mut extras.total, &known::GAMES)
            }
            _ => expect(&mut extras.count, &known::COUNTS),
        }
        expect(&mut extras.neutral, &known::NEUTRAL);
        if settings.needs_dates() {
            expect(&mut extras.date, &known::DATES);
        }
        if extras.endings.is_empty() {
            let mut ending = None;
            expect(&mut ending, &known::ENDINGS);
            extras.endings.extend(ending);
        }
        for tag in asked_tags(settings) {
            let is_tag = |header: &String| tag_key(header) == tag_key(tag);
            match headers.iter().position(is_tag) {
                Some(column) if extras.tags.contains(&column) => {}
                Some(column) => extras.tags.push(column),
                None => {
                    keys.push((key(tag), headers.len()));
                    extras.tags.push(headers.len());
                    headers.push(tag.to_owned());
                }
            }
        }
        self.has_extras = true;
        keys
    }

    /// The columns of the two names, then those of the result.
    pub fn core_columns(&self) -> Vec<usize> {
        self.names.into_iter().chain(self.results.columns()).collect()
    }

    /// The columns that are read, each once, starting with the first name's.
    pub fn columns(&self) -> Vec<usize> {
        let mut columns = Vec::new();
        for column in self.core_columns().into_iter().chain(self.extras.columns()) {
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        columns
    }
}

fn listed(headers: &[String]) -> String {
    const SHOWN: usize = 20;
    let named = || headers.iter().filter(|header| !header.is_empty());
    let shown: Vec<_> = named().take(SHOWN).map(|header| quoted(header)).collect();
    shown.join(", ") + if named().count() > SHOWN { ", …" } else { "" }
}

/// The better of two failed searches, or the first of equals.
pub fn nearer(a: Option<(u64, Mismatch)>, b: Option<(u64, Mismatch)>) -> Option<(u64, Mismatch)> {
    let closeness = |x: &Option<(u64, Mismatch)>| x.as_ref().map(|(_, x)| x.closeness);
    if closeness(&b) > closeness(&a) { b } else { a }
}

pub fn no_header(nearest: Option<(u64, Mismatch)>) -> Fault {
    match nearest {
        Some((line, mismatch)) => Fault::Line(line, mismatch.problem),
        None => Fault::File("the table is empty".into()),
    }
}

impl Mismatch {
    pub fn has_known_column(&self) -> bool {
        self.closeness.0 > 0
    }
}
