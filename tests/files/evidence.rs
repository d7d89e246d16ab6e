//! Repeats and pairs.

use crate::{Run, rate};

const FEN: &str = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]";

fn game(names: &str, tags: &str, moves: &str) -> String {
    format!("[White \"{}\"]\n[Black \"{}\"]\n{tags}\n{moves}\n\n", &names[..1], &names[1..])
}

fn plies(count: usize) -> String {
    ["Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "].into_iter().cycle().take(count).collect()
}

fn run(games: &[String]) -> Run {
    rate("a.pgn", games.concat(), &[])
}

#[test]
fn a_repeat_needs_twenty_plies_or_one_beyond_the_opening() {
    let cases = [
        ("", plies(19), 0),
        ("", plies(20), 1),
        (FEN, plies(0), 0),
        (FEN, plies(1), 1),
        ("", "e4 {book} e5 {book}".into(), 0),
        ("", "e4 {book} e5 {book} Nf3".into(), 1),
        ("[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"]", plies(3), 0),
    ];
    for (tags, moves, repeats) in cases {
        let twice = game("AB", tags, &format!("{moves} 1-0")).repeat(2);
        assert_eq!(rate("a.pgn", &twice, &[]).count("repeats"), repeats, "{twice}");
        assert_eq!(rate("a.pgn", &twice, &["--keep-repeats"]).count("games"), 2);
    }
}

#[test]
fn comments_and_layout_do_not_hide_a_repeat() {
    let plain = game("AB", FEN, "1. e4 e5 2. O-O O-O-O 3. Qh5+ 1-0");
    let moves = "1.e4! {good} 1...e5 $2 (1... c5 {0-1} (1... d5))\n2. 0-0 ; hm\n0-0-0 3.Qh5 1-0";
    let run = run(&[plain, game("AB", &FEN.replace("0 1", "3 9"), moves)]);
    assert_eq!(run.says("dropped 1 game played before").count("games"), 1);
}

#[test]
fn any_difference_in_players_start_moves_or_result_makes_another_game() {
    let games = [
        game("AB", FEN, "e4 1-0"),
        game("BA", FEN, "e4 1-0"),
        game("AC", FEN, "e4 1-0"),
        game("AB", &FEN.replace(" w ", " b "), "e4 1-0"),
        game("AB", FEN, "e3 1-0"),
        game("AB", FEN, "e4 0-1"),
    ];
    assert_eq!(run(&games).count("repeats"), 0);
    assert_eq!(rate("a.pgn", games.concat(), &["--alias", "B,C"]).count("repeats"), 1);
}

#[test]
fn pairs_share_an_opening_and_swap_sides() {
    let pairs = |a: &str, b: &str| run(&[game("AB", "", a), game("BA", "", b)]).count("pairs");
    assert_eq!(pairs("e4 {book} e5 {book} Nf3 1-0", "e4 e5 { book, 0s } d4 0-1"), 1);
    assert_eq!(pairs("e4 {book} e5 {book} Nf3 1-0", "e4 {book} c5 {book} d4 0-1"), 0);
    assert_eq!(pairs("e4 {bookish} e5 1-0", "e4 {bookish} e5 0-1"), 0);
    assert_eq!(run(&[game("AB", FEN, "e4 1-0"), game("AB", FEN, "e3 1-0")]).count("pairs"), 0);
}

#[test]
fn a_reused_opening_pairs_what_is_left_after_repeats() {
    let side = |names, moves: &[&str]| -> String {
        moves.iter().map(|moves| game(names, FEN, &format!("{moves} 1-0"))).collect()
    };
    let run = run(&[side("AB", &["e3", "e4", "Kd1"]), side("BA", &["e3", "e4", "e4", "e4"])]);
    assert_eq!(["games", "repeats", "pairs"].map(|key| run.count(key)), [5, 2, 2]);
}

#[test]
fn equal_games_both_count_only_if_event_and_date_both_differ() {
    let cases = [
        ("a 2010.03.01|b 2011.03.01", 2),
        ("a 2010.03.01|a 2011.03.01", 1),
        ("a 2010.03.01|b 2010.03.01", 1),
        ("a 2010.03.01|b 2010.??.??", 1),
        ("a 2010.03.??|b 2011.??.??", 2),
        ("a 2010.03.01|? 2011.03.01", 1),
        ("a 2010.03.01|b ????.??.??", 1),
        ("c ?|a 2012.01.01|b 2011.01.01|a 2010.01.01|d 2011.01.01|e 2013.01.01", 3),
    ];
    for (occasions, counted) in cases {
        let copy = |occasion: &str| {
            let (event, date) = occasion.split_once(' ').unwrap();
            game("AB", &format!("[Event \"{event}\"][Date \"{date}\"]{FEN}"), "e4 1-0")
        };
        let mut games: Vec<_> = occasions.split('|').map(copy).collect();
        assert_eq!(run(&games).count("games"), counted, "{occasions}");
        games.reverse();
        assert_eq!(run(&games).count("games"), counted, "{occasions}, reversed");
    }
}

#[test]
fn an_event_that_names_each_game_is_one_event() {
    let game = |event: &str, day| {
        format!(
            "V2.2\nN+A\nN-B\n$EVENT:{event}\n$START_TIME:2026/01/0{day}\nPI\n-\n-3334FU\n%TORYO\n"
        )
    };
    let games = |[a, b]: [&str; 2]| rate("a.csa", game(a, 1) + &game(b, 2), &[]).count("games");
    assert_eq!(games(["plymeter 1.1", "plymeter 2.1"]), 1);
    assert_eq!(
        games(["wdoor+floodgate-300-10F+A+B+20260101", "wdoor+floodgate-300-10F+A+B+20260102"]),
        1
    );
    assert_eq!(games(["Cup 1", "Cup 2"]), 2);
}

#[test]
fn verbose_lists_each_repeat_with_its_original() {
    let text = [game("AB", FEN, "e3 1-0"), game("AB", FEN, "e4 1-0").repeat(3)].concat();
    let run = rate("a.pgn", text, &["--verbose"]);
    run.says(
        "a.pgn:11: repeats the game at a.pgn:6\nnote: a.pgn:16: repeats the game at a.pgn:6\n",
    );
    assert_eq!(run.count("repeats"), 2);
}
