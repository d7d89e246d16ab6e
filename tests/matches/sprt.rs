//! The sequential test, live and on finished games.

use serde_json::json;

use crate::Bench;

#[test]
fn a_match_stops_at_its_verdict_and_sprt_agrees_on_the_folder() {
    let bench = Bench::new();
    let line =
        "match --game chess @new,depth=4 @old,depth=1 --resign movecount=1,score=600 --sprt 0,100";
    let live = bench.json(&format!("{line} --concurrency 3 --out run"));
    assert_eq!(
        (&live["sprt"]["verdict"], &live["sprt"]["games"]),
        (&json!("pass"), &live["games"])
    );
    assert_eq!(bench.json("sprt run --bounds 0,100"), live["sprt"]);
    assert_eq!(bench.json(&format!("{line} --concurrency 1 --out alone"))["sprt"], live["sprt"]);
    assert_eq!(bench.json(&format!("{line} --out run")), live);
    assert_eq!(bench.json("sprt run/games.pgn --candidate old --bounds -100,0")["verdict"], "fail");
    let path = live["sprt"]["path"].as_array().unwrap();
    assert_eq!(path.last().unwrap()["llr"], live["sprt"]["llr"]);
    assert!(path[..path.len() - 1].iter().all(|step| step["llr"].as_f64().unwrap().abs() < 2.95));
}

#[test]
fn counts_give_the_reference_value() {
    let result = Bench::new().json("sprt --pairs 127,4883,10712,5150,104 --bounds -1.75,0.25");
    assert!((result["llr"].as_f64().unwrap() - 3.0102).abs() < 1e-3);
    assert_eq!(result["verdict"], "pass");
}

#[test]
fn a_game_with_no_partner_is_left_out_and_a_repeat_is_dropped() {
    let bench = Bench::new();
    let game = |white, black, first, result| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n1. {first} {{book}} e5 {result}\n")
    };
    let games = [
        game("a", "b", "e4", "1-0"),
        game("a", "b", "e4", "1-0"),
        game("a", "b", "d4", "0-1"),
        game("b", "a", "e4", "1/2-1/2"),
    ];
    bench.write("games.pgn", &games.concat());
    let result = bench.json("sprt games.pgn --candidate a");
    assert_eq!(result["counts"], json!([0.0, 0.0, 0.0, 1.0, 0.0]));
    assert_eq!([&result["unpaired"], &result["repeats"]], [1, 1]);
    bench.fails("sprt games.pgn", 2, "name the --candidate, one of a, b");
    bench.fails("sprt games.pgn --games 1,2,3", 2, "cannot be used with");
    bench.fails("sprt --pairs 1,2,3", 2, "5 whole numbers");
}
