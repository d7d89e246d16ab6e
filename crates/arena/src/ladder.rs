//! The schedule of a ladder, whose games go where they tell most.

use plymeter_rating::allocation::Allocator;

use crate::{Round, Schedule};

impl Schedule for Allocator {
    fn next(&mut self) -> Option<[usize; 2]> {
        self.deal()
    }

    fn record(&mut self, round: &Round) {
        Allocator::record(self, round.pairing.engines, round.outcomes());
    }

    fn stops_early(&self) -> bool {
        true
    }

    fn is_decided(&self) -> bool {
        self.is_precise()
    }

    fn follows_saved_pairings(&self) -> bool {
        true
    }
}
