//! Aliases, the choice of games, and the files of anchors and relations.

use plymeter_records::priors::{read_anchors, read_relations};

use crate::{Desk, rate};

const GAMES: &str = "first,second,winner,date\nA,B,A,2025-12-31\n\"A, old\",C,tie,2026-01-15\n\
                     B,C,C,2026-02-01\nC,A,C,\n";

#[test]
fn aliases_merge_players() {
    let merged = [("A", "B", [1, 1, 0]), ("B", "A", [1, 0, 0])];
    for file in ["A, \"A, old\"\n\nB,C,\n", "A;A, old;\r\nB;X;Y\r\nX;C;\r\n"] {
        let desk = Desk::new().with("a.csv", GAMES).with("names", file);
        desk.rate(&["a.csv", "--aliases", "names"]).has(&merged).says("same name on both sides");
    }
    rate("a.csv", GAMES, &["--alias", "B,C", "--alias", "A,\"A, old\""]).has(&merged);
}

#[test]
fn contrary_aliases_are_refused() {
    rate("a.csv", GAMES, &["--alias", "A,C", "--alias", "B,C"])
        .fails(2, "alias of both 'A' and 'B'");
    rate("a.csv", GAMES, &["--alias", "A,C", "--alias", "C,A"]).fails(2, "aliases of each other");
    rate("a.csv", GAMES, &["--alias", "A=C"]).fails(2, "a comma");
}

#[test]
fn similar_names_come_with_the_line_that_merges_them() {
    let text = "first,second,winner\nElm 2,B,tie\nelm2,B,tie\nＥｌｍ　２,B,tie\nElm 3,B,tie\n";
    let line = "\"Elm 2\",\"elm2\",\"Ｅｌｍ　２\"";
    assert_eq!(rate("a.csv", text, &[]).says(line).matchups().len(), 4);
    let merged =
        Desk::new().with("a.csv", text).with("names", line).rate(&["a.csv", "--aliases=names"]);
    assert_eq!(merged.has(&[("Elm 2", "B", [0, 3, 0]), ("Elm 3", "B", [0, 1, 0])]).messages, "");
}

#[test]
fn players_are_included_or_excluded() {
    let desk = Desk::new().with("a.csv", GAMES).with("names", "A, old\n\"C\"\n");
    desk.rate(&["a.csv", "--include", "@names"]).has(&[("A, old", "C", [0, 1, 0])]);
    let run = desk.rate(&["a.csv", "--exclude", "C", "--exclude", "D"]);
    run.has(&[("A", "B", [1, 0, 0])]).says("left out 3 games").says("player called 'D'");
    assert_eq!(run.count("skipped"), 0);
}

#[test]
fn dates_and_draws_choose_games() {
    let january = rate("a.csv", GAMES, &["--since", "2026", "--until", "2026-01"]);
    january.has(&[("A, old", "C", [0, 1, 0])]).says("1 with no exact date (a.csv:5)");
    assert_eq!(rate("a.csv", GAMES, &["--ignore-draws"]).count("games"), 3);
    rate("a.csv", GAMES, &["--since", "2026", "--until", "2025"]).fails(2, "later");
    rate("a.csv", GAMES.replace("2026-02-01", "01/02/2026"), &["--since=2026"]).fails(1, "a.csv:4");

    let vague = "[Date \"2026.??.??\"]\n[White \"A\"]\n[Black \"B\"]\n1-0";
    assert_eq!(rate("a.pgn", vague, &["--since", "2026"]).count("games"), 1);
    rate("a.pgn", vague, &["--since", "2026-06"]).fails(1, "no exact date");
}

#[test]
fn anchors_are_read_as_typed_or_saved() {
    let files = [
        "\"A, old\",2800.5\n\"007\" , -20, 30\n",
        "\u{feff}Anchors 2026\r\nName;Rating;SD\r\nA, old;2800,5;\r\n;;\r\n007;-20;30",
        "A, old\t2,800.5\n007\t−20\t30\n",
    ];
    for text in files {
        let anchors = read_anchors(&Desk::new().with("a", text).path("a")).unwrap();
        assert_eq!(anchors, [("A, old".into(), 2800.5, None), ("007".into(), -20.0, Some(30.0))]);
    }
}

#[test]
fn a_bad_anchor_is_an_error_with_its_line() {
    let cases = [
        ("A,1\nB,x", "a:2: 'x' is not a number"),
        ("A,1O0\nB,2", "a:1: '1O0'"),
        ("\"A\" 100\nB,2", "a:1: write an anchor as"),
        ("A,1,-2", "negative"),
        ("A,NaN\nB,2", "a:1: 'NaN' is not a number"),
        ("A,\nB,2", "a:1: write an anchor as"),
        ("A;2.800", "could be 2.8 or 2800"),
        ("\n", "empty"),
    ];
    for (text, message) in cases {
        let error = read_anchors(&Desk::new().with("a", text).path("a")).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn relations_have_two_names() {
    let desk = Desk::new().with("good", "\"B 2\", \"B 1\", 20, 15").with("bad", "B,A,20");
    assert_eq!(
        read_relations(&desk.path("good")).unwrap(),
        [("B 2".into(), "B 1".into(), 20.0, 15.0)]
    );
    assert!(read_relations(&desk.path("bad")).unwrap_err().to_string().contains("delta,sd"));
}
