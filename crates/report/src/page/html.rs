//! The template of a page, and what it needs worked out.
//!
//! The template escapes all text. Only the style sheet, the scripts, the pictures and the players'
//! data, which escape their own text, go in as they are.

use std::time::{SystemTime, UNIX_EPOCH};

use askama::Template;
use unicode_width::UnicodeWidthStr;

use super::answer::Faults;
use super::{Page, Part, State};
use crate::plot::palette::legible_on;
use crate::plot::{Size, text};
use crate::rating::matrix::{Matrix, Pool};
use crate::{Align, Block, Table, printable};

/// A table with more rows gets a search box.
const SEARCHED_ROWS: usize = 8;
/// In characters. On paper, a longer name may take several lines.
const WIDEST_NAME: usize = 24;
/// A matrix whose opponents' names are wider together has them turned on their sides.
const WIDEST_LEVEL_NAMES: usize = 84;
/// In ems, for such a name.
const TALLEST_NAME: f64 = 14.0;

#[derive(Template)]
#[template(path = "page.html", whitespace = "suppress")]
pub(super) struct Document<'a> {
    pub page: &'a Page,
    pub command: Option<&'a str>,
}

/// Text as the template takes it.
pub(super) fn shown(text: &str) -> String {
    printable(text.trim()).into_owned()
}

fn seconds(time: &SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

/// The classes by which the style sheet aligns a table's words and pins its names, so that no cell
/// needs its own.
fn classes(table: &Table) -> String {
    let mut classes = Vec::new();
    for ((_, align), number) in table.columns.iter().zip(1..) {
        if *align == Align::Left {
            if classes.is_empty() && number <= 3 {
                classes.push(format!("name{number}"));
            }
            classes.push(format!("words{number}"));
        }
    }
    classes.join(" ")
}

/// About how many characters wide a table must be. On paper, that sets the size of its text.
fn characters(table: &Table) -> usize {
    let mut total = 0;
    for (column, (title, align)) in table.columns.iter().enumerate() {
        let cells = table.rows.iter().filter_map(|row| row.get(column)).map(String::as_str);
        let widest = cells.chain(title.split(' ')).map(str::width).max().unwrap_or(0);
        total += 2 + if *align == Align::Left { widest.min(WIDEST_NAME) } else { widest };
    }
    total
}

impl Pool {
    fn has_turned_names(&self) -> bool {
        self.names.iter().map(|name| name.width() + 1).sum::<usize>() > WIDEST_LEVEL_NAMES
    }

    /// As [`characters`] is for a table.
    fn characters(&self) -> usize {
        let cells = self.entries.iter().flatten().flatten();
        let widest = cells.flat_map(|entry| &entry.lines).map(|line| line.width()).max();
        let column = |name: &String| match self.has_turned_names() {
            true => widest.unwrap_or(0).max(3) + 1,
            false => widest.unwrap_or(0).max(name.width()) + 1,
        };
        WIDEST_NAME + self.names.iter().map(column).sum::<usize>()
    }
}

/// An opponent's name above its column.
fn column_name(name: &str) -> String {
    shown(&text::shortened(name, 1.0, TALLEST_NAME))
}

/// A class for each step of colour. All matrices have the same steps.
fn shade_rules(page: &Page) -> String {
    let mut parts = page.sections.iter().flat_map(|section| &section.parts);
    let Some(Part::Matrix(Matrix { shades, .. })) = parts.find(|it| matches!(it, Part::Matrix(_)))
    else {
        return String::new();
    };
    let mut rules = String::new();
    for (step, &colour) in shades.colours.iter().enumerate() {
        rules += &format!(".s{step}{{background:{colour};color:{}}}", legible_on(colour));
    }
    rules
}
