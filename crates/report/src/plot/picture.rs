//! What a picture shows: its panels, with the title, the key and the caption that they share.

use super::palette::{Pen, Shades};
use super::panel::Panel;

/// A figure that is ready to be drawn.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// The line above the panels, which a screen reader also speaks.
    pub(crate) title: String,
    /// The caption's sentences.
    pub(crate) notes: Vec<String>,
    /// Whether that line is left out.
    pub(super) is_untitled: bool,
    /// Of its file, where that is not the usual one.
    pub(super) width: Option<f64>,
    pub(super) panels: Vec<Panel>,
    /// The most panels side by side.
    pub(super) columns: usize,
    /// What each pen stands for.
    pub(super) key: Vec<(Pen, String)>,
    /// What the colours of cells stand for.
    pub(super) shades: Option<Shades>,
}

impl Picture {
    /// The panels one above the other, with no key and no caption.
    pub(super) fn new(title: impl Into<String>, panels: Vec<Panel>) -> Self {
        Self { title: title.into(), panels, columns: 1, ..Self::default() }
    }

    /// Adds sentences to the caption.
    pub(super) fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }
}
