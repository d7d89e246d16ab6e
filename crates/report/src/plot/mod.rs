//! Pictures of results.
//!
//! A result describes its [`Picture`] as panels of marks in the data's own units (`results`). One
//! piece of code lays that out at any width (`layout`) and draws it with plotters (`draw`) as SVG
//! (`backend`). A PNG is that SVG in pixels, and a page holds it as it is.

mod axis;
mod backend;
mod draw;
mod layout;
mod palette;
mod panel;
mod png;
pub(crate) mod results;
mod text;

use axis::Axis;
pub(crate) use layout::Size;
use palette::{Pen, Shades};
use panel::{Mark, Panel, Side};
pub use png::{Png, PngError, require_fonts};

use crate::{Page, Report};

/// A result that can be looked at.
pub trait Illustrated: Report {
    /// The one picture that says most.
    fn picture(&self) -> Picture;

    /// The whole result, with its pictures.
    fn page(&self) -> Page;
}

/// A figure that is ready to be drawn.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub(crate) title: String,
    /// The caption's sentences.
    pub(crate) notes: Vec<String>,
    panels: Vec<Panel>,
    /// The most panels side by side.
    columns: usize,
    /// What each pen stands for.
    key: Vec<(Pen, String)>,
    /// What the colours of cells stand for.
    shades: Option<Shades>,
}

impl Picture {
    fn new(title: impl Into<String>, panels: Vec<Panel>) -> Self {
        Self { title: title.into(), panels, columns: 1, ..Self::default() }
    }

    fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// An SVG document, whose text is text: the viewer supplies the fonts.
    pub fn svg(&self) -> String {
        self.svg_for(Size::File)
    }

    /// The same in pixels, with this machine's fonts.
    pub fn png(&self) -> Result<Png, PngError> {
        png::render(&self.svg())
    }

    pub(crate) fn svg_for(&self, size: Size) -> String {
        draw::svg(&layout::Sheet::new(self, size))
    }
}
