//! Stopping a run whose results would measure an engine's faults instead of its play.

use crate::{Forfeit, Played, Side, Termination};

const MOST_IN_A_ROW: u64 = 3;
/// From this many games on, an engine may forfeit one game in twenty.
const FAIR_SAMPLE: u64 = 40;

/// The engines' forfeits since the runner started, so that a resumed run starts afresh.
pub(crate) struct Health {
    engines: Vec<Record>,
    /// Whether only crashes and hangs count.
    allows_forfeits: bool,
}

#[derive(Clone, Default)]
struct Record {
    games: u64,
    forfeits: u64,
    in_a_row: u64,
    latest: Option<Forfeit>,
}

impl Health {
    pub fn new(engines: usize, allows_forfeits: bool) -> Self {
        Self { engines: vec![Record::default(); engines], allows_forfeits }
    }

    /// Counts a round for its engines, and says why the run must stop, if it must.
    pub fn check(&mut self, played: &Played) -> Option<String> {
        let (round, mut forfeits, mut cause) =
            (&played.round, played.account.forfeits.iter(), None);
        for (index, game) in round.games().enumerate() {
            let forfeit = if game.termination.is_forfeit() { forfeits.next() } else { None };
            let counts = is_breakdown(game.termination)
                || game.termination.is_forfeit() && !self.allows_forfeits;
            for side in [Side::First, Side::Second] {
                let record = &mut self.engines[round.engine(index, side)];
                let has_forfeited = counts && game.to_move == side;
                if has_forfeited {
                    record.latest = forfeit.cloned();
                }
                record.add(has_forfeited);
                cause = record.cause_to_stop().or(cause);
            }
        }
        cause
    }
}

fn is_breakdown(termination: Termination) -> bool {
    matches!(termination, Termination::Crash | Termination::Hang)
}

impl Record {
    fn add(&mut self, has_forfeited: bool) {
        self.games += 1;
        self.forfeits += u64::from(has_forfeited);
        self.in_a_row = if has_forfeited { self.in_a_row + 1 } else { 0 };
    }

    fn cause_to_stop(&self) -> Option<String> {
        let games = if self.in_a_row >= MOST_IN_A_ROW {
            format!("{} games in a row", self.in_a_row)
        } else if self.games >= FAIR_SAMPLE && 20 * self.forfeits > self.games {
            format!("{} of its {} games", self.forfeits, self.games)
        } else {
            return None;
        };
        let mut text =
            format!("an engine forfeited {games}, so the result would not measure its play.");
        if let Some(latest) = &self.latest {
            text += &format!(" Most recently, {latest}");
            if !is_breakdown(latest.cause) {
                text += "\nTo play on and count such games as losses, add `allow_forfeits`.";
            }
        }
        Some(text)
    }
}
