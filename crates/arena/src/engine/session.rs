//! One running engine.
//!
//! UCI and USI differ in a few words, and in when `isready` may be said. A UCI engine answers it at
//! any time. A USI engine takes it as the signal to load and clear everything before a game, and
//! many do not answer it between `usinewgame` and `gameover`.

use std::borrow::Cow;
use std::process::ExitStatus;
use std::time::Duration;

use plymeter_rating::Outcome;

use super::declared::{Declared, DeclaredOption, Setting, value_of};
use super::dialogue::Dialogue;
use super::info::Scored;
use super::timer::Timer;
use super::{Context, Engine, Limit, NoAnswer, Resources, info};
use crate::clock::Clock;
use crate::limits::{LONGEST_DECLARATIONS, LONGEST_NAME, LONGEST_OUTPUT};
use crate::{Deadlines, Error, Evaluation, Game, Introduction, Protocol, Result, SearchInfo, Side};

/// How long an engine gets to obey `stop` or `quit`.
const GRACE: Duration = Duration::from_secs(1);

/// The end of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The word after `bestmove`, not yet checked: a move, `resign`, `win` or anything else.
    pub best: String,
    pub info: SearchInfo,
    /// The last bound on the score, in a search that gave no exact one.
    pub bound: Option<Evaluation>,
}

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

/// How UCI engines answer `usi`, and how xboard engines answer either greeting.
fn is_refusal(line: &str) -> bool {
    let line = line.to_lowercase();
    let refusals = ["unknown command", "error (", "illegal move", "invalid move"];
    refusals.iter().any(|refusal| line.starts_with(refusal))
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

    /// Shakes hands, sets the options and waits until the engine has loaded.
    pub(super) fn greet(&mut self, engine: &Engine) -> Result<Resources> {
        self.declared = self.handshake()?;
        self.launch_options =
            self.declared.at_launch(self.game, &engine.options, self.literal_options);
        if self.literal_options {
            self.skip_unfit_options(engine);
        }
        // Those of one piece of work follow with the game, so that a failure can be laid on them.
        self.live_options = engine.depth_as_option().into_iter().collect();
        let settings = [&self.launch_options[..], &self.live_options].concat();
        let commands = self.commands(engine, &settings)?;
        self.synchronize(&commands).map_err(|cause| self.failure(cause, "isready"))?;
        self.stage = Stage::Ready;
        Ok(Resources::new(&self.declared, &settings))
    }

    fn skip_unfit_options(&mut self, engine: &Engine) {
        for option in std::mem::take(&mut self.launch_options) {
            match self.commands(engine, std::slice::from_ref(&option)) {
                Ok(_) => self.launch_options.push(option),
                Err(problem) => self.skipped_options.push(problem.to_string()),
            }
        }
    }

    /// Says `uci` or `usi`, and reads the engine's name and options.
    pub(super) fn handshake(&mut self) -> Result<Declared> {
        let protocol = self.game.protocol();
        let (greeting, timer) = (protocol.greeting(), &mut Timer::start(self.deadlines.start));
        let (mut declared, mut declared_bytes) = (Declared::default(), 0);
        let read = |line: &[u8]| {
            let line = String::from_utf8_lossy(line);
            let line = line.trim();
            if let Some(name) = line.strip_prefix("id name ") {
                self.id_name = Some(name.trim().chars().take(LONGEST_NAME).collect());
            } else if let Some(author) = line.strip_prefix("id author ") {
                self.id_author = Some(author.trim().chars().take(LONGEST_NAME).collect());
            } else if let Some(option) = DeclaredOption::parse(line)
                && declared_bytes < LONGEST_DECLARATIONS
            {
                declared_bytes += line.len();
                declared.0.push(option);
            } else if is_refusal(line) && line.contains(greeting) {
                return Some(false);
            }
            (line.strip_suffix("ok") == Some(greeting)).then_some(true)
        };
        let sent = self.dialogue.send(&format!("{greeting}\n"), timer);
        let is_understood = sent.and_then(|()| self.dialogue.until(timer, read));
        if !is_understood.map_err(|cause| self.failure(cause, greeting))? {
            let name = &self.dialogue.name;
            return Err(Error::Engine(format!(
                "{name} does not speak {protocol}; check `game`. plymeter speaks only UCI and USI, so \
                 an xboard engine needs an adapter"
            )));
        }
        Ok(declared)
    }

    /// Finds a live option of `engine` that this process would not take.
    pub(super) fn check(&self, engine: &Engine) -> Result<()> {
        self.commands(engine, &engine.all_live_options()).map(drop)
    }

    fn commands(&self, engine: &Engine, settings: &[Setting]) -> Result<String> {
        let commands = self.declared.commands(self.game.protocol(), settings);
        commands.map_err(|problem| Error::Engine(format!("{} {problem}", engine.name)))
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

    /// Searches with no clock, from a [`position` command](crate::Opening::command).
    pub fn search(&mut self, position: &str, limit: &Limit) -> Result<Answer, NoAnswer> {
        self.think(position, limit, None, None)
    }

    /// Searches on the mover's and the opponent's clocks, if there are any, or until a `flag` falls.
    pub(crate) fn think(
        &mut self,
        position: &str,
        limit: &Limit,
        clocks: Option<(Side, [Clock; 2])>,
        flag: Option<Duration>,
    ) -> Result<Answer, NoAnswer> {
        let mut command = std::mem::take(&mut self.command);
        command.clear();
        command.extend([position, "\n"]);
        limit
            .write_go(&mut command, self.game.protocol(), clocks, self.deadlines.search)
            .expect("writing to memory succeeds");
        command.push('\n');
        let movetime = Duration::from_millis(limit.movetime_ms.unwrap_or(0));
        let allowed = flag.unwrap_or(self.deadlines.search + movetime);
        let started = self.start_search(&command, position.len() + 1, allowed, flag.is_some());
        self.command = command;
        let timer = &mut started?;
        let answer = self.answer(timer);
        let time = timer.used();
        if timer.was_paused() && limit.is_timed() && answer != Err(NoAnswer::Cancelled) {
            return Err(NoAnswer::Paused);
        }
        answer.map(|answer| Answer { info: SearchInfo { time, ..answer.info }, ..answer })
    }

    /// Sends a `position` line and a `go` line, which starts at the byte `go_at`. On a clock, the
    /// search's timer starts only once the engine has set up the position.
    fn start_search(
        &mut self,
        lines: &str,
        go_at: usize,
        allowed: Duration,
        is_on_clock: bool,
    ) -> Result<Timer, NoAnswer> {
        let (position, go) = lines.split_at(go_at);
        let is_first = std::mem::replace(&mut self.stage, Stage::Playing) == Stage::NewGame;
        let (mut timer, rest) = match self.game.protocol() {
            Protocol::Usi if is_on_clock || is_first => {
                let patience = self.deadlines.start;
                return match self.dialogue.hand_over(position, patience, allowed) {
                    Ok(_) => self.dialogue.hand_over(go, patience, allowed),
                    // Nothing answers `usinewgame`, so only now does an exit at it show.
                    Err(NoAnswer::Exited) if is_first => Err(NoAnswer::ExitedBetweenGames),
                    Err(cause) => Err(cause),
                };
            }
            Protocol::Uci if is_on_clock => {
                self.synchronize(position)?;
                (Timer::start(allowed), go)
            }
            Protocol::Uci | Protocol::Usi => (Timer::start(allowed), lines),
        };
        self.dialogue.send(rest, &mut timer)?;
        Ok(timer)
    }

    fn answer(&mut self, timer: &mut Timer) -> Result<Answer, NoAnswer> {
        let (mut info, protocol) = (SearchInfo::default(), self.game.protocol());
        let mut bound = None;
        self.best_line.clear();
        let best = self.dialogue.until(timer, |line| {
            if let Some(output) = self.output.as_mut().filter(|it| it.len() < LONGEST_OUTPUT) {
                output.extend(line.trim_ascii_end().iter().chain(b"\n"));
            }
            let mut words = info::words(line);
            match words.next()? {
                b"info" => match info::update(&mut info, protocol, words) {
                    Scored::Exactly => line.clone_into(&mut self.best_line),
                    Scored::Bound(score) if info.score.is_none() => {
                        bound = Some(score);
                        line.clone_into(&mut self.best_line);
                    }
                    Scored::Bound(_) | Scored::Not => {}
                },
                b"bestmove" => {
                    return Some(String::from_utf8_lossy(words.next().unwrap_or_default()).into());
                }
                _ => {}
            }
            None
        })?;
        Ok(Answer { best, info, bound: bound.filter(|_| info.score.is_none()) })
    }

    /// How long an engine that has missed its deadline takes to obey `stop`. None if it is stuck.
    pub(crate) fn time_to_stop(&mut self) -> Option<Duration> {
        let timer = &mut Timer::start(GRACE);
        self.dialogue.send("stop\n", timer).and_then(|()| self.answer(timer)).ok()?;
        Some(timer.used())
    }

    pub(crate) fn last_search(&self) -> &str {
        &self.command
    }

    pub(crate) fn best_line(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.best_line)
    }

    /// What it has said in searches since the last call. That is kept only after a first call.
    pub(crate) fn take_output(&mut self) -> String {
        let output = self.output.get_or_insert_default();
        let text = String::from_utf8_lossy(output).into_owned();
        output.clear();
        text
    }

    pub(crate) fn take_skipped_options(&mut self) -> Vec<String> {
        std::mem::take(&mut self.skipped_options)
    }

    pub(crate) fn introduction(&self) -> Introduction {
        let value = |name| {
            let set = value_of(&self.launch_options, name).cloned();
            set.or_else(|| Some(self.declared.find(name)?.default()))
        };
        Introduction {
            name: self.id_name.clone(),
            author: self.id_author.clone(),
            threads: value("Threads"),
            hash: value("Hash").or_else(|| value("USI_Hash")),
        }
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
