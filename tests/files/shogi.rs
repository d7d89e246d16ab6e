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
