//! The options that describe synthetic trees and how they are sampled.

use clap::Args;
use plymeter_pathology::{Backup, Method, Mix, Model, Sampling, Values};

use crate::options::{Compute, List};

/// The tree, its search and the sampling. The defaults are the thesis'.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Model")]
pub struct ModelOptions {
    /// Levels below the root
    #[arg(long, default_value_t = Model::default().height, value_name = "N")]
    pub height: u32,
    /// Depths to search to; p is the last one's error over the first's [default: 1,5, or 1 and
    /// the height of a lower tree]
    #[arg(long, value_name = "LIST")]
    pub depths: Option<List<u32>>,
    /// Standard deviation of the heuristic's noise; true values run from 0 to 1
    #[arg(long, default_value_t = Model::default().noise, value_name = "SIGMA")]
    pub noise: f64,
    /// Chance that a root move has the best possible value
    #[arg(long, default_value_t = Model::default().top_share, value_name = "SHARE")]
    pub top_share: f64,
    /// Put noisy values above 1 into the top class, not into classes of their own
    #[arg(long)]
    pub no_overflow: bool,
    /// How a node gets its value from its children
    #[arg(long, value_enum, default_value_t = Model::default().backup, ignore_case = true)]
    pub backup: Backup,
    /// Where the leaves' true values come from
    #[arg(long, value_enum, default_value_t = Model::default().values, ignore_case = true)]
    pub model: Values,
    /// Which leaves a similarity above 0 copies from the sorted tree
    #[arg(long, value_enum, default_value_t = Model::default().mix, ignore_case = true)]
    pub mix: Mix,
    /// Standard deviation of a walk's step
    #[arg(long, default_value_t = Model::default().step, value_name = "SIGMA")]
    pub step: f64,
    /// How to find the errors
    #[arg(long, value_enum, default_value_t = Sampling::default().method, ignore_case = true)]
    #[arg(help_heading = "Computing")]
    pub method: Method,
    /// Precision, in sampled trees a cell; `auto` reaches it with fewer where it can
    #[arg(long, default_value_t = Sampling::default().trees, value_name = "N")]
    #[arg(help_heading = "Computing")]
    pub trees: u64,
    #[command(flatten)]
    pub compute: Compute,
}

impl ModelOptions {
    pub(super) fn model(&self) -> Model {
        let usual = || {
            let mut depths = Model::default().depths;
            depths.iter_mut().for_each(|depth| *depth = self.height.min(*depth));
            depths.dedup();
            depths
        };
        Model {
            height: self.height,
            depths: self.depths.clone().map_or_else(usual, |depths| depths.0),
            noise: self.noise,
            top_share: self.top_share,
            overflow: !self.no_overflow,
            backup: self.backup,
            values: self.model,
            mix: self.mix,
            step: self.step,
        }
    }

    pub(super) fn sampling(&self) -> Sampling {
        Sampling { method: self.method, trees: self.trees, seed: self.compute.seed }
    }
}
