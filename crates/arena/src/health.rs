//! Stopping a run whose results would measure an engine's faults instead of its play.

use crate::{Played, Side, Termination};

const MOST_IN_A_ROW: u64 = 3;
/// From this many games on, an engine may break down in one game of twenty.
const FAIR_SAMPLE: u64 = 40;

/// One engine's crashes and hangs since the runner started, so that a resumed run starts afresh.
#[derive(Clone, Default)]
pub(crate) struct Health {
    games: u64,
    breakdowns: u64,
    in_a_row: u64,
    /// The story of the latest breakdown.
    latest: String,
}

impl Health {
    /// Counts a pair for its engines, and says why the run must stop, if it must.
    pub fn check(all: &mut [Self], played: &Played) -> Option<String> {
        let mut verdict = None;
        for (index, game) in played.pair.games.iter().enumerate() {
            for side in [Side::First, Side::Second] {
                let health = &mut all[played.pair.engine(index, side)];
                let broke_down = game.to_move == side
                    && matches!(game.termination, Termination::Crash | Termination::Hang);
                if broke_down {
                    health.latest = played.forfeits[index].clone().unwrap_or_default();
                }
                if let Some(games) = health.add(broke_down) {
                    verdict = Some(format!(
                        "an engine crashed or hung in {games}. Most recently, {}",
                        health.latest
                    ));
                }
            }
        }
        verdict
    }

    fn add(&mut self, broke_down: bool) -> Option<String> {
        self.games += 1;
        self.breakdowns += u64::from(broke_down);
        self.in_a_row = if broke_down { self.in_a_row + 1 } else { 0 };
        if self.in_a_row >= MOST_IN_A_ROW {
            return Some(format!("{} games running", self.in_a_row));
        }
        (self.games >= FAIR_SAMPLE && 20 * self.breakdowns > self.games)
            .then(|| format!("{} of its {} games", self.breakdowns, self.games))
    }
}
