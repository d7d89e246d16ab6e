//! Move error by depth on synthetic trees.

use plymeter_pathology::{Cells, Executor, Sweep, Threads};
use serde::Deserialize;

use super::ModelSettings;
use crate::settings::{List, Settings, read};
use crate::{Monitor, Result};

/// The settings of [`trees`].
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct TreesSettings {
    /// Moves from each node, b
    #[cfg_attr(feature = "clap", arg(short, long, default_value_t = TreesSettings::default().branching, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub branching: List<u32>,
    /// Classes that the values fall into, g
    #[cfg_attr(feature = "clap", arg(short, long, default_value_t = TreesSettings::default().granularity, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub granularity: List<u32>,
    /// How alike neighbouring leaves are, s: from 0 for independent to 1 for sorted
    #[cfg_attr(feature = "clap", arg(short, long, default_value_t = TreesSettings::default().similarity, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub similarity: List<f64>,
    /// Also measure the clustering factor and the correlation, on at most 2,000 trees
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "read")]
    pub measure_similarity: bool,
    /// The trees and their sampling.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub model: ModelSettings,
}

impl Default for TreesSettings {
    fn default() -> Self {
        Self {
            branching: (2..=10).collect(),
            granularity: (2..=40).collect(),
            similarity: List(vec![0.0]),
            measure_similarity: false,
            model: ModelSettings::default(),
        }
    }
}

impl Settings for TreesSettings {
    fn check(&self) -> Result<()> {
        // The experiment checks the rest, before it does any work.
        self.model.compute.check()
    }
}

/// Measures every combination of branching, granularity and similarity.
pub fn trees(settings: &TreesSettings, monitor: &dyn Monitor) -> Result<Cells> {
    trees_on(settings, &Threads, monitor)
}

/// [`trees`], with its jobs run by `executor`.
pub fn trees_on(
    settings: &TreesSettings,
    executor: &dyn Executor,
    monitor: &dyn Monitor,
) -> Result<Cells> {
    settings.check()?;
    let sweep = Sweep {
        model: settings.model.model()?,
        branchings: settings.branching.0.clone(),
        granularities: settings.granularity.0.clone(),
        similarities: settings.similarity.0.clone(),
        sampling: settings.model.sampling(),
        measure_similarity: settings.measure_similarity,
    };
    super::run(&settings.model.compute, executor, monitor, |runner| sweep.run(runner))
}
