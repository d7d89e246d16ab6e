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
