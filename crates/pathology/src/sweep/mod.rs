//! Sweeps over branching, granularity and similarity.
//!
//! A [`Sweep`] or a [`ThresholdSearch`] lists its cells as one `grid` for each branching. `measure`
//! finds their errors in rounds: `cost` picks each cell's solver, `plan` cuts the work into
//! [`Job`]s, and an [`Executor`] runs them.

mod batches;
mod cell;
mod cost;
mod executor;
mod grid;
mod job;
mod measure;
mod plan;
mod sampling;
mod threshold;

pub(crate) use batches::{Experiment, sample};
pub use cell::Cell;
pub use executor::{Executor, Progress, Runner, Threads};
pub(crate) use grid::Grid;
pub use job::{Job, Outcome, Solver};
pub(crate) use measure::measure;
pub use sampling::{Method, Sampling};
use serde::{Deserialize, Serialize};
pub use threshold::{Threshold, ThresholdSearch, Thresholds};

use crate::error::Result;
use crate::estimate::Target;
use crate::trees::{Model, Tree};

/// Every combination of some branchings, granularities and similarities.
///
/// ```
/// use plymeter_pathology::{Runner, Sweep};
///
/// let sweep = Sweep { branchings: vec![2], granularities: vec![11], ..Sweep::default() };
/// let cell = &sweep.run(Runner::default())?.cells[0];
/// assert!((cell.errors.pathology.unwrap() - 0.956).abs() < 0.001);
/// # Ok::<(), plymeter_pathology::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    /// What all the cells have in common.
    pub model: Model,
    /// The values of b: the children of each inner node.
    pub branchings: Vec<u32>,
    /// The values of g: the classes into which true values are cut.
    pub granularities: Vec<u32>,
    /// The values of s, from 0 for independent leaves to 1 for sorted ones.
    pub similarities: Vec<f64>,
    /// The method, the precision and the seed.
    pub sampling: Sampling,
    /// Whether to measure the clustering factor and correlation, on at most 2,000 trees.
    pub measure_similarity: bool,
}

/// The thesis' independent trees.
impl Default for Sweep {
    fn default() -> Self {
        Self {
            model: Model::default(),
            branchings: (2..=10).collect(),
            granularities: (2..=40).collect(),
            similarities: vec![0.0],
            sampling: Sampling::default(),
            measure_similarity: false,
        }
    }
}

/// The result of a [`Sweep`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cells {
    /// The model that was measured.
    pub model: Model,
    /// How it was measured.
    pub sampling: Sampling,
    /// By branching, then granularity, then similarity.
    pub cells: Vec<Cell>,
}

impl Sweep {
    /// Measures every cell. Parameters outside the [`limits`](crate::limits) are refused before
    /// any work is done.
    pub fn run(&self, runner: Runner) -> Result<Cells> {
        grid::check_size([
            self.branchings.len(),
            self.granularities.len(),
            self.similarities.len(),
        ])?;
        let cells = measure(&self.grids(), self.sampling, runner, "Searching trees")?.concat();
        Ok(Cells { model: self.model.clone(), sampling: self.sampling, cells })
    }

    /// A grid for each branching, in which the similarity varies fastest.
    pub(crate) fn grids(&self) -> Vec<Grid> {
        let mut grids = Vec::new();
        for &branching in &self.branchings {
            let tree = Tree { model: self.model.clone(), branching };
            let mut grid = Grid::new(tree, Target::ErrorsAndPathology);
            for &granularity in &self.granularities {
                for &similarity in &self.similarities {
                    grid.add_cell(granularity, similarity);
                }
            }
            if self.measure_similarity {
                grid.measure_similarity_at.extend(&self.granularities);
                grid.measure_similarity_at.sort_unstable();
            }
            grids.push(grid);
        }
        grids
    }
}
