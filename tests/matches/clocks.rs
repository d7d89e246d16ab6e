//! Time limits: what is charged, and what an engine is told.

use serde_json::json;

use crate::Bench;

/// The first engine's moves and forfeits in one pair, whose games would last 60 moves each.
fn first_engine(game: &str, settings: &str) -> (u64, serde_json::Value) {
    let line = format!("match --game {game} @a,{settings} @b,depth=1 --max-plies 128 --games 2");
    let engine = &Bench::new().json(&line)["engines"][0];
    (engine["moves"].as_u64().unwrap(), engine["forfeits"].clone())
}

#[test]
fn an_engine_that_oversteps_by_less_than_the_margin_on_every_move_loses() {
    for (game, settings) in [
        ("chess", "tc=0.1+0.01,option.Delay=60"),
        ("shogi", "tc=0.1+0.01,option.Delay=60"),
        ("shogi", "byoyomi=0.02,option.Delay=130"),
    ] {
        let (moves, forfeits) = first_engine(game, settings);
        assert_eq!(forfeits, json!({"time": 2}), "{game} {settings}");
        assert!(moves <= 20, "{moves} moves at {settings}");
    }
}

#[test]
fn reading_the_position_is_not_charged() {
    // Only Linux tells whether a pipe has been read.
    let games = if cfg!(target_os = "linux") { &["chess", "shogi"][..] } else { &["chess"] };
    for game in games {
        let line = format!(
            "match --game {game} @a,tc=0.5,option.ReadDelay=130 @b,depth=1 --max-plies 22 --games 2"
        );
        assert_eq!(Bench::new().json(&line)["endings"], json!({"move_limit": 2}), "{game}");
    }
}

#[test]
fn a_shogi_engine_thinks_for_its_whole_time_unless_the_user_holds_some_back() {
    let bench = Bench::new();
    let line = "match --game shogi @whole @short,option.NetworkDelay2=1120 --option UsesTime=true \
                --st 0.2 --max-plies 10 --games 2";
    let out = bench.run(line, 0).0;
    assert!(out.contains("short used only") && !out.contains("whole used only"), "{out}");
    assert!(bench.json(line)["engines"][0]["time_used"].as_f64().unwrap() > 0.9);
}

#[test]
fn a_shogi_engine_in_debt_is_told_less_byoyomi() {
    let bench = Bench::new();
    let line = "match --game shogi @a,byoyomi=0.1,option.UsesTime=true,option.Delay=30 @b,depth=1 \
                --timemargin 600 --max-plies 52 --games 2 --out run -v";
    // Its 22 moves a game would otherwise be 660 ms late in all.
    assert_eq!(bench.json(line)["engines"][0]["forfeits"], json!({}));
    let log = bench.read("run/dialogue-1.log");
    assert!(log.contains(" byoyomi 100\n") && log.contains(" byoyomi 50\n"), "{log}");
}
