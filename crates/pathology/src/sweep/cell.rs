//! The result at one point of a sweep.

use serde::{Deserialize, Serialize};

use super::job::Solver;
use crate::estimate::{Errors, Similarity};

/// What was measured at one branching, granularity and similarity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// b: the children of each inner node.
    pub branching: u32,
    /// g: the classes into which true values are cut.
    pub granularity: u32,
    /// s: the share of the leaves that are copied from a sorted tree.
    pub similarity: f64,
    /// The move error at each of the model's depths, and the pathology.
    #[serde(flatten)]
    pub errors: Errors,
    /// How alike neighbouring nodes turned out to be, if the sweep asked for that.
    #[serde(flatten, deserialize_with = "measured")]
    pub measured: Option<Similarity>,
    /// How the errors were found.
    pub solver: Solver,
    /// The trees that were built; 0 for an exact cell.
    pub trees: u64,
}

/// A flattened struct of options is always found, so an empty one stands for none.
fn measured<'de, D: serde::Deserializer<'de>>(fields: D) -> Result<Option<Similarity>, D::Error> {
    let found = Similarity::deserialize(fields)?;
    Ok(found.clustering.is_some().then_some(found))
}
