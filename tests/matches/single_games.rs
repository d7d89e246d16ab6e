//! Self-play data: each opening played once, and a file for each game.

use std::collections::BTreeSet;
use std::fs;

use crate::Bench;

#[test]
fn a_lone_engine_plays_each_game_once_with_either_side_in_turn() {
    let bench = Bench::new();
    let line = "match --game chess @e --nodes 100 --single-games --max-plies 30 --out run";
    assert_eq!(bench.json(&format!("{line} --games 5"))["games"], 5);
    let result = bench.json("resume run --games 9");
    assert_eq!((&result["games"], &result["same_moves"]), (&9.into(), &false.into()));
    let pgn = bench.read("run/games.pgn");
    let moves = |game: &str| {
        game.split_once("\n1. ").unwrap().1.split(['{', '}']).step_by(2).take(8).collect()
    };
    assert_eq!(pgn.split("[Event ").skip(1).map(moves).collect::<BTreeSet<String>>().len(), 9);
    assert_eq!(["[White \"e\"]", "[White \"e-2\"]"].map(|tag| pgn.matches(tag).count()), [5, 4]);
    assert_eq!(bench.json("rate run")["players"], result["players"]);
    assert_eq!(bench.json("sprt run")["unit"], "games");
    bench.fails(&format!("{line} --sprt 0,5"), 2, "tests pairs of games");
    bench.fails(
        &line.replace("--single-games", "@e-2"),
        1,
        "single_games: was true, is now not set",
    );
}

#[test]
fn each_game_gets_a_file_and_is_rated_once() {
    for (game, ending) in [("shogi", "csa"), ("chess", "pgn")] {
        let bench = Bench::new();
        let line =
            format!("match --game {game} @a,depth=1 @b,depth=3 --max-plies 30 --concurrency 1");
        bench.json(&format!("{line} --games 4 --out run"));
        let result = bench.json("resume run --games 8 --game-files");
        assert_eq!(fs::read_dir(bench.path("run/games")).unwrap().count(), 8);
        let whole = bench.read(&format!("run/games.{ending}"));
        for name in ["000001-1", "000002-2", "000004-1"] {
            let file = format!("run/games/{name}.{ending}");
            assert!(whole.contains(&bench.read(&file)) && !bench.read(&file).contains("\n/\n"));
            assert_eq!(bench.json(&format!("rate {file}"))["games"], 1);
        }
        assert_eq!(bench.run("rate run", 0).1, "");
        for folder in ["run", "run/games"] {
            assert_eq!(bench.json(&format!("rate {folder}"))["players"], result["players"]);
        }
    }
}
