//! Pictures of results.
//!
//! A result describes its [`Picture`] as panels of marks in the data's own units (`results`). One
//! piece of code lays that out at any width (`layout`), turns it into shapes (`draw`) and writes
//! those as SVG (`svg`). A PNG is that SVG in pixels, and a page holds it as it is.

mod axis;
mod draw;
mod layout;
pub(crate) mod palette;
mod panel;
mod picture;
mod png;
pub(crate) mod results;
mod svg;
pub(crate) mod text;

use axis::Axis;
pub(crate) use layout::Size;
use palette::{Pen, Shades};
use panel::{Mark, Panel, Side};
pub use picture::Picture;
pub use png::{Png, PngError, require_fonts};

use crate::{Page, Report};

/// Of a file, in pixels.
const USUAL_WIDTH: f64 = 720.0;
/// A panel is made no lower than this to fit a size.
const LOWEST_PANEL: f64 = 60.0;

/// A result that can be looked at.
pub trait Illustrated: Report {
    /// The one picture that says most.
    fn picture(&self) -> Picture;

    /// The whole result, with its pictures.
    fn page(&self) -> Page;
}

impl Picture {
    /// With this title, or with none drawn if it is empty.
    pub fn titled(self, title: &str) -> Self {
        match title {
            "" => Self { is_untitled: true, ..self },
            _ => Self { title: title.into(), ..self },
        }
    }

    /// With no caption.
    pub fn without_caption(self) -> Self {
        Self { notes: Vec::new(), ..self }
    }

    /// So many pixels wide and, if that is given, high, as far as its text allows. Do this last.
    pub fn sized(mut self, width: u32, height: Option<u32>) -> Self {
        let width = f64::from(width);
        self.width = Some(width);
        let Some(wanted) = height.map(f64::from) else { return self };
        let height = |picture: &Self| layout::Sheet::new(picture, Size::File(width)).height;
        // All but the panels keep their height, so one trial shows how the whole follows them.
        let (now, mut doubled) = (height(&self), self.clone());
        doubled.panels.iter_mut().for_each(|panel| panel.height *= 2.0);
        let factor = 1.0 + (wanted - now) / (height(&doubled) - now);
        for panel in &mut self.panels {
            panel.height = (panel.height * factor).max(LOWEST_PANEL.min(panel.height));
        }
        self
    }

    /// An SVG document, whose text is text: the viewer supplies the fonts.
    pub fn svg(&self) -> String {
        self.svg_for(Size::File(self.width.unwrap_or(USUAL_WIDTH)))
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
