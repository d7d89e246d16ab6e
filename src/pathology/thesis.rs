//! Every experiment of the thesis, and its files.

use std::path::{Path, PathBuf};

use clap::Args;
use plymeter_pathology::{Executor, Figure, Sampling, Thesis, Threads};
use plymeter_report::thesis_picture;

use crate::options::Compute;
use crate::output::{leave_pictures, leave_report, save};
use crate::{Error, Format, Monitor, Report, Result};

#[derive(Args, Clone, Debug)]
pub struct ThesisOptions {
    /// Folder for each figure as SVG, PNG and CSV, and for a page of them with the claims
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Precision, in the thesis' sampled trees a cell; fewer give a quick, rough run
    #[arg(long, default_value_t = Sampling::default().trees, value_name = "N")]
    pub trees: u64,
    #[command(flatten)]
    pub compute: Compute,
}

/// Measures every figure and table of the thesis, and judges its claims.
pub fn thesis(options: &ThesisOptions, monitor: &dyn Monitor) -> Result<Thesis> {
    thesis_on(options, &Threads, monitor)
}

/// [`thesis`], with its jobs run by `executor`.
pub fn thesis_on(
    options: &ThesisOptions,
    executor: &dyn Executor,
    monitor: &dyn Monitor,
) -> Result<Thesis> {
    let ThesisOptions { out, trees, compute } = options;
    // A folder that cannot be written should fail before the work, not after it.
    if let Some(path) = out {
        let tried = std::fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path));
        tried.map_err(|source| Error::File { path: path.clone(), source })?;
    }
    let experiment = |runner: super::Runner| Thesis::run(*trees, compute.seed, runner);
    let thesis = super::run(compute, executor, monitor, experiment)?;
    if let Some(folder) = out {
        for figure in &thesis.figures {
            save_csv(folder, &figure.file_stem(), figure)?;
        }
        save_csv(folder, "claims", &thesis)?;
        let picture = |figure: &Figure| (figure.file_stem(), thesis_picture(figure));
        leave_pictures(folder, thesis.figures.iter().map(picture), monitor);
        leave_report(folder, &thesis, monitor);
    }
    Ok(thesis)
}

fn save_csv(folder: &Path, stem: &str, report: &impl Report) -> Result<()> {
    let mut bytes = Vec::new();
    plymeter_report::write(report, Format::Csv, &mut bytes).map_err(Error::Output)?;
    save(&folder.join(format!("{stem}.csv")), &bytes)
}
