//! `--plot` and `--report`, as a user runs them. `tests/browser` opens the pages.

mod drawing;
mod files;
mod names;
mod runs;

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

const GAMES: &str = "first,second,wins,draws,losses\nnew,old,30,10,20\nold,older,40,0,10\n";

/// A folder with `games.csv` in it.
struct Folder(TempDir);

impl Folder {
    fn with(games: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("games.csv"), games).unwrap();
        Self(folder)
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plymeter"));
        command.args(words.split(' ')).current_dir(&self.0);
        command
    }

    fn run(&self, words: &str) -> Output {
        self.command(words).output().unwrap()
    }

    fn stdout(&self, words: &str) -> String {
        let output = self.run(words);
        assert!(output.status.success(), "{}", stderr(&output));
        String::from_utf8(output.stdout).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn plot(&self, words: &str) -> String {
        self.stdout(&format!("{words} --plot plot.svg"));
        self.read("plot.svg")
    }
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Each piece of text of a well-formed SVG, with its place.
fn placed_texts(svg: &str) -> Vec<(String, f64, f64)> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let placed = |node: roxmltree::Node| {
        let [x, y] =
            ["x", "y"].map(|name| node.attribute(name).map_or(0.0, |v| v.parse().unwrap()));
        (node.text().unwrap().replace('\u{a0}', " "), x, y)
    };
    document.descendants().filter(|node| node.has_tag_name("text")).map(placed).collect()
}

fn texts(svg: &str) -> Vec<String> {
    placed_texts(svg).into_iter().map(|(text, ..)| text).collect()
}

#[track_caller]
fn assert_says(svg: &str, phrases: &[&str]) {
    let words = texts(svg).join(" ");
    for phrase in phrases {
        assert!(words.contains(phrase), "no '{phrase}' in: {words}");
    }
}
