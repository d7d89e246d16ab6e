//! An engine's output: as a handshake, and as a search whose game is written and read back.

#![no_main]

// These are private to their crate.
#[path = "../../crates/arena/src/engine/info.rs"]
mod info;
#[path = "../../crates/arena/src/engine/offer.rs"]
mod offer;

use plymeter_arena::{Evaluation, Game, Termination, Thought};
use plymeter_rating::Outcome;
use plymeter_records::{Settings, read_bytes, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let offers: Vec<_> = text.lines().filter_map(offer::Offer::parse).collect();
    for game in [Game::Chess960, Game::Shogi] {
        for offer in offers.iter().take(5) {
            let _ = offer::commands(&offers, game, [(offer.name.clone(), offer.default())]);
        }
        let mut thought = Thought::default();
        for line in bytes.split(|&byte| byte == b'\n') {
            info::update(&mut thought, game, info::words(line));
        }
        record(game, thought, text.split("bestmove").last().unwrap_or_default());
    }
});

fn record(game: Game, thought: Thought, illegal_move: &str) {
    let (name, first, write): (_, _, fn(&write::Record, &mut String)) = match game {
        Game::Shogi => ("a.csa", "+7776FU", write::csa),
        _ => ("a.pgn", "e4", write::pgn),
    };
    let record = write::Record {
        players: ["a", "b"],
        limits: Default::default(),
        time_control: None,
        round: "1.1".into(),
        started: [2020, 1, 1, 0, 0, 0],
        start: None,
        chess960: false,
        moves: &[write::Move { text: first.into(), thought: Some(thought) }],
        outcome: Outcome::Win,
        termination: Termination::IllegalMove,
        detail: illegal_move,
    };
    let mut text = String::new();
    write(&record, &mut text);
    let tally = read_bytes(name, text.as_bytes(), &Settings::default()).unwrap().tally;
    assert_eq!((tally.games(), tally.head_to_head(0, 1).score.wins), (1, 1), "{text}");
}
