use std::collections::HashSet;

use plymeter_arena::Game::{Chess, Chess960, Shogi};
use plymeter_arena::{Game, LeftOut, Openings, Result};

use crate::after;

fn book(game: Game, text: &str, plies: Option<usize>) -> Result<Openings> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    Openings::from_book(game, file.path(), None, plies, None)
}

#[test]
fn built_in_openings_are_distinct_and_do_not_depend_on_the_order_of_asking() {
    for game in [Chess, Chess960, Shogi] {
        let mut openings = Openings::built_in(game, 1, 4);
        let all: Vec<_> = (0..300).map(|number| openings.get(number).unwrap()).collect();
        let keys: HashSet<_> =
            all.iter().map(|opening| opening.referee(game).unwrap().key()).collect();
        assert_eq!(keys.len(), 300);
        assert_eq!(Openings::built_in(game, 1, 4).get(299).unwrap(), all[299]);
        assert_ne!(Openings::built_in(game, 2, 4).get(299).unwrap(), all[299]);
    }
}

/// A run folder stores only the seed, so these must stay what they are.
#[test]
fn a_seed_always_gives_the_same_openings() {
    let first = |game| Openings::built_in(game, 1, 8).get(0).unwrap().command(game);
    assert_eq!(
        [Chess, Chess960, Shogi].map(first),
        [
            "position startpos moves b2b4 h7h6 c2c3 e7e6 f2f3 a7a6 g2g3 g7g6",
            "position fen bnrkrbnq/pppppppp/8/8/8/8/PPPPPPPP/BNRKRBNQ w ECec - 0 1 \
             moves f2f4 e7e5 c2c4 b8c6 b1c3 f8c5 e2e3 f7f6",
            "position startpos moves 2h7h 8b7b 5i5h 3a4b 3i3h 5a5b 6i6h 4c4d"
        ]
    );
}

#[test]
fn a_position_with_material_to_win_is_not_calm() {
    assert!(after(Chess, "", "e4 e5 Nf3 Nc6").is_calm());
    assert!(!after(Chess, "", "e4 e5 Nf3").is_calm());
    assert!(after(Shogi, "", "7g7f 3c3d").is_calm());
    assert!(!after(Shogi, "", "7g7f 3c3d 7i6h").is_calm());
}

#[test]
fn transposed_and_shortened_lines_count_once() {
    let text = "1. e4 e5 2. Nf3 Nc6 *\n1. Nf3 Nc6 2. e4 e5 *\n1. e4 e5 2. f4 *\n";
    assert_eq!(book(Chess, text, None).unwrap().available(9).unwrap(), 2);
    assert_eq!(book(Chess, text, Some(1)).unwrap().get(1).unwrap().moves, ["g1f3"]);
}

#[test]
fn a_line_that_ends_the_game_is_left_out() {
    let mut openings =
        book(Chess, "1. e4 e5 *\n\n1. f3 e5 2. g4 Qh4# *\n\n1. d4 d5 *\n", None).unwrap();
    assert_eq!(openings.finished(), Some(LeftOut { lines: 1, first: 3 }));
    assert_eq!(openings.get(1).unwrap().moves, ["d2d4", "d7d5"]);
}

#[test]
fn a_bad_line_is_named() {
    let error = |game, text| book(game, text, None).err().unwrap().to_string();
    assert!(
        error(Shogi, "startpos\n\nstartpos moves 7g7e")
            .ends_with("line 3: '7g7e' is not a legal shogi move here")
    );
    assert!(error(Shogi, "4k3/8/8/8/8/8/8/4K2R w K -").contains("is no shogi position"));
    assert!(error(Chess, "1. f3 e5 2. g4 Qh4#").contains("ends the game"));
    assert!(error(Chess, "# nothing\n").contains("holds no opening"));
}
