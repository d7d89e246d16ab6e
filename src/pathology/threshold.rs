//! The granularity that removes pathology.

use clap::Args;
use plymeter_pathology::{Executor, Threads, ThresholdSearch, Thresholds};

use super::ModelOptions;
use crate::options::List;
use crate::{Monitor, Result};

#[derive(Args, Clone, Debug)]
pub struct ThresholdOptions {
    /// Moves from each node, b
    #[arg(short, long, default_value = "2-5", value_name = "LIST")]
    pub branching: List<u32>,
    /// How alike neighbouring leaves are, s: from 0 for independent to 1 for sorted
    #[arg(short, long, default_value = "0", value_name = "LIST")]
    pub similarity: List<f64>,
    /// Values that p must stay at or below
    #[arg(long, alias = "levels", default_value = "1", value_name = "LIST")]
    pub level: List<f64>,
    /// Greatest granularity to try
    #[arg(long, default_value_t = 1000, value_name = "N")]
    pub limit: u32,
    #[command(flatten)]
    pub model: ModelOptions,
}

/// Finds the least granularity from which p stays at or below each level.
pub fn threshold(options: &ThresholdOptions, monitor: &dyn Monitor) -> Result<Thresholds> {
    threshold_on(options, &Threads, monitor)
}

/// [`threshold`], with its jobs run by `executor`.
pub fn threshold_on(
    options: &ThresholdOptions,
    executor: &dyn Executor,
    monitor: &dyn Monitor,
) -> Result<Thresholds> {
    let search = ThresholdSearch {
        model: options.model.model(),
        branchings: options.branching.0.clone(),
        similarities: options.similarity.0.clone(),
        levels: options.level.0.clone(),
        limit: options.limit,
        sampling: options.model.sampling(),
    };
    super::run(&options.model.compute, executor, monitor, |runner| search.run(runner))
}
