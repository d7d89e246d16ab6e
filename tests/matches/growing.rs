//! `plymeter resume`, and runs that gain engines.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::{Bench, wait_until};

const THREE: &str = "match --game chess @a,depth=1 @b,depth=2 @c,depth=3 --max-plies 30 --out run";

/// How many games each two players have in a PGN.
fn meetings(pgn: &str) -> BTreeMap<String, usize> {
    let tag =
        |game: &str, name| game.split_once(name).unwrap().1.split('"').nth(1).unwrap().to_owned();
    let mut meetings = BTreeMap::new();
    for game in pgn.split("[Event ").skip(1) {
        let mut names = [tag(game, "[White "), tag(game, "[Black ")];
        names.sort();
        *meetings.entry(names.join(" ")).or_default() += 1;
    }
    meetings
}

fn each(pairings: &str, games: usize) -> BTreeMap<String, usize> {
    pairings.split(", ").map(|pairing| (pairing.to_owned(), games)).collect()
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap()).collect()
}

#[test]
fn a_killed_run_carries_on_from_another_folder_with_its_book_and_anchor() {
    let bench = Bench::new();
    let lines: Vec<_> = ('a'..='h')
        .flat_map(|white| {
            ('a'..='h')
                .map(move |black| format!("startpos moves {white}2{white}3 {black}7{black}6\n"))
        })
        .collect();
    bench.write("book.txt", &lines.concat());
    let line = "match @a,depth=1 @b,depth=3 --game chess --book book.txt --anchor a=1000 --games 60 \
                --max-plies 20 --option Delay=1 --concurrency 1";
    let mut runner = bench.command(&format!("{line} --out run")).spawn().unwrap();
    wait_until("a pair is saved", || bench.pairs_saved("run/games.pgn") > 0);
    runner.kill().unwrap();
    runner.wait().unwrap();
    let elsewhere = Bench::new();
    let resumed = elsewhere.json(&format!("resume {}", bench.path("run").display()));
    assert_eq!(resumed["players"], bench.json(&format!("{line} --out whole"))["players"]);
    assert_eq!(bench.json("resume run --games 70")["games"], 70);
    // The new number of games is the run's own from now on.
    assert_eq!(bench.json("resume run")["games"], 70);
}

#[test]
fn an_engine_that_joins_a_round_robin_catches_up() {
    let bench = Bench::new();
    bench.json(&format!("{THREE} --games 12"));
    let before = bench.read("run/games.pgn");
    let result = bench.json("resume run @d,depth=4");
    assert_eq!(names(&result["engines"]), ["a", "b", "c", "d"]);
    assert!(bench.read("run/games.pgn").starts_with(&before));
    assert_eq!(meetings(&bench.read("run/games.pgn")), each("a b, a c, a d, b c, b d, c d", 4));
    // The whole command does the same, and the games are those of a run that began with everyone.
    let five = format!("{THREE} @d,depth=4 @e,depth=5 --games 60");
    let (grown, whole) = (bench.json(&five), bench.json(&five.replace("--out run", "--out whole")));
    assert_eq!(grown["players"], whole["players"]);
    assert_eq!(bench.json("rate run")["players"], whole["players"]);
}

#[test]
fn a_duel_becomes_a_gauntlet_and_keeps_its_names() {
    let bench = Bench::new();
    let engine = crate::test_engine().display().to_string();
    let duel = format!(
        "match --game chess @mine --engine {engine} --depth 1 --option Seed=1 --max-plies 20"
    );
    bench.json(&format!("{duel} --games 4 --out run"));
    let result = bench.json(&format!("resume run --gauntlet --engine {engine},depth=2"));
    let [_, old, new] = names(&result["engines"])[..] else { panic!() };
    assert_eq!(old, bench.json(&format!("{duel} --games 2"))["engines"][1]["name"]);
    assert_eq!(meetings(&bench.read("run/games.pgn")), each(&format!("mine {old}, mine {new}"), 4));
}

#[test]
fn a_gap_that_a_kill_left_is_filled_after_an_engine_has_joined() {
    let bench = Bench::new();
    bench.json(&format!("{THREE} --games 12 --concurrency 1"));
    let pgn = bench.read("run/games.pgn");
    let (mut rounds, mut round) = (Vec::new(), String::new());
    for line in pgn.split_inclusive('\n') {
        round += line;
        if line.starts_with('%') {
            rounds.push(std::mem::take(&mut round));
        }
    }
    rounds.remove(3);
    bench.write("run/games.pgn", &rounds.concat());
    bench.json("resume run @d,depth=4 --games 16");
    bench.json("resume run --games 24");
    assert_eq!(meetings(&bench.read("run/games.pgn")), each("a b, a c, a d, b c, b d, c d", 4));
}

#[test]
fn a_newcomer_that_cannot_play_leaves_the_run_as_it_was() {
    let bench = Bench::new();
    bench.json(&format!("{THREE} --games 6"));
    let before = bench.read("run/run.json");
    bench.fails("resume run @d,depth=1,option.Hsah=1", 1, "has no option 'Hsah'");
    bench.fails("resume run @d,depth=1 --games 6", 2, "would play none; raise --games");
    bench.fails(
        "resume run --depths 4",
        2,
        "--depths does not fit the run in run, which is a match",
    );
    bench.fails(&THREE.replace("@a", "@d,depth=1 @a"), 1, "a name: was \"a\", is now \"d\"");
    assert_eq!(bench.read("run/run.json"), before);
    fs::create_dir(bench.path("empty")).unwrap();
    bench.fails("resume empty", 1, "empty holds no run");
}

#[test]
fn a_ladder_gains_rungs_and_challengers() {
    let bench = Bench::new();
    let ladder =
        "ladder --game chess --engine=@e --challenger=@x,option.Seed=5 --max-plies 30 --out run";
    bench.json(&format!("{ladder} --depths 2,3 --games 40"));
    let before = bench.read("run/games.pgn");
    let result = bench.json("resume run --depths 1,5 --challenger=@y,depth=4");
    assert_eq!(names(&result["engines"]), ["e-d1", "e-d2", "e-d3", "e-d5", "x", "y"]);
    assert_eq!(
        (&result["games"], &result["engines"][4]["limit"]),
        (&100.into(), &"depth=3".into())
    );
    assert!(bench.read("run/games.pgn").starts_with(&before));
    let line = format!("{ladder} --challenger=@y,depth=4 --depths 1-5 --games 140");
    let result = bench.json(&line);
    // The seals and the games' own tags agree on who played.
    let pgn = bench.read("run/games.pgn");
    for engine in result["engines"].as_array().unwrap() {
        let name = engine["name"].as_str().unwrap();
        let player = result["players"].as_array().unwrap().iter().find(|it| it["name"] == name);
        let games = pgn.matches(&format!(" \"{name}\"]")).count();
        assert!(games > 0 && player.unwrap()["games"] == games, "{name}");
    }
    assert_eq!(bench.json("resume run")["players"], result["players"]);
    bench.fails(&line.replace("1-5", "2-5"), 1, "holds a run with other settings");
}

#[test]
fn a_precise_ladder_plays_on_for_a_new_rung() {
    let bench = Bench::new();
    let ladder =
        "ladder --game chess --engine=@e --depths 1,2 --challenger=@x,depth=3 --precision 150";
    let first = bench.json(&format!("{ladder} --max-plies 30 --out run"));
    let second = bench.json("resume run --depths 4");
    assert!(second["games"].as_u64() > first["games"].as_u64());
    assert_eq!(second["precision"]["reached"], true);
}

#[test]
fn move_errors_resume_with_more_positions() {
    let bench = Bench::new();
    bench.json("pathology engine --game chess --engine=@e --depths 1,2 --judge-depth 4 --positions 4 --out run");
    assert_eq!(bench.json("resume run --positions 7")["positions"], 7);
    bench.fails("resume run --games 7", 2, "--games does not fit");
}
