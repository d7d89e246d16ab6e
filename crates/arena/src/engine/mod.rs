//! Engines: what they are, and how to talk to them in UCI and USI.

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

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use dialogue::{Context, Log, Silence};
pub use files::{NamedFile, find_files};
pub use limit::{Limit, TimeControl};
pub use pool::Pool;
pub use program::Program;
pub use session::{Answer, Session};

/// One player: a program, its options and its limit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Engine {
    pub name: String,
    #[serde(flatten)]
    pub program: Program,
    pub options: BTreeMap<String, String>,
    pub limit: Limit,
}

impl Engine {
    /// The options to set, including a depth that is set through one.
    fn settings(&self) -> BTreeMap<String, String> {
        let mut settings = self.options.clone();
        settings.extend(
            self.limit.depth_option.clone().zip(self.limit.depth.map(|depth| depth.to_string())),
        );
        settings
    }

    /// What decides the engine's play, for a run folder to store: all but its paths.
    pub fn identity(&self) -> serde_json::Value {
        let Self { name, program: Program { binary, args, .. }, options, limit } = self;
        let mut identity = serde_json::json!({"name": name, "binary": binary, "args": args, "options": options, "limit": limit});
        for (label, file) in self.program.inputs() {
            identity["files"][label] = file.hash.clone().into();
        }
        identity
    }

    /// Whether one process could play as either engine.
    pub fn launches_like(&self, other: &Self) -> bool {
        self.program == other.program && self.settings() == other.settings()
    }
}
