//! Finding an engine's binary, and telling it from another.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{self, Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// Absolute, since the engine runs in `dir`.
    pub path: PathBuf,
    pub dir: PathBuf,
    pub args: Vec<String>,
    /// A hash of the file at `path`.
    pub binary: String,
}

impl Program {
    /// Looks for `command` as a shell would, then here, then in `dir`.
    pub fn find(command: &str, dir: Option<&Path>, args: Vec<String>) -> Result<Self> {
        let near = [Some(Path::new(".")), dir].into_iter().flatten().map(|dir| dir.join(command));
        let places: Vec<_> = [PathBuf::from(command)].into_iter().chain(near).collect();
        let Some(path) = places.iter().find_map(|place| which::which(place).ok()) else {
            return Err(Error::Engine(if places.iter().any(|place| place.is_file()) {
                format!("the engine '{command}' is not executable")
            } else {
                format!("cannot find the engine '{command}', on PATH or as a file")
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
        let binary = fingerprint(&path).map_err(Error::at(&path))?;
        Ok(Self { path, dir, args, binary })
    }

    /// Checks that the file is still the one that the run began with, on this machine too.
    pub fn verify(&self) -> Result<()> {
        if fingerprint(&self.path).map_err(Error::at(&self.path))? == self.binary {
            return Ok(());
        }
        let path = self.path.display();
        Err(Error::Engine(format!("{path} is not the binary that this run began with")))
    }
}

fn fingerprint(path: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hash = Xxh3::new();
    while let chunk @ [_, ..] = file.fill_buf()? {
        let length = chunk.len();
        hash.update(chunk);
        file.consume(length);
    }
    Ok(format!("{:016x}", hash.digest()))
}
