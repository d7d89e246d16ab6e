//! The cells to measure on one kind of tree.

use crate::error::{Result, require};
use crate::estimate::Target;
use crate::limits::{self, within};
use crate::trees::{Tree, Values};

/// Cells that share a model and a branching, and so can share trees.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub tree: Tree,
    /// The granularity and similarity of each cell.
    pub points: Vec<(u32, f64)>,
    /// The granularities, rising, at which to measure similarity too.
    pub measure_similarity_at: Vec<u32>,
    pub target: Target,
}

impl Grid {
    /// A grid with no cells yet.
    pub fn new(tree: Tree, target: Target) -> Self {
        Self { tree, points: Vec::new(), measure_similarity_at: Vec::new(), target }
    }

    pub fn add_cell(&mut self, granularity: u32, similarity: f64) {
        // Adding 0 turns −0 into 0, which prints and seeds trees differently.
        self.points.push((granularity, similarity + 0.0));
    }

    /// Refuses a tree or a cell that makes no sense.
    pub fn check(&self) -> Result<()> {
        self.tree.check()?;
        for &(granularity, similarity) in &self.points {
            within("the granularity", granularity, limits::GRANULARITY)?;
            within("the similarity", similarity, 0.0..=1.0)?;
            require(similarity == 0.0 || self.tree.model.values == Values::Uniform, || {
                "a walk has no similarity to set; give a similarity only with uniform leaves".into()
            })?;
        }
        Ok(())
    }
}

/// Refuses lists of parameters with these `lengths` if they make no cells, or too many.
pub(super) fn check_size(lengths: [usize; 3]) -> Result<()> {
    let cells = lengths.into_iter().fold(1, usize::saturating_mul);
    require((1..=limits::CELLS).contains(&cells), || {
        format!("a sweep must have from 1 to {} cells, not {cells}", limits::CELLS)
    })
}
