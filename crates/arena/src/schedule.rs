//! Who plays whom next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use plymeter_rating::sprt::{Sequence, Sprt, Verdict};

use crate::Round;
use crate::engine::Setting;

/// Chooses pairings. A resumed run replays the saved rounds through a fresh schedule, so the
/// pairings must depend only on the settings and on earlier results, and never on how many
/// calls of `next` came between two calls of `record`.
pub trait Schedule {
    /// The engines of the next round. `None` means "wait for results", or, once every round has been
    /// recorded, that the run is over.
    fn next(&mut self) -> Option<[usize; 2]>;

    /// Takes the finished rounds, in the order in which they were handed out.
    fn record(&mut self, _pair: &Round) {}

    /// Whether a result can end the run while later rounds are being played. Such a run saves its
    /// rounds in schedule order, so that the folder ends where the decision fell.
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

    /// Whether it has been given the saved pairings, and starts with those. It could not tell a
    /// missing one, so the run saves no round beyond an unfinished one. In return, engines may join
    /// the run at any place among the others.
    fn follows_saved_pairings(&self) -> bool {
        false
    }

    /// Takes, for each engine, the number of the first round that it may play in.
    fn stagger(&mut self, _joined: &[u64]) {}

    /// Itself, if it gives the engines other options in each round.
    fn trials(&mut self) -> Option<&mut dyn Trials> {
        None
    }
}

/// A schedule whose players differ from round to round. So they may be given an opening again, and
/// it is for the schedule to judge their repeated games and their forfeits.
pub trait Trials {
    /// The live options of the two engines of a round.
    fn options(&mut self, round: u64) -> [Vec<Setting>; 2];

    /// Those options as one line, which is saved with the round.
    fn note(&self, round: u64) -> String;

    /// Takes the note of a saved round before it is recorded. False if it cannot be read.
    fn recall(&mut self, round: u64, note: &str) -> bool;

    /// Why the forfeits must stop the run, if they must.
    fn cause_to_stop(&self) -> Option<&'static str>;
}

/// A fixed number of rounds, each for the pairing that has had fewest. That is all in turn, until
/// an engine joins late and has to catch up.
#[derive(Clone, Debug)]
pub struct Rotation {
    seeds: usize,
    /// For each engine, the first round that it may play in. They do not fall.
    joined: Vec<u64>,
    /// The engines whose pairings are in the queue.
    admitted: usize,
    queue: BinaryHeap<Reverse<Turn>>,
    dealt: u64,
    /// How many there are in all.
    pub rounds: u64,
}

/// A pairing's place in the queue. Neighbours come first, so that even a few rounds link everyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    rounds: u64,
    gap: usize,
    first: usize,
}

impl Rotation {
    /// Each of the first `seeds` engines meets every later one: a gauntlet for 1, and a round
    /// robin for all. It has no rounds until [`Self::rounds`] is set.
    pub fn new(engines: usize, seeds: usize) -> Self {
        let (joined, queue) = (vec![0; engines], BinaryHeap::new());
        Self { seeds, joined, admitted: 0, queue, dealt: 0, rounds: 0 }
    }

    /// The engines that meet.
    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        let engines = 0..self.joined.len();
        engines.flat_map(|second| (0..second.min(self.seeds)).map(move |first| [first, second]))
    }
}

impl Schedule for Rotation {
    fn next(&mut self) -> Option<[usize; 2]> {
        if self.dealt >= self.rounds {
            return None;
        }
        while self.joined.get(self.admitted).is_some_and(|&round| round <= self.dealt) {
            for first in 0..self.admitted.min(self.seeds) {
                self.queue.push(Reverse(Turn { rounds: 0, gap: self.admitted - first, first }));
            }
            self.admitted += 1;
        }
        let Reverse(turn) = &mut *self.queue.peek_mut()?;
        turn.rounds += 1;
        self.dealt += 1;
        Some([turn.first, turn.first + turn.gap])
    }

    fn stagger(&mut self, joined: &[u64]) {
        self.joined = joined.into();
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

    fn record(&mut self, round: &Round) {
        if let Some(test) = &mut self.test {
            round.add_to_test(test, 0);
        }
    }

    fn stagger(&mut self, joined: &[u64]) {
        self.rotation.stagger(joined);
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
