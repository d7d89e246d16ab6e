//! Engines that share a name or a command, and must not be taken for each other.

use serde_json::Value;

use crate::Bench;

fn names(list: &Value) -> Vec<&str> {
    let players = list["players"].as_array().unwrap().iter();
    let mut names: Vec<_> = players.map(|player| player["name"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

#[test]
fn rate_keeps_apart_the_limits_and_options_of_one_name() {
    let bench = Bench::new();
    let line = "match --game shogi @old,depth=1 --max-plies 12 --games 2";
    for (run, new) in ["tc=10+0.1", "tc=60+0.6", "tc=60+0.6,option.Seed=1", "tc=10+0.1 --seed 2"]
        .iter()
        .enumerate()
    {
        bench.json(&format!("{line} @new,{new} --out runs/{run}"));
    }
    let list = bench.json("rate runs");
    assert_eq!(
        names(&list),
        ["new (tc=10+0.1)", "new (tc=60+0.6 Seed=1)", "new (tc=60+0.6)", "old"]
    );
    assert_eq!(list["games"], 8);
    assert_eq!(names(&bench.json("rate runs/0 runs/3")), ["new", "old"]);
}

#[cfg(unix)]
#[test]
fn rate_tells_builds_apart_by_their_own_names_or_else_by_their_hashes() {
    let bench = Bench::new();
    for (run, build) in ["--id v1", "--id v2", "--id v2 # rebuilt"].iter().enumerate() {
        bench.script("new", &format!("exec ENGINE {build}"));
        bench.json(&format!("match --game chess --engine ./new @old --depth 1 --max-plies 12 --games 2 --out runs/{run}"));
    }
    assert_eq!(names(&bench.json("rate runs/0 runs/1")), ["new (v1)", "new (v2)", "old"]);
    let all = bench.json("rate runs");
    assert_eq!(names(&all).iter().filter(|name| name.starts_with("new (build ")).count(), 2);
}

#[cfg(unix)]
#[test]
fn a_command_is_looked_for_in_its_dir_first() {
    let bench = Bench::new();
    for (file, id) in [("eng", "here"), ("new/eng", "new"), ("old/eng", "old")] {
        bench.script(file, &format!("exec ENGINE --id {id}"));
    }
    let line = |other| {
        format!(
            "match --game chess --engine cmd=./eng,dir=new --engine cmd=./eng,dir={other} --depth 1 --max-plies 12 --games 2 --out run"
        )
    };
    std::fs::create_dir(bench.path("unbuilt")).unwrap();
    bench.fails(&line("unbuilt"), 1, "cannot find the engine './eng' in unbuilt");
    assert_eq!(names(&bench.json(&line("old"))), ["eng-new", "eng-old"]);
    let stored: Value = serde_json::from_str(&bench.read("run/run.json")).unwrap();
    assert_eq!(stored["id_names"], serde_json::json!(["new", "old"]));
}
