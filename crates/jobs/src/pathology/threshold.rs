//! The granularity that removes pathology.

use plymeter_pathology::{Executor, Threads, ThresholdSearch, Thresholds};
use serde::Deserialize;

use super::ModelSettings;
use crate::settings::{List, Settings, read};
use crate::{Monitor, Result};

/// The settings of [`threshold`].
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct ThresholdSettings {
    /// Moves from each node, b
    #[cfg_attr(feature = "clap", arg(short, long, default_value_t = ThresholdSettings::default().branching, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub branching: List<u32>,
    /// How alike neighbouring leaves are, s: from 0 for independent to 1 for sorted
    #[cfg_attr(feature = "clap", arg(short, long, default_value_t = ThresholdSettings::default().similarity, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub similarity: List<f64>,
    /// Values that p must stay at or below
    #[cfg_attr(feature = "clap", arg(long, alias = "levels", default_value_t = ThresholdSettings::default().level, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub level: List<f64>,
    /// Greatest granularity to try
    #[cfg_attr(feature = "clap", arg(long, default_value_t = ThresholdSettings::default().limit, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub limit: u32,
    /// The trees and their sampling.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub model: ModelSettings,
}

impl Default for ThresholdSettings {
    fn default() -> Self {
        Self {
            branching: (2..=5).collect(),
            similarity: List(vec![0.0]),
            level: List(vec![1.0]),
            limit: 1000,
            model: ModelSettings::default(),
        }
    }
}

impl Settings for ThresholdSettings {
    fn check(&self) -> Result<()> {
        // The experiment checks the rest, before it does any work.
        self.model.compute.check()
    }
}

/// Finds the least granularity from which p stays at or below each level.
pub fn threshold(settings: &ThresholdSettings, monitor: &dyn Monitor) -> Result<Thresholds> {
    threshold_on(settings, &Threads, monitor)
}

/// [`threshold`], with its jobs run by `executor`.
pub fn threshold_on(
    settings: &ThresholdSettings,
    executor: &dyn Executor,
    monitor: &dyn Monitor,
) -> Result<Thresholds> {
    settings.check()?;
    let search = ThresholdSearch {
        model: settings.model.model()?,
        branchings: settings.branching.0.clone(),
        similarities: settings.similarity.0.clone(),
        levels: settings.level.0.clone(),
        limit: settings.limit,
        sampling: settings.model.sampling(),
    };
    super::run(&settings.model.compute, executor, monitor, |runner| search.run(runner))
}
