//! The shape of a synthetic tree, and how its values arise and are backed up.
//!
//! The root is on level 0 and its moves on level 1. A level is a slice of values, in which each
//! node's descendants stand together.

use rand::RngExt;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::model::{Backup, Mix, Model, Values};
use crate::error::{Result, require};
use crate::limits::{self, within};
use crate::random::Random;

/// A model with its branching.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tree {
    pub model: Model,
    pub branching: u32,
}

/// The root w of (1 − w)^b = w: the one share of losses that minimax carries from level to
/// level without driving it to 0 or 1.
pub(crate) fn balance(branching: u32) -> f64 {
    // By bisection, to the last bit.
    let (mut low, mut high) = (0.0f64, 1.0);
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if libm::pow(1.0 - middle, branching.into()) > middle {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

impl Tree {
    /// Refuses a model that makes no sense or passes a limit.
    pub fn check(&self) -> Result<()> {
        let Model { height, ref depths, noise, top_share, step, .. } = self.model;
        within("the branching", self.branching, limits::BRANCHING)?;
        within("the height", height, limits::HEIGHT)?;
        limits::rising_depths(depths, 1..=u32::MAX)?;
        let deepest = depths[depths.len() - 1];
        require(deepest <= height, || {
            format!("depth {deepest} is above the tree's height of {height}; raise the height")
        })?;
        within("the noise", noise, limits::DEVIATION)?;
        within("the step", step, limits::DEVIATION)?;
        require(top_share > 0.0 && top_share < 1.0, || {
            format!("the top share must be above 0 and below 1, not {top_share}")
        })
    }

    /// The number of nodes so many levels below one node. It may be far too large for an integer.
    pub fn span(&self, levels: u32) -> f64 {
        libm::pow(self.branching.into(), levels.into())
    }

    /// The number of nodes at `level` of a tree small enough to build.
    pub fn nodes(&self, level: u32) -> usize {
        (self.branching as usize).pow(level)
    }

    pub fn leaves(&self) -> usize {
        self.nodes(self.model.height)
    }

    /// Minimin runs with its sign turned round, as in the thesis, so that its nodes all maximise.
    pub fn maximises(&self, level: u32) -> bool {
        self.model.backup == Backup::Minimin || level.is_multiple_of(2)
    }

    /// See [`balance`].
    pub fn balance(&self) -> f64 {
        balance(self.branching)
    }

    /// The value of a node at `level`, given all its descendants on one level, or itself.
    #[inline(always)]
    pub fn value<T: Copy + Ord>(&self, level: u32, descendants: &[T]) -> T {
        match self.model.backup {
            Backup::Minimin => descendants.iter().fold(descendants[0], |best, &v| best.max(v)),
            Backup::Minimax => self.minimax(level, descendants, None),
        }
    }

    /// It stops early at a value that the node's parent would not prefer to its `rival`.
    fn minimax<T: Copy + Ord>(&self, level: u32, descendants: &[T], rival: Option<T>) -> T {
        let branching = self.branching as usize;
        let maximises = level.is_multiple_of(2);
        let pick = |a: T, b: T| if maximises { a.max(b) } else { a.min(b) };
        if descendants.len() <= branching {
            return descendants.iter().fold(descendants[0], |best, &value| pick(best, value));
        }
        let span = descendants.len() / branching;
        let mut best = None;
        for turn in 0..branching {
            // Values tend to rise from left to right, so each side starts at its better end.
            let child = if maximises { branching - 1 - turn } else { turn };
            let value = self.minimax(level + 1, &descendants[child * span..][..span], best);
            let value = best.map_or(value, |best| pick(best, value));
            best = Some(value);
            if rival.is_some_and(|rival| pick(rival, value) == value) {
                break;
            }
        }
        best.expect("a node has children")
    }

    /// Fills `values` with those of the nodes at `level`, given all the nodes of a level no higher.
    #[inline(always)]
    pub fn back_up<T: Copy + Ord>(&self, lower: &[T], level: u32, values: &mut Vec<T>) {
        values.clear();
        match lower.len() / self.nodes(level) {
            1 => values.extend_from_slice(lower),
            span => {
                for descendants in lower.chunks_exact(span) {
                    values.push(self.value(level, descendants));
                }
            }
        }
    }

    /// The chance that each leaf is copied from the sorted tree. Under [`Mix::Random`], siblings
    /// share one draw.
    pub fn copy_chances(&self, similarity: f64) -> impl Iterator<Item = f64> {
        let (leaves, mix) = (self.leaves(), self.model.mix);
        (0..leaves).map(move |leaf| {
            // From 0 in the middle of the row to 1 at either end.
            let outward = ((2 * leaf + 1) as f64 / leaves as f64 - 1.0).abs();
            match mix {
                _ if similarity == 0.0 || similarity == 1.0 => similarity,
                Mix::Random => similarity,
                Mix::Edges => f64::from(outward > 1.0 - similarity),
                Mix::Triangular if similarity <= 0.5 => 2.0 * similarity * outward,
                Mix::Triangular => 1.0 - 2.0 * (1.0 - similarity) * (1.0 - outward),
                // 1 − (1 − outward)^(s / (1 − s)), whose mean over the row is s.
                Mix::Smooth => {
                    1.0 - libm::exp(libm::log(1.0 - outward) * similarity / (1.0 - similarity))
                }
            }
        })
    }

    /// Fills `leaves` with the ends of a random walk from a root of ½.
    pub fn walk(&self, random: &mut Random, leaves: &mut [f64]) {
        let branching = self.branching as usize;
        leaves[0] = 0.5;
        for level in 0..self.model.height {
            // From the right, so that no child overwrites a parent that is still needed.
            for parent in (0..self.nodes(level)).rev() {
                let value = leaves[parent];
                for child in &mut leaves[parent * branching..][..branching] {
                    *child = value + self.model.step * random.sample::<f64, _>(StandardNormal);
                }
            }
        }
        // The range that becomes [0, 1]. Leaves outside it are clipped.
        let (mut low, mut high) = (0.0, 1.0);
        if self.model.values == Values::NormalisedSum && self.model.step > 0.0 {
            (low, high) = (f64::MAX, f64::MIN);
            for &leaf in &*leaves {
                // Quicker than `f64::min` and `max`, which must also look for NaN.
                low = if leaf < low { leaf } else { low };
                high = if leaf > high { leaf } else { high };
            }
        }
        let scale = (high - low).max(f64::MIN_POSITIVE).recip();
        for leaf in leaves {
            *leaf = ((*leaf - low) * scale).clamp(0.0, 1.0);
        }
    }
}
