//! The files that an engine's options and arguments name.

use std::fs;

use crate::Bench;

fn duel(settings: &str) -> String {
    format!("match --game chess @a,{settings} @b --depth 1 --max-plies 12")
}

#[test]
fn a_changed_input_never_resumes_the_old_games() {
    for (setting, file, label) in [
        ("option.EvalFile=./net.nnue", "net.nnue", "EvalFile"),
        ("option.EvalDir=mine", "mine/nn.bin", "EvalDir"),
        ("option.Seed=0", "eval/nn.bin", "EvalDir"),
        ("option.BookFile=a.db", "book/a.db", "BookFile"),
        ("arg=engine.py", "engine.py", "argument 3"),
        ("arg=--weights=w", "w", "argument 3"),
        ("arg=--logistic-weights=w", "w", "argument 3"),
        ("option.EvalDir=mine", "mine/logistic.bin", "EvalDir"),
    ] {
        let (bench, line) = (Bench::new(), duel(setting) + " --games 2");
        fs::create_dir_all(bench.path(file).parent().unwrap()).unwrap();
        let folder_with = |content| {
            bench.write(file, content);
            bench.json(&line)["folder"].as_str().unwrap().to_owned()
        };
        let [first, again, retrained] = ["old", "old", "new"].map(folder_with);
        assert_eq!(first, again, "{setting}");
        assert_ne!(first, retrained, "{setting}");
        bench.fails(&format!("{line} --out {first}"), 1, &format!("a files {label}: was"));
    }
}

#[test]
fn a_file_that_is_here_but_not_in_the_engines_folder_is_refused() {
    let bench = Bench::new();
    for folder in ["elsewhere", "tb", "1"] {
        fs::create_dir(bench.path(folder)).unwrap();
    }
    bench.write("file", "");
    for setting in
        ["option.EvalFile=file", "option.Style=file", "option.SyzygyPath=tb", "arg=--model=file"]
    {
        bench.fails(&duel(&format!("dir=elsewhere,{setting}")), 1, "a would not find its");
    }
    bench.json(
        &(duel("dir=elsewhere,arg=--log=file,option.Style=tb,option.EvalFile=1") + " --games 2"),
    );
}

#[test]
fn a_file_of_unknown_use_may_not_change_between_runs() {
    let (bench, line) = (Bench::new(), duel("option.Style=wild.txt"));
    bench.write("wild.txt", "old");
    bench.json(&format!("{line} --games 2"));
    bench.json(&format!("{line} --games 4"));
    bench.write("wild.txt", "new");
    bench.fails(&format!("{line} --games 6"), 1, "a files Style: was");
}

#[test]
fn what_an_engine_writes_and_tablebases_do_not_count() {
    let (bench, line) = (Bench::new(), duel("option.SyzygyPath=tb,arg=--log,arg=trace"));
    fs::create_dir(bench.path("tb")).unwrap();
    let folders = [2, 4, 6].map(|games| {
        // Only the engine's appending to `pids` shows that it is no input.
        for file in ["pids", "trace", "tb/KQvK.bin"] {
            bench.write(file, &"\n".repeat(games));
        }
        bench.json(&format!("{line} --games {games}"))["folder"].clone()
    });
    assert!(folders.iter().all(|folder| *folder == folders[0]));
}

#[test]
fn a_network_that_changes_in_mid_run_stops_it_at_the_next_start() {
    let bench = Bench::new();
    let line = duel("option.EvalFile=net,option.Fault=exit-after-game");
    bench.write("net", "old");
    let runner = bench.command(&format!("{line} --games 100000 --out run")).spawn().unwrap();
    crate::wait_until("a pair is saved", || bench.pairs_saved("run/games.pgn") > 0);
    bench.write("net", "new");
    let errors = String::from_utf8(runner.wait_with_output().unwrap().stderr).unwrap();
    assert!(errors.contains("net is not the EvalFile that this run began with"), "{errors}");
}
