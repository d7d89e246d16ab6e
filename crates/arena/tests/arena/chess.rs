use plymeter_arena::Game::{Chess, Chess960};
use plymeter_arena::Side;
use plymeter_arena::Termination::*;
use plymeter_rating::Outcome::{Draw, Win};

use crate::{after, ending};

#[test]
fn mate_outranks_the_fifty_move_rule() {
    let start = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 99 80";
    assert_eq!(ending(Chess, start, "a1a8"), Some((Win, Checkmate)));
    assert_eq!(ending(Chess, start, "a1a7"), Some((Draw, FiftyMoves)));
}

#[test]
fn stalemate_is_a_draw() {
    assert_eq!(ending(Chess, "7k/8/8/6Q1/8/8/8/K7 w - -", "g5g6"), Some((Draw, Stalemate)));
}

#[test]
fn the_third_occurrence_draws_and_the_start_counts() {
    assert_eq!(ending(Chess, "", &"Nf3 Nf6 Ng1 Ng8 ".repeat(2)), Some((Draw, Repetition)));
}

#[test]
fn a_position_with_other_castling_rights_is_no_repetition() {
    let (start, there_and_back) = ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "h1h2 e8e7 h2h1 e7e8 ");
    assert_eq!(ending(Chess, start, &there_and_back.repeat(2)), None);
    assert_eq!(
        ending(Chess, start, &(there_and_back.repeat(2) + "h1h2")),
        Some((Draw, Repetition))
    );
}

#[test]
fn en_passant_counts_in_a_repetition_only_where_it_is_legal() {
    let moves = "e2e4 ".to_owned() + &"h8h7 a1a2 h7h8 a2a1 ".repeat(2);
    let (free, pinned) = ("7k/8/8/8/3p4/8/4P3/K7 w - -", "7k/8/8/8/3p4/2B5/4P3/K7 w - -");
    let bishop_beside = "7k/8/8/8/5b2/8/4P3/K7 w - -";
    assert_eq!(ending(Chess, free, &moves), None);
    assert_eq!(ending(Chess, bishop_beside, &moves), Some((Draw, Repetition)));
    // Taking on e3 would leave the long diagonal open.
    assert_eq!(ending(Chess, pinned, &moves), Some((Draw, Repetition)));
}

#[test]
fn insufficient_material_includes_bishops_on_one_colour() {
    let is_dead =
        |pieces: &str| ending(Chess, &format!("k7/8/8/8/{pieces}/8/8/7K w - -"), "").is_some();
    assert!(["8", "N7", "b7", "B1b5", "B1B3B1"].map(is_dead) == [true; 5]);
    assert!(["P7", "Bb6", "NN6", "N1n5", "B1n5"].map(is_dead) == [false; 5]);
}

#[test]
fn knows_which_side_could_still_mate() {
    let white_can = |pieces: &str| {
        after(Chess, &format!("k7/8/8/8/{pieces}/8/8/7K w - -"), "").can_win(Side::First)
    };
    assert!(["q7", "qN6", "rB6"].map(white_can) == [false; 3]);
    assert!(["qP6", "rN6", "pB6"].map(white_can) == [true; 3]);
}

#[test]
fn castling_is_spoken_as_each_variant_has_it() {
    let castle = |game, start, text| {
        after(game, start, "")
            .play_from_book(text)
            .map(|played| (played.in_protocol, played.in_record))
    };
    let standard = "4k3/8/8/8/8/8/8/4K2R w K -";
    for text in ["e1g1", "e1h1", "O-O", "0-0"] {
        assert_eq!(castle(Chess, standard, text), Some(("e1g1".into(), "O-O".into())));
    }
    for start in ["4k3/8/8/8/8/8/8/1R3K2 w Q -", "4k3/8/8/8/8/8/8/1R3K2 w B - 0 1"] {
        assert_eq!(castle(Chess960, start, "f1b1"), Some(("f1b1".into(), "O-O-O".into())));
        assert!(Chess.referee(Some(start)).err().unwrap().contains("chess960"));
    }
}

#[test]
fn refuses_what_is_not_exactly_a_legal_move() {
    let mut board = after(Chess, "7k/P7/8/8/8/8/4P3/K7 w - -", "");
    for text in ["a7a8", "a7a8k", "e2e4q", "e2e4k", "e2e5", "e2e4 x", "(none)", "0000", "", "é2e4"]
    {
        assert_eq!(board.play(text), None, "{text}");
    }
    assert_eq!(board.play("a7a8Q").unwrap().in_record, "a8=Q+");
}

#[test]
fn reads_an_epd_with_operations() {
    let board = after(Chess, "4k3/8/8/8/8/8/8/4K2R b K - bm Kd7; hmvc 7; fmvn 30;", "");
    assert_eq!(board.position(), "4k3/8/8/8/8/8/8/4K2R b K - 7 30");
}
