//! What the front ends share: the command line, TOML files and Python.
//!
//! Each fills a [`Request`] and runs it. The command line does so through clap. The other two have
//! a table of values, whose [`Keys`] they may spell in several ways, and go through serde.

mod config;
mod keys;

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Deserialize;

use crate::cli::with_flags;
use crate::output::{LeavesFiles, LiveReport, Pictures};
use crate::pathology::ThesisSettings;
use crate::settings::{Settings, read};
use crate::split::SplitSettings;
use crate::{Format, Monitor, Result};
pub use config::Config;
pub use keys::{Keys, fill};

/// A job's settings, and what is to become of its result.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[command(allow_negative_numbers = true)]
#[group(skip)]
#[serde(default, bound = "")]
pub struct Request<T: Settings + Args> {
    /// The job's own.
    #[command(flatten)]
    #[serde(flatten)]
    pub settings: T,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Output")]
    #[serde(deserialize_with = "read")]
    pub format: Format,
    /// The files to draw it into.
    #[command(flatten)]
    #[serde(flatten)]
    pub pictures: Pictures,
    /// The TOML file that some of this came from.
    #[arg(skip)]
    #[serde(skip)]
    pub config: Option<PathBuf>,
}

impl<T: Settings + Args> Request<T> {
    /// The same request, of another job.
    pub fn with<U: Settings + Args>(&self, settings: U) -> Request<U> {
        let (pictures, config) = (self.pictures.clone(), self.config.clone());
        Request { settings, format: self.format, pictures, config }
    }

    /// Runs `job`, has `show` show its result, and writes the files. Reports name the `command`.
    pub fn run<R: LeavesFiles>(
        &self,
        command: Option<&str>,
        monitor: &dyn Monitor,
        job: impl FnOnce(&T, &dyn Monitor) -> Result<R>,
        show: impl FnOnce(&R) -> Result<()>,
    ) -> Result<R> {
        self.settings.check()?;
        let (mut inputs, out) = (self.settings.inputs(), self.settings.out());
        inputs.extend(self.config.clone());
        self.pictures.check(&inputs, out)?;
        R::prepare(out)?;
        let live = LiveReport::new(monitor, &self.pictures, command);
        let result = job(&self.settings, &live).inspect_err(|error| {
            let cause = error.to_string();
            live.stopped(&if command.is_some() { with_flags(&cause) } else { cause });
        })?;
        // A full disk must not cost the printed result, nor a closed pipe the files.
        let left = result.leave(out, &self.pictures, command, monitor);
        let shown = show(&result);
        let saved = self.pictures.save(&result, command, monitor);
        left.and(saved).and(shown).map(|()| result)
    }
}

impl Request<SplitSettings> {
    /// A report's title has the dates of the games, which take time to read.
    pub fn read_dates_for_report(&mut self) {
        self.settings.rate.input.read_dates = self.pictures.report.is_some();
    }
}

/// The thesis' settings, with the folder for its figures.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[group(skip)]
#[serde(default)]
pub struct ThesisFiles {
    /// Folder for each figure as SVG, PNG and CSV, and for a page of them with the claims
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The experiment's own.
    #[command(flatten)]
    #[serde(flatten)]
    pub thesis: ThesisSettings,
}

impl Settings for ThesisFiles {
    fn check(&self) -> Result<()> {
        self.thesis.check()
    }

    fn out(&self) -> Option<&Path> {
        self.out.as_deref()
    }
}
