//! `plymeter pathology`, as a user runs it.

mod commands;
mod lookahead;
mod thesis;

use std::process::{Command, Output};

fn run(words: &str, more: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plymeter"));
    command.arg("pathology").args(words.split(' ')).args(more).output().unwrap()
}

fn stdout(words: &str, more: &[&str]) -> String {
    let output = run(words, more);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json(words: &str, more: &[&str]) -> serde_json::Value {
    serde_json::from_str(&stdout(&format!("{words} --format json"), more)).unwrap()
}
