//! A result as one HTML file that asks for nothing else.
//!
//! The template escapes all text. Only the style sheet, the script and the pictures, which escape
//! their own text, go in as they are.

mod matches;
mod over_time;
mod ratings;
mod split;
mod thesis;
mod tune;

use askama::Template;
use plymeter_pathology::Claim;

use crate::plot::Size;
use crate::{Align, Block, Picture, Table, printable};

/// A table with more rows gets a search box.
const SEARCHED_ROWS: usize = 8;

/// A report that is ready to be written.
#[derive(Clone, Debug)]
pub struct Page {
    title: String,
    /// The sentences under the title.
    summary: Vec<String>,
    sections: Vec<Section>,
}

#[derive(Clone, Debug)]
struct Section {
    title: String,
    parts: Vec<Part>,
}

impl Section {
    /// `Figure 4.1` for `Figure 4.1. Pathology with…`.
    fn short_title(&self) -> &str {
        self.title.split_once(". ").map_or(&self.title, |(number, _)| number)
    }
}

#[derive(Clone, Debug)]
enum Part {
    Block(Block),
    /// A table that is searchable whatever its length.
    List(Table),
    Figure(Picture),
    Claim(Claim),
}

#[derive(Template)]
#[template(path = "page.html", whitespace = "suppress")]
struct Html<'a> {
    page: &'a Page,
    command: Option<&'a str>,
}

impl Page {
    pub(crate) fn new(title: &str) -> Self {
        Self { title: title.to_owned(), summary: Vec::new(), sections: Vec::new() }
    }

    /// The page of a result that has one picture.
    pub(crate) fn plain(title: &str, picture: Picture, blocks: Vec<Block>) -> Self {
        Self::new(title).figure(&picture.title.clone(), picture).blocks("Results", blocks)
    }

    pub(crate) fn blocks(self, title: &str, blocks: Vec<Block>) -> Self {
        self.section(title, blocks.into_iter().map(Part::Block))
    }

    pub(crate) fn figure(self, title: &str, picture: Picture) -> Self {
        self.section(title, [Part::Figure(picture)])
    }

    /// A section with no parts is left out.
    fn section(mut self, title: &str, parts: impl IntoIterator<Item = Part>) -> Self {
        let section = Section { title: title.to_owned(), parts: parts.into_iter().collect() };
        self.sections.extend((!section.parts.is_empty()).then_some(section));
        self
    }

    /// The document, which ends with the `command` that made it.
    pub fn html(&self, command: Option<&str>) -> String {
        Html { page: self, command }.to_string()
    }
}

/// Text as the template takes it.
fn shown(text: &str) -> String {
    printable(text.trim()).into_owned()
}

/// The classes by which the style sheet aligns a table's names, so that no cell needs its own.
fn name_columns(table: &Table) -> String {
    let columns = table.columns.iter().zip(1..).filter(|((_, align), _)| *align == Align::Left);
    columns.map(|(_, number)| format!("name{number}")).collect::<Vec<_>>().join(" ")
}
