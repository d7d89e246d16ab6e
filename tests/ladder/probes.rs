//! Move error by depth. The test engine takes the best by material of depth² moves, and scores a
//! position by the material after that move.

use serde_json::{Value, json};

use crate::bench::{Bench, wait_until};
use crate::{column, number};

const PROBE: &str = "pathology engine @e --depths 1,2,4";

/// A bench with a folder `games` of games.
fn with_games(game: &str) -> Bench {
    let bench = Bench::new();
    bench.run(&format!("match --game {game} @a @b,option.Seed=1 --depth 2 --games 12 --max-plies 60 --out games"), 0);
    bench
}

/// The saved positions, by number.
fn saved(bench: &Bench, out: &str) -> Vec<Value> {
    let log = bench.read(&format!("{out}/positions.log"));
    let entry = |line: &str| serde_json::from_str(&line[9..line.len() - 17]).unwrap();
    let mut entries: Vec<Value> = log.lines().map(entry).collect();
    entries.sort_by_key(|entry| entry["number"].as_u64());
    entries
}

#[test]
fn errors_are_those_of_the_saved_scores_at_any_margin() {
    let bench = with_games("chess");
    let line = format!("{PROBE} --game chess --records games --positions 100 --out run");
    let result = bench.json(&line);
    assert!(number(&result["overall"]["high"]) < 1.0, "{}", result["overall"]);
    let (entries, started) = (saved(&bench, "run"), bench.engines_started());
    for margin in [50.0, 300.0] {
        let result = bench.json(&format!("{line} --margin {margin}"));
        for (index, at) in result["depths"].as_array().unwrap().iter().enumerate() {
            let loss = |entry: &Value| {
                let capped = |score: &Value| number(score).clamp(-1000.0, 1000.0);
                let scores = entry["scores"].as_object().unwrap();
                let own = scores.get(entry["choices"][index]["move"].as_str().unwrap());
                own.map_or(0.0, |own| {
                    scores.values().map(capped).fold(-1e9, f64::max) - capped(own)
                })
            };
            assert_eq!(at["errors"], entries.iter().filter(|entry| loss(entry) > margin).count());
            assert_eq!(at["loss"], entries.iter().map(loss).sum::<f64>() / 100.0);
        }
        let errors: Vec<_> = column(&result["depths"], "errors").iter().map(number).collect();
        assert_eq!(result["steps"][1]["pathology"], errors[2] / errors[1]);
    }
    assert_eq!(bench.engines_started(), started);
}

#[test]
fn a_missed_mate_is_an_error_and_the_judges_own_move_is_scored() {
    let bench = Bench::new();
    bench.write("mate.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\n");
    let result =
        bench.json("pathology engine --game chess @e --depths 1,9 --openings mate.epd --out run");
    assert_eq!(column(&result["depths"], "errors"), [1, 0]);
    assert_eq!(column(&result["depths"], "loss"), [600.0, 0.0]);
    assert_eq!(saved(&bench, "run")[0]["judge"], "a1a8");
}

#[test]
fn the_worse_positions_are_a_book_that_gives_them_again() {
    for (game, file) in [("chess", "worse.epd"), ("shogi", "worse.sfen")] {
        let bench = with_games(game);
        let first =
            bench.json(&format!("{PROBE} --game {game} --records games --positions 60 --out run"));
        let book = format!("--openings run/{file} --opening-order sequential");
        let again = bench.json(&format!("{PROBE} --game {game} {book}"));
        assert!(again["positions"].as_u64() > Some(2));
        for field in ["position", "shallow", "deep"] {
            assert_eq!(column(&again["worse"], field), column(&first["worse"], field));
        }
    }
}

#[test]
fn a_killed_and_extended_run_equals_an_unbroken_one() {
    let bench = Bench::new();
    let line = |rest: &str| format!("{PROBE} --game shogi --opening-plies 20 {rest}");
    for kill in 1..=3 {
        let lines = || bench.read("broken/positions.log").lines().count();
        let (before, rest) = (lines(), format!("--positions {} --out broken", 10 * kill));
        let mut runner = bench.command(&line(&rest)).spawn().unwrap();
        wait_until("a position is saved", || lines() > before);
        runner.kill().unwrap();
        runner.wait().unwrap();
    }
    let broken = bench.json(&line("--positions 40 --concurrency 4 --out broken"));
    let whole = bench.json(&line("--positions 40 --concurrency 1 --out whole"));
    let scores = |out| column(&json!(saved(&bench, out)), "scores");
    assert_eq!(scores("broken"), scores("whole"));
    assert_eq!((&broken["steps"], &broken["positions"]), (&whole["steps"], &json!(40)));
    assert_eq!(bench.json(&line("--positions 7 --out whole"))["positions"], 7);
    bench.fails(&line("--judge-depth 6 --out whole"), 1, "depth: was 12, is now 6");
}

#[test]
fn shogi_records_are_read_in_each_format() {
    let bench = Bench::new();
    bench.write("a.csa", "N+a,-b\nPI\n+\n+7776FU,T1,-3334FU,'so,+on\n%TORYO\n/\nPI\n+\n+7775FU\n");
    bench.write("a.kif", "手合割：平手\n手数----指手--\n1 ７六歩(77)\n2 ３四歩(33)\n3 投了\n");
    bench.write("a.txt", "startpos moves 7g7f 3c3d\n");
    for kind in ["csa", "kif", "txt"] {
        let notes =
            bench.run(&format!("{PROBE} --game shogi --records a.{kind} --out {kind}"), 0).1;
        assert_eq!(notes.contains("skipped 1 game"), kind == "csa", "{notes}");
        let position = "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3";
        assert_eq!(saved(&bench, kind)[0]["position"], position);
    }
    bench.fails(&format!("{PROBE} --game chess --records a.txt"), 1, "no chess position");
}

#[test]
fn an_engine_that_fails_stops_the_run_at_a_named_position() {
    let bench = Bench::new();
    let line = |engines: &str| format!("pathology engine --game chess --positions 3 {engines}");
    bench.fails(&line("@e,option.Fault=illegal"), 1, "is illegal.\nThe position: ");
    bench.fails(&line("@e --judge=@j,option.Fault=crash"), 1, "the judge exited");
    bench.fails(&line("@e,option.Fault=silence --move-timeout 0.2"), 1, "raise --move-timeout");
    bench.fails(&line("@e --judge-depth 5"), 2, "above 5");
    bench.fails(&line("@e,depth=3"), 2, "--depths sets");
    assert!(bench.run(&line("@e,option.Fault=overrun"), 0).0.contains("past depth 1 at 100%"));
}
