//! Results in; text, tables, plots and pages out. Nothing here works out a figure.
//!
//! Each result of a job implements [`Report`] once, and every output [`Format`] follows from that.
//! With [`Illustrated`] it also has a [`Picture`], as SVG or PNG, and a [`Page`] of HTML. A
//! [`Commentary`] does the same for a job's events.

#![deny(missing_docs)]
#![forbid(unsafe_code)]

mod block;
mod format;
mod ladder;
mod limits;
mod live;
mod matches;
mod number;
mod over_time;
mod page;
mod pathology;
mod plot;
mod predict;
mod rating;
mod split;
mod text;
mod tune;

pub use block::{Align, Block, Table};
pub use format::{Format, Report, Row, rows, spreadsheet_text, write};
pub use live::{Commentary, Remark};
pub use page::Page;
pub use plot::results::thesis::thesis_picture;
pub use plot::{Illustrated, Picture, Png, PngError, require_fonts};
pub use text::{printable, shell_word, to_text};
pub use tune::files::tuned_files;
