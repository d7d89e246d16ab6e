//! One running engine.
//!
//! UCI and USI differ in a few words, and in when `isready` may be said. A UCI engine answers it at
//! any time. A USI engine takes it as the signal to load and clear everything before a game, and
//! many do not answer it between `usinewgame` and `gameover`.

use std::process::ExitStatus;
use std::time::Duration;

use plymeter_rating::Outcome;

use super::dialogue::Dialogue;
use super::offer::{self, Offer};
use super::timer::Timer;
use super::{Appetite, Context, Engine, Limit, Silence, info};
use crate::clock::Clock;
use crate::limits::{LONGEST_NAME, LONGEST_OFFERS};
use crate::{Deadlines, Error, Game, Result, Side, Thought};

/// How long an engine gets to obey `stop` or `quit`.
const GRACE: Duration = Duration::from_secs(1);

/// The end of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The word after `bestmove`, not yet checked: a move, `resign`, `win` or anything else.
    pub best: String,
    pub thought: Thought,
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

/// An engine's process, which ends when this is dropped.
pub struct Session {
    dialogue: Dialogue,
    game: Game,
    deadlines: Deadlines,
    /// Reused for each search, to spare an allocation.
    command: String,
    stage: Stage,
    /// What the engine calls itself.
    id_name: Option<String>,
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
            stage: Stage::Idle,
            id_name: None,
        })
    }

    /// Shakes hands, sets the options and waits until the engine has loaded.
    pub(super) fn greet(&mut self, engine: &Engine) -> Result<Appetite> {
        let (offers, settings) = (self.offers()?, engine.settings());
        let appetite = Appetite::new(&offers, &settings);
        let commands = offer::commands(&offers, self.game, settings)
            .map_err(|error| Error::Engine(format!("{} {error}", engine.name)))?;
        self.synchronize(&commands).map_err(|silence| self.failure(silence, "isready"))?;
        self.stage = Stage::Ready;
        Ok(appetite)
    }

    /// Shakes hands.
    pub(super) fn offers(&mut self) -> Result<Vec<Offer>> {
        let protocol = self.game.protocol();
        let (done, timer) = (format!("{protocol}ok"), &mut Timer::start(self.deadlines.start));
        let (mut offers, mut offered) = (Vec::new(), 0);
        let understood = self.dialogue.send(&format!("{protocol}\n"), timer).and_then(|()| {
            self.dialogue.until(timer, |line| {
                let line = String::from_utf8_lossy(line);
                if let Some(name) = line.trim().strip_prefix("id name ") {
                    self.id_name = Some(name.trim().chars().take(LONGEST_NAME).collect());
                }
                if let Some(offer) = Offer::parse(&line).filter(|_| offered < LONGEST_OFFERS) {
                    offered += line.len();
                    offers.push(offer);
                }
                let refused =
                    line.to_lowercase().starts_with("unknown command") && line.contains(protocol);
                (refused || line.trim() == done).then_some(!refused)
            })
        });
        if !understood.map_err(|silence| self.failure(silence, protocol))? {
            let (name, protocol) = (&self.dialogue.name, protocol.to_uppercase());
            return Err(Error::Engine(format!("{name} does not speak {protocol}; check --game")));
        }
        Ok(offers)
    }

    /// Makes the engine forget what it has searched.
    pub fn new_game(&mut self) -> Result<(), Silence> {
        if self.game == Game::Shogi {
            // A game that was broken off, or a single search, has no result.
            self.game_over(Outcome::Draw);
            if self.stage != Stage::Ready {
                self.synchronize("")?;
            }
            self.dialogue.hand_over("usinewgame\n", self.deadlines.start, Duration::ZERO)?;
        } else {
            self.synchronize("ucinewgame\n")?;
        }
        self.stage = Stage::NewGame;
        Ok(())
    }

    /// Sends `commands`, and waits until the engine has carried them out.
    fn synchronize(&mut self, commands: &str) -> Result<(), Silence> {
        let timer = &mut Timer::start(self.deadlines.start);
        self.dialogue.send(&format!("{commands}isready\n"), timer)?;
        self.dialogue.until(timer, |line| (line.trim_ascii() == b"readyok").then_some(()))
    }

    /// Searches with no clock, from a [`position` command](crate::Opening::command).
    pub fn search(&mut self, position: &str, limit: &Limit) -> Result<Answer, Silence> {
        self.think(position, limit, None)
    }

    /// Searches on the mover's and the opponent's clocks, if there are any.
    pub(crate) fn think(
        &mut self,
        position: &str,
        limit: &Limit,
        clocks: Option<(Side, [Clock; 2])>,
    ) -> Result<Answer, Silence> {
        let mut command = std::mem::take(&mut self.command);
        command.clear();
        command.extend([position, "\n"]);
        limit
            .write_go(&mut command, self.game, clocks, self.deadlines.search)
            .expect("writing to memory succeeds");
        command.push('\n');
        let allowed = match clocks {
            Some((_, [own, _])) => own.until_flag(),
            None => self.deadlines.search + Duration::from_millis(limit.movetime_ms.unwrap_or(0)),
        };
        let started = self.start_search(&command, position.len() + 1, allowed, clocks.is_some());
        self.command = command;
        let timer = &mut started?;
        let answer = self.answer(timer);
        let time = timer.used();
        if timer.was_paused() && limit.is_timed() && answer != Err(Silence::Cancelled) {
            return Err(Silence::Paused);
        }
        answer.map(|Answer { best, thought }| Answer { best, thought: Thought { time, ..thought } })
    }

    /// Sends a `position` line and a `go` line, which starts at the byte `go_at`. On a clock, the
    /// search's timer starts only once the engine has set up the position.
    fn start_search(
        &mut self,
        lines: &str,
        go_at: usize,
        allowed: Duration,
        is_on_clock: bool,
    ) -> Result<Timer, Silence> {
        let (position, go) = lines.split_at(go_at);
        let is_first = std::mem::replace(&mut self.stage, Stage::Playing) == Stage::NewGame;
        if self.game == Game::Shogi && (is_on_clock || is_first) {
            // Nothing answers `usinewgame`, so this is the first sign that the engine survived it.
            let patience = self.deadlines.start;
            return match self.dialogue.hand_over(position, patience, allowed) {
                Ok(_) => self.dialogue.hand_over(go, patience, allowed),
                Err(Silence::Exited) if is_first => Err(Silence::ExitedBetweenGames),
                Err(silence) => Err(silence),
            };
        }
        if is_on_clock {
            self.synchronize(position)?;
        }
        let mut timer = Timer::start(allowed);
        self.dialogue.send(if is_on_clock { go } else { lines }, &mut timer)?;
        Ok(timer)
    }

    fn answer(&mut self, timer: &mut Timer) -> Result<Answer, Silence> {
        let mut thought = Thought::default();
        let best = self.dialogue.until(timer, |line| {
            let mut words = info::words(line);
            match words.next()? {
                b"info" => info::update(&mut thought, self.game, words),
                b"bestmove" => {
                    return Some(String::from_utf8_lossy(words.next().unwrap_or_default()).into());
                }
                _ => {}
            }
            None
        })?;
        Ok(Answer { best, thought })
    }

    /// Whether an engine that has missed its deadline is only slow, and not stuck.
    pub(crate) fn obeys_stop(&mut self) -> bool {
        let timer = &mut Timer::start(GRACE);
        self.dialogue.send("stop\n", timer).and_then(|()| self.answer(timer)).is_ok()
    }

    /// Tells a USI engine how its game ended.
    pub(crate) fn game_over(&mut self, outcome: Outcome) {
        let line = ["gameover lose\n", "gameover draw\n", "gameover win\n"][outcome as usize];
        if self.game == Game::Shogi && matches!(self.stage, Stage::NewGame | Stage::Playing) {
            self.stage = Stage::Idle;
            // An engine that has died is found out before its next game.
            let _ = self.dialogue.send(line, &mut Timer::start(GRACE));
        }
    }

    /// Kills an engine that did not answer `command`, and says so with its last output.
    pub fn failure(&mut self, silence: Silence, command: &str) -> Error {
        let status = self.kill().map_or(String::new(), |status| format!(" ({status})"));
        let (limit, flag) = match command {
            "go" => (self.deadlines.search, "--move-timeout"),
            _ => (self.deadlines.start, "--start-timeout"),
        };
        let what = match silence {
            Silence::Paused => return Error::Paused,
            Silence::ExitedBetweenGames => format!("exited{status} at the start of a game"),
            Silence::Exited => format!("exited{status} without answering '{command}'"),
            Silence::Cancelled => format!("was stopped before it answered '{command}'"),
            Silence::Deadline => format!(
                "did not answer '{command}' within {} s; if it is only slow, raise {flag}",
                limit.as_secs_f64()
            ),
        };
        let text = format!("{} {what}. {}", self.dialogue.name, self.last_output());
        match silence {
            Silence::ExitedBetweenGames => Error::ExitedBetweenGames(text),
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

    /// Lets a running process play as another engine that launches alike.
    pub(super) fn reassign(&mut self, name: &str, deadlines: Deadlines) {
        name.clone_into(&mut self.dialogue.name);
        self.deadlines = deadlines;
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
