use crate::{Desk, data, rate};

const CSA: &str = "V2.2\nN+A\nN-B\n$START_TIME:2026/01/31 10:00:00\nPI\n-\n\
                   -3334FU\n+7776FU\n-2288UM\n+7988GI\n-0045KA\n%TORYO\n";
const KIF: &str = "開始日時：2026/01/31\n後手番\n先手：A\n後手：B\n手数----指手--\n1 ３四歩(33)\n\
                   2 ７六歩(77)\n3 ８八角成(22)\n4 同　銀(79)\n5 ４五角打 ( 0:01/00:00:02)\n6 投了\n";

#[test]
fn a_game_saved_in_both_formats_is_one_game() {
    let run = Desk::new().with("a.csa", CSA).with("a.kif", KIF).rate(&[".", "--since", "2026"]);
    assert_eq!(run.has(&[("A", "B", [0, 0, 1])]).count("repeats"), 1);
}

#[test]
fn a_diagram_and_a_list_of_pieces_give_the_same_opening() {
    let csa = "N+杉エンジン\nN-楓ソフト\nPI77FU\nP+76FU\n-\n-8384FU\n%TORYO\n";
    let run = rate("a.csa", csa, &[&data("kif/board_gote_to_move.kifu")]);
    assert_eq!(run.count("pairs"), 1);
}

#[test]
fn book_lines_make_pairs() {
    let game = |names, last| format!("{names}\nPI\n+\n+7776FU\nT0\n'book\n{last}\n%TORYO\n/\n");
    let text = game("N+A\nN-B", "-3334FU") + &game("N+B\nN-A", "-8384FU");
    assert_eq!(rate("a.csa", &text, &[]).count("pairs"), 1);
    assert_eq!(rate("a.csa", text.replace("'book\n", ""), &[]).count("pairs"), 0);
}

#[test]
fn files_joined_in_a_pipe_keep_their_games() {
    let with_variation = format!("{KIF}\n変化：5手\n5 中断\n");
    for game in [CSA, &CSA.replace("V2.2\n", ""), KIF, &with_variation] {
        let run = Desk::new().pipe(game.repeat(3).as_bytes(), &["-", "--keep-repeats"]);
        assert_eq!(run.has(&[("A", "B", [0, 0, 3])]).count("skipped"), 0);
    }
}

#[test]
fn pieces_in_hand_count_towards_forty() {
    let pawns: String = (1..=9).map(|file| format!("{file}3FU{file}7FU")).collect();
    let start = |hands: &str| CSA.replace("PI\n", &format!("PI{pawns}\n{hands}"));
    assert_eq!(rate("a.csa", start("P+00FU\nP-00AL\n"), &[]).count("games"), 1);
    rate("a.csa", start("P+00FU\n"), &[]).fails(1, "--keep-handicap");

    let diagram = std::fs::read_to_string(data("kif/board_gote_to_move.kifu")).unwrap();
    let bare = diagram.replace("v歩", " ・").replace(" 歩", " ・");
    let holding = |hand| bare.replace("先手の持駒：なし", &format!("先手の持駒：{hand}"));
    assert_eq!(rate("a.kif", holding("歩十八　"), &[]).count("games"), 1);
    rate("a.kif", holding("歩十七"), &[]).fails(1, "handicap");
}

#[test]
fn results_that_disagree_are_skipped() {
    rate("a.kif", format!("{KIF}まで5手で先手の勝ち\n"), &[]).fails(1, "disagree");
    rate("a.csa", format!("{CSA}'summary:abnormal:A lose:B lose\n"), &[]).fails(1, "disagree");
}

#[test]
fn a_whole_game_may_stand_on_one_line() {
    let text = CSA.replace("N-B", "N-B, 2nd").replace('\n', ",");
    rate("a.csa", text, &[]).has(&[("A", "B, 2nd", [0, 0, 1])]);
}

#[test]
fn a_summary_is_matched_by_whole_names() {
    let text = CSA.replace("N-B", "N-x:A win") + "'summary:time up:x:A win lose:A win\n";
    rate("a.csa", text, &[]).has(&[("A", "x:A win", [1, 0, 0])]);
}

#[test]
fn every_writers_ending_is_read() {
    // Gote is to move.
    let (sente, draw, gote) = (Some([1, 0, 0]), Some([0, 1, 0]), Some([0, 0, 1]));
    let cases = [
        ("2 入玉宣言\nまで1手で入玉宣言", gote),
        ("2 勝ち宣言\nまで1手で後手の勝ち", gote),
        ("2 勝ち宣言\nまで1手で先手の勝ち", sente),
        ("2 トライ", sente),
        ("2 王手連続千日手", gote),
        ("2 最大手数超過\nまで1手で持将棋", draw),
        ("2 持将棋\nまで1手で後手の勝ち", gote),
        ("*時間切れにて終局", sente),
        ("*反則手にて終局", gote),
        ("*反則手にて終局\n2 投了", sente),
        ("*時間切れにて終局\n2 ３四歩(33)", None),
        ("*接続切れにて終局", None),
        ("まで1手で後手の勝ち", gote),
        ("まで1手でBの勝ち", gote),
        ("まで1手で時間切れにより先手の勝ち", sente),
        ("まで1手で先手の反則負け", gote),
        ("まで1手で先手の反則勝ち", sente),
        ("まで1手で後手の入玉勝ち", gote),
        ("まで、1手で千日手", draw),
        ("まで1手詰", sente),
        ("まで1手で不詰", None),
        ("まで1手で中断", None),
        ("2 不戦勝\nまで1手で後手の勝ち", None),
    ];
    for (ending, expected) in cases {
        let text = format!("先手：A\n後手：B\n1 ７六歩(77)\n{ending}\n");
        let reading =
            plymeter_records::read_bytes("a.kif", text.as_bytes(), &Default::default()).unwrap();
        let score = reading.tally.scores().next().map(|_| reading.tally.head_to_head(0, 1).score);
        assert_eq!(score.map(|x| [x.wins, x.draws, x.losses]), expected, "{ending}");
        assert_eq!(reading.skipped_games(), u64::from(expected.is_none()));
    }
    rate("a.kif", "先手：A\n後手：B\nまで77手で詰み", &[]).has(&[("A", "B", [1, 0, 0])]);
}

const KI2: &str = "後手番\n先手：A\n後手：B\n\n△３四歩    ▲７六歩    △８八角成\n▲同　銀    △４五角\n\
                   まで5手で後手の勝ち\n\n変化：5手\n△３三角\nまで5手で中断\n";

#[test]
fn ki2_and_jkf_hold_the_same_game_as_kif() {
    let moves = [
        r#"{"from": {"x": 3, "y": 3}, "to": {"x": 3, "y": 4}, "piece": "FU"}"#,
        r#"{"to": {"x": 7, "y": 6}, "piece": "FU"}"#,
        r#"{"from": {"x": 2, "y": 2}, "to": {"x": 8, "y": 8}, "piece": "KA", "promote": true}"#,
        r#"{"same": true, "piece": "GI"}"#,
        r#"{"to": {"x": 4, "y": 5}, "piece": "KA"}"#,
    ];
    let turns =
        moves.map(|played| format!(r#"{{"move": {played}, "forks": [[{{"special": "KACHI"}}]]}}"#));
    let column = |file: usize| {
        let back = ["KY", "KE", "GI", "KI", "OU", "KI", "GI", "KE", "KY"][file - 1];
        let big = |rook: usize| {
            [(rook, "HI"), (10 - rook, "KA")].iter().find(|x| x.0 == file).map_or("", |x| x.1)
        };
        let kinds = [back, big(8), "FU", "", "", "", "FU", big(2), back];
        let square = |rank: usize| match kinds[rank] {
            "" => "{}".to_owned(),
            kind => format!(r#"{{"color": {}, "kind": "{kind}"}}"#, u8::from(rank < 3)),
        };
        format!("[{}]", (0..9).map(square).collect::<Vec<_>>().join(","))
    };
    let jkf = format!(
        r#"{{"header": {{"先手": "A", "後手": "B"}},
            "initial": {{"preset": "OTHER", "data": {{"color": 1, "board": [{}], "hands": [{{}}, {{}}]}}}},
            "moves": [{{}}, {}, {{"special": "TORYO"}}]}}"#,
        (1..=9).map(column).collect::<Vec<_>>().join(","),
        turns.join(",")
    );
    let desk = Desk::new().with("d/a.kif", KIF).with("d/a.ki2", KI2).with("d/a.jkf", &jkf);
    assert_eq!(desk.rate(&["d"]).has(&[("A", "B", [0, 0, 1])]).count("repeats"), 2);
    for (name, text) in [("a.json", &*jkf), ("a.txt", &jkf), ("a.txt", KI2)] {
        assert_eq!(
            rate(name, text.repeat(2), &[]).has(&[("A", "B", [0, 0, 1])]).count("repeats"),
            1
        );
    }
    rate("a.jkf", &jkf[..jkf.len() - 9], &[])
        .fails(1, "a.jkf:1: what starts here is not a JKF game");
}

/// A game of one move for each two names, after the `header`.
fn games(header: &str, names: &[[&str; 2]]) -> String {
    let game = |[a, b]: &[&str; 2]| format!("{header}先手：{a}\n後手：{b}\n1 ７六歩(77)\n2 投了\n");
    names.iter().map(game).collect()
}

fn players(text: &str, flags: &[&str]) -> String {
    let run = rate("a.kif", text, flags);
    let names: std::collections::BTreeSet<_> =
        run.matchups().into_keys().flat_map(<[_; 2]>::from).collect();
    Vec::from_iter(names).join(" ")
}

#[test]
fn a_rating_after_a_name_is_dropped() {
    let names =
        [["A(1510)", "B(1490)"], ["B（1474）", "A (1526)"], ["A(1531)", "C"], ["D(2017)", "C"]];
    let text = games("", &names);
    assert_eq!(players(&text, &[]), "A B C D(2017)");
    assert_eq!(players(&text, &["--exclude", "B", "--alias", "X,A"]), "C D(2017) X");
    rate("a.kif", &text, &[]).says("--ratings-in-names no");
    assert_eq!(players(&text, &["--ratings-in-names", "no"]).matches('A').count(), 3);
    assert_eq!(players(&games("場所：81Dojo\n", &[["A(1500)", "B"]]), &[]), "A B");
    assert_eq!(players(&games("場所：将棋ウォーズ\n", &[["A 三段", "B 2級"]]), &[]), "A B");
}

#[test]
fn a_version_after_a_name_is_kept() {
    let pair = |a, b| [[a, b], [b, a]];
    let cases = [
        vec![["A(1234)", "B(1511)"]],
        vec![["A(2017)", "B(2016)"], ["B(2019)", "A(2018)"]],
        vec![["A(1234)", "B(1511)"], ["B(1511)", "A(1251)"]],
        vec![["A(1)", "B(2)"], ["B(3)", "A(2)"]],
        vec![["A(600)", "B(1000)"], ["B(2000)", "A(600)"]],
        vec![["A(20160606)", "B(4711)"], ["B(4712)", "A(20170504)"]],
        vec![["A(1234)", "A(1251)"], ["B(1511)", "A(1234)"]],
        [pair("A(1234)", "B(1511)"), pair("A(1251)", "B(1512)")].concat(),
    ];
    for names in cases {
        let text = games("", &names);
        assert_eq!(players(&text, &[]), players(&text, &["--ratings-in-names=no"]), "{names:?}");
    }
    assert_eq!(players(&games("", &[["A(1234)", "B(1511)"]]), &["--ratings-in-names=yes"]), "A B");
}

#[test]
fn a_runs_own_games_all_count() {
    let game = |round, sente, gote| {
        format!(
            "'CSA encoding=UTF-8\nV3.0\nN+{sente}\nN-{gote}\n$EVENT:plymeter {round}\nPI22KA\n-\n%TORYO\n/\n"
        )
    };
    let text = game(1.1, "A(1511)", "B(1490)") + &game(1.2, "B(1474)", "A(1526)");
    let run = Desk::new().pipe(text.as_bytes(), &["-"]);
    run.has(&[("A(1511)", "B(1490)", [1, 0, 0]), ("B(1474)", "A(1526)", [1, 0, 0])]);
}
