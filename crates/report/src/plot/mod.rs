//! Pictures of results.
//!
//! A result describes its [`Picture`] as panels of marks in the data's own units (`results`). One
//! piece of code lays that out at any width (`layout`), turns it into shapes (`draw`) and writes
//! those as SVG (`svg`). A PNG is that SVG in pixels, and a page holds it as it is.

mod axis;
mod draw;
mod layout;
mod palette;
mod panel;
mod picture;
mod png;
pub(crate) mod results;
mod svg;
mod text;

use axis::Axis;
pub(crate) use layout::Size;
use palette::{Pen, Shades};
use panel::{Mark, Panel, Side};
pub use picture::Picture;
pub use png::{Png, PngError, require_fonts};

use crate::{Page, Report};

/// A result that can be looked at.
pub trait Illustrated: Report {
    /// The one picture that says most.
    fn picture(&self) -> Picture;

    /// The whole result, with its pictures.
    fn page(&self) -> Page;
}

impl Picture {
    /// An SVG document, whose text is text: the viewer supplies the fonts.
    pub fn svg(&self) -> String {
        self.svg_for(Size::File)
    }

    /// The same in pixels, with this machine's fonts.
    pub fn png(&self) -> Result<Png, PngError> {
        png::render(&self.svg())
    }

    /// An SVG document that is laid out for a file, or for a page on one kind of screen.
    pub(crate) fn svg_for(&self, size: Size) -> String {
        draw::svg(&layout::Sheet::new(self, size))
    }
}
