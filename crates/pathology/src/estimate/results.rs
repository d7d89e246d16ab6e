//! What is measured, on synthetic trees and on search problems alike.

use serde::{Deserialize, Serialize};

/// The move error E(d) at one depth: the chance that a search picks a move that is not truly best.
///
/// Where several moves tie for the best heuristic value, each is picked with the same chance. This
/// is Algorithm 2 of the thesis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DepthError {
    /// The moves that the search looks ahead.
    pub depth: u32,
    /// From 0 to 1: the mean over the trees, or over the states of a search problem.
    pub error: f64,
    /// Of that mean, over independent trees or draws of the noise; 0 where the error is exact.
    pub standard_error: f64,
}

/// The move error at each depth, and the pathology.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    /// From the shallowest search to the deepest.
    pub errors: Vec<DepthError>,
    /// p = E(last depth) / E(first depth). Above 1, a deeper search is worse. None with one depth,
    /// or with no error at the first.
    pub pathology: Option<f64>,
    /// Of the pathology, by the delta method: the standard error of the mean of y − p·x, divided by
    /// E(first depth), where x and y are one tree's errors at the two depths. It is an
    /// approximation that needs many trees with an error. It is 0 where p is exact.
    pub standard_error: Option<f64>,
}

/// How alike neighbouring nodes are, by the thesis' equations 4.1 and 4.2.
///
/// Each measure is taken on the true values of one tree, with population variances, and averaged
/// over the trees in which it is defined. It is None if there is no such tree.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Similarity {
    /// The clustering factor f = √(mean variance among siblings / variance of all nodes). It is
    /// near 0 where siblings are alike.
    pub clustering: Option<f64>,
    /// Of its mean over the trees; 0 where every tree was counted.
    pub clustering_standard_error: Option<f64>,
    /// Pearson's r over all pairs of parent and child. It is near 1 where they are alike.
    pub correlation: Option<f64>,
    /// Of its mean over the trees; 0 where every tree was counted.
    pub correlation_standard_error: Option<f64>,
}

impl Similarity {
    /// The same, where every tree was counted and so nothing is left to chance.
    pub(crate) fn of_all(self) -> Self {
        Self {
            clustering_standard_error: self.clustering.and(Some(0.0)),
            correlation_standard_error: self.correlation.and(Some(0.0)),
            ..self
        }
    }
}
