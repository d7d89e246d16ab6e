//! Sweeps over branching, granularity and similarity.

mod job;
mod measure;
mod plan;
mod threshold;

use clap::ValueEnum;
pub use job::{Executor, Job, Outcome, Progress, Runner, Solver, Threads};
pub(crate) use measure::{Grid, measure};
use serde::{Deserialize, Serialize};
pub use threshold::{Threshold, ThresholdSearch, Thresholds};

use crate::trees::Tree;
use crate::{Errors, Model, Result, Similarity, limits, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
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
    pub method: Method,
    /// The precision, in trees of the thesis' procedure. [`Method::Auto`] stops once every
    /// standard error is as small as that many would give.
    pub trees: u64,
    pub seed: u64,
}

/// The thesis' precision.
impl Default for Sampling {
    fn default() -> Self {
        Self { method: Method::Auto, trees: 30_000, seed: 1 }
    }
}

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
    pub model: Model,
    pub branchings: Vec<u32>,
    pub granularities: Vec<u32>,
    pub similarities: Vec<f64>,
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
    pub model: Model,
    pub sampling: Sampling,
    /// By branching, then granularity, then similarity.
    pub cells: Vec<Cell>,
}

/// What was measured at one branching, granularity and similarity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub branching: u32,
    pub granularity: u32,
    pub similarity: f64,
    #[serde(flatten)]
    pub errors: Errors,
    #[serde(flatten, deserialize_with = "measured")]
    pub measured: Option<Similarity>,
    pub solver: Solver,
    /// The trees that were built; 0 for an exact cell.
    pub trees: u64,
}

/// A flattened struct of options is always found, so an empty one stands for none.
fn measured<'de, D: serde::Deserializer<'de>>(fields: D) -> Result<Option<Similarity>, D::Error> {
    Similarity::deserialize(fields).map(|found| found.clustering.and(Some(found)))
}

impl Sweep {
    pub fn run(&self, runner: Runner) -> Result<Cells> {
        check_size([self.branchings.len(), self.granularities.len(), self.similarities.len()])?;
        let cells = measure(&self.grids(), self.sampling, runner, "Searching trees")?.concat();
        Ok(Cells { model: self.model.clone(), sampling: self.sampling, cells })
    }

    pub(crate) fn grids(&self) -> Vec<Grid> {
        let grid = |&branching| {
            let tree = Tree { model: self.model.clone(), branching };
            let mut grid = Grid::new(tree, &self.granularities, &self.similarities);
            if self.measure_similarity {
                grid.measured.extend(&self.granularities);
                grid.measured.sort_unstable();
            }
            grid
        };
        self.branchings.iter().map(grid).collect()
    }
}

fn check_size(lengths: [usize; 3]) -> Result<()> {
    let cells = lengths.into_iter().fold(1, usize::saturating_mul);
    require((1..=limits::CELLS).contains(&cells), || {
        format!("a sweep must have from 1 to {} cells, not {cells}", limits::CELLS)
    })
}
