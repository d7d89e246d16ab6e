//! Ladders. The games are short, and a lead in material decides them.

use plymeter::Silent;
use plymeter::ladder::{self, LadderSettings};
use plymeter::matches::{EngineSpec, Game, ResignRule};
use plymeter_arena::Threads;
use serde_json::{Value, json};

use crate::bench::{Bench, wait_until};
use crate::{column, number};

const QUICK: &str = "--game chess --max-plies 30 --resign movecount=1,score=100 --samples 2000";

fn ladder(rest: &str) -> String {
    format!("ladder {QUICK} {rest}")
}

/// Each saved pair's place, engines, opening, and its first game's result and moves.
fn seals(bench: &Bench, out: &str) -> Vec<String> {
    let games = bench.read(&format!("{out}/games.pgn"));
    let seals = games.lines().filter(|line| line.starts_with("%plymeter"));
    seals.map(|line| line.split(' ').take(9).collect::<Vec<_>>().join(" ")).collect()
}

fn reach(figure: &Value, field: &str) -> f64 {
    let [at, low, high] = [field, "low", "high"].map(|field| number(&figure[field]));
    (high - at).max(at - low)
}

#[test]
fn steps_are_played_to_the_precision_and_rated_as_rate_does() {
    let bench = Bench::new();
    let result = bench.json(&ladder("@e --depths 4,1,2 --precision 70 --out run"));
    assert_eq!(column(&result["rungs"], "name"), ["e-d1", "e-d2", "e-d4"]);
    assert_eq!(column(&result["rungs"], "nodes_per_move"), [10.0, 20.0, 40.0]);
    assert_eq!(column(&result["steps"], "from"), ["e-d1", "e-d2"]);
    assert_eq!(column(&result["steps"], "verdict"), ["gains", "gains"]);
    assert_eq!(result["precision"], json!({"elo": 70.0, "reached": true}));
    let elos: Vec<_> = column(&result["rungs"], "elo").iter().map(number).collect();
    for (step, elos) in result["steps"].as_array().unwrap().iter().zip(elos.windows(2)) {
        assert!(reach(step, "gain") <= 70.0);
        assert!((number(&step["gain"]) - (elos[1] - elos[0])).abs() < 1e-6);
        assert!((number(&step["gain_per_doubling"]) - number(&step["gain"])).abs() < 1e-6);
    }
    assert!((number(&result["gain_per_doubling"]["elo"]) - (elos[2] - elos[0]) / 2.0).abs() < 1e-6);
    assert_eq!(result["players"], bench.json("rate run --samples 2000")["players"]);
}

#[test]
fn a_run_is_the_same_at_any_concurrency_killed_or_extended() {
    let bench = Bench::new();
    let line = |rest: &str| ladder(&format!("@e --depths 1-3 {rest}"));
    let whole = bench.json(&line("--precision 60 --concurrency 1 --out whole"));
    for kill in 0..4 {
        let saved = bench.pairs_saved("broken/games.pgn");
        // Capped, so that a run that is killed late cannot pass the end of the others.
        let rest = format!("--games {} --concurrency {} --out broken", 20 * kill + 20, kill + 2);
        let mut runner = bench.command(&line(&rest)).spawn().unwrap();
        wait_until("a pair is saved", || bench.pairs_saved("broken/games.pgn") > saved);
        runner.kill().unwrap();
        runner.wait().unwrap();
    }
    let capped = bench.json(&line("--precision 60 --games 100 --out broken"));
    assert_eq!((&capped["games"], &capped["precision"]["reached"]), (&json!(100), &json!(false)));
    assert!(
        bench.json(&line("--precision 80 --out broken"))["games"].as_u64()
            < whole["games"].as_u64()
    );
    let broken = bench.json(&line("--precision 60 --concurrency 5 --out broken"));
    assert_eq!(seals(&bench, "broken"), seals(&bench, "whole"));
    assert_eq!(broken["steps"], whole["steps"]);

    let started = bench.engines_started();
    for finished in ["--precision 60", "--precision 200", "--games 10"] {
        assert_eq!(bench.json(&line(&format!("{finished} --out broken")))["steps"], whole["steps"]);
    }
    assert_eq!(bench.engines_started(), started);
    bench.fails(&ladder("@e --depths 1,2,4 --out whole"), 1, "depth: was 3, is now 4");
}

#[test]
fn a_challenger_is_placed_and_an_anchor_can_be_added_later() {
    let bench = Bench::new();
    let line = ladder("@e --depths 1,2,5 --challenger=@mine,depth=3 --precision 60");
    let result = bench.json(&line);
    let mine = &result["challengers"][0];
    assert!(reach(mine, "elo") <= 60.0);
    assert!(number(&mine["level_low"]) > 2.0 && number(&mine["level_high"]) < 5.0, "{mine}");
    assert!(
        bench.run(&line, 0).0.contains(&format!("about depth {:.1} (", number(&mine["level"])))
    );

    let anchored = bench.json(&format!("{line} --anchor e-d2=1800"));
    assert_eq!(anchored["folder"], result["folder"]);
    assert_eq!(anchored["rungs"][1]["elo"], 1800.0);
    assert!(reach(&anchored["challengers"][0], "elo") <= 60.0);
    let table = bench.run(&format!("{line} --anchor e-d2=1800 --format csv"), 0).0;
    assert!(table.lines().last().unwrap().contains(",challenger,"), "{table}");
}

#[test]
fn shared_limits_go_to_the_challengers_who_otherwise_play_as_the_top_rung() {
    let bench = Bench::new();
    let limits = |rest: &str| column(&bench.json(&ladder(rest))["engines"], "limit");
    let line = "@e --depths 1,3 --games 6 --challenger=@a --challenger=@b,depth=2";
    assert_eq!(
        limits(&format!("{line} --nodes 100")),
        ["depth=1", "depth=3", "nodes=100", "depth=2"]
    );
    assert_eq!(limits(line)[2], "depth=3");
    assert_eq!(limits("@e --node-counts 1000,10 --games 2"), ["nodes=10", "nodes=1000"]);
    assert_eq!(limits("@e --times 20ms,0.01 --games 2"), ["st=0.01", "st=0.02"]);
}

#[test]
fn a_perfect_rung_ends_the_run_with_what_is_known_and_rungs_to_add() {
    let bench = Bench::new();
    let line = "ladder --game shogi @e --depths 1,9 --resign movecount=3,score=1500 --precision 30";
    let step = &bench.json(line)["steps"][0];
    assert_eq!([&step["high"], &step["verdict"]], [&json!(null), &json!("gains")]);
    assert!(number(&step["gain"]) > number(&step["low"]));
    let printed = bench.run(line, 0).0;
    let known = format!("e-d9 is over {:.0} Elo above e-d1", number(&step["low"]));
    assert!(
        printed.contains(&known) && printed.contains("in between: depth 3, 5, 7."),
        "{printed}"
    );
}

#[test]
fn a_short_book_is_refused_or_used_up_but_never_repeated() {
    let bench = Bench::new();
    bench.write("book.txt", "startpos moves e2e4\nstartpos moves d2d4\nstartpos moves c2c4\n");
    let line = ladder("@e --depths 1-3 --openings book.txt");
    bench.fails(&format!("{line} --games 100"), 1, "only 3 distinct");
    let result = bench.json(&format!("{line} --precision 30"));
    assert_eq!((&result["games"], &result["repeats"]), (&json!(18), &json!(0)));
    assert!(bench.run(&format!("{line} --precision 30"), 0).0.contains("openings ran out"));
}

#[test]
fn another_executor_plays_the_same_games() {
    let bench = Bench::new();
    bench.json(&ladder("@e --depths 1-3 --games 80 --out here"));
    let mut settings = LadderSettings { games: Some(80), ..Default::default() };
    let program = crate::bench::test_engine().display().to_string();
    settings.engine = Some(EngineSpec { name: Some("e".into()), ..EngineSpec::new(program) });
    settings.rungs.depths = Some("1-3".parse().unwrap());
    settings.conditions.game = Some(Game::Chess);
    settings.conditions.running.out = Some(bench.path("there"));
    settings.conditions.max_plies = Some(30);
    settings.conditions.resign = Some(ResignRule { movecount: 1, score: 100, twosided: false });
    settings.rating.samples = Some(2000);
    let mut executor = Threads::new(Default::default()).unwrap();
    executor.grow_to(3).unwrap();
    ladder::play_on(&settings, Some(&mut executor), &Silent).unwrap();
    assert_eq!(seals(&bench, "there"), seals(&bench, "here"));
}

#[test]
fn mistakes_are_named_before_any_game() {
    let bench = Bench::new();
    for (rest, status, cause) in [
        ("@e", 2, "one of --depths"),
        ("@e --depths 1,2 --times 1,2", 2, "one of --depths"),
        ("@e --depths 3,3", 2, "two rungs"),
        ("@e --depths 1-100", 2, "at most 64"),
        ("@e --times 0,1", 2, "at least 1ms"),
        ("@e,depth=2 --depths 1-3", 2, "--depths sets"),
        ("@e --depths 1-4 --games 4", 2, "6 or more"),
        ("@e --depths 1-60", 2, "--samples 2360"),
        ("@e --depths 1-3 --precision 0", 2, "number of Elo"),
        ("@e --depths 1-3 --anchor e-2=0", 1, "closest is \"e-d2\""),
        ("@e --depths 1-3 --challenger=@c --anchor e-d2=0,50 --precision 30", 2, "too loose"),
    ] {
        bench.fails(&ladder(rest), status, cause);
    }
    assert!(bench.engines_started() == 0 && !bench.path("runs").exists());
}
