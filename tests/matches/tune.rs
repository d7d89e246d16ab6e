//! `plymeter tune`, on the test engine, which is strongest with `Aim` at 60.

use serde_json::Value;

use crate::{Bench, wait_until};

const TUNE: &str =
    "tune --game chess @e,arg=--tunable --depth 4 --max-plies 40 --resign movecount=1,score=500";

fn values(result: &Value) -> Vec<f64> {
    let parameters = result["parameters"].as_array().unwrap();
    parameters.iter().map(|parameter| parameter["value"].as_f64().unwrap()).collect()
}

#[test]
fn finds_the_best_value_verifies_it_and_reads_its_own_files_back() {
    let bench = Bench::new();
    let line = format!("{TUNE} --param aim --param Idle --param Brittle,0.5,0.4,1");
    let result =
        bench.json(&format!("{line} --games 800 --out run --concurrency 2 --verify --sprt 0,30"));
    let [aim, idle] = [0, 1].map(|index| &result["parameters"][index]);
    assert!((52.0..68.0).contains(&values(&result)[0]) && aim["matters"] == true, "{aim}");
    assert!(idle["matters"] == false && result["gain"]["low"].as_f64().unwrap() > 50.0);
    assert_eq!(result["verification"]["sprt"]["verdict"], "pass");
    // The engines stay alive: two for each worker, in the tuning and in the test, and one to ask.
    assert!(bench.engines_started() <= 10, "{}", bench.engines_started());
    assert!(bench.read("run/report.html").contains("Aim: best so far"));

    for file in ["plain.txt", "fishtest.txt", "openbench.txt", "weather-factory.json"] {
        let again = bench.json(&format!("{TUNE} --params run/tuned-{file} --games 2"));
        assert_eq!(values(&again), values(&result), "{file}");
        assert_eq!([0, 2].map(|it| again["parameters"][it]["integer"] == true), [true, false]);
    }
    let flags = bench.read("run/tuned-flags.txt");
    bench.run(
        &format!(
            "match --game shogi @a,arg=--tunable @b,arg=--tunable --depth 1 --games 2 {flags}"
        ),
        0,
    );
}

#[test]
fn a_run_that_is_killed_and_extended_ends_as_an_unbroken_one() {
    let bench = Bench::new();
    bench.write("params.txt", "Aim, 30, 0, 100\nIdle, 5, 0, 9\n");
    let line = format!("{TUNE} --params params.txt");
    let whole = bench.json(&format!("{line} --games 500 --concurrency 1 --out whole"));
    for pairs in [20, 90] {
        let mut runner =
            bench.command(&format!("{line} --concurrency 3 --out cut")).spawn().unwrap();
        wait_until("pairs are saved", || bench.pairs_saved("cut/games.pgn") > pairs);
        runner.kill().unwrap();
        runner.wait().unwrap();
    }
    bench.write("params.txt", "Aim, 60, 0, 100\nIdle, 5, 0, 9\n");
    bench.fails(&format!("{line} --out cut"), 1, "other settings");
    let cut = bench.json("resume cut --games 500");
    assert_eq!((&cut["parameters"], &cut["path"]), (&whole["parameters"], &whole["path"]));
}

#[test]
fn values_that_crash_the_engine_are_cut_off_and_reported() {
    let bench = Bench::new();
    let line = format!("{TUNE} --param Fragile,59,0,100 --param Brittle,0.41,0,1 --games 400");
    for game in ["chess", "shogi"] {
        let line = line.replace("chess", game);
        let (table, notes) = bench.run(&line, 0);
        assert!(
            table.contains("forfeits with Fragile at") && notes.contains("with Brittle at"),
            "{table}"
        );
        let result = bench.json(&line);
        assert!(result["parameters"][0]["max"].as_f64().unwrap() <= 60.0);
        assert!(result["parameters"][1]["min"].as_f64().unwrap() >= 0.4);
    }
    bench.fails(&format!("{TUNE} --param Aim --option Fault=crash"), 1, "keeps forfeiting");
}

#[test]
fn spsa_moves_towards_the_best_and_keeps_its_values_when_extended() {
    let bench = Bench::new();
    let line = format!("{TUNE} --param Aim,int,30,0,100,10,0.05 --method spsa --out run");
    let short = bench.json(&format!("{line} --games 256"));
    assert!(values(&short)[0] > 40.0, "{:?}", values(&short));
    let long = bench.json("resume run --games 320");
    assert_eq!(long["path"][4], short["path"][4]);
    assert_eq!(short["path"][4]["games"], 256);
}

#[test]
fn a_short_book_is_reused_and_the_test_gets_fresh_openings() {
    let bench = Bench::new();
    bench.write("book.txt", "startpos moves e2e4\nstartpos moves d2d4\nstartpos moves c2c4\n");
    let result =
        bench.json(&format!("{TUNE} --param Aim,59,59,60 --openings book.txt --games 100"));
    assert_eq!((&result["games"], result["repeats"].as_u64() >= Some(80)), (&100.into(), true));

    let duel =
        "match --game chess @a,depth=1 @b,depth=2 --openings book.txt --opening-order sequential";
    bench.run(&format!("{duel} --skip-openings 2 --games 2 --out last"), 0);
    assert_eq!(bench.read("last/games.pgn").matches("\n1. c4").count(), 2);
    bench.fails(&format!("{duel} --skip-openings 3"), 2, "leaves no opening");
}

#[test]
fn parameters_that_the_engine_would_not_take_are_refused() {
    let bench = Bench::new();
    for (params, cause) in [
        ("Aims", "did you mean 'Aim'?"),
        ("Aim --param AIM", "is given twice"),
        ("UsesTime", "takes no numbers"),
        ("Brittle", "has no range in the engine"),
        ("Aim,200,0,300", "starts at 200, which is not from 0 to 100"),
        ("Aim,5,5,5", "has no room"),
        ("Aim,5,0,9,0", "above 0"),
    ] {
        bench.fails(&format!("{TUNE} --param {params}"), 1, cause);
    }
    bench.fails(TUNE, 2, "say what to tune");
}
