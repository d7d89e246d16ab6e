//! The clustering factor and the correlation of one tree. [`Similarity`](super::Similarity) has
//! their formulas.

use serde::{Deserialize, Serialize};

/// Sums over one tree's pairs of parent and child. Values are measured from the root's, so that a
/// tree with no spread gives exact zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spread {
    /// The number of inner nodes, and the sum of the variance among each one's children.
    parents: f64,
    sibling_variances: f64,
    /// The number of pairs, over which the rest are summed.
    pairs: f64,
    child_sum: f64,
    child_squares: f64,
    parent_sum: f64,
    parent_squares: f64,
    products: f64,
}

impl Spread {
    /// Of a tree whose root has these children: how far each is above it, and its own tree's spread.
    #[inline]
    pub fn above<'a>(children: impl Iterator<Item = (f64, &'a Self)>) -> Self {
        let mut spread = Self::default();
        let (mut count, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for (rise, below) in children {
            count += 1.0;
            sum += rise;
            squares += rise * rise;
            spread.add_subtree(rise, below);
        }
        spread.add_family(0.0, count, sum, squares);
        spread
    }

    /// Adds a parent whose `count` children have this `sum` and sum of `squares`.
    #[inline(always)]
    pub fn add_family(&mut self, parent: f64, count: f64, sum: f64, squares: f64) {
        let share = count.recip();
        self.parents += 1.0;
        self.sibling_variances += (squares - sum * sum * share) * share;
        self.pairs += count;
        self.child_sum += sum;
        self.child_squares += squares;
        self.parent_sum += count * parent;
        self.parent_squares += count * parent * parent;
        self.products += parent * sum;
    }

    /// Adds the pairs of a subtree whose root has the value `root`.
    pub fn add_subtree(&mut self, root: f64, below: &Self) {
        // The subtree's values were measured from its own root, so each rises by `root`:
        // Σ(x + root)² = Σx² + root·(2Σx + n·root).
        let shift = below.pairs * root;
        self.parents += below.parents;
        self.sibling_variances += below.sibling_variances;
        self.pairs += below.pairs;
        self.child_sum += below.child_sum + shift;
        self.child_squares += below.child_squares + root * (2.0 * below.child_sum + shift);
        self.parent_sum += below.parent_sum + shift;
        self.parent_squares += below.parent_squares + root * (2.0 * below.parent_sum + shift);
        self.products += below.products + root * (below.child_sum + below.parent_sum + shift);
    }

    /// None if all nodes are equal.
    pub fn clustering(&self) -> Option<f64> {
        // Every node is a child but the root, whose value of 0 adds nothing to the sums.
        let nodes = self.pairs + 1.0;
        let variance = self.child_squares / nodes - (self.child_sum / nodes).powi(2);
        finite((self.sibling_variances.max(0.0) / self.parents / variance).sqrt())
    }

    /// None if all parents are equal, or all children.
    pub fn correlation(&self) -> Option<f64> {
        // Each of these is n² times too large, which cancels.
        let covariance = self.pairs * self.products - self.parent_sum * self.child_sum;
        let parent_variance = self.pairs * self.parent_squares - self.parent_sum * self.parent_sum;
        let child_variance = self.pairs * self.child_squares - self.child_sum * self.child_sum;
        finite(covariance / (parent_variance * child_variance).sqrt())
    }
}

fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}
