//! The run folder: killing, extending, refusing and locking.

use std::fs;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Bench, wait_until};

const THREE: &str = "match --game chess @a,depth=1 @b,depth=2 @c,depth=3 --max-plies 40";

/// Each game's round, players, result and moves, sorted.
fn games(pgn: &str) -> Vec<String> {
    let game = |text: &str| {
        let kept = ["[Round", "[White", "[Black", "[Result"];
        let lines = text.lines().filter(|line| {
            kept.iter().any(|tag| line.starts_with(tag)) || line.starts_with(char::is_numeric)
        });
        lines.flat_map(|line| line.split(['{', '}']).step_by(2)).collect()
    };
    let mut games: Vec<String> = pgn.split("[Event ").skip(1).map(game).collect();
    games.sort();
    games
}

#[test]
fn twenty_kills_end_with_the_same_games_as_an_unbroken_run() {
    let bench = Bench::new();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for kill in 0..20 {
        // Far more games than there is time for, so that every kill finds the runner at work.
        let line = format!("{THREE} --games 100000 --concurrency {} --out broken", 1 + kill % 3);
        let saved = bench.pairs_saved("broken/games.pgn");
        let mut runner = bench.command(&line).spawn().unwrap();
        if kill % 4 != 0 {
            wait_until("a pair is saved", || bench.pairs_saved("broken/games.pgn") > saved);
        }
        std::thread::sleep(Duration::from_micros(random.random_range(0..20_000)));
        assert!(runner.try_wait().unwrap().is_none());
        runner.kill().unwrap();
        runner.wait().unwrap();
    }
    let highest = bench
        .read("broken/games.pgn")
        .lines()
        .filter_map(|line| {
            line.strip_prefix("%plymeter ")?.split(' ').next()?.parse::<usize>().ok()
        })
        .max();
    let total = 2 * (highest.unwrap() + 4);
    let [broken, whole] =
        ["broken", "whole"].map(|out| bench.json(&format!("{THREE} --games {total} --out {out}")));
    assert_eq!(games(&bench.read("broken/games.pgn")), games(&bench.read("whole/games.pgn")));
    assert_eq!((&broken["players"], &broken["endings"]), (&whole["players"], &whole["endings"]));
    assert_eq!(broken["games"], total);
}

#[test]
fn a_finished_run_starts_no_engine_and_more_games_extend_it() {
    let bench = Bench::new();
    let first = bench.json(&format!("{THREE} --games 6"));
    let started = bench.engines_started();
    assert_eq!(bench.json(&format!("{THREE} --games 6")), first);
    assert_eq!(bench.json(&format!("{THREE} --games 2")), first);
    assert_eq!(bench.engines_started(), started);
    let longer = bench.json(&format!("{THREE} --games 12 --concurrency 3 --move-timeout 99"));
    assert_eq!((&longer["games"], &longer["folder"]), (&12.into(), &first["folder"]));
}

#[test]
fn a_change_that_would_alter_the_games_is_refused_with_the_difference() {
    let bench = Bench::new();
    let line = format!("{THREE} --games 6 --out run");
    bench.json(&line);
    bench.fails(&line.replace("depth=2", "depth=4"), 1, "b limit depth: was 2, is now 4");
    bench.fails(&format!("{line} --option Seed=1"), 1, "c options Seed: was not set, is now \"1\"");
    bench.fails(&format!("{line} --seed 2"), 1, "openings seed: was 1, is now 2");
    bench.fails(&format!("{line} --gauntlet"), 1, "gauntlet: was false, is now true");
    bench.fails(&line.replace(" @c,depth=3", ""), 1, "engines: was 3, is now 2");
    bench.fails(&line.replace("chess", "shogi"), 1, "game: was \"chess\"");
    assert_eq!(bench.pairs_saved("run/games.pgn"), 3);
}

#[cfg(unix)]
#[test]
fn a_binary_may_move_but_not_change() {
    let bench = Bench::new();
    let line = |engine: &str, games| {
        format!("match --game chess --engine ./{engine} @b --depth 1 --games {games} --out run")
    };
    std::os::unix::fs::symlink(crate::test_engine(), bench.path("first")).unwrap();
    std::os::unix::fs::symlink(crate::test_engine(), bench.path("moved")).unwrap();
    std::os::unix::fs::symlink(crate::PLYMETER, bench.path("other")).unwrap();
    bench.json(&line("first", 2));
    assert_eq!(bench.json(&line("moved", 4))["engines"][0]["name"], "first");
    bench.fails(&line("other", 6), 1, "first binary: was");
}

#[test]
fn somebody_elses_games_are_not_overwritten() {
    let bench = Bench::new();
    bench.write("games.pgn", "1. e4 1-0");
    bench.fails(&format!("{THREE} --out ."), 1, "belongs to no run");
    assert_eq!(fs::read_to_string(bench.path("games.pgn")).unwrap(), "1. e4 1-0");
}

#[test]
fn a_second_runner_is_refused() {
    let bench = Bench::new();
    let line = format!("{THREE} --games 100000 --option Delay=2 --out run");
    let mut runner = bench.command(&line).spawn().unwrap();
    wait_until("a pair is saved", || bench.pairs_saved("run/games.pgn") > 0);
    let second = bench.command(&line).output().unwrap();
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another plymeter is using run"));
}

/// A limit on file size fails a write part-way through, just as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_that_loses_no_finished_pair() {
    let bench = Bench::new();
    let line = format!("{THREE} --games 60 --concurrency 1");
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 40; exec \"$@\"", "sh", crate::PLYMETER]);
    let output = limited
        .args(Bench::words(&line))
        .args(["--out", "full"])
        .current_dir(&bench.0)
        .output()
        .unwrap();
    let (saved, before) = (bench.pairs_saved("full/games.pgn"), bench.read("full/games.pgn"));
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains(&format!("The {} finished games", 2 * saved))
    );
    assert_eq!(games(&before).len(), 2 * saved);
    assert_eq!(bench.json(&format!("{line} --out full"))["games"], 60);
    assert!(bench.read("full/games.pgn").starts_with(&before));
}
