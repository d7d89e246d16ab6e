//! Results in; text, tables, plots and pages out.
//!
//! A result implements [`Report`] once, and every output [`Format`] follows from that.

mod block;
mod format;
pub mod ladder;
pub mod matches;
pub mod number;
pub mod pathology;
pub mod rating;
mod text;

pub use block::{Align, Block, Table};
pub use format::{Format, Report, Row, rows, write};
pub use rating::{Comparison, RatingList};
pub use text::{printable, to_text};
