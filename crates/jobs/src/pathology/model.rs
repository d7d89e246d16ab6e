//! The settings that describe synthetic trees and how they are sampled.

use plymeter_pathology::{Backup, Method, Mix, Model, Sampling, Values};
use serde::Deserialize;

use super::several::only;
use crate::settings::{Compute, List, read};

/// The tree, its search and the sampling. The defaults are the thesis'.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Model"))]
pub struct ModelSettings {
    /// Levels below the root
    #[cfg_attr(feature = "clap", arg(long, default_value_t = ModelSettings::default().height, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub height: List<u32>,
    /// Depths to search to; p is the last one's error over the first's [default: 1,5, or 1 and
    /// the height of a lower tree]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub depths: Option<List<u32>>,
    /// Standard deviation of the heuristic's noise; true values run from 0 to 1
    #[cfg_attr(feature = "clap", arg(long, default_value_t = ModelSettings::default().noise, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub noise: List<f64>,
    /// Chance that a root move has the best possible value
    #[cfg_attr(feature = "clap", arg(long, default_value_t = ModelSettings::default().top_share, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub top_share: List<f64>,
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
    #[cfg_attr(feature = "clap", arg(long, default_value_t = ModelSettings::default().step, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub step: List<f64>,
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
            height: List(vec![model.height]),
            depths: None,
            noise: List(vec![model.noise]),
            top_share: List(vec![model.top_share]),
            no_overflow: !model.overflow,
            backup: model.backup,
            model: model.values,
            mix: model.mix,
            step: List(vec![model.step]),
            method: sampling.method,
            trees: sampling.trees,
            compute: Compute::default(),
        }
    }
}

impl ModelSettings {
    pub(super) fn model(&self) -> crate::Result<Model> {
        Ok(Model {
            height: only("height", &self.height)?,
            depths: self.depths(),
            noise: only("noise", &self.noise)?,
            top_share: only("top_share", &self.top_share)?,
            overflow: !self.no_overflow,
            backup: self.backup,
            values: self.model,
            mix: self.mix,
            step: only("step", &self.step)?,
        })
    }

    /// Those that were given, or else the thesis', as far as the lowest tree is high.
    pub(super) fn depths(&self) -> Vec<u32> {
        if let Some(List(depths)) = &self.depths {
            return depths.clone();
        }
        let height = self.height.0.iter().copied().min().unwrap_or(1);
        let mut depths: Vec<_> =
            Model::default().depths.iter().map(|&depth| depth.min(height)).collect();
        depths.dedup();
        depths
    }

    pub(super) fn sampling(&self) -> Sampling {
        Sampling { method: self.method, trees: self.trees, seed: self.compute.seed }
    }
}
