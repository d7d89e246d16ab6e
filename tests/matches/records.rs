//! What a match writes, and what `rate` makes of it.

use serde_json::json;

use crate::{Bench, score};

#[test]
fn rate_reads_a_run_folder_with_the_same_result() {
    for game in ["chess", "chess960", "shogi"] {
        let bench = Bench::new();
        let played = bench.json(&format!(
            "match --game {game} @a\"\\[,depth=1 @技巧,depth=2 @c,depth=4 --games 12 --out run"
        ));
        let rated = bench.json("rate run");
        for (key, value) in rated.as_object().unwrap() {
            assert_eq!(&played[key], value, "{key} in {game}");
        }
        assert_eq!([&rated["games"], &rated["pairs"], &rated["skipped"]], [12, 6, 0]);
        assert_eq!(["a\"\\[", "技巧"].map(|name| score(&rated, name).iter().sum::<u64>()), [8, 8]);
    }
}

#[test]
fn a_gauntlet_plays_only_the_first_engines_games() {
    let result = Bench::new()
        .json("match --game chess @a @b @c @d --depth 1 --max-plies 12 --gauntlet --games 12");
    let games = |name| score(&result, name).iter().sum::<u64>();
    assert_eq!(["a", "b", "c", "d"].map(games), [12, 4, 4, 4]);
}

#[test]
fn a_short_book_is_refused_at_fixed_depth_and_its_repeats_are_dropped_on_a_clock() {
    let bench = Bench::new();
    bench.write("lines.txt", "startpos moves 7g7f\nstartpos moves 2g2f\nstartpos moves 7g7f\n");
    let line = "match --game shogi @a @b,option.Seed=1 --book lines.txt --max-plies 30";
    bench.fails(&format!("{line} --depth 1 --games 6"), 1, "need 3 openings, but there are only 2");
    assert_eq!(bench.engines_started(), 0);
    assert_eq!(bench.json(&format!("{line} --depth 1"))["games"], 4);
    let timed = bench.json(&format!("{line} --byoyomi 60 --games 12 --sprt 0,5"));
    assert_eq!([&timed["games"], &timed["repeats"], &timed["sprt"]["games"]], [4, 8, 4]);
}

#[test]
fn a_run_of_nothing_but_repeats_ends() {
    let bench = Bench::new();
    bench.write("line.txt", "startpos moves e2e4\n");
    let line =
        "match --game chess @a @b,option.Seed=1 --book line.txt --max-plies 12 --st 1 --sprt 0,5";
    let result = bench.json(line);
    assert_eq!((&result["games"], &result["only_repeats"]), (&json!(2), &json!(true)));
    assert_eq!(result["sprt"]["verdict"], "continue");
    assert!(bench.run(line, 0).0.contains("only repeat their games"));
}

#[test]
fn book_lines_that_leave_nothing_to_play_are_left_out_with_a_note() {
    let bench = Bench::new();
    let lines = ["e2e4", "f2f3 e7e5 g2g4 d8h4", "d2d4 d7d5 c2c4 e7e6 b1c3 g8f6", "c2c4"];
    bench.write("book.txt", &lines.map(|line| format!("startpos moves {line}\n")).concat());
    let line = "match --game chess @a @b --depth 1 --book book.txt";
    let notes = bench.run(&format!("{line} --max-plies 6 --out run"), 0).1;
    assert!(notes.contains("already over (see book.txt, line 2)"), "{notes}");
    assert!(notes.contains("no move to play (see book.txt, line 3)"), "{notes}");
    assert_eq!(bench.pairs_saved("run/games.pgn"), 2);
    bench.fails(&format!("{line} --max-plies 1"), 1, "raise --max-plies");
}

#[test]
fn a_bound_neither_adjudicates_nor_is_recorded() {
    let bench = Bench::new();
    let line = "match --game chess @a,option.Fault=bound @b --depth 1 --max-plies 12 --games 2";
    let result = bench.json(&format!("{line} --resign movecount=1,score=5000 --out run"));
    assert_eq!(
        (&result["endings"], &result["engines"][0]["overruns"]),
        (&json!({"move_limit": 2}), &json!(0))
    );
    assert!(!bench.read("run/games.pgn").contains("-90.00"));
}

#[test]
fn a_judge_that_ends_on_a_bound_gives_the_scores_of_its_last_whole_depth() {
    let bench = Bench::new();
    let errors = |fault| {
        let line =
            "pathology engine --game shogi @a --depths 1,2 --judge-nodes 100000 --positions 8";
        let mut depths = bench
            .json(&format!("{line} --opening-plies 16 --judge=@j,option.Fault={fault}"))["depths"]
            .clone();
        [0, 1].map(|depth| depths[depth]["loss"].take())
    };
    assert_eq!(errors("bound"), errors("none"));
    assert_eq!(errors("only-bound"), errors("none"));
}

#[test]
fn a_draw_counts_its_move_number_from_the_fen() {
    let bench = Bench::new();
    bench.write("book.epd", "r3k3/8/8/8/8/8/8/4K2R w - - 0 39\n");
    bench.json("match --game chess @a @b --depth 1 --book book.epd --draw movenumber=40,movecount=1,score=999 --out run");
    assert_eq!(bench.read("run/games.pgn").matches("[PlyCount \"4\"]").count(), 2);
}

#[test]
fn a_handicap_run_rates_its_own_games() {
    let bench = Bench::new();
    bench.write("book.sfen", "lnsgkgsnl/7b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1\n");
    let played = bench.json(
        "match --game shogi @a @b,depth=2 --depth 1 --book book.sfen --max-plies 20 --out run",
    );
    assert_eq!(played["games"], 2);
    assert_eq!(bench.json("rate run")["players"], played["players"]);
}

#[test]
fn a_true_declaration_wins_from_a_position_that_csa_spells_out() {
    let bench = Bench::new();
    bench.write("book.sfen", "K8/9/9/9/9/9/5ppp+p/3ssggbr/8k w RB2G2S4N4L4P10p 1");
    let result =
        bench.json("match --game shogi @a @b --depth 1 --games 2 --book book.sfen --out run");
    assert_eq!(result["endings"], json!({"declaration": 2}));
    assert_eq!(result["matchups"][0]["losses"], 1);
    let end = format!(
        "P7 *  *  *  *  * -FU-FU-FU-TO\nP8 *  *  * -GI-GI-KI-KI-KA-HI\nP9{}-OU\nP+00HI00KA00KI00KI",
        " * ".repeat(8)
    );
    let csa = bench.read("run/games.csa");
    assert!(
        csa.contains(&end) && csa.contains(&format!("P-{}\n-\n%KACHI", "00FU".repeat(10))),
        "{csa}"
    );
}

#[test]
fn adjudication_ends_games_with_the_result_that_the_record_shows() {
    for game in ["chess", "shogi"] {
        let bench = Bench::new();
        let line = format!("match --game {game} @weak,depth=1 @strong,depth=9 --games 4");
        let resigned = bench.json(&format!("{line} --resign movecount=2,score=1000"));
        assert_eq!(resigned["endings"], json!({"adjudication": 4}));
        assert_eq!(score(&resigned, "strong"), [4, 0, 0]);
        assert_eq!(
            bench.json(&format!("{line} --draw movecount=1,score=2000"))["players"][0]["draws"],
            4
        );
    }
}

#[test]
fn verbose_keeps_the_dialogue_and_engines_stay_alive_between_games() {
    let bench = Bench::new();
    bench.json("match --game shogi @a,tc=100+1 @b,depth=2,depth-option=limitdepth --games 4 --max-plies 12 --out run -v");
    let log = bench.read("run/dialogue-1.log");
    for line in [
        "a > usi\n",
        "a > go btime 100000 wtime 100000 binc 1000 winc 1000\n",
        "b > setoption name LimitDepth value 2\n",
        "b < info depth 2 ",
        "b > gameover draw\n",
    ] {
        assert!(log.contains(line), "no {line} in {log}");
    }
    assert_eq!((log.matches("a > usinewgame").count(), bench.engines_started()), (4, 2));
}
