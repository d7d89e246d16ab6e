//! Single jobs on the local executor, with the test engine.

use std::time::Duration;

use plymeter_arena::engine::{Engine, Limit, Program};
use plymeter_arena::*;

/// The test engine, which appends its process id to the file `pids` in `folder`.
fn engine(name: &str, folder: &std::path::Path, live_options: &[(&str, &str)]) -> Engine {
    // Cargo keeps this test some folders below the one that has the examples.
    let this_test = std::env::current_exe().unwrap();
    let mut examples = this_test.ancestors().map(|folder| folder.join("examples"));
    let path = examples.find(|folder| folder.is_dir()).unwrap().join("test-engine");
    let args = vec!["--pids".into(), "pids".into()];
    Engine {
        name: name.into(),
        program: Program::find(path.to_str().unwrap(), Some(folder), args).unwrap(),
        options: vec![("Seed".into(), "5".into())],
        live_options: live_options
            .iter()
            .map(|&(name, value)| (name.into(), value.into()))
            .collect(),
        limit: Limit { depth: Some(2), ..Limit::default() },
    }
}

fn play(threads: &mut Threads, game: Game, engines: [Engine; 2]) -> Result<Played, Failure> {
    let minute = Duration::from_secs(60);
    threads.submit(Job::Game(GameJob {
        pairing: Pairing { number: 0, engines: [0, 1], opening: 0 },
        engines,
        opening: Opening::default(),
        rules: Rules {
            game,
            max_plies: Some(12),
            resign: None,
            draw: None,
            convention: Default::default(),
        },
        deadlines: Deadlines { start: minute, search: minute, margin: minute },
        tablebases: None,
        hangs_lose: false,
        affinity: false,
        minutes: Minutes::Record,
    }));
    match threads.receive(minute).unwrap()? {
        Done::Round(played) => Ok(*played),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_jobs_own_options_go_to_a_live_process_and_are_taken_back() {
    for game in [Game::Chess, Game::Shogi] {
        let folder = tempfile::tempdir().unwrap();
        let mut threads = Threads::new(ThreadOptions::default()).unwrap();
        let mut with = |live_options| {
            let engines =
                [engine("a", folder.path(), live_options), engine("b", folder.path(), &[])];
            play(&mut threads, game, engines)
        };
        let usual = with(&[]).unwrap();
        assert_eq!(usual.account.record.matches("plymeter").count(), 1);
        assert_ne!(with(&[("Seed", "6")]).unwrap().round.first.moves, usual.round.first.moves);
        assert_eq!(
            with(&[("Fault", "resign")]).unwrap().round.first.termination,
            Termination::Resignation
        );
        assert_eq!(with(&[]).unwrap().round.first.moves, usual.round.first.moves);
        assert_eq!(std::fs::read_to_string(folder.path().join("pids")).unwrap().lines().count(), 2);
        assert!(with(&[("Sead", "6")]).unwrap_err().0.contains("a has no option 'Sead'"));
    }
}
