//! A position on the first line, then moves. A word that is no move picks a legal one.

#![no_main]

use plymeter_arena::Game;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (position, moves) = text.split_once('\n').unwrap_or((text, ""));
    for game in [Game::Chess, Game::Chess960, Game::Shogi] {
        let position = Some(position).filter(|text| !text.is_empty());
        let Ok(mut board) = game.referee(position) else { continue };
        for word in moves.split(' ').take(40) {
            let again = game.referee(Some(&board.position()));
            assert_eq!(again.map(|again| again.key()), Ok(board.key()), "{}", board.position());
            let (legal, _) = (board.legal_moves(), board.may_declare());
            if board.ending().is_some() {
                break;
            }
            if let Some(played) = board.play(word) {
                assert!(legal.contains(&played.in_protocol), "{word} is not among {legal:?}");
                let is_castling = played.in_record.starts_with("O-O");
                assert!(is_castling || played.in_protocol.eq_ignore_ascii_case(word), "{word}");
            } else if board.play_from_book(word).is_none() {
                let index = word.bytes().map(usize::from).sum::<usize>() % legal.len();
                board.play(&legal[index]).unwrap();
            }
        }
    }
});
