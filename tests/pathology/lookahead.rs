//! Maps, Monte Carlo tree search, games, lists of models, and figures for a paper.

use serde_json::Value;

use crate::{json, run, stdout};

fn errors(found: &Value) -> Vec<f64> {
    found["errors"].as_array().unwrap().iter().map(|at| at["error"].as_f64().unwrap()).collect()
}

fn file(text: &str) -> tempfile::TempPath {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&path, text).unwrap();
    path
}

fn refused(words: &str, more: &[&str], cause: &str) {
    let output = run(words, more);
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && error.contains(cause), "{words}: {error}");
}

#[test]
fn uct_gets_worse_with_more_iterations_where_it_explores_widely() {
    let words = "mcts -b 2 --exploration 10 --iterations 10,1000 --trees 2000";
    let result = json(words, &[]);
    // Nguyen and Ramanujan's own program gives 0.124 and 0.316, on 500 trees.
    let [few, many] = errors(&result["cells"][0])[..] else { panic!() };
    assert!((few - 0.124).abs() < 0.05 && (many - 0.316).abs() < 0.07, "{few} {many}");
    assert_eq!(result, json(words, &["--threads", "1"]));
}

#[test]
fn uct_makes_no_error_with_true_evaluations_and_minimax() {
    let evaluations = file("outcome;evaluation\nWon;1\nlost;0,0\n");
    let words = "mcts -b 3 --critical 0.5 --backup minimax --exploration 1 --height 2 --iterations 3,500 --trees 200";
    assert_eq!(
        errors(&json(words, &["--evaluations", evaluations.to_str().unwrap()])["cells"][0]),
        [0.0; 2]
    );
    refused(
        "mcts --evaluations",
        &[file("won,1\nlost,-3\n").to_str().unwrap()],
        "'lost,-3' is not",
    );
    refused("mcts --iterations 1000000 -b 100", &[], "iterations times branching");
}

#[test]
fn the_splitting_game_is_pathological_under_minimax_and_not_under_the_product_rule() {
    let result = json("game --height 11 --depths 1,7,11 --boards 4000", &[]);
    let [minimax, product] = [0, 1].map(|run| errors(&result["studies"][0]["runs"][run]));
    assert!(minimax[1] > minimax[0] + 0.02 && product[1] < product[0], "{minimax:?} {product:?}");
    assert_eq!([minimax[2], product[2]], [0.0; 2]);
}

#[test]
fn in_kalah_deeper_is_better() {
    let study =
        &json("game --game kalah --seeds 2 --depths 1,6,60 --backup minimax", &[])["studies"][0];
    let found = errors(&study["runs"][0]);
    assert!(found[1] < found[0] / 2.0 && found[2] == 0.0, "{found:?}");
    assert_eq!((&study["granularity"], &study["synthetic"]["branching"]), (&3.into(), &2.into()));
    refused("game --pits 3", &[], "needs --game kalah");
}

#[test]
fn a_wall_misleads_an_agent_until_it_looks_far_enough() {
    let map = file(
        "type octile\r\nHeight 5\r\nwidth 5\r\nmap\r\n.....\r\n.@@@.\r\n.@.T.\r\n.....\r\n.....\r\n",
    );
    let scenarios = file("version 1\n0\tmy map.map\t5\t5\t2\t3\t2\t0\t7\n0 m 5 5 0 0 0 0 0\n");
    let (map, scenarios) = (map.to_str().unwrap(), scenarios.to_str().unwrap());
    let result = json("paths --depths 1,7", &[map, "--scenarios", scenarios]);
    // Into the pocket and out again, and then round the wall with no corner cut.
    let problem = &result["problems"][0];
    assert_eq!(
        (problem["shortest"].as_f64(), problem["walked"][1].as_f64()),
        (Some(7.0), Some(7.0))
    );
    assert!(problem["walked"][0].as_f64() >= Some(9.0) && result["pathological"] == 0.0);
    assert_eq!(errors(&result), [1.0, 0.0]);

    refused(
        "paths examples/rooms.map --scenarios",
        &[scenarios],
        "line 2: it is for a map of 5 × 5",
    );
    refused(
        "paths",
        &[map, "--scenarios", file("0 m 5 5 1 1 0 0 1").to_str().unwrap()],
        "no path leads",
    );
    refused(
        "paths",
        &[file("height 2\nwidth 2\nmap\n..\n.\n").to_str().unwrap()],
        "row 2 has 1 cells",
    );
    refused("paths examples/gikou.csv", &[], "a Moving AI map begins");
}

#[test]
fn a_list_of_noises_or_heights_gives_each_ones_own_result() {
    let several = json("trees -b 2 -g 11 --noise 0.1,0.2 --height 4,5", &[]);
    let alone = json("trees -b 2 -g 11 --noise 0.2 --height 5 --depths 1,4", &[]);
    assert_eq!(several["runs"][3]["varied"], serde_json::json!({"height": 5, "noise": 0.2}));
    assert_eq!(several["runs"][3]["cells"], alone["cells"]);
    let csv = stdout("threshold -b 2 --noise 0.1,0.2 --limit 40 --format csv", &[]);
    assert!(csv.starts_with("noise,branching") && csv.contains("\n0.2,2,"), "{csv}");
}

#[test]
fn a_figure_takes_a_size_and_can_lose_its_title_and_caption() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("figure.svg");
    let draw = |more: &[&str]| {
        stdout("trees -b 2,3 -g 2-9 --plot", &[&[path.to_str().unwrap()], more].concat());
        std::fs::read_to_string(&path).unwrap()
    };
    let texts = |svg: &str| svg.matches("</text>").count();
    let (usual, bare) = (draw(&[]), draw(&["--plot-title=", "--no-caption"]));
    assert!(usual.contains("Minimin on trees") && !bare.contains("Minimin on trees"));
    assert!(texts(&bare) + 2 <= texts(&usual));
    let sized = draw(&["--plot-size=340,260", "--no-caption", "--plot-title=a < b"]);
    assert!(
        sized.contains(r#"width="340" height="260""#) && sized.contains("a &#60; b"),
        "{sized:.200}"
    );
    refused("trees --plot-size 50", &[], "a width from 300");
}
