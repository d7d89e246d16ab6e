//! How long an engine may think, and how it is told.

use std::fmt::{self, Display, Write};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::{Protocol, SearchInfo, Side};

/// One side's clock at the start of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// The base time is given again after each period of so many moves.
    pub moves: Option<u32>,
    /// The main time.
    pub base_ms: u64,
    /// Added for each move.
    pub increment_ms: u64,
    /// The time for each move once the main time is gone. Never set together with an increment.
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
    /// In plies.
    pub depth: Option<u32>,
    /// The option that takes the depth, for an engine that has no `go depth`.
    pub depth_option: Option<String>,
    /// For each move.
    pub nodes: Option<u64>,
    /// A time for each move, with no clock to lose on.
    pub movetime_ms: Option<u64>,
    /// A clock for the whole game.
    pub clock: Option<TimeControl>,
}

impl Limit {
    /// Whether an engine may well play the same game twice under this limit.
    pub fn is_repeatable(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    /// Whether the search depends on how fast the machine is.
    pub fn is_timed(&self) -> bool {
        self.movetime_ms.is_some() || self.clock.is_some()
    }

    /// The time that every move may take and none can save, if no other limit ends it sooner.
    pub fn fixed_time(&self) -> Option<Duration> {
        let byoyomi_ms = self.clock.map(|clock| clock.byoyomi_ms).filter(|&time| time > 0);
        let milliseconds = self.movetime_ms.or(byoyomi_ms)?;
        (!self.is_repeatable()).then_some(Duration::from_millis(milliseconds))
    }

    /// Each of its parts, as an engine's setting and that setting's value: `depth` and `4`.
    pub fn terms(&self) -> Vec<(&'static str, String)> {
        let mut terms = Vec::new();
        terms.extend(self.depth.map(|depth| ("depth", depth.to_string())));
        terms.extend(self.nodes.map(|nodes| ("nodes", nodes.to_string())));
        terms.extend(self.movetime_ms.map(|time| ("st", seconds(time).to_string())));
        let clock = self.clock.unwrap_or_default();
        if clock.base_ms + clock.increment_ms > 0 {
            terms.push(("tc", clock.to_string()));
        }
        if clock.byoyomi_ms > 0 {
            terms.push(("byoyomi", seconds(clock.byoyomi_ms).to_string()));
        }
        terms
    }

    /// Whether a search went well past this limit. Engines look at their node count and the time
    /// only now and then, so those get some room.
    pub fn is_overrun_by(&self, info: &SearchInfo) -> bool {
        let far_past =
            |limit: u64, used: u64, room| used > limit.saturating_mul(2).saturating_add(room);
        let time = info.time.as_millis() as u64;
        self.depth.zip(info.depth).is_some_and(|(limit, depth)| depth > limit)
            || self.nodes.zip(info.nodes).is_some_and(|(limit, used)| far_past(limit, used, 1024))
            || self.movetime_ms.is_some_and(|limit| far_past(limit, time, 100))
    }

    /// Appends the `go` command. `clocks` are the mover's and the opponent's; `timeout` is the
    /// deadline where there are none.
    pub(super) fn write_go(
        &self,
        out: &mut String,
        protocol: Protocol,
        clocks: Option<(Side, [Clock; 2])>,
        timeout: Duration,
    ) -> fmt::Result {
        out.push_str("go");
        let depth = self.depth.filter(|_| self.depth_option.is_none());
        // A bare `go` would mean "search for ever".
        let unlimited = depth.is_none() && self.nodes.is_none() && clocks.is_none();
        let movetime = self.movetime_ms.or(unlimited.then_some(timeout.as_millis() as u64));
        match (protocol, clocks, movetime) {
            (Protocol::Uci, Some((side, clocks)), _) => write_uci_clocks(out, side, clocks)?,
            (Protocol::Usi, Some((side, clocks)), _) => write_usi_clocks(out, side, clocks)?,
            (Protocol::Uci, None, Some(time)) => write!(out, " movetime {time}")?,
            (Protocol::Usi, None, Some(time)) => write!(out, " btime 0 wtime 0 byoyomi {time}")?,
            (_, None, None) => {}
        }
        if let Some(depth) = depth {
            write!(out, " depth {depth}")?;
        }
        self.nodes.map_or(Ok(()), |nodes| write!(out, " nodes {nodes}"))
    }
}

/// The first player's clock and the second's, from the mover's and the opponent's.
fn by_side(mover: Side, [own, other]: [Clock; 2]) -> [Clock; 2] {
    if mover == Side::First { [own, other] } else { [other, own] }
}

/// A UCI engine is told all the time that it has, with the coming increment.
fn write_uci_clocks(out: &mut String, mover: Side, clocks: [Clock; 2]) -> fmt::Result {
    let (own, [white, black]) = (clocks[0], by_side(mover, clocks));
    // Some engines take 0 for "no clock".
    let [wtime, btime] = [white, black].map(|clock| clock.allowance().as_millis().max(1));
    write!(out, " wtime {wtime} btime {btime}")?;
    if own.control.increment_ms > 0 {
        write!(out, " winc {} binc {}", white.control.increment_ms, black.control.increment_ms)?;
    }
    own.moves_to_go().map_or(Ok(()), |moves| write!(out, " movestogo {moves}"))
}

/// A USI engine adds the coming increment itself. Sente, who moves first, is called black.
fn write_usi_clocks(out: &mut String, mover: Side, clocks: [Clock; 2]) -> fmt::Result {
    let (own, [sente, gote]) = (clocks[0], by_side(mover, clocks));
    write!(out, " btime {} wtime {}", sente.left.as_millis(), gote.left.as_millis())?;
    if own.control.increment_ms == 0 {
        return write!(out, " byoyomi {}", own.less_repayment(own.control.byoyomi_ms));
    }
    let [binc, winc] = [sente, gote].map(|clock| clock.less_repayment(clock.control.increment_ms));
    write!(out, " binc {binc} winc {winc}")
}

/// As in `--engine`: `depth=4 tc=10+0.1`.
impl Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let terms: Vec<_> =
            self.terms().iter().map(|(key, value)| format!("{key}={value}")).collect();
        out.write_str(&terms.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn go(limit: &Limit, protocol: Protocol, clocks: Option<[TimeControl; 2]>) -> String {
        let mut line = String::new();
        let clock = |control| Clock::new(control, Duration::ZERO);
        let clocks = clocks.map(|controls| (Side::Second, controls.map(clock)));
        limit.write_go(&mut line, protocol, clocks, Duration::from_secs(9)).unwrap();
        line
    }

    #[test]
    fn each_dialect_gets_its_own_clock_words() {
        let fischer = TimeControl { base_ms: 1000, increment_ms: 10, ..TimeControl::default() };
        let byoyomi = TimeControl { base_ms: 2000, byoyomi_ms: 300, ..TimeControl::default() };
        let period = TimeControl { base_ms: 5000, moves: Some(40), ..TimeControl::default() };
        let go = |protocol, clocks| go(&Limit::default(), protocol, Some(clocks));
        assert_eq!(go(Protocol::Uci, [fischer, period]), "go wtime 5000 btime 1010 winc 0 binc 10");
        assert_eq!(go(Protocol::Uci, [period, fischer]), "go wtime 1010 btime 5000 movestogo 40");
        assert_eq!(
            go(Protocol::Usi, [fischer, byoyomi]),
            "go btime 2000 wtime 1000 binc 0 winc 10"
        );
        assert_eq!(go(Protocol::Usi, [byoyomi, fischer]), "go btime 1000 wtime 2000 byoyomi 300");
    }

    #[test]
    fn a_depth_option_keeps_the_depth_out_of_go() {
        let mut limit = Limit { depth: Some(4), ..Limit::default() };
        assert_eq!(go(&limit, Protocol::Usi, None), "go depth 4");
        limit.depth_option = Some("LimitDepth".into());
        assert_eq!(go(&limit, Protocol::Usi, None), "go btime 0 wtime 0 byoyomi 9000");
    }
}
