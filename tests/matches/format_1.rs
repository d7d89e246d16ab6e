//! Folders that the first release wrote, kept in `data/format-1` without their reports.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::Bench;

const BOOK: &str = "match --game chess --engine ./engine.sh,name=new,depth=2,option.Style=x,option.Seed=3 \
    --engine ./engine.sh,name=old,depth=1 --book book.txt --seed 7 --max-plies 30 \
    --resign movecount=1,score=600 --sprt 0,5";
const SHOGI: &str = "match --game shogi --engine ./engine.sh,name=a,arg=--logistic-weights=w.txt \
    --engine ./engine.sh,name=b,depth=3 --depth 1 --max-plies 14 --out shogi";

fn old_folders() -> Bench {
    let bench = Bench::with_data("format-1");
    let before_the_run = SystemTime::now() - Duration::from_secs(60);
    File::open(bench.path("w.txt")).unwrap().set_modified(before_the_run).unwrap();
    bench
}

/// The opening of each pair, in schedule order.
fn openings(pgn: &str) -> Vec<&str> {
    pgn.lines().filter(|line| line.starts_with("1. ")).step_by(2).collect()
}

#[test]
fn they_are_read_whole() {
    let bench = old_folders();
    for (folder, games) in [("book", 8), ("shogi", 4), ("ladder", 8)] {
        assert_eq!(bench.json(&format!("rate {folder}"))["games"], games, "{folder}");
    }
    assert_eq!(bench.json("sprt book")["counts"], json!([0.0, 0.0, 1.0, 1.0, 2.0]));
}

#[test]
fn a_match_goes_on_through_its_shuffled_book() {
    let bench = old_folders();
    let before = bench.read("book/games.pgn");
    bench.write("book/report.html", "the report of 8 games");
    assert_eq!(bench.json(&format!("{BOOK} --games 34 --out book"))["games"], 34);
    let after = bench.read("book/games.pgn");
    assert!(after.starts_with(&before));
    // All 17 lines are played, in the order that a new run gives them.
    bench.json(&format!("{BOOK} --games 34 --out new"));
    assert_eq!(openings(&after), openings(&bench.read("new/games.pgn")));
    assert!(bench.read("book/report.html").contains("34 games"));
}

#[test]
fn shogi_ladders_and_move_errors_resume() {
    let bench = old_folders();
    let ladder = "ladder --game chess --engine ./engine.sh,name=e --depths 1,2,3 --max-plies 12";
    let errors =
        "pathology engine --game chess --engine ./engine.sh,name=e --depths 1,2 --judge-depth 4";
    for (line, file, field, expected) in [
        (format!("{SHOGI} --games 8"), "shogi/games.csa", "games", 8),
        (format!("{ladder} --games 16 --out ladder"), "ladder/games.pgn", "games", 16),
        (format!("{errors} --positions 9 --out errors"), "errors/positions.log", "positions", 9),
    ] {
        let before = bench.read(file);
        assert_eq!(bench.json(&line)[field], expected, "{line}");
        assert!(!before.is_empty() && bench.read(file).starts_with(&before), "{file}");
    }
    assert_eq!(bench.json("rate shogi")["games"], 8);
    assert!(!bench.path("errors/worse-2.epd").exists());
}

#[test]
fn a_folder_that_was_given_no_name_is_found_again() {
    let bench = old_folders();
    let line = "match --game chess --engine ./engine.sh,name=a,option.Style=x,option.Seed=3 \
                --engine ./engine.sh,name=b --depth 1 --max-plies 10 --games 4";
    assert_eq!(bench.json(line)["folder"], "runs/a-25a9bebb");
    assert_eq!(fs::read_dir(bench.path("runs")).unwrap().count(), 1);
}

#[test]
fn an_input_that_they_did_not_record_may_not_have_changed_since() {
    let bench = old_folders();
    let later = SystemTime::now() + Duration::from_secs(60);
    File::open(bench.path("w.txt")).unwrap().set_modified(later).unwrap();
    bench.fails(&format!("{SHOGI} --games 8"), 1, "a files: was not set");
}
