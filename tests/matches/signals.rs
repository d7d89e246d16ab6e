//! Runners that are paused, hung up on, stopped and killed.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::shell::signal;
use crate::{Bench, PLYMETER, wait_until};

const ENDLESS: &str = "match --game chess @a @b --depth 1 --max-plies 20 --games 100000 --option Delay=2 --out run --format json";

/// The exit status, the result and the notes.
fn finish(runner: Child) -> (Option<i32>, Value, String) {
    let output = runner.wait_with_output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).expect(&errors), errors)
}

#[test]
fn a_paused_runner_plays_the_game_again() {
    let bench = Bench::new();
    let line = "match --game shogi @a @b --option Delay=100 --tc 1 --max-plies 16 --games 2 --out run -v --format json";
    let runner = bench.command(line).spawn().unwrap();
    wait_until("an engine thinks", || bench.read("run/dialogue-1.log").contains("> go"));
    signal(&runner, "STOP");
    std::thread::sleep(Duration::from_millis(1500));
    signal(&runner, "CONT");
    let (status, result, notes) = finish(runner);
    assert_eq!((status, &result["endings"]), (Some(0), &json!({"move_limit": 2})));
    assert!(notes.contains("played again"), "{notes}");
    assert_eq!(bench.read("run/dialogue-1.log").matches("a > usinewgame").count(), 3);
}

#[test]
fn a_signal_gives_the_result_so_far_and_its_own_exit_status() {
    for (name, expected) in [("INT", 130), ("TERM", 143)] {
        let bench = Bench::new();
        let runner = bench.command(ENDLESS).spawn().unwrap();
        wait_until("a pair is saved", || bench.pairs_saved("run/games.pgn") > 0);
        signal(&runner, name);
        let (status, result, _) = finish(runner);
        assert_eq!((status, &result["finished"]), (Some(expected), &json!(false)));
        assert_eq!(result["games"], 2 * bench.pairs_saved("run/games.pgn"));
        assert!(result["endings"]["crash"].is_null());
    }
}

#[test]
fn under_nohup_a_hangup_stops_nothing() {
    let bench = Bench::new();
    let mut nohup = Command::new("nohup");
    nohup.arg(PLYMETER).args(Bench::words(ENDLESS)).current_dir(&bench.0);
    let runner = nohup.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("a pair is saved", || bench.pairs_saved("run/games.pgn") > 0);
    signal(&runner, "HUP");
    let saved = bench.pairs_saved("run/games.pgn");
    wait_until("more pairs are saved", || bench.pairs_saved("run/games.pgn") > saved + 5);
    signal(&runner, "TERM");
    assert_eq!(finish(runner).0, Some(143));
}

/// [`Bench`] checks that none is left.
#[test]
fn stuck_engines_do_not_outlive_a_killed_runner_even_behind_a_wrapper() {
    let bench = Bench::new();
    bench.script("wrapper", "ENGINE --mute --pids pids; echo done");
    let line = "match --game chess @a,arg=--mute --engine ./wrapper --depth 1";
    let mut runner = bench.command(line).spawn().unwrap();
    wait_until("the engines run", || bench.engines_started() >= 2);
    // The guard starts just after its engine.
    std::thread::sleep(Duration::from_millis(300));
    runner.kill().unwrap();
    runner.wait().unwrap();
}
