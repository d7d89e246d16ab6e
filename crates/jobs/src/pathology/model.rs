//! The settings that describe synthetic trees and how they are sampled.

use plymeter_pathology::{Backup, Method, Mix, Model, Sampling, Values};
use serde::Deserialize;

use crate::settings::{Compute, List, read};

/// The tree, its search and the sampling. The defaults are the thesis'.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Model"))]
pub struct ModelSettings {
    /// Levels below the root
    #[cfg_attr(feature = "clap", arg(long, default_value_t = Model::default().height, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub height: u32,
    /// Depths to search to; p is the last one's error over the first's [default: 1,5, or 1 and
    /// the height of a lower tree]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub depths: Option<List<u32>>,
    /// Standard deviation of the heuristic's noise; true values run from 0 to 1
    #[cfg_attr(feature = "clap", arg(long, default_value_t = Model::default().noise, value_name = "SIGMA"))]
    #[serde(deserialize_with = "read")]
    pub noise: f64,
    /// Chance that a root move has the best possible value
    #[cfg_attr(feature = "clap", arg(long, default_value_t = Model::default().top_share, value_name = "SHARE"))]
    #[serde(deserialize_with = "read")]
    pub top_share: f64,
    /// Put noisy values above 1 into the top class, not into classes of their own
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "read")]
    pub no_overflow: bool,
    /// How a node gets its value from its children
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t = Model::default().backup, ignore_case = true))]
    #[serde(deserialize_with = "read")]
    pub backup: Backup,
    /// Where the leaves' true values come from
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t = Model::default().values, ignore_case = true))]
    #[serde(deserialize_with = "read")]
    pub model: Values,
    /// Which leaves a similarity above 0 copies from the sorted tree
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t = Model::default().mix, ignore_case = true))]
    #[serde(deserialize_with = "read")]
    pub mix: Mix,
    /// Standard deviation of a walk's step
    #[cfg_attr(feature = "clap", arg(long, default_value_t = Model::default().step, value_name = "SIGMA"))]
    #[serde(deserialize_with = "read")]
    pub step: f64,
    /// How to find the errors
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t = Sampling::default().method, ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(help_heading = "Computing"))]
    #[serde(deserialize_with = "read")]
    pub method: Method,
    /// Precision, in sampled trees a cell; `auto` reaches it with fewer where it can
    #[cfg_attr(feature = "clap", arg(long, default_value_t = Sampling::default().trees, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(help_heading = "Computing"))]
    #[serde(deserialize_with = "read")]
    pub trees: u64,
    /// The seed and the threads.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub compute: Compute,
}

impl Default for ModelSettings {
    fn default() -> Self {
        let (model, sampling) = (Model::default(), Sampling::default());
        Self {
            height: model.height,
            depths: None,
            noise: model.noise,
            top_share: model.top_share,
            no_overflow: !model.overflow,
            backup: model.backup,
            model: model.values,
            mix: model.mix,
            step: model.step,
            method: sampling.method,
            trees: sampling.trees,
            compute: Compute::default(),
        }
    }
}

impl ModelSettings {
    pub(super) fn model(&self) -> Model {
        Model {
            height: self.height,
            depths: self.depths.clone().map_or_else(|| self.usual_depths(), |depths| depths.0),
            noise: self.noise,
            top_share: self.top_share,
            overflow: !self.no_overflow,
            backup: self.backup,
            values: self.model,
            mix: self.mix,
            step: self.step,
        }
    }

    /// The thesis' depths, as far as the tree is high.
    fn usual_depths(&self) -> Vec<u32> {
        let mut depths: Vec<_> =
            Model::default().depths.iter().map(|&depth| depth.min(self.height)).collect();
        depths.dedup();
        depths
    }

    pub(super) fn sampling(&self) -> Sampling {
        Sampling { method: self.method, trees: self.trees, seed: self.compute.seed }
    }
}
