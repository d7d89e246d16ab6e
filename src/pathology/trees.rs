//! Move error by depth on synthetic trees.

use clap::Args;
use plymeter_pathology::{Cells, Executor, Sweep, Threads};

use super::ModelOptions;
use crate::options::List;
use crate::{Monitor, Result};

#[derive(Args, Clone, Debug)]
pub struct TreesOptions {
    /// Moves from each node, b
    #[arg(short, long, default_value = "2-10", value_name = "LIST")]
    pub branching: List<u32>,
    /// Classes that the values fall into, g
    #[arg(short, long, default_value = "2-40", value_name = "LIST")]
    pub granularity: List<u32>,
    /// How alike neighbouring leaves are, s: from 0 for independent to 1 for sorted
    #[arg(short, long, default_value = "0", value_name = "LIST")]
    pub similarity: List<f64>,
    /// Also measure the clustering factor and the correlation, on at most 2,000 trees
    #[arg(long)]
    pub measure_similarity: bool,
    #[command(flatten)]
    pub model: ModelOptions,
}

/// Measures every combination of branching, granularity and similarity.
pub fn trees(options: &TreesOptions, monitor: &dyn Monitor) -> Result<Cells> {
    trees_on(options, &Threads, monitor)
}

/// [`trees`], with its jobs run by `executor`.
pub fn trees_on(
    options: &TreesOptions,
    executor: &dyn Executor,
    monitor: &dyn Monitor,
) -> Result<Cells> {
    let sweep = Sweep {
        model: options.model.model(),
        branchings: options.branching.0.clone(),
        granularities: options.granularity.0.clone(),
        similarities: options.similarity.0.clone(),
        sampling: options.model.sampling(),
        measure_similarity: options.measure_similarity,
    };
    super::run(&options.model.compute, executor, monitor, |runner| sweep.run(runner))
}
