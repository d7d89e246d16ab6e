//! What a run's saved games add up to.

use std::collections::BTreeMap;

use plymeter_rating::Tally;

use crate::{Effort, Pair, Side, Termination};

#[derive(Clone, Debug, Default)]
pub struct EngineTotals {
    pub effort: Effort,
    pub forfeits: BTreeMap<Termination, u64>,
}

#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// Repeats included.
    pub games: u64,
    pub repeats: u64,
    /// Without repeats. Its ids are the engines' indexes.
    pub tally: Tally,
    pub engines: Vec<EngineTotals>,
    pub endings: BTreeMap<Termination, u64>,
}

impl Totals {
    /// Of no games, between the engines with these names.
    pub fn new(names: &[String]) -> Self {
        let mut totals = Self::default();
        for name in names {
            totals.tally.player(name);
            totals.engines.push(EngineTotals::default());
        }
        totals
    }

    pub fn add(&mut self, pair: &Pair) {
        pair.add_to(&mut self.tally);
        for (index, game) in pair.games.iter().enumerate() {
            self.games += 1;
            self.repeats += u64::from(game.is_repeat);
            *self.endings.entry(game.termination).or_default() += 1;
            for side in [Side::First, Side::Second] {
                let engine = &mut self.engines[pair.engine(index, side)];
                engine.effort += game.effort[side as usize];
                if game.termination.is_forfeit() && game.to_move == side {
                    *engine.forfeits.entry(game.termination).or_default() += 1;
                }
            }
        }
    }
}
