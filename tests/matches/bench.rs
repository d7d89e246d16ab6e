//! A working folder in which to run plymeter with the arena crate's test engine.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

pub const PLYMETER: &str = env!("CARGO_BIN_EXE_plymeter");

pub fn test_engine() -> PathBuf {
    let name = format!("examples/test-engine{}", env::consts::EXE_SUFFIX);
    // Under Wine, this gives Cargo's path its drive letter.
    let path = std::path::absolute(Path::new(PLYMETER).with_file_name(name)).unwrap();
    assert!(path.exists(), "run `cargo build --release --example test-engine` first");
    path
}

/// A working folder. When it is dropped, no engine that was started in it may be left.
pub struct Bench(pub TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of a folder under `data`, and the engine that its script starts.
    #[cfg(unix)]
    #[allow(dead_code, reason = "other test programs share this file")]
    pub fn with_data(name: &str) -> Self {
        let bench = Self::new();
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/matches/data").join(name);
        let copied = Command::new("cp").arg("-R").arg(data.join(".")).arg(bench.0.path()).status();
        assert!(copied.unwrap().success());
        std::os::unix::fs::symlink(test_engine(), bench.path("test-engine")).unwrap();
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// The words of `line`, where `@a,depth=2` is a test engine called `a`. It is an `--engine`,
    /// unless it follows another flag's `=`.
    pub fn words(line: &str) -> impl Iterator<Item = String> {
        line.split_whitespace().map(|word| match word.split_once('@') {
            Some((flag, rest)) => {
                let flag = if flag.is_empty() { "--engine=" } else { flag };
                format!("{flag}{},dir=.,args=--pids pids,name={rest}", test_engine().display())
            }
            None => word.into(),
        })
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PLYMETER);
        command.args(Self::words(line)).current_dir(&self.0);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Standard output and standard error of a command that must exit with `status`.
    pub fn run(&self, line: &str, status: i32) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{out}{errors}");
        (out, errors)
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --format json"), 0).0).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, cause: &str) {
        let errors = self.run(line, status).1;
        assert!(errors.contains(cause), "no '{cause}' in: {errors}");
    }

    pub fn pairs_saved(&self, file: &str) -> usize {
        self.read(file).lines().filter(|line| line.get(1..10) == Some("plymeter ")).count()
    }

    pub fn engines_started(&self) -> usize {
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

#[track_caller]
pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_done() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(2));
    }
}
