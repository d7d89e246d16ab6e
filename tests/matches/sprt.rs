//! The sequential test, live and on finished games.

use serde_json::{Value, json};

use crate::Bench;

/// The JSON of `sprt`, without the part that a match has beside its test.
fn test_alone(bench: &Bench, line: &str) -> Value {
    let mut result = bench.json(line);
    result.as_object_mut().unwrap().shift_remove("duel");
    result
}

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
    assert_eq!(test_alone(&bench, "sprt run --bounds 0,100"), live["sprt"]);
    assert_eq!(bench.json(&format!("{line} --concurrency 1 --out alone"))["sprt"], live["sprt"]);
    assert_eq!(bench.json(&format!("{line} --out run")), live);
    assert_eq!(bench.json("sprt run/games.pgn --candidate old --bounds -100,0")["verdict"], "fail");
    let path = live["sprt"]["path"].as_array().unwrap();
    assert_eq!(path.last().unwrap()["llr"], live["sprt"]["llr"]);
    assert!(path[..path.len() - 1].iter().all(|step| step["llr"].as_f64().unwrap().abs() < 2.95));
}

#[test]
fn sprt_gives_a_runs_own_test_even_where_openings_were_reused() {
    let bench = Bench::new();
    bench.write("book.txt", "startpos moves e2e4\nstartpos moves d2d4\n");
    let line = "match --game chess @new,option.Fault=vary @old,option.Fault=vary --st 1 --book book.txt \
                --resign movecount=1,score=300 --games 40 --sprt -3,1 --model logistic --alpha 0.1 --out run";
    let live = &bench.json(line)["sprt"];
    assert!(live["games"].as_u64().unwrap() > 20);
    assert_eq!(&test_alone(&bench, "sprt run"), live);
    assert_eq!(&test_alone(&bench, "sprt run/games.pgn"), live);
    let other = bench.json("sprt run --bounds 0,9");
    assert_eq!((&other["bounds"], &other["alpha"]), (&json!([0.0, 9.0]), &json!(0.1)));
    assert_eq!(other["counts"], live["counts"]);
}

#[test]
fn forfeits_stand_beside_the_verdict_in_every_format() {
    let bench = Bench::new();
    let line = "match --game chess @new @old,option.Fault=illegal --depth 1 --sprt 0,100 --allow-forfeits --out run";
    for line in [line, "sprt run"] {
        let json = bench.json(line);
        let test = json.get("sprt").unwrap_or(&json);
        let games = test["games"].as_u64().unwrap();
        assert_eq!(test["forfeits"], json!({"candidate": {}, "baseline": {"illegal_move": games}}));
        let forfeits = format!("old forfeited {games} games: illegal move {games}.");
        for format in ["table", "markdown"] {
            let out =
                bench.run(&format!("{line} --format {format} --plot a.svg --report a.html"), 0).0;
            let after_verdict = out.lines().skip_while(|line| !line.starts_with("Pass")).nth(1);
            assert!(after_verdict.unwrap().starts_with(&forfeits), "{out}");
        }
        assert!(
            bench.read("a.svg").contains("old forfeited")
                && bench.read("a.html").contains("old forfeited")
        );
        let csv = bench.run(&format!("{line} --format csv"), 0).0;
        assert!(csv.contains("forfeits") && csv.contains("pass"), "{csv}");
    }
}

#[test]
fn counts_give_the_reference_value() {
    let result = Bench::new().json("sprt --pairs 127,4883,10712,5150,104 --bounds -1.75,0.25");
    assert!((result["llr"].as_f64().unwrap() - 3.0102).abs() < 1e-3);
    assert_eq!(result["verdict"], "pass");
}

#[test]
fn the_advantage_of_moving_first_does_not_pass_an_equal_candidate() {
    let bench = Bench::new();
    let mostly_white = "white,black,wins,draws,losses\na,b,3000,1800,1200\n";
    bench.write("games.csv", &format!("{mostly_white}b,a,300,180,120\n"));
    let result = bench.json("sprt games.csv --candidate a");
    assert_eq!((&result["verdict"], &result["games"]), (&json!("continue"), &json!(6600)));
    assert!(
        (result["counts"][0].as_f64().unwrap() - result["counts"][2].as_f64().unwrap()).abs()
            < 1e-9
    );
    bench.write("games.csv", mostly_white);
    bench.fails("sprt games.csv --candidate a", 1, "test --games 1200,1800,3000");
    // These headers do not say who moved first.
    bench.write("games.csv", &mostly_white.replace("white,black", "first,second"));
    assert_eq!(bench.json("sprt games.csv --candidate a")["verdict"], "pass");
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
    bench.fails("sprt --pairs 1,2,3", 2, "write 5 numbers");
}

#[test]
fn a_bounded_test_ends_by_the_game_that_it_names() {
    let bench = Bench::new();
    let line = "match --game chess @new @old,option.Seed=1 --depth 1 --resign movecount=1,score=300 \
                --sprt -60,60 --stop bounded --out run";
    assert!(bench.run(line, 0).1.contains("the test takes at most 156 games"));
    let live = &bench.json(line)["sprt"];
    assert!(live["verdict"] != "continue" && live["games"].as_u64().unwrap() <= 156);
    assert_eq!(&test_alone(&bench, "sprt run"), live);

    // Wald's limits leave these counts undecided for ever.
    let even = "sprt --pairs 500,12000,25000,12000,500 --bounds -2.5,2.51";
    assert_eq!(bench.json(even)["verdict"], "continue");
    assert_eq!(bench.json(&format!("{even} --stop bounded"))["verdict"], "fail");
    bench.fails(&format!("{even} --stop bounded --model logistic"), 2, "leave out --model");
}
