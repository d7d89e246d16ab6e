//! Tables of results.
//!
//! Each container finds a [`Layout`](layout::Layout) from its header, shows it the first rows so
//! that it can tell how results are coded, and then hands it every row.

mod cells;
mod codes;
mod copies;
mod database;
pub(crate) mod delimited;
mod frame;
mod headers;
pub(crate) mod json;
mod json_document;
mod layout;
mod ods;
mod rows;
mod search;
mod sheet;
mod winners;
pub(crate) mod workbook;

pub(crate) use cells::readings;
pub use codes::ResultCodes;
pub use frame::{Column, Frame, columns_needed, read_frame};
pub use headers::ColumnName;
