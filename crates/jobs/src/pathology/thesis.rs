//! Every experiment of the thesis.

use plymeter_pathology::{Executor, Sampling, Thesis, Threads};
use serde::Deserialize;

use crate::settings::{Compute, Settings, read};
use crate::{Monitor, Result};

/// The settings of [`thesis`].
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct ThesisSettings {
    /// Precision, in the thesis' sampled trees a cell; fewer give a quick, rough run
    #[cfg_attr(feature = "clap", arg(long, default_value_t = Sampling::default().trees, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub trees: u64,
    /// The seed and the threads.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub compute: Compute,
}

impl Default for ThesisSettings {
    fn default() -> Self {
        Self { trees: Sampling::default().trees, compute: Compute::default() }
    }
}

impl Settings for ThesisSettings {
    fn check(&self) -> Result<()> {
        self.compute.check()
    }
}

/// Measures every figure and table of the thesis, and judges its claims.
pub fn thesis(settings: &ThesisSettings, monitor: &dyn Monitor) -> Result<Thesis> {
    thesis_on(settings, &Threads, monitor)
}

/// [`thesis`], with its jobs run by `executor`.
pub fn thesis_on(
    settings: &ThesisSettings,
    executor: &dyn Executor,
    monitor: &dyn Monitor,
) -> Result<Thesis> {
    settings.check()?;
    let ThesisSettings { trees, compute } = settings;
    super::run(compute, executor, monitor, |runner| Thesis::run(*trees, compute.seed, runner))
}
