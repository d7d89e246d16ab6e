//! How long an engine may think, and how it is told.

use std::fmt::{self, Display, Write};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::{Game, Side, Thought};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// The base time is given again after each period of so many moves.
    pub moves: Option<u32>,
    pub base_ms: u64,
    pub increment_ms: u64,
    /// Never set together with an increment.
    pub byoyomi_ms: u64,
}

/// PGN's notation, which has no byoyomi.
impl Display for TimeControl {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(out, "{moves}/")?;
        }
        write!(out, "{}", seconds(self.base_ms))?;
        match self.increment_ms {
            0 => Ok(()),
            increment => write!(out, "+{}", seconds(increment)),
        }
    }
}

fn seconds(milliseconds: u64) -> f64 {
    milliseconds as f64 / 1000.0
}

/// A search ends at whichever of these it meets first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limit {
    pub depth: Option<u32>,
    /// The option that takes the depth, for an engine that has no `go depth`.
    pub depth_option: Option<String>,
    pub nodes: Option<u64>,
    pub movetime_ms: Option<u64>,
    pub clock: Option<TimeControl>,
}

impl Limit {
    /// Whether an engine may well play the same game twice under this limit.
    pub fn is_repeatable(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    pub fn is_timed(&self) -> bool {
        self.movetime_ms.is_some() || self.clock.is_some()
    }

    /// The time that every move may take and none can save, if no other limit ends it sooner.
    pub fn fixed_time(&self) -> Option<Duration> {
        let byoyomi_ms = self.clock.map(|clock| clock.byoyomi_ms).filter(|&time| time > 0);
        let milliseconds = self.movetime_ms.or(byoyomi_ms)?;
        (!self.is_repeatable()).then_some(Duration::from_millis(milliseconds))
    }

    /// Whether a search went well past this limit. Engines look at their node count and the time
    /// only now and then, so those get some room.
    pub fn is_overrun_by(&self, thought: &Thought) -> bool {
        let far_past =
            |limit: u64, used: u64, room| used > limit.saturating_mul(2).saturating_add(room);
        let time = thought.time.as_millis() as u64;
        self.depth.zip(thought.depth).is_some_and(|(limit, depth)| depth > limit)
            || self
                .nodes
                .zip(thought.nodes)
                .is_some_and(|(limit, used)| far_past(limit, used, 1024))
            || self.movetime_ms.is_some_and(|limit| far_past(limit, time, 100))
    }

    /// Appends the `go` command. `clocks` are the mover's and the opponent's; `timeout` is the
    /// deadline where there are none.
    pub(super) fn write_go(
        &self,
        out: &mut String,
        game: Game,
        clocks: Option<(Side, [Clock; 2])>,
        timeout: Duration,
    ) -> fmt::Result {
        out.push_str("go");
        let depth = self.depth.filter(|_| self.depth_option.is_none());
        // A bare `go` would mean "search for ever".
        let unlimited = depth.is_none() && self.nodes.is_none() && clocks.is_none();
        let movetime = self.movetime_ms.or(unlimited.then_some(timeout.as_millis() as u64));
        match (clocks, movetime) {
            (Some((side, clocks)), _) => write_clocks(out, game, side, clocks)?,
            (_, Some(time)) if game == Game::Shogi => {
                write!(out, " btime 0 wtime 0 byoyomi {time}")?
            }
            (_, Some(time)) => write!(out, " movetime {time}")?,
            (None, None) => {}
        }
        if let Some(depth) = depth {
            write!(out, " depth {depth}")?;
        }
        self.nodes.map_or(Ok(()), |nodes| write!(out, " nodes {nodes}"))
    }
}

fn write_clocks(out: &mut String, game: Game, side: Side, clocks: [Clock; 2]) -> fmt::Result {
    let own = clocks[0];
    let sides = if side == Side::First { clocks } else { [clocks[1], own] };
    let letters = if game == Game::Shogi { ['b', 'w'] } else { ['w', 'b'] };
    for (letter, clock) in letters.iter().zip(sides) {
        // A USI engine adds the coming increment itself; a UCI engine is told all that it has.
        let time = if game == Game::Shogi {
            clock.left.as_millis()
        } else {
            clock.allowance().as_millis().max(1)
        };
        write!(out, " {letter}time {time}")?;
    }
    if own.control.increment_ms > 0 {
        for (letter, clock) in letters.iter().zip(sides) {
            let full = clock.control.increment_ms;
            let increment = if game == Game::Shogi { clock.less_repayment(full) } else { full };
            write!(out, " {letter}inc {increment}")?;
        }
    } else if game == Game::Shogi {
        write!(out, " byoyomi {}", own.less_repayment(own.control.byoyomi_ms))?;
    }
    own.moves_to_go().map_or(Ok(()), |moves| write!(out, " movestogo {moves}"))
}

/// As in `--engine`: `depth=4 tc=10+0.1`.
impl Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let byoyomi = self.clock.map(|clock| clock.byoyomi_ms).filter(|&time| time > 0);
        let parts = [
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.movetime_ms.map(|time| format!("st={}", seconds(time))),
            self.clock
                .filter(|clock| clock.base_ms + clock.increment_ms > 0)
                .map(|clock| format!("tc={clock}")),
            byoyomi.map(|time| format!("byoyomi={}", seconds(time))),
        ];
        out.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn go(limit: &Limit, game: Game, clocks: Option<[TimeControl; 2]>) -> String {
        let mut line = String::new();
        let clock = |control| Clock::new(control, Duration::ZERO);
        let clocks = clocks.map(|controls| (Side::Second, controls.map(clock)));
        limit.write_go(&mut line, game, clocks, Duration::from_secs(9)).unwrap();
        line
    }

    #[test]
    fn each_dialect_gets_its_own_clock_words() {
        let fischer = TimeControl { base_ms: 1000, increment_ms: 10, ..TimeControl::default() };
        let byoyomi = TimeControl { base_ms: 2000, byoyomi_ms: 300, ..TimeControl::default() };
        let period = TimeControl { base_ms: 5000, moves: Some(40), ..TimeControl::default() };
        let go = |game, clocks| go(&Limit::default(), game, Some(clocks));
        assert_eq!(go(Game::Chess, [fischer, period]), "go wtime 5000 btime 1010 winc 0 binc 10");
        assert_eq!(go(Game::Chess, [period, fischer]), "go wtime 1010 btime 5000 movestogo 40");
        assert_eq!(go(Game::Shogi, [fischer, byoyomi]), "go btime 2000 wtime 1000 binc 0 winc 10");
        assert_eq!(go(Game::Shogi, [byoyomi, fischer]), "go btime 1000 wtime 2000 byoyomi 300");
    }

    #[test]
    fn a_depth_option_keeps_the_depth_out_of_go() {
        let mut limit = Limit { depth: Some(4), ..Limit::default() };
        assert_eq!(go(&limit, Game::Shogi, None), "go depth 4");
        limit.depth_option = Some("LimitDepth".into());
        assert_eq!(go(&limit, Game::Shogi, None), "go btime 0 wtime 0 byoyomi 9000");
    }
}
