//! Tables of results. Each container finds a [`Layout`] from its header and hands it the rows.

mod cells;
mod copies;
pub(crate) mod delimited;
mod frame;
pub(crate) mod json;
mod layout;
mod rows;
pub(crate) mod workbook;

pub(crate) use cells::readings;
pub use frame::{Column, Frame, columns_needed, read_frame};
pub use layout::ColumnName;
