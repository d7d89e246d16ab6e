//! Tables of results.
//!
//! Each container finds a [`Layout`](layout::Layout) from its header, shows it the first rows so
//! that it can tell how results are coded, and then hands it every row.

mod cells;
mod codes;
mod column;
mod copies;
mod database;
pub(crate) mod delimited;
mod extras;
mod fixtures;
mod frame;
mod headers;
pub(crate) mod json;
pub(crate) mod json_document;
mod layout;
mod ods;
mod roles;
mod rows;
mod search;
mod sheet;
mod winners;
pub(crate) mod workbook;

pub(crate) use cells::readings;
pub use codes::ResultCodes;
pub use column::Column;
pub use fixtures::{Fixture, read_fixtures};
pub use frame::{Frame, columns_needed, read_frame};
pub use headers::ColumnName;
