//! Rating lists, and comparisons of two players.

pub(crate) mod comparison;
pub(crate) mod families;
mod list;
mod matchups;
pub(crate) mod matrix;
pub(crate) mod method;
mod standings;

pub(crate) use matchups::misfit_table;
pub(crate) use standings::{
    chance, decimals, decimals_for, interval, margins_of, rating, standings, table,
};
