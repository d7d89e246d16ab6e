//! Engines: what they are, and how to talk to them in UCI and USI.

mod declared;
mod dialogue;
mod files;
mod fingerprint;
mod greeting;
mod info;
mod limit;
mod naming;
mod offers;
mod pool;
mod process;
mod program;
mod resources;
mod session;
mod timer;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use declared::{Setting, value_of};
pub(crate) use dialogue::{Context, NoAnswer};
pub use files::{NamedFile, find_files};
pub use limit::{Limit, TimeControl};
pub use offers::{Offer, Spin, offers};
pub(crate) use pool::{Pool, with_retries};
pub use program::Program;
pub use resources::{Machine, Resources};
pub(crate) use session::{Answer, Session};

/// One player: a program, its options and its limit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Engine {
    /// Its name in the results.
    pub name: String,
    /// What is started.
    #[serde(flatten)]
    pub program: Program,
    /// Set once, in this order, when a process starts. Some engines read an option only then, so
    /// engines that differ in these never share a process.
    pub options: Vec<Setting>,
    /// Options of one piece of work, which are sent to a process that is already running.
    pub live_options: Vec<Setting>,
    /// How long it may search.
    pub limit: Limit,
}

/// What decides an engine's play, as a run folder stores it: all but its paths.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// Its name in the results.
    pub name: String,
    /// A hash of the program.
    pub binary: String,
    /// The program's arguments.
    pub args: Vec<String>,
    /// Those that are set when it starts.
    pub options: BTreeMap<String, String>,
    /// How long it may search.
    pub limit: Limit,
    /// The hashes of its networks, books and scripts, by the option or argument that names them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

impl Engine {
    /// The options to send to a live process, including a depth that is set through one.
    fn all_live_options(&self) -> Vec<Setting> {
        self.live_options.iter().cloned().chain(self.depth_as_option()).collect()
    }

    fn depth_as_option(&self) -> Option<Setting> {
        Some((self.limit.depth_option.clone()?, self.limit.depth?.to_string()))
    }

    /// What a run folder stores of it.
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
        self.program == other.program && self.options == other.options
    }
}
