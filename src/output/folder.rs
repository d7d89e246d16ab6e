//! The files that a job's result leaves in its folder without being asked.

use std::path::Path;

use plymeter_jobs::files::{leave, save};
use plymeter_report::{thesis_picture, tuned_files};

use super::{Illustrated, Pictures, save_picture};
use crate::compare::Comparison;
use crate::ladder::LadderResult;
use crate::matches::MatchResult;
use crate::over_time::RatingsOverTime;
use crate::pathology::engine::EnginePathology;
use crate::pathology::{Cells, Paths, Puzzles, Several, Studies, Thesis, Thresholds, UctCells};
use crate::predict::{Predictions, Scores};
use crate::rate::RatingList;
use crate::split::RatingLists;
use crate::sprt::SprtResult;
use crate::tune::TuneResult;
use crate::{Error, Format, Monitor, Report, Result};

pub(super) const REPORT: &str = "report.html";

/// A result that may have a folder to leave its report in.
pub trait LeavesFiles: Illustrated + Sized {
    /// Finds before the job what would make [`Self::leave`] lose its work.
    fn prepare(_out: Option<&Path>) -> Result<()> {
        Ok(())
    }

    /// The folder of the run that it comes from, if it does.
    fn run_folder(&self) -> Option<&str> {
        None
    }

    /// Its files beside the report there, each by its name.
    fn other_files(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Writes its files. `out` is the folder that the job was given, if any. `style` is for its
    /// pictures and its report, and `command` is the one that the report shows.
    fn leave(
        &self,
        out: Option<&Path>,
        style: &Pictures,
        command: Option<&str>,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        let Some(own) = self.run_folder() else { return Ok(()) };
        let folder = out.unwrap_or(own.as_ref());
        for (name, text) in self.other_files() {
            leave(folder, name, text.as_bytes(), monitor)?;
        }
        leave_report(folder, &style.html(self.page(), command), monitor)
    }
}

impl LeavesFiles for RatingList {}
impl LeavesFiles for RatingLists {}
impl LeavesFiles for RatingsOverTime {}
impl LeavesFiles for Predictions {}
impl LeavesFiles for Scores {}
impl LeavesFiles for Comparison {}
impl LeavesFiles for SprtResult {}
impl LeavesFiles for Cells {}
impl LeavesFiles for Thresholds {}
impl LeavesFiles for Puzzles {}
impl LeavesFiles for Paths {}
impl LeavesFiles for Studies {}
impl LeavesFiles for UctCells {}
impl<T> LeavesFiles for Several<T> where Self: Illustrated {}

impl LeavesFiles for MatchResult {
    fn run_folder(&self) -> Option<&str> {
        Some(&self.play.folder)
    }
}

impl LeavesFiles for LadderResult {
    fn run_folder(&self) -> Option<&str> {
        Some(&self.play.folder)
    }
}

impl LeavesFiles for TuneResult {
    fn run_folder(&self) -> Option<&str> {
        Some(&self.play.folder)
    }

    fn other_files(&self) -> Vec<(&'static str, String)> {
        tuned_files(self).into()
    }
}

impl LeavesFiles for EnginePathology {
    fn run_folder(&self) -> Option<&str> {
        Some(&self.folder)
    }
}

/// Each figure as CSV, as SVG and, where there are fonts, as PNG, and a page of them all.
impl LeavesFiles for Thesis {
    fn prepare(out: Option<&Path>) -> Result<()> {
        let Some(path) = out else { return Ok(()) };
        let tried = std::fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path));
        tried.map(drop).map_err(|source| Error::File { path: path.into(), source })
    }

    fn leave(
        &self,
        out: Option<&Path>,
        style: &Pictures,
        command: Option<&str>,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        let Some(folder) = out else { return Ok(()) };
        let mut pictures = Vec::new();
        for figure in &self.figures {
            save_csv(folder, &figure.file_stem(), figure)?;
            pictures.push((figure.file_stem(), style.styled(thesis_picture(figure))));
        }
        save_csv(folder, "claims", self)?;
        for ending in ["svg", "png"] {
            let saved = pictures.iter().try_for_each(|(stem, picture)| {
                save_picture(&folder.join(format!("{stem}.{ending}")), picture, monitor)
            });
            if let Err(error) = saved {
                monitor.note(&format!("not every picture was written: {error}"));
            }
        }
        leave_report(folder, &style.html(self.page(), command), monitor)
    }
}

/// The job's data are safe in the folder, so a failure is only a note.
fn leave_report(folder: &Path, html: &str, monitor: &dyn Monitor) -> Result<()> {
    if let Err(error) = leave(folder, REPORT, html.as_bytes(), monitor) {
        monitor.note(&format!("the run's report was not written: {error}"));
    }
    Ok(())
}

fn save_csv(folder: &Path, stem: &str, report: &impl Report) -> Result<()> {
    let mut bytes = Vec::new();
    plymeter_report::write(report, Format::Csv, &mut bytes).map_err(Error::Output)?;
    save(&folder.join(format!("{stem}.csv")), &bytes)
}
