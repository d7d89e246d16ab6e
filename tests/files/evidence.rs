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
