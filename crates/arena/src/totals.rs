//! What a run's saved games add up to.

use std::collections::BTreeMap;

use plymeter_rating::Tally;

use crate::{Effort, Round, Side, Termination};

/// One engine's part of the [`Totals`].
#[derive(Clone, Debug, Default)]
pub struct EngineTotals {
    /// What it spent on its moves.
    pub effort: Effort,
    /// The games that it lost by failing, by cause.
    pub forfeits: BTreeMap<Termination, u64>,
}

/// What a run's saved games add up to.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// Repeats included.
    pub games: u64,
    /// Games that repeat another move for move.
    pub repeats: u64,
    /// Pairs whose two games have the same moves, as when the engines do not differ.
    pub mirrored_pairs: u64,
    /// Without repeats. Its ids are the engines' indexes.
    pub tally: Tally,
    /// By index.
    pub engines: Vec<EngineTotals>,
    /// The games that ended in each way.
    pub endings: BTreeMap<Termination, u64>,
}

impl Totals {
    /// Of no games, between the engines with these names.
    pub(crate) fn new(names: &[String]) -> Self {
        let mut totals = Self::default();
        for name in names {
            totals.tally.player(name);
            totals.engines.push(EngineTotals::default());
        }
        totals
    }

    /// Of those `rounds` that are between engines with these names.
    pub fn of(names: &[String], rounds: &[Round]) -> Self {
        let mut totals = Self::new(names);
        for round in rounds {
            if round.pairing.engines.iter().all(|&engine| engine < names.len()) {
                totals.add(round);
            }
        }
        totals
    }

    /// Whether these are a duel's games, in all of which both engines chose the same moves.
    pub fn engines_play_alike(&self) -> bool {
        self.engines.len() == 2 && self.games > 0 && 2 * self.mirrored_pairs == self.games
    }

    /// Counts a round between two of the engines.
    pub(crate) fn add(&mut self, round: &Round) {
        round.add_to(&mut self.tally);
        let is_mirrored = round.second.is_some_and(|second| second.moves == round.first.moves);
        self.mirrored_pairs += u64::from(is_mirrored && round.first.left_opening());
        for (index, game) in round.games().enumerate() {
            self.games += 1;
            self.repeats += u64::from(game.is_repeat);
            *self.endings.entry(game.termination).or_default() += 1;
            for side in [Side::First, Side::Second] {
                let engine = &mut self.engines[round.engine(index, side)];
                engine.effort += game.effort[side as usize];
                if game.termination.is_forfeit() && game.to_move == side {
                    *engine.forfeits.entry(game.termination).or_default() += 1;
                }
            }
        }
    }
}
