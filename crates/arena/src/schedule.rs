//! Who plays whom next.

use plymeter_rating::sprt::{Sequence, Sprt, Verdict};

use crate::Pair;

/// Chooses pairings. A resumed run replays the saved pairs through a fresh schedule, so the
/// pairings must depend only on the settings and on earlier results, and never on how many
/// calls of `next` came between two calls of `record`.
pub trait Schedule {
    /// The engines of the next pair. `None` means "wait for results", or, once every pair has been
    /// recorded, that the run is over.
    fn next(&mut self) -> Option<[usize; 2]>;

    /// Takes the finished pairs, in the order in which they were handed out.
    fn record(&mut self, _pair: &Pair) {}

    /// Whether a result can end the run while later pairs are being played. Such a run saves its
    /// pairs in schedule order, so that the folder ends where the decision fell.
    fn stops_early(&self) -> bool {
        false
    }

    /// Whether that has happened.
    fn is_decided(&self) -> bool {
        false
    }

    /// The sequential test that it runs, for the folder to remember.
    fn test(&self) -> Option<Sprt> {
        None
    }

    /// Whether a run that is broken off may save pairs that lie beyond an unfinished one.
    fn allows_gaps(&self) -> bool {
        true
    }
}

/// A fixed number of pairs, dealt to some pairings in turn.
#[derive(Clone, Debug)]
pub struct Rotation {
    pairings: Vec<[usize; 2]>,
    dealt: u64,
    /// How many there are in all.
    pub pairs: u64,
}

impl Rotation {
    /// Each of the first `seeds` engines meets every later one: a gauntlet for 1, and a round
    /// robin for all. It has no pairs until [`Self::pairs`] is set.
    pub fn new(engines: usize, seeds: usize) -> Self {
        // Neighbours first, so that even part of a round links all the engines.
        let apart =
            |gap: usize| (0..(engines - gap).min(seeds)).map(move |first| [first, first + gap]);
        Self { pairings: (1..engines).flat_map(apart).collect(), dealt: 0, pairs: 0 }
    }

    /// The engines that meet, in the order of one round.
    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }
}

impl Schedule for Rotation {
    fn next(&mut self) -> Option<[usize; 2]> {
        let turn = self
            .dealt
            .checked_rem(self.pairings.len() as u64)
            .filter(|_| self.dealt < self.pairs)?;
        self.dealt += 1;
        Some(self.pairings[turn as usize])
    }
}

/// A rotation that ends early if its test, of the first engine, reaches a verdict.
#[derive(Clone, Debug)]
pub struct Sequential {
    /// The most that is played.
    pub rotation: Rotation,
    /// Without one, the whole rotation is played.
    pub test: Option<Sequence>,
}

impl Schedule for Sequential {
    fn next(&mut self) -> Option<[usize; 2]> {
        self.rotation.next()
    }

    fn record(&mut self, pair: &Pair) {
        if let Some(test) = &mut self.test {
            pair.add_to_test(test, 0);
        }
    }

    fn test(&self) -> Option<Sprt> {
        self.test.as_ref().map(Sequence::test)
    }

    fn stops_early(&self) -> bool {
        self.test.is_some()
    }

    fn is_decided(&self) -> bool {
        self.test.as_ref().is_some_and(|test| test.verdict() != Verdict::Continue)
    }
}
