//! One running engine.
//!
//! UCI and USI differ in a few words, and in when `isready` may be said. A UCI engine answers it at
//! any time. A USI engine takes it as the signal to load and clear everything before a game, and
//! many do not answer it between `usinewgame` and `gameover`.

mod search;
mod setup;

use std::process::ExitStatus;
use std::time::Duration;

use plymeter_rating::Outcome;

use super::declared::{Declared, Setting};
use super::dialogue::Dialogue;
use super::timer::Timer;
use super::{Context, Engine, NoAnswer};
use crate::{Deadlines, Error, Game, Protocol, Result};
pub(crate) use search::Answer;

/// How long an engine gets to obey `stop` or `quit`.
const GRACE: Duration = Duration::from_secs(1);

/// Where an engine stands in its protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// It has answered `isready`, and has played nothing since.
    Ready,
    /// It has been told of a new game, but of no position.
    NewGame,
    Playing,
    /// Before the handshake, or between games.
    Idle,
    Killed,
}

/// An engine's process, which ends when this is dropped.
pub struct Session {
    dialogue: Dialogue,
    game: Game,
    deadlines: Deadlines,
    /// The `position` and `go` lines of the last search.
    command: String,
    /// Its last `info` line with an exact score for the best move, or else with a bound.
    best_line: Vec<u8>,
    /// All its lines, if they are kept.
    output: Option<Vec<u8>>,
    stage: Stage,
    /// Whether this process has been asked for a move.
    has_searched: bool,
    declared: Declared,
    /// The options that were set when it started, and those that have been sent since.
    launch_options: Vec<Setting>,
    live_options: Vec<Setting>,
    literal_options: bool,
    /// Why some of those were not sent.
    skipped_options: Vec<String>,
    /// What the engine calls itself, and its author.
    id_name: Option<String>,
    id_author: Option<String>,
}

impl Session {
    /// Starts the process. [`Self::greet`] must follow; others can start up in between.
    pub(super) fn launch(
        engine: &Engine,
        game: Game,
        deadlines: Deadlines,
        context: &Context,
    ) -> Result<Self> {
        let dialogue =
            Dialogue::start(&engine.name, &engine.program, context).map_err(|error| {
                Error::Engine(format!("cannot start {}: {error}", engine.program.path.display()))
            })?;
        Ok(Self {
            dialogue,
            game,
            deadlines,
            command: String::new(),
            best_line: Vec::new(),
            stage: Stage::Idle,
            has_searched: false,
            declared: Declared::default(),
            launch_options: Vec::new(),
            live_options: Vec::new(),
            output: None,
            literal_options: context.literal_options,
            skipped_options: Vec::new(),
            id_name: None,
            id_author: None,
        })
    }

    /// Makes the process play as `engine`, which must launch alike, and forget what it has searched.
    pub(super) fn new_game(&mut self, engine: &Engine, deadlines: Deadlines) -> Result<()> {
        engine.name.clone_into(&mut self.dialogue.name);
        self.deadlines = deadlines;
        let wanted = engine.all_live_options();
        let changes = self.declared.change(&self.launch_options, &self.live_options, &wanted);
        let commands = self.commands(engine, &changes)?;
        self.live_options = wanted;
        let begun = match self.game.protocol() {
            Protocol::Uci => self.synchronize(&format!("{commands}ucinewgame\n")),
            Protocol::Usi => self.new_usi_game(&commands),
        };
        begun.map_err(|cause| self.failure(cause, "isready"))?;
        self.stage = Stage::NewGame;
        Ok(())
    }

    fn new_usi_game(&mut self, setoptions: &str) -> Result<(), NoAnswer> {
        // A game that was broken off, or a single search, has no result.
        self.game_over(Outcome::Draw);
        if self.stage != Stage::Ready || !setoptions.is_empty() {
            self.synchronize(setoptions)?;
        }
        self.dialogue.hand_over("usinewgame\n", self.deadlines.start, Duration::ZERO).map(drop)
    }

    /// Sends `commands`, and waits until the engine has carried them out.
    fn synchronize(&mut self, commands: &str) -> Result<(), NoAnswer> {
        let timer = &mut Timer::start(self.deadlines.start);
        self.dialogue.send(&format!("{commands}isready\n"), timer)?;
        self.dialogue.until(timer, |line| (line.trim_ascii() == b"readyok").then_some(()))
    }

    /// The lines that bring a fresh process to the last search.
    pub(crate) fn replay(&self) -> String {
        let (protocol, search) = (self.game.protocol(), &self.command);
        let settings = [&self.launch_options[..], &self.live_options].concat();
        // They have been sent once, so they are valid.
        let options = self.declared.commands(protocol, &settings).unwrap_or_default();
        format!("{0}\n{options}isready\n{0}newgame\n{search}", protocol.greeting())
    }

    /// Tells a USI engine how its game ended.
    pub(crate) fn game_over(&mut self, outcome: Outcome) {
        let line = ["gameover lose\n", "gameover draw\n", "gameover win\n"][outcome as usize];
        if self.game.protocol() == Protocol::Usi
            && matches!(self.stage, Stage::NewGame | Stage::Playing)
        {
            self.stage = Stage::Idle;
            // An engine that has died is found out before its next game.
            let _ = self.dialogue.send(line, &mut Timer::start(GRACE));
        }
    }

    /// Kills an engine that did not answer `command`, and says so with its last output.
    pub fn failure(&mut self, cause: NoAnswer, command: &str) -> Error {
        let status = self.kill().map_or(String::new(), |status| format!(" ({status})"));
        let (limit, flag) = match command {
            "go" => (self.deadlines.search, "`move_timeout`"),
            _ => (self.deadlines.start, "`start_timeout`"),
        };
        let what = match cause {
            NoAnswer::Paused => return Error::Paused,
            NoAnswer::ExitedBetweenGames => format!("exited{status} at the start of a game"),
            NoAnswer::Exited => format!("exited{status} without answering '{command}'"),
            NoAnswer::Cancelled => format!("was stopped before it answered '{command}'"),
            NoAnswer::Deadline => format!(
                "did not answer '{command}' within {} s; if it is only slow, raise {flag}",
                limit.as_secs_f64()
            ),
        };
        let text = format!("{} {what}. {}", self.dialogue.name, self.last_output());
        match cause {
            NoAnswer::ExitedBetweenGames => Error::ExitedBetweenGames(text),
            _ => Error::Engine(text),
        }
    }

    pub(crate) fn id_name(&self) -> Option<&str> {
        self.id_name.as_deref()
    }

    pub(crate) fn last_output(&self) -> String {
        self.dialogue.last_output()
    }

    /// Ends the process now. A [`Pool`](super::Pool) starts another when it is next needed.
    pub fn kill(&mut self) -> Option<ExitStatus> {
        self.stage = Stage::Killed;
        self.dialogue.kill()
    }

    pub(super) fn is_alive(&self) -> bool {
        self.stage != Stage::Killed
    }

    pub(super) fn game(&self) -> Game {
        self.game
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.is_alive() {
            self.dialogue.quit(GRACE);
        }
    }
}
