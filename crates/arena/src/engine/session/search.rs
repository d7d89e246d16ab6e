//! One search: from `position` and `go` to `bestmove`.

use std::borrow::Cow;
use std::time::Duration;

use super::{GRACE, Session, Stage};
use crate::clock::Clock;
use crate::engine::info::Scored;
use crate::engine::process::SEES_READING;
use crate::engine::timer::Timer;
use crate::engine::{Limit, NoAnswer, info};
use crate::limits::LONGEST_OUTPUT;
use crate::{Evaluation, Protocol, Result, SearchInfo, Side};

/// The end of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The word after `bestmove`, not yet checked: a move, `resign`, `win` or anything else.
    pub best: String,
    pub info: SearchInfo,
    /// The last bound on the score, in a search that gave no exact one.
    pub bound: Option<Evaluation>,
}

impl Session {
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
        let follows_a_game = self.stage == Stage::NewGame && self.has_searched;
        let started = self.start_search(&command, position.len() + 1, allowed, flag.is_some());
        (self.command, self.has_searched) = (command, true);
        let timer = &mut started.map_err(|cause| self.doubt_exit(cause, follows_a_game))?;
        let answer = self.answer(timer).map_err(|cause| self.doubt_exit(cause, follows_a_game));
        let time = timer.used();
        if timer.was_paused() && limit.is_timed() && answer != Err(NoAnswer::Cancelled) {
            return Err(NoAnswer::Paused);
        }
        answer.map(|answer| Answer { info: SearchInfo { time, ..answer.info }, ..answer })
    }

    /// Some USI engines exit after each game, which shows only in the next one's first search. Where
    /// the system cannot tell whether that was read, a fresh process gets the game: if it fails too,
    /// it has crashed.
    fn doubt_exit(&self, cause: NoAnswer, follows_a_game: bool) -> NoAnswer {
        let is_in_doubt = follows_a_game && self.game.protocol() == Protocol::Usi && !SEES_READING;
        if cause == NoAnswer::Exited && is_in_doubt { NoAnswer::ExitedBetweenGames } else { cause }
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
}
