//! A UCI and USI engine that plays legal moves, and misbehaves on request.
//!
//! Its moves depend only on the position, the depth and `Seed`. With more depth it more often
//! looks for a mate or a capture, so it gets stronger.
//!
//! | Option | Meaning |
//! |---|---|
//! | `Fault` | What goes wrong; see [`Engine::misbehave`] |
//! | `FaultGame` | In which of this process's games, from 1; 0 means in all |
//! | `FaultFile` | If set, the fault strikes only while this file exists |
//! | `Delay` | Milliseconds that each move takes |
//! | `ReadDelay` | Milliseconds that reading each `position` takes |
//! | `UsesTime` | Whether a move takes the byoyomi or `movetime`, less `NetworkDelay2` in shogi |
//! | `LimitDepth` | The depth, where `go` gives none |
//!
//! With `--tunable` it has four more. It is strongest with `Aim` at 60, and `Idle` does nothing. It
//! crashes in a search with `Fragile` over 60, and exits as soon as `Brittle` is set under 0.4.
//!
//! It also offers, and ignores, some options that name files.
//!
//! Arguments: `--pids FILE` appends its process id to a file, `--load MILLISECONDS` delays the
//! first `readyok`, `--mute` never answers, `--child` starts a child that never ends, `--id NAME`
//! sets its `id name`, and `--threads N` and `--hash MEGABYTES` those options' defaults.
//!
//! In shogi it is as strict as Lesserkai: it exits at a command that USI does not allow just then.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Write, stderr, stdin, stdout};
use std::path::Path;
use std::process::{self, Command};
use std::thread::sleep;
use std::time::Duration;

use plymeter_arena::referee::Referee;
use plymeter_arena::{Game, Termination};

const FAULTS: &str = "none crash exit-after-game silence chatter endless-line stderr illegal \
                      declare resign late noise overrun exit-at-gameover bound only-bound vary \
                      illegal-pv false-mate";

/// As YaneuraOu has it, in milliseconds.
const NETWORK_DELAY: u64 = 1120;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Idle,
    Ready,
    Playing,
}

struct Engine {
    game: Game,
    stage: Stage,
    options: HashMap<String, String>,
    games: u64,
    referee: Box<dyn Referee>,
}

fn main() {
    let args: Vec<_> = std::env::args().collect();
    let has = |flag: &str| args.iter().any(|arg| arg == flag);
    let after = |flag: &str| args.iter().skip_while(|&arg| arg != flag).nth(1);
    if let Some(file) = after("--pids") {
        let mut file = File::options().create(true).append(true).open(file).unwrap();
        file.write_all(format!("{}\n", process::id()).as_bytes()).unwrap();
        if has("--child") {
            let words = ["--mute", "--pids", after("--pids").unwrap()];
            #[expect(clippy::zombie_processes, reason = "the runner is to end it")]
            Command::new(&args[0]).args(words).spawn().unwrap();
        }
    }
    if has("--mute") {
        freeze();
    }
    let mut load = after("--load").map_or(0, |time| time.parse().unwrap());
    let referee = Game::Chess.referee(None).unwrap();
    let (stage, options) = (Stage::Idle, HashMap::new());
    let mut engine = Engine { game: Game::Chess, stage, options, games: 0, referee };
    for line in stdin().lines().map_while(Result::ok) {
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        if engine.game == Game::Shogi {
            engine.follow_usi(command);
        }
        match command {
            "uci" | "usi" => {
                println!("A banner\nid name {}", after("--id").map_or("Test engine", |name| name));
                for (name, flag) in [("Threads", "--threads"), ("Hash", "--hash")] {
                    if let Some(default) = after(flag) {
                        println!(
                            "option name {name} type spin default {default} min 1 max {default}"
                        );
                    }
                }
                if has("--tunable") {
                    for (name, default) in [("Aim", 30), ("Idle", 50), ("Fragile", 50)] {
                        println!("option name {name} type spin default {default} min 0 max 100");
                    }
                    println!("option name Brittle type string default 0.5");
                }
                engine.greet(command);
            }
            "gameover" if engine.fault() == "exit-at-gameover" => return,
            "setoption" => engine.set(rest),
            "isready" => {
                sleep(Duration::from_millis(std::mem::take(&mut load)));
                println!("readyok");
            }
            "ucinewgame" | "usinewgame"
                if engine.games > 0 && engine.fault() == "exit-after-game" =>
            {
                return;
            }
            "ucinewgame" | "usinewgame" => engine.games += 1,
            "position" => engine.set_up(rest),
            "go" => engine.go(rest),
            "quit" => return,
            _ => {}
        }
    }
}

/// Ignores even the end of its input, but not for ever, in case the runner fails to kill it.
fn freeze() -> ! {
    sleep(Duration::from_secs(120));
    process::exit(1)
}

impl Engine {
    fn greet(&mut self, protocol: &str) {
        self.game = if protocol == "usi" { Game::Shogi } else { Game::Chess };
        println!("option name NetworkDelay2 type spin default {NETWORK_DELAY} min 0 max 10000");
        println!("option name UsesTime type check default false");
        for name in ["Seed", "Delay", "ReadDelay", "FaultGame", "LimitDepth", "Skill Level"] {
            println!("option name {name} type spin default 0 min 0 max 100000");
        }
        println!("option name Fault type combo default none var {}", FAULTS.replace(' ', " var "));
        println!("option name EvalDir type string default eval");
        println!("option name BookDir type string default book");
        for name in ["EvalFile", "BookFile", "Style", "Debug Log File", "SyzygyPath"] {
            println!("option name {name} type string default <empty>");
        }
        println!("option name FaultFile type string default <empty>");
        println!("option name UCI_Chess960 type check default false\n{protocol}ok");
    }

    fn follow_usi(&mut self, command: &str) {
        self.stage = match (self.stage, command) {
            (Stage::Idle | Stage::Ready, "isready") => Stage::Ready,
            (Stage::Idle | Stage::Ready, "setoption") | (Stage::Playing, "gameover") => Stage::Idle,
            (Stage::Ready, "usinewgame") | (Stage::Playing, "position" | "go" | "stop") => {
                Stage::Playing
            }
            (stage, "quit") => stage,
            (stage, _) => panic!("USI has no '{command}' at the stage {stage:?}"),
        };
    }

    fn set(&mut self, words: &str) {
        let (name, value) = words.trim_start_matches("name ").split_once(" value ").unwrap();
        if name == "UCI_Chess960" {
            self.game = Game::Chess960;
        }
        if name == "Brittle" && value.parse::<f64>().unwrap() < 0.4 {
            process::exit(4);
        }
        self.options.insert(name.into(), value.into());
    }

    fn number(&self, option: &str) -> u64 {
        self.options.get(option).map_or(0, |value| value.parse().unwrap())
    }

    fn fault(&self) -> &str {
        if self.number("Fragile") > 60 {
            return "crash";
        }
        let is_due = [0, self.games].contains(&self.number("FaultGame"))
            && self.options.get("FaultFile").is_none_or(|file| Path::new(file).exists());
        self.options.get("Fault").filter(|_| is_due).map_or("none", String::as_str)
    }

    fn set_up(&mut self, words: &str) {
        sleep(Duration::from_millis(self.number("ReadDelay")));
        let (start, moves) = words.split_once(" moves ").unwrap_or((words, ""));
        self.referee = self.game.referee(start.split_once(' ').map(|(_, fen)| fen)).unwrap();
        for played in moves.split_whitespace() {
            self.referee.play(played).unwrap();
        }
    }

    fn go(&self, words: &str) {
        let after = |key| words.split(' ').skip_while(move |&word| word != key).skip(1);
        let number = |key| after(key).next().map(|word| word.parse::<u64>().unwrap());
        let depth = number("depth").or(number("nodes").map(|nodes| nodes.ilog10().into()));
        let depth = depth.unwrap_or(self.number("LimitDepth")).max(1);
        sleep(Duration::from_millis(self.number("Delay")));
        if self.options.get("UsesTime").is_some_and(|uses| uses == "true") {
            let delay = self
                .options
                .get("NetworkDelay2")
                .map_or(NETWORK_DELAY, |time| time.parse().unwrap());
            let byoyomi = number("byoyomi").map(|time| time.saturating_sub(delay));
            sleep(Duration::from_millis(byoyomi.or(number("movetime")).unwrap_or(0)));
        }
        let (score, best) = self.choose(self.referee.legal_moves(), depth);
        let shown = if self.fault() == "overrun" { depth + 5 } else { depth };
        let best =
            self.misbehave().unwrap_or(if self.referee.may_declare() { "win" } else { &best });
        let exact = format!("info depth {shown} score cp {score} nodes {} pv {best}\n", 10 * depth);
        // The search was cut short in its next depth, whose first move had looked terrible.
        let bound = format!("info depth {} score cp -9000 upperbound\n", depth + 1);
        let info = match self.fault() {
            "bound" => exact + &bound,
            "illegal-pv" => format!("info depth {depth} score cp 0 pv {best} {best}\n"),
            "false-mate" => format!("info depth {depth} score mate 1 pv {best}\n"),
            "only-bound" if number("nodes").is_some() => bound,
            _ => exact,
        };
        stdout().write_all(format!("{info}bestmove {best}\n").as_bytes()).unwrap();
    }

    /// The best by material of a sample of moves, whose size is the square of the depth.
    fn choose(&self, mut moves: Vec<String>, depth: u64) -> (i32, String) {
        let position = self.referee.position();
        // As on a clock, the same opening then leads to other games.
        let seed = self.number("Seed") + if self.fault() == "vary" { self.games } else { 0 };
        moves.sort_by_cached_key(|candidate| {
            let mut hasher = DefaultHasher::new();
            (&position, candidate, seed, depth).hash(&mut hasher);
            hasher.finish()
        });
        let sign = 1 - 2 * self.referee.side_to_move() as i32;
        let miss = self.options.get("Aim").map_or(0, |_| self.number("Aim").abs_diff(60));
        let sample = (depth * depth).saturating_sub(miss / 3).max(1);
        let scored = moves.into_iter().take(sample as usize).map(|candidate| {
            let mut after = self.game.referee(Some(&position)).unwrap();
            after.play(&candidate).unwrap();
            let mates = after.ending().is_some_and(|end| end.termination == Termination::Checkmate);
            (if mates { 10_000 } else { sign * material(&after.position()) }, candidate)
        });
        scored.min_by_key(|(score, _)| -score).unwrap()
    }

    /// Acts out the fault, and may give a word to say in place of a move.
    fn misbehave(&self) -> Option<&str> {
        let forever = |text: &str| -> ! {
            while stdout().write_all(text.repeat(100).as_bytes()).is_ok() {}
            freeze()
        };
        match self.fault() {
            "crash" => {
                eprintln!("assertion failed: the king is on the board");
                process::exit(3)
            }
            "silence" => freeze(),
            "chatter" => forever("info string still thinking\n"),
            "endless-line" => forever("and on "),
            "stderr" => stderr().write_all(&b"a warning\n".repeat(20_000)).unwrap(),
            "noise" => stdout()
                .write_all(b"\r\n\xff\xfe caf\xe9\r\ninfo depth x score\r\nbest\n  ")
                .unwrap(),
            "late" => sleep(Duration::from_millis(900)),
            "illegal" => return Some("a1a1}"),
            "declare" => return Some("win"),
            "resign" => return Some("resign"),
            _ => {}
        }
        None
    }
}

/// The first player's lead in pieces on the board.
fn material(position: &str) -> i32 {
    let value = |piece: char| match piece.to_ascii_lowercase() {
        'p' => 100,
        'r' | 'q' => 700,
        'a'..='z' => 300,
        _ => 0,
    };
    let board = position.split(' ').next().unwrap_or_default().chars();
    board.map(|piece| if piece.is_ascii_uppercase() { value(piece) } else { -value(piece) }).sum()
}
