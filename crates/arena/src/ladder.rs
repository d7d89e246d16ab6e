//! The schedule of a ladder, whose games go where they tell most.

use plymeter_rating::allocation::Allocator;

use crate::{Pair, Schedule};

impl Schedule for Allocator {
    fn next(&mut self) -> Option<[usize; 2]> {
        self.deal()
    }

    fn record(&mut self, pair: &Pair) {
        let outcomes = pair.games.map(|game| (!game.is_repeat).then_some(game.outcome));
        Allocator::record(self, pair.pairing.engines, outcomes);
    }

    fn stops_early(&self) -> bool {
        true
    }

    fn is_decided(&self) -> bool {
        self.is_precise()
    }

    /// A resumed ladder follows the pairings that are saved, and could not tell a missing one.
    fn allows_gaps(&self) -> bool {
        false
    }
}
