//! Results in; text, tables, plots and pages out.
//!
//! A result implements [`Report`] once, and every output [`Format`] follows from that.

mod block;
mod format;
pub mod matches;
pub mod number;
pub mod pathology;
mod text;

pub use block::{Align, Block, Table};
pub use format::{Format, Report, Row, rows, write};
pub use text::{printable, to_text};
