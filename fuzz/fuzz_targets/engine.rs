//! An engine's output: as a handshake, and as a search whose game is written and read back.

#![no_main]

// These are private to their crate.
#[path = "../../crates/arena/src/engine/declared.rs"]
mod declared;
#[path = "../../crates/arena/src/engine/info.rs"]
#[allow(dead_code)]
mod info;

use plymeter_arena::{Evaluation, Game, Protocol, SearchInfo, Termination};
use plymeter_rating::Outcome;
use plymeter_records::{Settings, read_bytes, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let declared =
        declared::Declared(text.lines().filter_map(declared::DeclaredOption::parse).collect());
    let defaults: Vec<_> =
        declared.0.iter().take(5).map(|option| (option.name.clone(), option.default())).collect();
    for game in [Game::Chess960, Game::Shogi] {
        let at_launch = declared.at_launch(game, &defaults, false);
        let _ = declared.commands(game.protocol(), &at_launch);
        let _ = declared.commands(game.protocol(), &declared.change(&[], &at_launch, &defaults));
        let mut info = SearchInfo::default();
        for line in bytes.split(|&byte| byte == b'\n') {
            info::update(&mut info, game.protocol(), info::words(line));
        }
        record(game, info, text.split("bestmove").last().unwrap_or_default());
    }
});

fn record(game: Game, info: SearchInfo, illegal_move: &str) {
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
        variant: None,
        moves: &[write::Move { text: first.into(), info: Some(info) }],
        outcome: Outcome::Win,
        termination: Termination::IllegalMove,
        detail: illegal_move,
    };
    let mut text = String::new();
    write(&record, &mut text);
    let tally = read_bytes(name, text.as_bytes(), &Settings::default()).unwrap().tally;
    assert_eq!((tally.games(), tally.head_to_head(0, 1).score.wins), (1, 1), "{text}");
}
