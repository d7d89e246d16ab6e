//! Choosing games by their tags, dividing them into lists, and patterns of names.

use crate::{Desk, Run, rate};

/// A pair of games from one opening, both won by White.
fn pair(names: [&str; 2], tags: &str) -> String {
    let game = |[white, black]: [&str; 2]| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n{tags}\n\ne4 {{book}} e5 1-0\n\n")
    };
    game(names) + &game([names[1], names[0]])
}

fn archive() -> String {
    [
        pair(["Elm 1", "Oak"], "[TimeControl \"60+1\"]"),
        pair(["Elm 2", "Oak"], "[TimeControl \"60+1\"]\n[Variant \"Chess960\"]"),
        pair(["Elm 2", "Yew"], "[TimeControl \"600+5\"]"),
        pair(["Oak", "Yew"], "[Site \"here\"]"),
    ]
    .concat()
}

fn games_and_pairs(flags: &[&str]) -> [u64; 2] {
    let run = rate("a.pgn", archive(), flags);
    ["games", "pairs"].map(|key| run.count(key))
}

/// Each list's value and number of games.
fn lists(run: &Run) -> Vec<(&str, u64)> {
    assert_eq!(run.status, 0, "{}", run.messages);
    let lists = run.json["lists"].as_array().unwrap().iter();
    lists.map(|x| (x["value"].as_str().unwrap(), x["games"].as_u64().unwrap())).collect()
}

#[test]
fn tags_choose_whole_pairs() {
    let cases: [(&[&str], u64); 7] = [
        (&["--where", "TimeControl=60+1"], 2),
        (&["--where", "time_control=60*"], 3),
        (&["--where", "TimeControl=60+1", "--where", "TimeControl=600+5"], 3),
        (&["--where", "TimeControl=60+1", "--where", "Variant=chess960"], 1),
        (&["--where", "Variant!=Chess960"], 3),
        (&["--where", "TimeControl="], 1),
        (&["--where", "TimeControl=*", "--where", "TimeControl!=600*"], 3),
    ];
    for (flags, pairs) in cases {
        assert_eq!(games_and_pairs(flags), [2 * pairs, pairs], "{flags:?}");
    }
}

#[test]
fn a_misspelt_tag_or_value_is_pointed_out() {
    rate("a.pgn", archive(), &["--where", "Varaint!=Chess960"]).fails(1, "called 'Varaint'");
    rate("a.pgn", archive(), &["--split-by", "Clock"]).fails(1, "called 'Clock'");
    rate("a.pgn", archive(), &["--where", "TimeControl=60"]).fails(1, "'60+1', '600+5'");
    rate("a.pgn", archive(), &["--where", "TimeControl"]).fails(2, "TAG=VALUE");
}

#[test]
fn one_condition_serves_every_format() {
    let mut desk = Desk::new();
    let mut names = Vec::new();
    for event in ["Cup", "League"] {
        let files = [
            ("pgn", format!("[Event \"{event}\"][White \"A\"][Black \"B\"] 1-0")),
            ("csa", format!("N+A\nN-B\n$EVENT:{event}\nPI\n+\n+7776FU\n%TORYO")),
            ("kif", format!("棋戦：{event}\n先手：A\n後手：B\n1 ７六歩(77)\n2 投了")),
            (
                "jkf",
                format!(
                    r#"{{"header":{{"棋戦":"{event}","先手":"A","後手":"B"}},"moves":[{{"special":"KACHI"}}]}}"#
                ),
            ),
            ("csv", format!("first,second,winner,event\nA,B,A,{event}")),
            (
                "jsonl",
                format!(
                    "{{\"first\":\"C\",\"second\":\"B\",\"winner\":\"C\"}}\n{{\"first\":\"A\",\"second\":\"B\",\"winner\":\"A\",\"event\":\"{event}\"}}"
                ),
            ),
        ];
        for (extension, text) in files {
            names.push(format!("{event}.{extension}"));
            desk = desk.with(&names[names.len() - 1], text);
        }
    }
    let with =
        |flag: &str| desk.rate(&names.iter().map(String::as_str).chain([flag]).collect::<Vec<_>>());
    with("--where=Event=Cup").has(&[("A", "B", [6, 0, 0])]).says("left out 8 games");
    with("--where=棋戦=Cup").has(&[("A", "B", [2, 0, 0])]);
    assert_eq!(lists(&with("--split-by=event")), [("Cup", 6), ("League", 6), ("", 2)]);
}

#[test]
fn each_list_is_what_its_condition_would_give() {
    // Enough games for every thread to meet every list.
    let desk = Desk::new().with("a.pgn", archive().repeat(3000) + "[White \"A\"] 1-0");
    let split = desk.rate(&["a.pgn", "--split-by", "TimeControl", "--threads", "3"]);
    assert_eq!(lists(split.says("skipped 1 game")), [("60+1", 4), ("", 2), ("600+5", 2)]);
    for list in split.json["lists"].as_array().unwrap() {
        let mut list = list.as_object().unwrap().clone();
        let condition = format!("TimeControl={}", list.remove("value").unwrap().as_str().unwrap());
        let alone = desk.rate(&["a.pgn", "--where", &condition, "--threads", "1"]);
        assert_eq!(alone.json.as_object().unwrap(), &list);
    }
}

#[test]
fn an_anchor_need_not_be_in_every_list() {
    let with =
        |anchor| rate("a.pgn", archive(), &["--split-by", "TimeControl", "--anchor", anchor]);
    let run = with("Yew=3000");
    assert_eq!(lists(run.says("TimeControl = 60+1: no anchor has a game here")).len(), 3);
    assert_eq!(run.json["lists"][2]["players"][0]["elo"].as_f64().map(f64::round), Some(3000.0));
    assert_ne!(with("Yow=3000").says("Yow").status, 0);
}

#[test]
fn too_many_lists_are_refused() {
    let rows: String = (0..1100).map(|id| format!("A,B,tie,{id}\n")).collect();
    rate("a.csv", format!("first,second,winner,id\n{rows}"), &["--split-by=id"])
        .fails(1, "at most 1000");
}

#[test]
fn patterns_choose_and_merge_players() {
    assert_eq!(games_and_pairs(&["--include", "Elm*", "--include", "Oak"]), [4, 2]);
    assert_eq!(games_and_pairs(&["--exclude", "*2"]), [4, 2]);
    rate("a.pgn", archive(), &["--exclude", "Fir*"]).says("player called 'Fir*'");

    let games = "first,second,winner\nElm 1,A*,tie\nElm 2,A*,tie\nElm 21,Ash,tie\n";
    let run = rate("a.csv", games, &["--alias", "Elm,Elm*", "--alias", "Elm two,Elm 2*"]);
    run.has(&[
        ("Elm", "A*", [0, 1, 0]),
        ("Elm two", "A*", [0, 1, 0]),
        ("Elm two", "Ash", [0, 1, 0]),
    ]);
    rate("a.csv", games, &["--exclude", r"A\*"]).has(&[("Elm 21", "Ash", [0, 1, 0])]);
    rate("a.csv", games, &["--alias", "X,E*", "--alias", "Y,E*"]).fails(2, "alias of both");
}

#[test]
fn a_pair_forms_across_the_names_that_a_pattern_merges() {
    let games = pair(["Elm 1", "Oak"], "[Site \"x\"]").replacen("Elm 1", "Elm 2", 1);
    assert_eq!(rate("a.pgn", games, &["--alias", "Elm,Elm *"]).count("pairs"), 1);
}
