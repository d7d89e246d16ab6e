//! Results in; text, tables, plots and pages out.
//!
//! A result implements [`Report`] once, and every output [`Format`] follows from that. With
//! [`Illustrated`] it also has a [`Picture`], as SVG or PNG, and a [`Page`] of HTML.

mod block;
mod format;
pub mod ladder;
mod limits;
pub mod matches;
pub mod number;
mod page;
pub mod pathology;
mod plot;
pub mod rating;
pub mod split;
mod text;

pub use block::{Align, Block, Table};
pub use format::{Format, Report, Row, rows, write};
pub use page::Page;
pub use plot::results::thesis::thesis_picture;
pub use plot::{Illustrated, Picture, Png, PngError, require_fonts};
pub use rating::{Comparison, RatingList};
pub use text::{printable, to_text};
