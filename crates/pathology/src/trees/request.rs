//! The trees that cells ask for.
//!
//! A tree is known by its number, from which its random values follow. So any job can build any
//! part of a cell's trees, and cells that ask for the same numbers can share them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The trees that one cell wants.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Request {
    /// Tells the sweep whose sums the answer belongs to.
    pub number: usize,
    pub granularity: u32,
    pub similarity: f64,
    /// The numbers of the trees.
    pub trees: Range<u64>,
}

impl Request {
    pub fn tree_count(&self) -> u64 {
        self.trees.end - self.trees.start
    }

    /// The request for only those of its trees that have these `numbers`, if there are any.
    pub fn part(&self, numbers: Range<u64>) -> Option<Self> {
        let trees = self.trees.start.max(numbers.start)..self.trees.end.min(numbers.end);
        (!trees.is_empty()).then_some(Self { trees, ..*self })
    }
}

/// From the first tree that any of the `requests` wants to the last.
pub(crate) fn tree_numbers(requests: &[Request]) -> Range<u64> {
    let start = requests.iter().map(|request| request.trees.start).min().unwrap_or(0);
    let end = requests.iter().map(|request| request.trees.end).max().unwrap_or(0);
    start..end
}

/// Brings equal similarities together, and keeps the order among them.
pub(crate) fn sort_by_similarity(requests: &mut [Request]) {
    requests.sort_by(|a, b| a.similarity.total_cmp(&b.similarity));
}

/// The runs of requests with one similarity. One mix of a pair of trees serves each run.
pub(crate) fn mixes(requests: &[Request]) -> impl Iterator<Item = &[Request]> {
    requests.chunk_by(|a, b| a.similarity == b.similarity)
}
