//! The coordinator against an executor that answers late, twice, and in any order.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use plymeter_arena::engine::{Engine, Limit, Program};
use plymeter_arena::folder::SavedRun;
use plymeter_arena::*;
use plymeter_rating::Outcome;
use plymeter_rating::sprt::{Scale, Sequence, Sprt};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

struct Unruly {
    results: Vec<String>,
    random: Xoshiro256PlusPlus,
    /// The first engine crashes in one pair of so many.
    crash_every: u64,
}

impl Unruly {
    fn new(seed: u64) -> Self {
        Self {
            results: Vec::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            crash_every: u64::MAX,
        }
    }
}

impl Executor for Unruly {
    fn capacity(&self) -> usize {
        8
    }

    fn submit(&mut self, job: Job) {
        let sent = serde_json::from_str(&serde_json::to_string(&job).unwrap()).unwrap();
        let Job::Pair(job) = sent else { panic!("a run plays pairs") };
        let number = job.pairing.number;
        let game = |outcome| GameSummary {
            outcome,
            termination: Termination::Checkmate,
            to_move: Side::First,
            moves: number,
            effort: Default::default(),
            is_repeat: false,
        };
        let mut games = [
            game(Outcome::Win),
            game([Outcome::Win, Outcome::Draw, Outcome::Loss][number as usize % 3]),
        ];
        if (number + 1).is_multiple_of(self.crash_every) {
            games[0].termination = Termination::Crash;
        }
        let record =
            format!("[Event \"plymeter\"]\n[White \"a\"]\n{:?}\n", job.opening.moves).repeat(2);
        let round = Round { pairing: job.pairing, first: games[0], second: Some(games[1]) };
        let played = Done::Round(Box::new(Played {
            round,
            account: Account { record, ..Account::default() },
        }));
        self.results.extend(std::iter::repeat_n(serde_json::to_string(&played).unwrap(), 2));
    }

    fn receive(&mut self, _wait: Duration) -> Option<Result<Done, Failure>> {
        let index = self.random.random_range(0..self.results.len());
        Some(Ok(serde_json::from_str(&self.results.swap_remove(index)).unwrap()))
    }
}

fn open<S: Schedule>(folder: &Path, engines: usize, schedule: S) -> Result<Run<S>> {
    let engine = |index| Engine {
        name: format!("e{index}"),
        program: Program {
            path: "e".into(),
            dir: ".".into(),
            args: Vec::new(),
            binary: "0".into(),
            files: Default::default(),
        },
        options: Vec::new(),
        live_options: Vec::new(),
        limit: Limit { depth: Some(1), ..Limit::default() },
    };
    let setup = Setup {
        engines: (0..engines).map(engine).collect(),
        rules: Rules {
            game: Game::Chess,
            max_plies: None,
            resign: None,
            draw: None,
            convention: Default::default(),
        },
        deadlines: Deadlines {
            start: Duration::ZERO,
            search: Duration::ZERO,
            margin: Duration::ZERO,
        },
        openings: Openings::built_in(Game::Chess, 1, 4),
        allows_forfeits: false,
        affinity: false,
        tablebases: None,
        single_games: false,
        game_files: false,
    };
    Run::open(folder, setup, schedule, &Value::Null)
}

fn rotation(engines: usize, pairs: u64) -> Rotation {
    let mut rotation = Rotation::new(engines, engines);
    rotation.rounds = pairs;
    rotation
}

/// Plays to the end, breaking off and resuming after every few results.
fn in_spurts<S: Schedule>(
    folder: &Path,
    engines: usize,
    seed: u64,
    schedule: impl Fn() -> S,
) -> Vec<Round> {
    for spurt in 0.. {
        let mut patience = 0..seed * 5;
        let watch = |_: Progress<S>| {
            patience.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        };
        if open(folder, engines, schedule())
            .unwrap()
            .play(&mut Unruly::new(seed + spurt), watch)
            .unwrap()
        {
            break;
        }
    }
    SavedRun::open(folder).unwrap().unwrap().rounds().unwrap()
}

/// Waves of five pairs, whose pairings depend on every earlier result and on their order.
#[derive(Default)]
struct Waves {
    dealt: usize,
    recorded: usize,
    state: usize,
    chosen: usize,
}

impl Schedule for Waves {
    fn next(&mut self) -> Option<[usize; 2]> {
        (self.dealt < 40 && self.dealt / 5 == self.recorded / 5).then(|| {
            self.dealt += 1;
            [(self.chosen + self.dealt) % 3, 3]
        })
    }

    fn record(&mut self, pair: &Round) {
        self.recorded += 1;
        self.state =
            (self.state * 7 + pair.second.unwrap().outcome as usize + pair.pairing.engines[0])
                % 1009;
        if self.recorded.is_multiple_of(5) {
            self.chosen = self.state;
        }
    }
}

#[test]
fn waves_come_out_the_same_in_any_order_and_after_any_breaks() {
    let runs = [1, 2, 1000]
        .map(|seed| in_spurts(tempfile::tempdir().unwrap().path(), 4, seed, Waves::default));
    assert!(runs[0].iter().map(|pair| pair.pairing.number).eq(0..40));
    assert!(runs[0] == runs[1] && runs[0] == runs[2]);
}

#[test]
fn a_test_ends_at_the_same_pair_whichever_finish_first() {
    let test = Sprt::new([0.0, 100.0], Scale::Normalized, 0.05, 0.05).unwrap();
    let schedule = || Sequential { rotation: rotation(2, 1000), test: Some(Sequence::new(test)) };
    let runs = [1000, 2000, 3000]
        .map(|seed| in_spurts(tempfile::tempdir().unwrap().path(), 2, seed, schedule));
    assert!((5..100).contains(&runs[0].len()));
    assert!(runs[0] == runs[1] && runs[0] == runs[2]);
}

#[test]
fn a_file_cut_at_any_byte_resumes_with_its_whole_pairs() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    in_spurts(folder.path(), 2, 1000, || rotation(2, 2));
    let whole = fs::read(&file).unwrap();
    let first_pair = whole.split_inclusive(|&byte| byte == b'\n').take(7).map(<[u8]>::len).sum();
    for length in first_pair..whole.len() {
        fs::write(&file, &whole[..length]).unwrap();
        assert_eq!(open(folder.path(), 2, rotation(2, 2)).unwrap().totals().games, 2);
        assert_eq!(fs::read(&file).unwrap(), whole[..first_pair]);
    }
}

#[test]
fn an_edited_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    in_spurts(folder.path(), 2, 1000, || rotation(2, 3));
    let whole = fs::read_to_string(&file).unwrap();
    let unsealed: String =
        whole.split_inclusive('\n').filter(|line| !line.starts_with('%')).collect();
    let added = whole.clone() + "[Event \"mine\"]\n[White \"b\"]\n1. e4 1-0\n";
    for edited in [
        whole.replacen("White", "Black", 1),
        whole.replace('\n', "\r\n"),
        unsealed,
        added,
        whole.repeat(2),
    ] {
        fs::write(&file, &edited).unwrap();
        assert!(
            matches!(open(folder.path(), 2, rotation(2, 3)), Err(Error::Folder(_))),
            "{edited}"
        );
        assert_eq!(fs::read_to_string(&file).unwrap(), edited);
    }
}

#[test]
fn crashing_in_over_one_game_in_twenty_stops_a_run() {
    let play = |crash_every| {
        let folder = tempfile::tempdir().unwrap();
        let mut run = open(folder.path(), 2, rotation(2, 60)).unwrap();
        run.play(&mut Unruly { crash_every, ..Unruly::new(1) }, |_| ControlFlow::Continue(()))
    };
    assert!(play(20).unwrap());
    assert!(play(4).unwrap_err().to_string().contains("of its 40 games"));
}

#[test]
fn absurd_efforts_in_a_seal_do_not_wrap_around() {
    let folder = tempfile::tempdir().unwrap();
    in_spurts(folder.path(), 2, 1, || rotation(2, 1));
    let games = folder.path().join("games.pgn");
    fs::remove_file(&games).unwrap();
    let game = format!("win checkmate second 1{}", format!(" {}", u64::MAX).repeat(8));
    let mut journal = folder::Journal::open(&games, "%plymeter", |_| Ok(())).unwrap();
    journal.append(&[], &format!("0 0 1 0 {game} {game}")).unwrap();
    let effort = open(folder.path(), 2, rotation(2, 1)).unwrap().totals().engines[0].effort;
    assert_eq!([effort.moves, effort.microseconds, effort.overruns], [u64::MAX; 3]);
}
