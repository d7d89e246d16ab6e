//! Placing a real search problem among the synthetic trees.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::sweep::{Cell, Runner, Sampling, Sweep, measure};
use crate::trees::{Backup, Model};

const GRANULARITY: u32 = 30;
/// The similarity goes from 0 to 1 in so many steps.
const STEPS: u32 = 20;
const TREES: u64 = 2000;
/// A first look takes one in so many of those.
const ROUGH_SHARE: u64 = 10;

/// The synthetic trees with the nearest branching and, among those, the nearest clustering factor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The problem's mean branching, rounded, and at least 2.
    pub branching: u32,
    /// Their similarity s, in steps of 0.05.
    pub similarity: f64,
    /// Their clustering factor.
    pub clustering: f64,
    /// Their pathology, in the thesis' model. For the 8-puzzle it has 30 classes.
    pub pathology: Option<f64>,
    /// Of that pathology; 0 where it is exact.
    pub standard_error: Option<f64>,
}

impl Place {
    fn of(cell: &Cell) -> Option<Self> {
        Some(Self {
            branching: cell.branching,
            similarity: cell.similarity,
            clustering: cell.measured?.clustering?,
            pathology: cell.errors.pathology,
            standard_error: cell.errors.standard_error,
        })
    }
}

/// The places among which problems are put.
pub(super) struct Places(Vec<Place>);

impl Places {
    /// Measures synthetic trees for problems with these mean `branchings`.
    pub fn measure(
        branchings: impl Iterator<Item = f64>,
        seed: u64,
        runner: Runner,
    ) -> Result<Self> {
        let mut branchings: Vec<u32> = branchings.map(rounded).collect();
        branchings.sort_unstable();
        branchings.dedup();
        let sweep = Sweep { branchings, granularities: vec![GRANULARITY], ..every_similarity() };
        Self::of(sweep, TREES, seed, runner)
    }

    /// Those near some `clusterings` of one problem or game, with about as many classes as it has
    /// true `values`.
    pub fn of_kind(
        branching: f64,
        values: u64,
        clusterings: &[f64],
        (backup, seed): (Backup, u64),
        runner: Runner,
    ) -> Result<Self> {
        let mut sweep = Sweep {
            model: Model { backup, ..Model::default() },
            branchings: vec![rounded(branching)],
            granularities: vec![values.clamp(2, GRANULARITY.into()) as u32],
            ..every_similarity()
        };
        let trees = if rounded(branching) > 5 { TREES / 4 } else { TREES };
        // A few trees show which similarities are worth measuring well.
        let rough = Self::of(sweep.clone(), trees / ROUGH_SHARE, seed, runner)?;
        let guesses: Vec<_> =
            clusterings.iter().filter_map(|&it| rough.nearest(branching, it)).collect();
        let reach = 1.5 / f64::from(STEPS);
        sweep.similarities.retain(|s| guesses.iter().any(|it| (it.similarity - s).abs() < reach));
        Self::of(sweep, trees, seed, runner)
    }

    fn of(sweep: Sweep, trees: u64, seed: u64, runner: Runner) -> Result<Self> {
        let sampling = Sampling { trees, seed, ..Sampling::default() };
        let cells = measure(&sweep.grids(), sampling, runner, "Finding the nearest trees")?;
        Ok(Self(cells.iter().flatten().filter_map(Place::of).collect()))
    }

    /// The place of a problem with this mean branching and clustering factor.
    pub fn nearest(&self, branching: f64, clustering: f64) -> Option<Place> {
        let distance = |place: &Place| (place.clustering - clustering).abs();
        let places = self.0.iter().filter(|place| place.branching == rounded(branching));
        places.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
    }
}

fn every_similarity() -> Sweep {
    let similarities = (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS)).collect();
    Sweep { similarities, measure_similarity: true, ..Sweep::default() }
}

fn rounded(branching: f64) -> u32 {
    (branching.round() as u32).max(2)
}
