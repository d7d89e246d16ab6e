//! Flags and TOML files.

use crate::{Bench, test_engine};

#[test]
fn mistakes_are_explained_before_any_game() {
    let bench = Bench::new();
    for (words, status, cause) in [
        ("@a --depth 1", 2, "at least twice"),
        ("@a @a --depth 1", 2, "two engines are called 'a'"),
        ("@a,depth=1 @b", 2, "b has no limit"),
        ("@a @b --tc ten", 2, "'ten' is no time"),
        ("@a @b --byoyomi 1", 2, "UCI lacks"),
        ("@a @b --tc 1 --st 1", 2, "both st and a clock"),
        ("@a,hash=1 @b --depth 1", 2, "no setting 'hash'"),
        ("@a @b @c --depth 1 --sprt 0,5", 2, "exactly two"),
        ("@a @b --depth 1 --sprt 0,300", 2, "±200"),
        ("@a --engine ./nowhere --depth 1", 1, "cannot find the engine './nowhere'"),
        ("@a @b --depth 1 --anchor z=1", 1, "\"z\""),
        ("@a @b @c,option.Hash=1 --depth 1", 1, "c has no option 'Hash'"),
        ("@a @b --depth 1 --option Seed=-1", 1, "a number from 0 to 100000"),
        ("@a @b --depth 1 --max-plies 8", 2, "nobody would move"),
        ("@a @b --depth 1 --book none.epd", 1, "none.epd"),
    ] {
        bench.fails(&format!("match --game chess --out run {words}"), status, cause);
        assert!(!bench.path("run").exists(), "{words}");
    }
}

#[test]
fn engines_with_one_program_are_named_by_what_differs() {
    let bench = Bench::new();
    let mut command =
        bench.command("match --game chess --depth 1 --games 2 --max-plies 9 --format json");
    for settings in ["", ",depth=2", ",option.Skill Level=3", ""] {
        command.arg(format!("--engine={}{settings}", test_engine().display()));
    }
    let result: serde_json::Value =
        serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    let names = [0, 1, 2, 3].map(|index| result["engines"][index]["name"].as_str().unwrap());
    assert_eq!(
        names,
        ["test-engine-d1", "test-engine-d2", "test-engine-d1-Skill Level=3", "test-engine-d1-2"]
    );
}

#[test]
fn options_go_out_in_the_order_given_by_flags_or_a_file() {
    let bench = Bench::new();
    let engine = format!("[[engine]]\ncmd = '{}'\n", test_engine().display());
    bench.write(
        "a.toml",
        &format!(
            "option = {{ Style = 'x', Seed = 1 }}\n{engine}name = 'a'\noption.Delay = 0\n{engine}"
        ),
    );
    for (out, words) in [
        ("flags", "--option Style=x --option Seed=1 @a,option.Delay=0 @b"),
        ("file", "--config a.toml"),
    ] {
        bench.json(&format!("match --game chess {words} --depth 1 --games 2 --max-plies 10 --concurrency 1 --out {out} -v"));
        let log = bench.read(&format!("{out}/dialogue-1.log"));
        let sent: Vec<_> =
            log.lines().filter_map(|line| line.split(" a > setoption name ").nth(1)).collect();
        assert_eq!(sent, ["Style value x", "Seed value 1", "Delay value 0"]);
    }
}

#[test]
fn anchors_in_a_toml_file_are_a_file_or_a_table() {
    let bench = Bench::new();
    bench.write("anchors.csv", "a,1800\n");
    for anchors in ["'anchors.csv'", "['anchors.csv']", "{ a = 1800 }"] {
        bench.write("a.toml", &format!("anchors = {anchors}"));
        let result = bench
            .json("match --config a.toml --game chess @a @b --depth 1 --games 2 --max-plies 10");
        assert_eq!(result["players"][0]["elo"], 1800.0, "{anchors}");
    }
}

#[test]
fn flags_replace_the_keys_of_a_file_and_leave_the_others() {
    let bench = Bench::new();
    bench.write(
        "a.toml",
        "game = 'shogi'\ngames = 100\ngauntlet = true\nmax_plies = 10\nformat = 'csv'\ndepth = 1",
    );
    let result = bench.json("match --config a.toml @a @b @c --games 4");
    assert_eq!((&result["games"], &result["endings"]["move_limit"]), (&4.into(), &4.into()));
    assert_eq!(crate::score(&result, "a"), [0, 4, 0]);
    assert!(bench.run("match --config a.toml @a @b @c --games 4", 0).0.starts_with("name,"));
}

#[test]
fn a_mistake_in_a_toml_file_names_the_file() {
    let bench = Bench::new();
    for (toml, cause) in [
        ("gmae = 'chess'", "no setting 'gmae'"),
        ("game = chess", "line 1"),
        (r#"out = "C:\My runs""#, "'single quotes'"),
        (r#"engine = [{ cmd = "C:\bin\new" }]"#, "'single quotes'"),
        ("game = 'go'", "'go'"),
        ("game = 'chess'\ngames = 0\nengines = ['a', 'b']", "'games' must be from 1 to"),
        ("depth = 'deep'", "'depth' cannot be 'deep'"),
    ] {
        bench.write("bad.toml", toml);
        bench.fails("match --config bad.toml", 2, "bad.toml: ");
        bench.fails("match --config bad.toml", 2, cause);
    }
    bench.write("bad.toml", "game = 'chess'");
    bench.fails("match --config bad.toml", 2, "--engine is needed");
}
