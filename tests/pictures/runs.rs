//! Commands that play games, with the arena crate's test engine.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use super::{Folder, assert_says};

/// Runs `words`, in which `ENGINE` stands for the test engine.
fn play(folder: &Folder, words: &str) {
    let name = format!("examples/test-engine{EXE_SUFFIX}");
    let engine = Path::new(env!("CARGO_BIN_EXE_plymeter")).with_file_name(name);
    assert!(engine.exists(), "run `cargo build --release --example test-engine` first");
    let (command, flags) = words.split_once(" --").unwrap();
    let flags = format!("--{flags} --game chess --out new/run --plot new/run/plot.svg");
    let flags = flags.split(' ').map(|word| word.replace("ENGINE", engine.to_str().unwrap()));
    let output = folder.command(command).args(flags).output().unwrap();
    assert!(output.status.success(), "{}", super::stderr(&output));
}

const DUEL: &str = "match --engine ENGINE,name=deep,depth=2 --engine ENGINE,name=shallow,depth=1";

#[test]
fn a_match_leaves_a_report_that_grows_with_the_run() {
    let folder = Folder::with("");
    for games in [8, 12] {
        play(&folder, &format!("{DUEL} --games {games}"));
        let page = folder.read("new/run/report.html");
        assert!(page.contains("<h1>deep against shallow</h1>"));
        assert!(page.contains(&format!("{games} games of 2 players")));
        assert!(page.contains("<pre>plymeter match --engine"));
    }
    assert_says(&folder.read("new/run/plot.svg"), &["Difference (Elo)", "shallow is stronger"]);
    // The page is not mistaken for games.
    assert!(folder.stdout("rate new/run").contains("12 games of 2 players"));
}

#[test]
fn a_sequential_test_draws_its_path() {
    let folder = Folder::with("");
    play(&folder, &format!("{DUEL} --games 20 --sprt 0,5"));
    for svg in
        [folder.read("new/run/plot.svg"), folder.plot("sprt new/run --candidate deep --bounds 0,5")]
    {
        assert_says(&svg, &["SPRT [0, 5]", "Log-likelihood ratio", "10 game pairs"]);
        assert!(svg.contains("stroke=\"#0072b2\""));
    }
}

#[test]
fn a_ladder_is_drawn_with_its_challenger() {
    let folder = Folder::with("");
    let challenger = "--challenger ENGINE,name=guest,depth=2";
    play(&folder, &format!("ladder --engine ENGINE --depths 1,3 {challenger} --games 24"));
    let phrases = ["Search depth (plies)", "Nodes a move (log scale)", "Rating (Elo)", "guest: "];
    assert_says(&folder.read("new/run/plot.svg"), &phrases);
    assert!(
        folder.read("new/run/report.html").contains("<h2>Strength of test-engine by depth</h2>")
    );
}

#[test]
fn an_engine_s_errors_are_drawn_by_depth() {
    let folder = Folder::with("");
    play(&folder, "pathology engine --engine ENGINE --depths 1,2 --judge-depth 3 --positions 6");
    assert_says(&folder.read("new/run/plot.svg"), &["Move error E", "Mean loss", "6 positions"]);
    assert!(folder.read("new/run/report.html").contains("Mean loss (centipawns)"));
}
