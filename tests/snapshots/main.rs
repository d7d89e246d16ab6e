//! Help, tables and JSON, pinned as they are printed.
//!
//! After a change that is meant, run the tests with `UPDATE_EXPECT=1` and read the difference.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use expect_test::expect_file;
use serde_json::Value;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// The last digits of a number may differ between processors.
const DIGITS: usize = 4;

/// What the command prints, in a folder that has the examples and some finished runs.
fn printed(line: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let sources =
        ["examples", "tests/matches/data/format-1/."].map(|name| Path::new(ROOT).join(name));
    assert!(
        Command::new("cp").arg("-R").args(sources).arg(folder.path()).status().unwrap().success()
    );
    let mut command = Command::new(env!("CARGO_BIN_EXE_plymeter"));
    let output = command
        .args(line.split_whitespace())
        .env("COLUMNS", "100")
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn round(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            let number = number.as_f64().unwrap();
            let number = if number.abs() < 1e-6 { 0.0 } else { number };
            *value = format!("{number:.*e}", DIGITS - 1).parse::<f64>().unwrap().into();
        }
        Value::Array(items) => items.iter_mut().for_each(round),
        Value::Object(fields) => fields.values_mut().for_each(round),
        _ => {}
    }
}

#[test]
fn help() {
    let experiments = ["trees", "threshold", "puzzle", "thesis", "engine"]
        .map(|name| format!("pathology {name}"));
    let commands =
        ["", "rate", "compare", "match", "ladder", "sprt", "pathology"].map(String::from);
    let mut all = String::new();
    for command in commands.iter().chain(&experiments) {
        all += &format!("$ plymeter {command} -h\n{}\n", printed(&format!("{command} -h")));
    }
    expect_file!["expected/help.txt"].assert_eq(&all);
}

/// Pins a command's table, the header of its CSV, and its JSON with a field on each line.
fn pin(name: &str, line: &str) {
    let mut json: Value = serde_json::from_str(&printed(&format!("{line} --format json"))).unwrap();
    round(&mut json);
    let mut all = printed(line);
    all +=
        &format!("\nCSV: {}\n\n", printed(&format!("{line} --format csv")).lines().next().unwrap());
    for (field, value) in json.as_object().unwrap() {
        all += &format!("{field}: {value}\n");
    }
    expect_file![format!("expected/{name}.txt")].assert_eq(&all);
}

#[test]
fn ratings() {
    pin("rate", "rate examples/gikou.csv --columns wins,draw-rate,opponent");
    pin("bootstrap", "rate examples/gikou.csv --method bootstrap");
    for part in ["cross", "superiority", "misfits"] {
        pin(part, &format!("rate examples/depths.pgn --show {part}"));
    }
    pin("split", "rate examples/depths.pgn --split-by White --samples 0 --top 2");
    pin("compare", "compare Gikou2D5 Try examples/gikou.csv");
    pin("sprt", "sprt --pairs 39,2226,31451,2412,40 --bounds 0,2");
}

#[test]
fn runs() {
    pin(
        "match",
        "match --game chess --engine ./engine.sh,name=new,depth=2,option.Style=x,option.Seed=3 \
         --engine ./engine.sh,name=old,depth=1 --book book.txt --seed 7 --max-plies 30 \
         --resign movecount=1,score=600 --sprt 0,5 --games 8 --out book",
    );
    let engine = "--game chess --engine ./engine.sh,name=e";
    pin("ladder", &format!("ladder {engine} --depths 1,2,3 --max-plies 12 --games 8 --out ladder"));
    pin(
        "engine",
        &format!(
            "pathology engine {engine} --depths 1,2 --judge-depth 4 --positions 5 --out errors"
        ),
    );
}

#[test]
fn pathology() {
    pin("trees", "pathology trees -b 2,3 -g 2,10 -s 0,0.5 --trees 200");
    pin("threshold", "pathology threshold -b 2");
    pin("puzzle", "pathology puzzle --heuristic manhattan --depths 1,2");
}
