use crate::{json, run, stdout};

#[test]
fn cells_come_in_the_order_asked_for() {
    let found = json("trees -b 3,2 -g 11,4 -s 0.5,0 --trees 100", &[]);
    let cells = found["cells"].as_array().unwrap();
    let place = |cell: &serde_json::Value| {
        format!("{} {} {}", cell["branching"], cell["granularity"], cell["similarity"])
    };
    assert_eq!(
        cells[..3].iter().map(place).collect::<Vec<_>>(),
        ["3 11 0.5", "3 11 0.0", "3 4 0.5"]
    );
    assert_eq!((cells.len(), place(&cells[5]).as_str()), (8, "2 11 0.0"));
    assert!((cells[5]["pathology"].as_f64().unwrap() - 0.956).abs() < 5e-4);
    assert_eq!(
        (&cells[5]["standard_error"], &cells[5]["errors"][1]["depth"]),
        (&0.0.into(), &5.into())
    );
    assert!(
        cells[4]["standard_error"].as_f64().unwrap() > 0.0 && cells[4].get("clustering").is_none()
    );
}

#[test]
fn the_seed_decides_the_result_and_the_threads_do_not() {
    for words in [
        "trees -b 2,4 -g 2-9 -s 0.3,1 --trees 4000 --measure-similarity --format json",
        "puzzle --heuristic optimistic --draws 2 --depths 1,2 --format json",
    ] {
        let one = stdout(words, &["--threads", "1"]);
        assert_eq!(one, stdout(words, &["--threads", "3"]));
        let errors = |text: &str| text.split("\"errors\"").nth(1).unwrap()[..60].to_owned();
        assert_ne!(errors(&one), errors(&stdout(words, &["--seed", "2"])));
    }
}

#[test]
fn csv_has_a_column_for_each_depth() {
    let csv = stdout("trees -b 2 -g 5 --depths 1,3 --format csv", &[]);
    let header = "branching,granularity,similarity,error_1,standard_error_1,error_3,standard_error_3,pathology,";
    assert!(csv.starts_with(header), "{csv}");
    let csv = stdout("puzzle --heuristic manhattan,misplaced --depths 2 --format csv", &[]);
    assert_eq!(csv.lines().count(), 3);
    assert!(csv.contains(",synthetic_similarity,") && csv.contains(",error_2,"), "{csv}");
}

#[test]
fn the_default_depths_fit_a_low_tree() {
    assert!(stdout("trees -b 2 -g 5 --height 3", &[]).contains("p = E(3)/E(1)"));
}

#[test]
fn a_threshold_beyond_the_limit_says_so() {
    let table = stdout("threshold -b 3,4 --limit 50", &[]);
    assert!(table.contains(" 27 ") && table.contains("> 50"), "{table}");
}

#[test]
fn impossible_parameters_are_refused_with_their_limit() {
    for (words, cause) in [
        ("trees --depths 1,6", "depth 6 is above the tree's height of 5"),
        ("trees --depths 5,1", "from the shallowest to the deepest"),
        ("trees --depths 0,1", "not 0"),
        ("trees -b 10 --height 12 -s 0.5", "1.0e12 leaves, and a sampled tree may have 2e7"),
        ("trees -b 10 --height 12 --method sample", "may have 2e7"),
        ("trees -b 35 --height 20 --measure-similarity", "may have 2e7"),
        ("trees -b 10 -s 0.5 --trees 1000000000", "the limit is 1e13"),
        ("trees -b 2-1000 -g 2-2000", "from 1 to 200000 cells"),
        ("trees -b 1000 --height 40 --backup minimax", "up to a height of 13"),
        ("trees -b 1", "from 2 to 1000, not 1"),
        ("trees -g 1", "from 2 to 2000, not 1"),
        ("trees -s 1.5", "from 0 to 1, not 1.5"),
        ("trees -s nan", "not NaN"),
        ("trees --noise -0.1", "from 0 to 10, not -0.1"),
        ("trees --top-share 1", "below 1"),
        ("trees --height 0", "from 1 to 40"),
        ("trees --model walk -s 0.5", "a walk has no similarity"),
        ("threshold --depths 3", "two depths"),
        ("threshold --level 0", "above 0"),
        ("threshold --limit 5000", "from 2 to 2000"),
        ("puzzle --moves diagonal", "cannot solve"),
        ("puzzle --draws 1", "from 2 to 1000"),
        ("thesis --trees 1", "from 2 to"),
    ] {
        let output = run(words, &[]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{words}: {message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "{words}: {message}");
    }
}
