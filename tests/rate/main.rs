//! `plymeter rate` and `plymeter compare`, as users call them.

mod defaults;
mod history;

use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::Value;

const ARTICLE: &str = "examples/gikou.csv";
const LEAGUE: &str = "examples/engines.csv";

fn plymeter(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plymeter"));
    command.args(arguments);
    command
}

/// The exit status, standard output and standard error.
fn run(arguments: &[&str]) -> (i32, String, String) {
    let output = plymeter(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn json(arguments: &[&str]) -> Value {
    let (status, out, errors) = run(&[arguments, &["--format", "json"]].concat());
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&out).unwrap()
}

fn field(list: &Value, name: &str, field: &str) -> f64 {
    let player = list["players"].as_array().unwrap().iter().find(|player| player["name"] == name);
    player.unwrap()[field].as_f64().unwrap()
}

fn file(content: &str) -> tempfile::TempPath {
    let path = tempfile::NamedTempFile::with_suffix(".csv").unwrap().into_temp_path();
    std::fs::write(&path, content).unwrap();
    path
}

#[test]
fn the_articles_table_gets_the_ratings_of_its_formula() {
    let list = json(&["rate", ARTICLE, "--estimate=ml"]);
    let gap = |won: f64, lost: f64| 400.0 * (won / lost).log10();
    let tried = 1800.0 - gap(27.5, 22.5);
    for (name, elo) in [("Gikou2D2", 1800.0), ("Try", tried), ("Gikou2D5", tried + gap(9.0, 1.0))] {
        assert!((field(&list, name, "elo") - elo).abs() < 1e-3, "{name}");
    }
}

#[test]
fn a_mean_takes_the_place_of_the_engine_databases_anchor() {
    let list = json(&["rate", ARTICLE, "--mean", "-50"]);
    let sum: f64 = list["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|player| player["elo"].as_f64().unwrap())
        .sum();
    assert!((sum / 5.0 + 50.0).abs() < 1e-6);
}

#[test]
fn output_depends_on_the_seed_and_not_on_the_threads() {
    let output = |flags: &[&str]| {
        json(&[&["rate", LEAGUE, "--advantage=fit", "--show=misfits"], flags].concat())
    };
    assert_eq!(output(&["--threads=1"]), output(&["--threads=7"]));
    assert_ne!(output(&[]), output(&["--seed=2"]));
}

#[test]
fn hiding_players_closes_the_ranks_and_changes_no_rating() {
    let games = file("first,second,wins,losses\na,b,60,40\nb,c,60,40\nrare,b,11,10\n");
    let (whole, part) = ["0", "50"]
        .map(|least| json(&["rate", games.to_str().unwrap(), "--min-games", least]))
        .into();
    assert_eq!((field(&whole, "b", "rank"), field(&part, "b", "rank")), (3.0, 2.0));
    assert_eq!(field(&whole, "b", "low"), field(&part, "b", "low"));
    assert!(field(&whole, "a", "superiority") < 0.9 && field(&part, "a", "superiority") > 0.9);
}

#[test]
fn a_loose_anchor_widens_every_interval() {
    let width = |anchor| {
        let list = json(&["rate", LEAGUE, "--anchor", anchor]);
        field(&list, "Cedar", "high") - field(&list, "Cedar", "low")
    };
    assert!(width("Birch=2800") < 70.0 && width("Birch=2800,100") > 350.0);
}

#[test]
fn priors_follow_aliases_and_absent_players_are_passed_over() {
    let anchors = file("\"Old birch\",2500\n\"Retired\",2000\n");
    let arguments =
        ["rate", LEAGUE, "--anchors", anchors.to_str().unwrap(), "--alias", "Birch,Old birch"];
    assert_eq!(field(&json(&arguments), "Birch", "elo"), 2500.0);
    assert!(run(&arguments).2.contains("\"Retired\""));
    assert_eq!(run(&arguments[..4]).0, 1, "no anchor is left");
}

#[test]
fn csv_has_the_fields_of_json() {
    let list = json(&["rate", LEAGUE]);
    let fields: Vec<_> = list["players"][0].as_object().unwrap().keys().cloned().collect();
    let csv = run(&["rate", LEAGUE, "--format=csv"]).1;
    assert_eq!((csv.lines().next(), csv.lines().count()), (Some(&*fields.join(",")), 7));
}

#[test]
fn the_matrices_agree_with_compare() {
    let list = json(&["rate", LEAGUE, "--show=cross,superiority"]);
    let cell = |part: &str| {
        let cells = list[part].as_array().unwrap();
        cells
            .iter()
            .find(|cell| cell["player"] == "Birch" && cell["opponent"] == "Alder 2")
            .unwrap()
            .clone()
    };
    let comparison = json(&["compare", "Birch", "Alder 2", LEAGUE]);
    assert_eq!(cell("superiority")["superiority"], comparison["superiority"]);
    assert_eq!(
        (&cell("cross")["wins"], &comparison["head_to_head"]["wins"]),
        (&84.into(), &84.into())
    );
    let lead = field(&list, "Birch", "elo") - field(&list, "Alder 2", "elo");
    assert!((comparison["difference"]["elo"].as_f64().unwrap() - lead).abs() < 1e-9);
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let apart = file("first,second,wins,losses\na,b,6,4\nx,y,6,4\n");
    let cases: [(&[&str], _, _); 12] = [
        (&["rate", ARTICLE, "--estimate", "firth"], 2, "reduced or ml"),
        (
            &["rate", ARTICLE, "--estimate=reduced", "--method=bootstrap"],
            2,
            "only with --estimate ml",
        ),
        (&["rate", ARTICLE, "--anchor", "try=0"], 1, "the closest is \"Try\""),
        (&["rate", ARTICLE, "--anchor", "Try"], 2, "NAME=ELO"),
        (&["rate", ARTICLE, "--advantage", "fit"], 1, "cannot tell"),
        (&["rate", ARTICLE, "--confidence", "0.95"], 2, "such as 95"),
        (&["rate", ARTICLE, "--confidence", "99.9"], 2, "at least 1999 samples"),
        (&["rate", ARTICLE, "--samples", "99999999"], 2, "limit"),
        (&["rate", ARTICLE, "--min-games", "500"], 1, "70"),
        (&["rate", ARTICLE, "--show", "ratings,cross", "--format", "csv"], 2, "one table"),
        (&["compare", "Try", "Q2", ARTICLE], 1, "the closest is \"Q22\""),
        (&["compare", "a", "x", apart.to_str().unwrap()], 1, "no chain of games"),
    ];
    for (arguments, expected, cause) in cases {
        let (status, out, errors) = run(arguments);
        assert!(
            (status, &*out) == (expected, "") && errors.contains(cause),
            "{arguments:?}: {errors}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let rows: String = (0..5000).map(|player| format!("{player},{},3,2\n", player + 1)).collect();
    let games = file(&format!("first,second,wins,losses\n{rows}"));
    for format in ["table", "csv", "json", "markdown"] {
        let mut command =
            plymeter(&["rate", games.to_str().unwrap(), "--samples=0", "--format", format]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{format}");
    }
}
