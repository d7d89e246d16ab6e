//! Result files, from the command line to the tally. The expected values in `data` are model-labelled.

mod archives;
mod choosing;
mod evidence;
mod layouts;
mod lists;
mod pgn;
mod shogi;
mod sources;
mod tables;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Wins, draws and losses by first and second player.
type Matchups = BTreeMap<(String, String), [u64; 3]>;

fn data(name: &str) -> String {
    format!("{}/tests/files/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A folder in which `plymeter rate` is run.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn rate(&self, args: &[&str]) -> Run {
        self.pipe(b"", args)
    }

    fn pipe(&self, input: &[u8], args: &[&str]) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plymeter"));
        command
            .current_dir(&self.0)
            .args(["rate", "--samples", "0", "--format", "json"])
            .args(args);
        let pipes = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = pipes.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            json: serde_json::from_slice(&output.stdout).unwrap_or_default(),
            messages: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// Rates one file.
fn rate(name: &str, content: impl AsRef<[u8]>, args: &[&str]) -> Run {
    Desk::new().with(name, content).rate(&[&[name], args].concat())
}

struct Run {
    status: i32,
    json: Value,
    messages: String,
}

impl Run {
    #[track_caller]
    fn count(&self, key: &str) -> u64 {
        assert_eq!(self.status, 0, "{}", self.messages);
        self.json[key].as_u64().unwrap()
    }

    #[track_caller]
    fn matchups(&self) -> Matchups {
        assert_eq!(self.status, 0, "{}", self.messages);
        let entry = |row: &Value| {
            let [first, second] = ["first", "second"].map(|x| row[x].as_str().unwrap().to_owned());
            ((first, second), ["wins", "draws", "losses"].map(|x| row[x].as_u64().unwrap()))
        };
        self.json["matchups"].as_array().unwrap().iter().map(entry).collect()
    }

    #[track_caller]
    fn has(&self, rows: &[(&str, &str, [u64; 3])]) -> &Self {
        let expected = rows.iter().map(|&(a, b, score)| ((a.into(), b.into()), score));
        assert_eq!(self.matchups(), expected.collect());
        self
    }

    #[track_caller]
    fn says(&self, text: &str) -> &Self {
        assert!(self.messages.contains(text), "no {text:?} in {:?}", self.messages);
        self
    }

    #[track_caller]
    fn fails(&self, status: i32, text: &str) {
        assert_eq!(self.says(text).status, status);
    }
}

#[test]
fn each_sample_gives_its_games() {
    let cases = std::fs::read(data("expected.json")).unwrap();
    let desk = Desk::new().with("one.csv", "first,second,winner\nx,y,tie");
    for case in serde_json::from_slice::<Vec<Value>>(&cases).unwrap() {
        let file = data(case["file"].as_str().unwrap());
        let flags = case["args"].as_array().into_iter().flatten().map(|x| x.as_str().unwrap());
        let run = desk.rate(&[&file, "one.csv"].into_iter().chain(flags).collect::<Vec<_>>());
        let rows: Vec<(String, String, u64, u64, u64)> =
            serde_json::from_value(case["matchups"].clone()).unwrap();
        let mut expected: Matchups =
            rows.into_iter().map(|x| ((x.0, x.1), [x.2, x.3, x.4])).collect();
        expected.insert(("x".into(), "y".into()), [0, 1, 0]);
        assert_eq!(run.matchups(), expected, "{file}");
        for key in ["skipped", "pairs"] {
            assert_eq!(run.count(key), case[key].as_u64().unwrap_or(0), "{key} of {file}");
        }
    }
}
