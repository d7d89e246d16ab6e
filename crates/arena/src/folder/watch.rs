//! Files that an engine may read or write. One that changes while the run plays is taken for the
//! engine's output. Any other must be the same when the run is resumed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::Value;

use crate::engine::Engine;

#[derive(Debug)]
struct Watched {
    label: String,
    path: PathBuf,
    hash: String,
    stamp: Option<(SystemTime, u64)>,
}

#[derive(Debug, Default)]
pub struct Watch(Vec<Watched>);

impl Watch {
    pub fn new(engines: &[&Engine]) -> Self {
        let mut watched = Vec::new();
        for Engine { name, program, .. } in engines {
            for (label, file) in program.files.iter().filter(|(_, file)| !file.is_input) {
                let (label, path) = (watch_label(name, label), program.dir.join(&file.path));
                watched.push(Watched { label, stamp: stamp(&path), path, hash: file.hash.clone() });
            }
        }
        Self(watched)
    }

    /// Forgets the files that an earlier part of the run saw written, or did not find.
    pub fn confine_to(&mut self, stored: &Value) {
        self.0.retain(|file| !stored[&file.label].is_null());
    }

    /// Forgets the files that have been written, and says whether there were any.
    pub fn forget_written(&mut self) -> bool {
        let before = self.0.len();
        self.0.retain(|file| stamp(&file.path) == file.stamp);
        self.0.len() < before
    }

    /// Puts these files among those that are `stored` under `key`.
    pub fn add_to(&self, stored: &mut Value, key: &str) {
        for file in &self.0 {
            if stored[key].is_object() || stored[key].is_null() {
                stored[key][&file.label] = file.hash.as_str().into();
            }
        }
    }

    pub fn hashes(&self) -> Value {
        self.0.iter().map(|file| (&*file.label, &*file.hash)).collect()
    }
}

/// What `run.json` calls a watched file, given its engine's name and its own label.
pub fn watch_label(engine: &str, label: &str) -> String {
    format!("{engine} files {label}")
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}
