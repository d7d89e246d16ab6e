//! `plymeter match` and `plymeter sprt`, as a user runs them, with the arena crate's test engine.

mod faults;
mod files;
mod options;
mod records;
mod resuming;
mod sprt;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

const PLYMETER: &str = env!("CARGO_BIN_EXE_plymeter");

fn test_engine() -> PathBuf {
    let name = format!("examples/test-engine{}", env::consts::EXE_SUFFIX);
    let path = Path::new(PLYMETER).with_file_name(name);
    assert!(path.exists(), "run `cargo build --release --example test-engine` first");
    path
}

/// A working folder. When it is dropped, no engine that was started in it may be left.
struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// The words of `line`, where `@a,depth=2` is a test engine called `a`.
    fn words(line: &str) -> impl Iterator<Item = String> {
        line.split_whitespace().map(|word| match word.strip_prefix('@') {
            Some(rest) => {
                format!("--engine={},dir=.,args=--pids pids,name={rest}", test_engine().display())
            }
            None => word.into(),
        })
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PLYMETER);
        command.args(Self::words(line)).current_dir(&self.0);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Standard output and standard error of a command that must exit with `status`.
    fn run(&self, line: &str, status: i32) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{out}{errors}");
        (out, errors)
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --format json"), 0).0).unwrap()
    }

    #[track_caller]
    fn fails(&self, line: &str, status: i32, cause: &str) {
        let errors = self.run(line, status).1;
        assert!(errors.contains(cause), "no '{cause}' in: {errors}");
    }

    fn pairs_saved(&self, file: &str) -> usize {
        self.read(file).lines().filter(|line| line.get(1..10) == Some("plymeter ")).count()
    }

    fn engines_started(&self) -> usize {
        self.read("pids").lines().count()
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        if cfg!(target_os = "linux") && !thread::panicking() {
            // A process that has ended, even one that nobody has waited for, has no folder.
            let here = self.0.path().canonicalize().unwrap();
            let is_running =
                |pid: &str| fs::read_link(format!("/proc/{pid}/cwd")).is_ok_and(|cwd| cwd == here);
            wait_until("every engine has ended", || !self.read("pids").lines().any(is_running));
        }
    }
}

/// A player's wins, draws and losses in a result.
fn score(result: &Value, name: &str) -> [u64; 3] {
    let player = result["players"].as_array().unwrap().iter().find(|player| player["name"] == name);
    ["wins", "draws", "losses"].map(|key| player.unwrap()[key].as_u64().unwrap())
}

#[track_caller]
fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_done() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(2));
    }
}
