//! How precisely, and by which method, cells are measured.

use serde::{Deserialize, Serialize};

/// How the solver of each cell is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Exact for independent trees, and the quickest sampling for the others
    Auto,
    /// The thesis' procedure: fresh trees and fresh noise for each cell
    Sample,
}

/// How to measure the cells that are not exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sampling {
    /// Whether to save work where that is possible, or to follow the thesis step by step.
    pub method: Method,
    /// The precision, in trees of the thesis' procedure. [`Method::Auto`] stops once every
    /// standard error is as small as that many would give.
    pub trees: u64,
    /// The same seed gives the same result, on any number of threads or machines.
    pub seed: u64,
}

/// The thesis' precision.
impl Default for Sampling {
    fn default() -> Self {
        Self { method: Method::Auto, trees: 30_000, seed: 1 }
    }
}
