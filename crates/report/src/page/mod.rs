//! A result as one HTML file that asks for nothing else.
//!
//! A page opens with its [`Answer`], and its sections follow. Everything shows without scripts but
//! the views of single players, which a script makes from the data of `players`.

mod answer;
mod comparison;
mod html;
mod ladder;
mod matches;
mod over_time;
mod players;
mod ratings;
mod split;
mod terms;
mod thesis;
mod tune;

use std::time::SystemTime;

use plymeter_pathology::Claim;

use crate::rating::matrix::Matrix;
use crate::{Block, Picture, Table};
use answer::Answer;
pub(crate) use comparison::of_comparison;
pub(crate) use matches::of_test;
use players::Players;
use terms::Term;

/// A report that is ready to be written.
#[derive(Clone, Debug)]
pub struct Page {
    title: String,
    state: State,
    answer: Option<Answer>,
    /// The sentences under those.
    summary: Vec<String>,
    sections: Vec<Section>,
    players: Option<Players>,
}

/// Of the job that a page reports.
#[derive(Clone, Debug)]
enum State {
    Finished,
    /// It still played at this time.
    Running(SystemTime),
    /// The user stopped it.
    Interrupted,
    /// This error stopped it.
    Failed(String),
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
    /// A table of players. It is searchable whatever its length, and each name opens a view.
    List(Table),
    Terms(Vec<Term>),
    Matrix(Matrix),
    Figure(Picture),
    /// With its number on the page.
    Claim(usize, Claim),
    /// A link to each of the page's claims, in the order of their numbers.
    Claims(Vec<Claim>),
}

impl Page {
    /// A page that has nothing but its title.
    pub fn new(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            state: State::Finished,
            answer: None,
            summary: Vec::new(),
            sections: Vec::new(),
            players: None,
        }
    }

    /// With another title.
    pub fn titled(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// For a run that still plays at this `time`. A browser loads the page anew every few seconds.
    pub fn running(self, time: SystemTime) -> Self {
        Self { state: State::Running(time), ..self }
    }

    /// For a run that an error has stopped.
    pub fn stopped(self, cause: &str) -> Self {
        let answer = self.answer.map(Answer::in_doubt);
        Self { state: State::Failed(cause.to_owned()), answer, ..self }
    }

    /// The page of a result that has one picture.
    pub(crate) fn plain(title: &str, picture: Picture, blocks: Vec<Block>) -> Self {
        Self::new(title).figure(&picture.title.clone(), picture).blocks("Results", blocks)
    }

    /// For a run that the user has stopped, if one has.
    pub(crate) fn interrupted_if(self, is_interrupted: bool) -> Self {
        if is_interrupted { Self { state: State::Interrupted, ..self } } else { self }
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
        html::Document { page: self, command }.to_string()
    }
}
