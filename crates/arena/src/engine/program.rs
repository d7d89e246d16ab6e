//! Finding an engine's binary, and telling it from another.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{NamedFile, fingerprint};
use crate::{Error, Result};

/// An engine's binary, with all that it is started with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// Absolute, since the engine runs in `dir`.
    pub path: PathBuf,
    /// Its working folder.
    pub dir: PathBuf,
    /// Passed as they are, with no shell.
    pub args: Vec<String>,
    /// A hash of the file at `path`.
    pub binary: String,
    /// By option or argument; see [`find_files`](super::find_files).
    pub files: BTreeMap<String, NamedFile>,
}

impl Program {
    /// Looks for `command` in `dir`, then as a shell would, then here.
    pub fn find(command: &str, dir: Option<&Path>, args: Vec<String>) -> Result<Self> {
        let places = match dir.and_then(|dir| Self::within(dir, command)) {
            Some(own) => vec![own],
            None => vec![command.into(), Path::new(".").join(command)],
        };
        let Some(path) = places.iter().find_map(|place| which::which(place).ok()) else {
            return Err(Error::Engine(match places.iter().find(|place| place.is_file()) {
                Some(file) => format!("the engine '{}' is not executable", file.display()),
                None => format!("cannot find the engine '{command}', on PATH or as a file"),
            }));
        };
        let path = path::absolute(&path).map_err(Error::at(&path))?;
        let dir = dir.or(path.parent()).unwrap_or(&path);
        let dir = path::absolute(dir).map_err(Error::at(dir))?;
        if !dir.is_dir() {
            return Err(Error::Engine(format!(
                "the engine's dir, {}, is no folder",
                dir.display()
            )));
        }
        let binary = fingerprint::whole(&path).map_err(Error::at(&path))?;
        Ok(Self { path, dir, args, binary, files: BTreeMap::new() })
    }

    /// The file that a relative `command` names in `dir`, if there is one.
    pub fn within(dir: &Path, command: &str) -> Option<PathBuf> {
        // With the dot, a bare name is not looked for on PATH.
        let file = Path::new(".").join(dir).join(command);
        let is_there = file.is_file() || which::which(&file).is_ok();
        (is_there && Path::new(command).is_relative()).then_some(file)
    }

    /// Checks that the binary and its inputs are those that the run began with, on this machine too.
    pub fn verify(&self) -> Result<()> {
        let changed = |path: &Path, what| {
            let path = path.display();
            Err(Error::Engine(format!("{path} is not the {what} that this run began with")))
        };
        if fingerprint::whole(&self.path).map_err(Error::at(&self.path))? != self.binary {
            return changed(&self.path, "binary");
        }
        for (label, file) in self.inputs() {
            let path = self.dir.join(&file.path);
            if fingerprint::of(&path).map_err(Error::at(&path))? != file.hash {
                return changed(&path, label);
            }
        }
        Ok(())
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = (&String, &NamedFile)> {
        self.files.iter().filter(|(_, file)| file.is_input)
    }
}
