//! Rating lists, and comparisons of two players.

mod comparison;
mod list;
mod matchups;
pub(crate) mod method;
mod standings;

pub(crate) use matchups::misfit_table;
pub(crate) use standings::{chance, decimals, decimals_for, interval, rating, standings, table};
