//! Rating lists, and comparisons of two players.

mod comparison;
mod list;
mod matchups;
mod method;
mod standings;

pub use comparison::Comparison;
pub use list::{Column, Layout, RatingList, Section};
pub use matchups::{Meeting, MisfitRow, Superiority};
pub use standings::decimals_for;
pub(crate) use standings::{chance, interval, rating};
