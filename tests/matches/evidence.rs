//! What a run shows of an engine's failures and of its doubtful output.

use std::fs::File;
use std::process::Command;

use crate::{Bench, test_engine};

#[test]
fn a_forfeit_shows_its_search_and_leaves_a_file_that_replays_it() {
    for (game, greeting) in [("chess", "uci"), ("shogi", "usi")] {
        let bench = Bench::new();
        let line = format!(
            "match --game {game} @bad,option.Fault=crash @good --depth 2 --games 2 --out run"
        );
        let errors = bench.run(&line, 0).1;
        for part in
            ["It was sent:\n    position startpos moves ", "\n    go depth 2\n", "game-1-2.in"]
        {
            assert!(errors.contains(part), "{errors}");
        }
        assert!(bench.read("run/failures/game-1-1.in").starts_with(greeting));
        let replay = File::open(bench.path("run/failures/game-1-2.in")).unwrap();
        let again = Command::new(test_engine()).stdin(replay).output().unwrap();
        assert_eq!(again.status.code(), Some(3));
        assert_eq!(bench.json("rate run")["games"], 2);
    }
}

#[test]
fn a_loss_on_time_shows_the_overrun() {
    let line = "match --game chess @bad,option.Fault=late @good --tc 0.2 --games 2 --out run";
    let errors = Bench::new().run(line, 0).1;
    assert!(errors.contains(" ms past its clock and margin. It was sent:"), "{errors}");
    assert!(errors.contains("go wtime 200 "), "{errors}");
}

#[test]
fn a_resumed_run_can_get_past_a_position_that_hangs() {
    let bench = Bench::new();
    let line = "match --game chess @bad,option.Fault=silence @good --depth 1 --games 2 \
                --move-timeout 0.5 --out run";
    bench.fails(line, 1, "add --allow-forfeits");
    assert!(bench.read("run/failures/game-1-1.in").ends_with("go depth 1\n"));
    assert_eq!(
        bench.json(&format!("{line} --allow-forfeits"))["engines"][0]["forfeits"]["hang"],
        2
    );
}

#[test]
fn each_kind_of_false_pv_is_reported_once_and_costs_no_game() {
    for game in ["chess", "shogi"] {
        let line = format!(
            "match --game {game} @a,option.Fault=illegal-pv @b,option.Fault=false-mate @c,option.Seed=1 \
             --depth 1 --games 6 --max-plies 20"
        );
        let (out, errors) = Bench::new().run(&line, 0);
        let reports: Vec<_> = errors.lines().filter(|line| line.contains(" gave a ")).collect();
        assert_eq!(reports.len(), 2, "{errors}");
        assert!(errors.contains("a gave a PV with the illegal move"), "{errors}");
        assert!(errors.contains("b gave a mate score with a PV that does not mate"), "{errors}");
        assert!(
            errors.contains("The position, and its line:\n") && !out.contains("forfeit"),
            "{errors}"
        );
    }
}

#[test]
fn a_patch_that_changes_no_move_is_pointed_out() {
    let line = "match --game chess @old --depth 1 --games 24 --max-plies 20";
    let (out, errors) = Bench::new().run(&format!("{line} @new"), 0);
    assert!(out.contains("played the same moves") && errors.contains("played the same moves"));
    let (out, errors) = Bench::new().run(&format!("{line} @new,option.Seed=1"), 0);
    assert!(!(out + &errors).contains("same moves"));
}

#[cfg(unix)]
#[test]
fn an_xboard_engine_is_told_which_protocols_are_spoken() {
    let bench = Bench::new();
    for answer in ["Error (unknown command):", "Illegal move:"] {
        bench.script("xboard", &format!("while read word; do echo \"{answer} $word\"; done"));
        let line = "match --game chess --engine ./xboard @b --depth 1";
        bench.fails(line, 1, "plymeter speaks only UCI and USI");
    }
}
