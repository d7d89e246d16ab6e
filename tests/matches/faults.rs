//! Engines that misbehave. [`Bench`] checks that none is left running.

use serde_json::json;

use crate::{Bench, score};

/// Only the bad engine has a short clock, so that a busy machine cannot flag the good one.
const CLOCK: &str = "tc=0.2+0.1";

/// Plays one pair, in which `bad` must forfeit both games for `cause` and be restarted.
fn forfeits(game: &str, settings: &str, cause: &str) -> Bench {
    let bench = Bench::new();
    let result = bench
        .json(&format!("match --game {game} @bad,{settings} @good --depth 1 --games 2 --out run"));
    assert_eq!(result["engines"][0]["forfeits"], json!({cause: 2}));
    assert_eq!(result["engines"][1]["forfeits"], json!({}));
    assert_eq!(score(&result, "good"), [2, 0, 0]);
    assert!(bench.engines_started() >= 3);
    bench
}

#[test]
fn a_crash_loses_the_game() {
    assert!(
        forfeits("chess", "option.Fault=crash", "crash")
            .read("run/games.pgn")
            .contains("{crash: exit")
    );
    assert!(
        forfeits("shogi", "option.Fault=crash", "crash")
            .read("run/games.csa")
            .contains("%+ILLEGAL_ACTION")
    );
}

#[test]
fn an_illegal_move_loses_the_game_and_stays_inside_its_comment() {
    assert!(
        forfeits("chess", "option.Fault=illegal", "illegal_move")
            .read("run/games.pgn")
            .contains("{illegal move: a1a1} ")
    );
    forfeits("shogi", "option.Fault=illegal", "illegal_move");
}

#[test]
fn a_false_declaration_loses_the_game() {
    forfeits("shogi", "option.Fault=declare", "false_declaration");
}

#[test]
fn silence_on_a_clock_loses_the_game_and_ends_the_engines_children_too() {
    forfeits("chess", &format!("{CLOCK},option.Fault=silence,arg=--child"), "hang");
}

#[test]
fn chatter_does_not_extend_a_clock() {
    forfeits("shogi", "byoyomi=0.1,option.Fault=chatter", "hang");
}

#[test]
fn a_late_bestmove_loses_on_time_and_does_not_leak_into_the_next_game() {
    let bench = Bench::new();
    let result = bench.json(&format!(
        "match --game chess @bad,{CLOCK},option.Fault=late @good --depth 1 --games 2"
    ));
    // On a very busy machine, the late move may come after the runner has stopped waiting.
    let count = |cause| result["engines"][0]["forfeits"][cause].as_u64().unwrap_or(0);
    assert_eq!(count("time") + count("hang"), 2);
    assert_eq!(bench.engines_started(), 3);
}

#[test]
fn a_flag_against_a_bare_king_is_a_draw() {
    let bench = Bench::new();
    bench.write("book.epd", "7k/8/8/8/8/8/8/KQ6 w - -");
    let result = bench.json(&format!("match --game chess @bad,{CLOCK},option.Fault=late @good --depth 1 --games 2 --book book.epd"));
    assert_eq!(score(&result, "good"), [1, 1, 0]);
}

#[test]
fn with_no_clock_a_missed_deadline_scores_nothing_and_stops_the_run() {
    for fault in ["silence", "chatter", "endless-line"] {
        let bench = Bench::new();
        let line = format!(
            "match --game chess @bad,option.Fault={fault} @good --depth 1 --move-timeout 0.3 --out run"
        );
        bench.fails(&line, 1, "did not answer 'go' within 0.3 s");
        assert!(!bench.path("run/games.pgn").exists());
    }
}

#[test]
fn a_run_that_a_hang_stopped_carries_on() {
    let bench = Bench::new();
    let line = "match --game chess @bad,option.Fault=silence,option.FaultFile=stuck @good --depth 1 --max-plies 20 --out run";
    bench.json(&format!("{line} --games 4"));
    bench.write("stuck", "");
    bench.fails(
        &format!("{line} --games 8 --move-timeout 0.3"),
        1,
        "The 4 finished games are safe",
    );
    std::fs::remove_file(bench.path("stuck")).unwrap();
    assert_eq!(bench.json(&format!("{line} --games 8"))["endings"], json!({"move_limit": 8}));
}

#[test]
fn three_crashes_in_a_row_stop_the_run_and_show_the_last_output() {
    let bench = Bench::new();
    let errors = bench
        .run(
            "match --game chess @bad,option.Fault=crash @good --depth 1 --concurrency 1 --out run",
            1,
        )
        .1;
    let error = errors.split("error: ").last().unwrap();
    assert!(error.contains("games in a row") && error.contains("assertion failed"), "{errors}");
    assert_eq!(bench.pairs_saved("run/games.pgn"), 2);
}

#[test]
fn illegal_moves_and_time_losses_stop_the_run_unless_they_are_allowed() {
    for fault in ["option.Fault=illegal", "tc=0.01,option.Delay=50"] {
        let bench = Bench::new();
        let line = format!(
            "match --game chess @good @bad,{fault} --depth 1 --timemargin 0 --sprt 0,5 --games 8"
        );
        bench.fails(&format!("{line} --out stopped"), 1, "--allow-forfeits");
        assert!(bench.pairs_saved("stopped/games.pgn") < 4);
        let allowed = bench.json(&format!("{line} --allow-forfeits --out allowed"));
        assert_eq!(score(&allowed, "good"), [8, 0, 0]);
    }
    let crashing = "match --game chess @good @bad,option.Fault=crash --depth 1 --allow-forfeits";
    Bench::new().fails(crashing, 1, "games in a row");
}

#[test]
fn floods_noise_slow_starts_and_exits_between_games_cost_nothing() {
    for settings in [
        "option.Fault=stderr",
        "option.Fault=noise",
        "arg=--load,arg=700",
        "option.Fault=exit-after-game",
        "option.Fault=exit-at-gameover",
    ] {
        let bench = Bench::new();
        let result = bench.json(&format!(
            "match --game shogi @odd,{settings} @good --depth 1 --games 2 --max-plies 20"
        ));
        assert_eq!(result["endings"], json!({"move_limit": 2}), "{settings}");
    }
}

#[test]
fn an_engine_that_never_gets_ready_is_an_error() {
    let line = "match --game chess @bad,arg=--mute @good --depth 1 --start-timeout 0.3";
    Bench::new().fails(line, 1, "bad did not answer 'uci' within 0.3 s");
}

#[test]
fn an_engine_that_ignores_its_depth_is_reported() {
    let line =
        "match --game chess @deep,option.Fault=overrun @good --depth 1 --games 2 --max-plies 20";
    let out = Bench::new().run(line, 0).0;
    assert!(
        out.contains("deep ignored its limit (depth=1) on 100%") && !out.contains("good ignored")
    );
}
