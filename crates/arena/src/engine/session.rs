//! One running engine. UCI and USI differ only in a few words.

use std::process::ExitStatus;
use std::time::{Duration, Instant};

use plymeter_rating::Outcome;

use super::dialogue::Dialogue;
use super::offer::{self, Offer};
use super::{Context, Engine, Limit, Silence, info};
use crate::clock::Clock;
use crate::limits::LONGEST_OFFERS;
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

/// An engine's process, which ends when this is dropped.
pub struct Session {
    dialogue: Dialogue,
    game: Game,
    deadlines: Deadlines,
    command: String,
    /// False once the engine has been killed.
    alive: bool,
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
        Ok(Self { dialogue, game, deadlines, command: String::new(), alive: true })
    }

    /// Shakes hands, sets the options and waits until the engine has loaded.
    pub(super) fn greet(&mut self, engine: &Engine) -> Result<()> {
        let commands = offer::commands(&self.offers()?, self.game, engine.settings())
            .map_err(|error| Error::Engine(format!("{} {error}", engine.name)))?;
        self.synchronize(&commands).map_err(|silence| self.failure(silence, "isready"))
    }

    /// Shakes hands.
    pub(super) fn offers(&mut self) -> Result<Vec<Offer>> {
        let protocol = self.game.protocol();
        let (done, deadline) = (format!("{protocol}ok"), Instant::now() + self.deadlines.start);
        let (mut offers, mut offered) = (Vec::new(), 0);
        let understood = self.dialogue.send(&format!("{protocol}\n"), deadline).and_then(|()| {
            self.dialogue.until(deadline, |line| {
                let line = String::from_utf8_lossy(line);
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
        self.synchronize(&format!("{}newgame\n", self.game.protocol()))
    }

    fn synchronize(&mut self, commands: &str) -> Result<(), Silence> {
        let deadline = Instant::now() + self.deadlines.start;
        self.dialogue.send(&format!("{commands}isready\n"), deadline)?;
        self.dialogue.until(deadline, |line| (line.trim_ascii() == b"readyok").then_some(()))
    }

    /// Searches with no clock, from a [`position` command](crate::Opening::command). If `only`
    /// has moves, the search is confined to them, which not every engine obeys.
    pub fn search(
        &mut self,
        position: &str,
        limit: &Limit,
        only: &[&str],
    ) -> Result<Answer, Silence> {
        self.think(position, limit, None, only)
    }

    /// Searches on the mover's and the opponent's clocks, if there are any.
    pub(crate) fn think(
        &mut self,
        position: &str,
        limit: &Limit,
        clocks: Option<(Side, [Clock; 2])>,
        only: &[&str],
    ) -> Result<Answer, Silence> {
        self.command.clear();
        self.command.extend([position, "\n"]);
        limit
            .write_go(&mut self.command, self.game, clocks, self.deadlines.search)
            .expect("writing to memory succeeds");
        if !only.is_empty() {
            self.command.extend([" searchmoves ", &only.join(" ")]);
        }
        self.command.push('\n');
        let allowed = match clocks {
            Some((_, [own, _])) => own.allowance() + self.deadlines.margin,
            None => self.deadlines.search + Duration::from_millis(limit.movetime_ms.unwrap_or(0)),
        };
        let start = Instant::now();
        self.dialogue.send(&self.command, start + allowed)?;
        let mut answer = self.answer(start + allowed)?;
        answer.thought.time = start.elapsed();
        Ok(answer)
    }

    fn answer(&mut self, deadline: Instant) -> Result<Answer, Silence> {
        let mut thought = Thought::default();
        let best = self.dialogue.until(deadline, |line| {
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
        let deadline = Instant::now() + GRACE;
        self.dialogue.send("stop\n", deadline).and_then(|()| self.answer(deadline)).is_ok()
    }

    /// Tells a USI engine how its game ended.
    pub(crate) fn game_over(&mut self, outcome: Outcome) {
        let line = ["gameover lose\n", "gameover draw\n", "gameover win\n"][outcome as usize];
        if self.alive && self.game == Game::Shogi {
            // An engine that has died is found out before its next game.
            let _ = self.dialogue.send(line, Instant::now() + GRACE);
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
            Silence::Exited => format!("exited{status} without answering '{command}'"),
            Silence::Cancelled => format!("was stopped before it answered '{command}'"),
            Silence::Deadline => format!(
                "did not answer '{command}' within {} s; if it is only slow, raise {flag}",
                limit.as_secs_f64()
            ),
        };
        Error::Engine(format!("{} {what}. {}", self.dialogue.name, self.last_output()))
    }

    pub(crate) fn last_output(&self) -> String {
        self.dialogue.last_output()
    }

    /// Ends the process now. A [`Pool`](super::Pool) starts another when it is next needed.
    pub fn kill(&mut self) -> Option<ExitStatus> {
        self.alive = false;
        self.dialogue.kill()
    }

    pub(super) fn is_alive(&self) -> bool {
        self.alive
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
        if self.alive {
            self.dialogue.quit(GRACE);
        }
    }
}
