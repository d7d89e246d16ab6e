//! Writing results to files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use plymeter_arena::folder::claim;
pub use plymeter_report::{Illustrated, Page, Picture};
use plymeter_report::{PngError, require_fonts};

use crate::{Error, Monitor, Result};

/// The page that a run leaves in its folder.
const RUN_REPORT: &str = "report.html";

/// The files to draw a result into.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Output")]
pub struct Pictures {
    /// Draw the result as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Write the result with its pictures as one page, FILE.html
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

impl Pictures {
    /// Finds before a job what would make [`Self::save`] fail after it. `out` is a folder that the
    /// job will create.
    pub fn check(&self, out: Option<&Path>) -> Result<()> {
        self.check_names()?;
        if let Some(path) = self.plot.as_ref().filter(|path| ends_in(path, "png")) {
            require_fonts().map_err(|error| png_error(path, error))?;
        }
        self.plot.iter().chain(&self.report).try_for_each(|path| check_writable(path, out))
    }

    /// Writes the files. The report shows the `command` that made it. If one file fails, the other
    /// is still written.
    pub fn save(
        &self,
        result: &impl Illustrated,
        command: Option<&str>,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        self.check_names()?;
        let plot = |path: &Path| save_picture(path, &result.picture(), monitor);
        let report = |path: &Path| save(path, result.page().html(command).as_bytes());
        let plotted = self.plot.as_deref().map_or(Ok(()), plot);
        plotted.and(self.report.as_deref().map_or(Ok(()), report))
    }

    /// This also keeps `--report games.pgn`, where a name was left out, from replacing the games.
    fn check_names(&self) -> Result<()> {
        let rules =
            [("plot", &self.plot, ["svg", "png"]), ("report", &self.report, ["html", "htm"])];
        for (flag, path, endings @ [first, second]) in rules {
            let Some(path) = path else { continue };
            if !endings.iter().any(|ending| ends_in(path, ending)) {
                return Err(Error::Usage(format!(
                    "--{flag} needs a file name that ends in .{first} or .{second}, not '{}'",
                    path.display()
                )));
            }
        }
        Ok(())
    }
}

/// Writes a file that the user has not named into a job's `folder`, and gives its name. That is
/// `name`, unless a file of the user's is there.
pub(crate) fn leave(
    folder: &Path,
    name: &str,
    bytes: &[u8],
    monitor: &dyn Monitor,
) -> Result<String> {
    let path = claim(folder, name, bytes)?;
    save(&path, bytes)?;
    let given = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if given != name {
        let kept = folder.join(name);
        monitor
            .note(&format!("wrote {given}, since {} is yours or has been edited", kept.display()));
    }
    Ok(given)
}

/// Leaves a run's page in its `folder`. The run's data are safe there, so a failure is only a note.
pub(crate) fn leave_report(folder: &Path, result: &impl Illustrated, monitor: &dyn Monitor) {
    let page = result.page().html(monitor.command().as_deref());
    if let Err(error) = leave(folder, RUN_REPORT, page.as_bytes(), monitor) {
        monitor.note(&format!("the run's report was not written: {error}"));
    }
}

/// Likewise leaves each named picture as SVG and, where there are fonts, as PNG.
pub(crate) fn leave_pictures(
    folder: &Path,
    pictures: impl Iterator<Item = (String, Picture)>,
    monitor: &dyn Monitor,
) {
    let pictures: Vec<_> = pictures.collect();
    for ending in ["svg", "png"] {
        let saved = pictures.iter().try_for_each(|(name, picture)| {
            save_picture(&folder.join(format!("{name}.{ending}")), picture, monitor)
        });
        if let Err(error) = saved {
            monitor.note(&format!("not every picture was written: {error}"));
        }
    }
}

/// Writes a PNG if the name asks for one, and otherwise an SVG.
fn save_picture(path: &Path, picture: &Picture, monitor: &dyn Monitor) -> Result<()> {
    if !ends_in(path, "png") {
        return save(path, picture.svg().as_bytes());
    }
    let png = picture.png().map_err(|error| png_error(path, error))?;
    if !png.missing.is_empty() {
        let some: String = png.missing.chars().take(8).collect();
        monitor.note(&format!(
            "{} shows boxes for characters that no font here has, such as {some}: install a font \
             that has them (Noto Sans CJK has Japanese), or ask for an SVG",
            path.display()
        ));
    }
    save(path, &png.bytes)
}

fn png_error(path: &Path, error: PngError) -> Error {
    Error::File { path: path.to_owned(), source: io::Error::other(error) }
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn check_writable(path: &Path, out: Option<&Path>) -> Result<()> {
    let folder = folder_of(path);
    let whole = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let tried = match folder.is_dir() {
        _ if path.is_dir() => Err(io::Error::other("this is a folder; name a file")),
        true => tempfile::tempfile_in(folder).map(drop),
        false if out.is_some_and(|out| whole(out).starts_with(whole(folder))) => Ok(()),
        false => Err(io::Error::new(
            io::ErrorKind::NotFound,
            format!("there is no folder {}; create it first", folder.display()),
        )),
    };
    tried.map_err(|source| Error::File { path: path.to_owned(), source })
}

/// Writes `bytes` to `path`. If that fails, whatever was at `path` stays as it was.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = || -> io::Result<()> {
        // Opened by `File`, so that it gets a new file's permissions, not a temporary one's.
        let mut draft = tempfile::Builder::new()
            .make_in(folder_of(path), |draft| std::fs::File::create_new(draft))?;
        draft.as_file_mut().write_all(bytes)?;
        draft.persist(path)?;
        Ok(())
    };
    replace().map_err(|source| Error::File { path: path.to_owned(), source })
}
