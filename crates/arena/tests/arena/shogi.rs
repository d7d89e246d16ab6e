use plymeter_arena::Game::Shogi;
use plymeter_arena::Termination::*;
use plymeter_rating::Outcome::{Draw, Loss, Win};
use proptest::prelude::*;

use crate::{after, ending};

#[test]
fn the_fourth_occurrence_draws_and_the_start_counts() {
    assert_eq!(ending(Shogi, "", &"2h3h 8b7b 3h2h 7b8b ".repeat(3)), Some((Draw, Repetition)));
}

#[test]
fn checking_throughout_a_repetition_loses() {
    // The repeated position may be one with the checker to move, or one with the king in check.
    let checker_to_move =
        ending(Shogi, "8k/9/9/9/9/9/9/9/K6R1 b - 1", &"2i1i 1a2a 1i2i 2a1a ".repeat(3));
    let king_to_move =
        ending(Shogi, "8k/9/9/9/9/9/9/9/K7R w - 1", &"1a2a 1i2i 2a1a 2i1i ".repeat(3));
    assert_eq!([checker_to_move, king_to_move], [Some((Loss, PerpetualCheck)); 2]);
}

#[test]
fn one_quiet_move_makes_the_repetition_a_draw() {
    let moves = "2i3i 1a1b 3i2i 1b1a ".to_owned() + &"2i1i 1a2a 1i2i 2a1a ".repeat(2);
    assert_eq!(ending(Shogi, "8k/9/9/9/9/9/9/9/K6R1 b - 1", &moves), Some((Draw, Repetition)));
}

#[test]
fn a_pawn_may_mate_but_not_by_a_drop() {
    assert_eq!(after(Shogi, "7nk/9/7G1/9/9/9/9/9/K8 b P 1", "").play("P*1b"), None);
    assert_eq!(ending(Shogi, "7nk/9/7GP/9/9/9/9/9/K8 b - 1", "1c1b"), Some((Win, Checkmate)));
    assert_eq!(ending(Shogi, "8k/9/7G1/9/9/9/9/9/K8 b P 1", "P*1b"), None);
}

#[test]
fn a_second_pawn_on_a_file_is_illegal_unless_the_first_is_promoted() {
    let mut board = after(Shogi, "8k/9/9/9/3+PP4/9/9/9/K8 b P 1", "");
    assert_eq!(board.play("P*5g"), None);
    assert_eq!(board.play("P*6g").unwrap().in_record, "+0067FU");
}

#[test]
fn promotion_may_be_declined_unless_the_piece_could_never_move() {
    let play = |text| {
        after(Shogi, "8k/P8/9/1P5R1/9/9/9/9/K8 b N 1", "").play(text).map(|played| played.in_record)
    };
    assert_eq!(
        ["8d8c", "2d2c", "9b9a+"].map(|text| play(text).unwrap()),
        ["+8483FU", "+2423HI", "+9291TO"]
    );
    assert_eq!(["9b9a", "N*5b", "2d2e+", "K*5e"].map(play), [const { None }; 4]);
}

#[test]
fn no_legal_move_loses_even_out_of_check() {
    assert_eq!(ending(Shogi, "8k/6G2/9/8G/9/9/9/9/K8 b - 1", "1d1c"), Some((Win, Checkmate)));
}

#[test]
fn a_declaration_is_verified() {
    let may_declare = |sfen: &str| after(Shogi, sfen, "").may_declare();
    // Ten pieces in the zone, worth 18 points.
    assert!(may_declare("K8/RBGGSS3/PPPP5/9/9/9/9/9/8k b 10Prb2g2s4n4l4p 1"));
    assert!(
        !may_declare("K8/RBGGSS3/PPPP5/9/9/9/9/9/8k b 9Prb2g2s4n4l5p 1"),
        "sente needs 28 points"
    );
    assert!(may_declare("K8/9/9/9/9/9/5pppp/3ssggbr/8k w RB2G2S4N4L5P9p 1"));
    assert!(
        !may_declare("K8/9/9/9/9/9/5pppp/3ssggbr/8k w RB2G2S4N4L6P8p 1"),
        "gote needs 27 points"
    );
    assert!(!may_declare("K8/RBGGSS3/PPP6/3P5/9/9/9/9/8k b RB10P 1"), "nine pieces are too few");
    assert!(!may_declare("9/RBGGSS3/PPPP5/K8/9/9/9/9/8k b RB10P 1"), "the king is outside");
    assert!(!may_declare("K7r/RBGGSS3/PPPP5/9/9/9/9/9/8k b B10P 1"), "the king is in check");
}

#[test]
fn refuses_impossible_positions() {
    for sfen in [
        "9/9/9/9/9/9/9/9/K8 b - 1",
        "8k/9/9/P8/P8/9/9/9/K8 b - 1",
        "8k/9/9/9/9/9/9/9/K7R b - 1",
        "8k/9/9/9/9/9/9/9/K8 b 99P 1",
        "8k b",
        "é/9 b - 1",
    ] {
        assert!(Shogi.referee(Some(sfen)).is_err(), "{sfen}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    /// Checking one move takes another path through the library than listing them all.
    #[test]
    fn accepts_exactly_the_listed_moves(choices in prop::collection::vec(0..600usize, 0..250)) {
        let mut board = after(Shogi, "", "");
        for choice in choices {
            let moves = board.legal_moves();
            if let Some(index) = choice.checked_rem(moves.len()) {
                board.play(&moves[index]).unwrap();
            }
        }
        let (position, legal) = (board.position(), board.legal_moves());
        let squares: Vec<_> = (1..=9).flat_map(|file| ('a'..='i').map(move |rank| format!("{file}{rank}"))).collect();
        for from in squares.iter().cloned().chain("PLNSGBRK".chars().map(|piece| format!("{piece}*"))) {
            for text in squares.iter().flat_map(|to| [format!("{from}{to}"), format!("{from}{to}+")]) {
                let is_accepted = board.play(&text).is_some();
                prop_assert_eq!(is_accepted, legal.contains(&text), "{} at {}", text, position);
                if is_accepted {
                    board = after(Shogi, &position, "");
                }
            }
        }
    }
}

#[test]
fn a_handicap_givers_declaration_counts_the_pieces_given() {
    let may_declare = |sfen: &str| after(Shogi, sfen, "").may_declare();
    // Gote has 18 points, and gave a rook and a bishop.
    let gave_two = "1K7/1P7/9/9/9/9/9/7+p+p/+p+p+p+p+p+p+p+pk w RB2G2S2N2L7P2g2s2n2l 1";
    assert!(may_declare(gave_two));
    assert!(!may_declare(&gave_two.replace("RB", "2RB")));
    // The receiver gains nothing by the handicap.
    assert!(!may_declare("K+P+P+P+P+P+P+P+P/+P+P7/9/9/9/9/9/7p1/7k1 b 2G2S2N2Lrb2g2s2n2l7p 1"));
}
