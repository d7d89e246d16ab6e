//! Flags and TOML files.

use plymeter::matches::{Configured, EngineSpec, Options};
use plymeter::options::parse;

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
fn two_commas_are_one_within_a_value() {
    let spec: EngineSpec = "./a, option.List=1,,2 ,arg=--x=y".parse().unwrap();
    assert_eq!((&*spec.cmd, &*spec.options[0].1, &*spec.args[0]), ("./a", "1,2", "--x=y"));
}

#[test]
fn a_toml_file_gives_the_same_options_as_flags_which_override_it() {
    let bench = Bench::new();
    let toml = "game = 'shogi'\ngames = 10\ngauntlet = true\nsprt = [-1.5, 5]\nmove_timeout = 9\nformat = 'csv'\n\
                resign = { movecount = 3, score = 600 }\noptions = { Hash = 8 }\nanchor = { a = 1800 }\n\
                [[engine]]\ncmd = 'a'\ntc = '1+0.1'\nargs = ['x y', 'z']\noption.'Skill Level' = 3\n\
                [[engine]]\ncmd = 'b,c'\ndepth = 2\n";
    bench.write("match.toml", toml);
    let path = bench.path("match.toml").display().to_string();
    let from_file =
        parse::<Configured<Options>>(["--config", &path, "--games", "20", "--verbose"]).unwrap().0;
    let flags = "--game=shogi|--games=20|--gauntlet|--sprt=-1.5,5|--move-timeout=9|--verbose|--option=Hash=8|\
                 --resign=movecount=3,score=600|--anchor=a=1800|\
                 --engine=a,tc=1+0.1,arg=x y,arg=z,option.Skill Level=3|--engine=b,,c,depth=2";
    assert_eq!(
        format!("{from_file:?}"),
        format!("{:?}", parse::<Options>(flags.split('|')).unwrap())
    );
}

#[test]
fn a_toml_file_may_be_saved_and_typed_in_many_ways() {
    let bench = Bench::new();
    let options = |bytes: &[u8]| {
        std::fs::write(bench.path("a.toml"), bytes).unwrap();
        let path = bench.path("a.toml").display().to_string();
        format!("{:?}", parse::<Configured<Options>>(["--config", &path]).unwrap())
    };
    let toml = "game = 'shogi'\ndraw = { movecount = 3, movenumber = 9, score = 1 }\n\
                [[engine]]\ncmd = 'é'\noption.Hash = 1\n";
    let marked = format!("\u{feff}{toml}");
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(options(&utf16), options(toml.as_bytes()));
    let capitals = ["game", "shogi", "engine", "cmd", "option", "score"]
        .iter()
        .fold(toml.to_owned(), |text, word| text.replace(word, &word.to_uppercase()));
    let spaced = ["\u{a0}", "\u{3000}"].map(|space| toml.replace(' ', space));
    for variant in [marked, capitals, toml.replace('\n', "\r")].into_iter().chain(spaced) {
        assert_eq!(options(variant.as_bytes()), options(toml.as_bytes()), "{variant}");
    }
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
        ("game = 'chess'", "--engine"),
    ] {
        bench.write("bad.toml", toml);
        bench.fails("match --config bad.toml", 2, "bad.toml: ");
        bench.fails("match --config bad.toml", 2, cause);
    }
}
