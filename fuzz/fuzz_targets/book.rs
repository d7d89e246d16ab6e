#![no_main]

use plymeter_arena::{Game, Openings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    for game in [Game::Chess, Game::Chess960, Game::Shogi] {
        let Ok(mut openings) = Openings::from_book(game, file.path(), Some(1), None, None) else {
            continue;
        };
        // A worker must be able to set up whatever the book was allowed to hold.
        for number in 0..3 {
            let referee = openings.get(number).unwrap().referee(game).unwrap();
            assert!(referee.ending().is_none() && !referee.legal_moves().is_empty());
        }
    }
});
