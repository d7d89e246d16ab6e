//! Engines: what they are, and how to talk to them in UCI and USI.

mod appetite;
mod dialogue;
mod files;
mod fingerprint;
mod info;
mod limit;
mod naming;
mod offer;
mod pool;
mod process;
mod program;
mod session;
mod timer;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use appetite::{Appetite, Machine};
pub use dialogue::{Context, Silence};
pub use files::{NamedFile, find_files};
pub use limit::{Limit, TimeControl};
pub use pool::Pool;
pub(crate) use pool::with_retries;
pub use program::Program;
pub use session::{Answer, Session};

/// One player: a program, its options and its limit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Engine {
    pub name: String,
    #[serde(flatten)]
    pub program: Program,
    /// Names and values, in the order in which they are sent.
    pub options: Vec<(String, String)>,
    pub limit: Limit,
}

/// What decides an engine's play, as a run folder stores it: all but its paths.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    /// A hash of the program.
    pub binary: String,
    pub args: Vec<String>,
    pub options: BTreeMap<String, String>,
    pub limit: Limit,
    /// The hashes of its networks, books and scripts, by the option or argument that names them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

impl Engine {
    /// The options to set, including a depth that is set through one.
    fn settings(&self) -> Vec<(String, String)> {
        let mut settings = self.options.clone();
        if let (Some(option), Some(depth)) = (&self.limit.depth_option, self.limit.depth) {
            settings.retain(|(name, _)| !name.eq_ignore_ascii_case(option));
            settings.push((option.clone(), depth.to_string()));
        }
        settings
    }

    pub fn identity(&self) -> Identity {
        let files = self.program.inputs().map(|(label, file)| (label.clone(), file.hash.clone()));
        Identity {
            name: self.name.clone(),
            binary: self.program.binary.clone(),
            args: self.program.args.clone(),
            options: self.options.iter().cloned().collect(),
            limit: self.limit.clone(),
            files: files.collect(),
        }
    }

    /// Whether one process could play as either engine.
    pub fn launches_like(&self, other: &Self) -> bool {
        self.program == other.program && self.settings() == other.settings()
    }
}
