//! Writing results to files.

mod folder;
mod live;

use std::io;
use std::path::{Path, PathBuf};

use plymeter_jobs::files::{folder_of, save};
pub use plymeter_report::{Illustrated, Page, Picture};
use plymeter_report::{PngError, require_fonts};

use crate::settings::List;
#[cfg(feature = "cli")]
use crate::settings::read;
use crate::{Error, Monitor, Result};
pub use folder::LeavesFiles;
pub use live::LiveReport;

/// The files to draw a result into.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args, serde::Deserialize), group(skip), serde(default))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Output"))]
pub struct Pictures {
    /// Draw the result as FILE.svg or FILE.png
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub plot: Option<PathBuf>,
    /// Write the result with its pictures as one page, FILE.html
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub report: Option<PathBuf>,
    /// The report's title [default: from the job and its files]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"), serde(deserialize_with = "read"))]
    pub title: Option<String>,
    /// The plot's size in pixels, of which there are 96 to an inch [default: 720 wide]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "WIDTH[,HEIGHT]"),
        serde(deserialize_with = "read")
    )]
    pub plot_size: Option<List<u32>>,
    /// The plot's title; '' draws none
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"), serde(deserialize_with = "read"))]
    pub plot_title: Option<String>,
    /// Draw no caption under the plot
    #[cfg_attr(feature = "cli", arg(long), serde(deserialize_with = "read"))]
    pub no_caption: bool,
}

impl Pictures {
    /// Finds before a job what would make [`Self::save`] fail after it, or destroy one of the job's
    /// `inputs`. `out` is a folder that the job will create.
    pub fn check(&self, inputs: &[PathBuf], out: Option<&Path>) -> Result<()> {
        self.check_names()?;
        if let Some(List(size)) = &self.plot_size
            && (size.len() > 2
                || size.iter().zip([300, 150]).any(|(&it, least)| !(least..=4000).contains(&it)))
        {
            let problem =
                "is a width from 300 to 4000, and perhaps a height from 150 to 4000, as in 500,320";
            return Err(Error::setting("plot_size", problem));
        }
        if let Some(path) = self.plot.as_ref().filter(|path| ends_in(path, "png")) {
            require_fonts().map_err(|error| png_error(path, error))?;
        }
        for (key, path) in [("plot", &self.plot), ("report", &self.report)] {
            let Some(path) = path else { continue };
            if is_among(path, inputs) {
                let problem = format!(
                    "would replace {}, which is also read; name another file",
                    path.display()
                );
                return Err(Error::setting(key, problem));
            }
            check_writable(path, out)?;
        }
        Ok(())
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
        let plot = |path: &Path| save_picture(path, &self.styled(result.picture()), monitor);
        let report = |path: &Path| save(path, self.html(result.page(), command).as_bytes());
        let plotted = self.plot.as_deref().map_or(Ok(()), plot);
        plotted.and(self.report.as_deref().map_or(Ok(()), report))
    }

    /// With the title that was asked for.
    pub(crate) fn html(&self, page: Page, command: Option<&str>) -> String {
        match &self.title {
            Some(title) => page.titled(title).html(command),
            None => page.html(command),
        }
    }

    /// With the size, title and caption that were asked for.
    pub(crate) fn styled(&self, mut picture: Picture) -> Picture {
        if let Some(title) = &self.plot_title {
            picture = picture.titled(title);
        }
        if self.no_caption {
            picture = picture.without_caption();
        }
        match self.plot_size.as_ref().map(|size| &size.0[..]) {
            Some([width, height @ ..]) => picture.sized(*width, height.first().copied()),
            _ => picture,
        }
    }

    /// This also keeps `--report games.pgn`, where a name was left out, from replacing the games.
    fn check_names(&self) -> Result<()> {
        let rules =
            [("plot", &self.plot, ["svg", "png"]), ("report", &self.report, ["html", "htm"])];
        for (key, path, endings @ [first, second]) in rules {
            let Some(path) = path else { continue };
            if !endings.iter().any(|ending| ends_in(path, ending)) {
                return Err(Error::setting(
                    key,
                    format!(
                        "needs a file name that ends in .{first} or .{second}, not '{}'",
                        path.display()
                    ),
                ));
            }
        }
        Ok(())
    }
}

/// Whether `path` is a file, and one of `files` under whatever name.
pub(crate) fn is_among<'a>(path: &Path, files: impl IntoIterator<Item = &'a PathBuf>) -> bool {
    // Comparing opens a file, and a pipe must be opened only once.
    let is_same =
        |file: &PathBuf| file.is_file() && same_file::is_same_file(file, path).unwrap_or(false);
    path.is_file() && files.into_iter().any(is_same)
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
