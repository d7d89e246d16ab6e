//! `plymeter match` and `plymeter sprt`, as a user runs them, with the arena crate's test engine.

#[cfg(target_os = "linux")]
mod affinity;
mod bench;
mod clocks;
mod evidence;
mod faults;
mod files;
mod folder;
#[cfg(unix)]
mod format_1;
#[cfg(unix)]
mod format_2;
mod growing;
#[cfg(unix)]
mod handshake;
mod machine;
mod namesakes;
mod options;
mod paths;
mod records;
mod resuming;
#[cfg(unix)]
mod shell;
#[cfg(unix)]
mod signals;
mod single_games;
mod sprt;
mod summary;
mod tablebases;
mod tune;

use bench::*;
use serde_json::Value;

/// A player's wins, draws and losses in a result.
fn score(result: &Value, name: &str) -> [u64; 3] {
    let player = result["players"].as_array().unwrap().iter().find(|player| player["name"] == name);
    ["wins", "draws", "losses"].map(|key| player.unwrap()[key].as_u64().unwrap())
}
