//! A run folder: `run.json`, seals and a torn tail, parted by NUL bytes. The seals get right
//! checksums, which no fuzzer would find, and an empty `run.json` stands for a right one.

#![no_main]

use std::fs;
use std::io::Write;
use std::time::Duration;

use plymeter_arena::engine::{Engine, Limit, Program};
use plymeter_arena::folder::{Journal, SavedRun};
use plymeter_arena::{Deadlines, Game, Openings, Rotation, Rules, Run, Setup};
use serde_json::json;

fn setup() -> Setup {
    let (path, dir, args, binary, files) = Default::default();
    let program = Program { path, dir, args, binary, files };
    let engine = |name: &str| Engine {
        name: name.into(),
        program: program.clone(),
        options: Vec::new(),
        live_options: Vec::new(),
        limit: Limit::default(),
    };
    let time = Duration::ZERO;
    Setup {
        engines: ["a", "b", "c"].map(engine).into(),
        rules: Rules {
            game: Game::Chess,
            max_plies: None,
            resign: None,
            draw: None,
            convention: Default::default(),
        },
        deadlines: Deadlines { start: time, search: time, margin: time },
        openings: Openings::built_in(Game::Chess, 1, 2),
        allows_forfeits: false,
        affinity: false,
        tablebases: None,
        single_games: false,
        game_files: true,
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(3, |&byte| byte == 0);
    let [settings, seals, tail] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let folder = tempfile::tempdir().unwrap();
    let (path, games) = (folder.path(), folder.path().join("games.pgn"));
    let right =
        json!({"format": 1, "journal": "games.pgn", "settings": setup().settings(&json!({}))});
    let settings = if settings.is_empty() { right.to_string().into() } else { settings.to_vec() };
    fs::write(path.join("run.json"), settings).unwrap();
    let mut journal = Journal::open(&games, "%plymeter", |_| Ok(())).unwrap();
    for seal in String::from_utf8_lossy(seals).lines() {
        journal.append(&["1. e4 *\n"], seal).unwrap();
    }
    let sealed = fs::read(&games).unwrap();
    fs::File::options().append(true).open(&games).unwrap().write_all(tail).unwrap();

    let saved = SavedRun::open(path).ok().flatten().and_then(|run| run.rounds().ok());
    let mut rotation = Rotation::new(3, 3);
    rotation.rounds = 5;
    if let Ok(run) = Run::open(path, setup(), rotation, &json!({})) {
        let games = saved.iter().flatten().flat_map(|round| round.games()).count();
        assert_eq!(run.totals().games, games as u64);
    }
    assert!(fs::read(&games).unwrap_or_default().starts_with(&sealed), "a sealed pair is lost");
});
