//! Synthetic trees, and four ways to find their move error.
//!
//! | Module | Trees | Noise |
//! |---|---|---|
//! | [`exact`] | none: independent trees have a closed form | integrated |
//! | [`integrated`] | one serves every cell | integrated, given the tree |
//! | [`drawn`], and [`alpha_beta`] for minimax | one serves every cell | one draw serves every cell |
//! | [`literal`] | fresh for each cell | fresh for each cell |

pub(crate) mod alpha_beta;
mod bins;
mod classes;
pub(crate) mod drawn;
pub(crate) mod exact;
pub(crate) mod forest;
pub(crate) mod integrated;
mod lanes;
mod leaves;
pub(crate) mod literal;
mod model;
mod move_error;
mod request;
pub(crate) mod similarity;
mod tree;

pub use model::{Backup, Mix, Model, Values};
pub(crate) use request::{Request, mixes, sort_by_similarity, tree_numbers};
pub(crate) use tree::Tree;
pub(crate) use tree::balance;
