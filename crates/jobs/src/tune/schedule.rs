//! A tuner as the schedule of a run.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use plymeter_arena::engine::Setting;
use plymeter_arena::{Round, Schedule, Trials};
use plymeter_rating::Outcome as GameOutcome;
use plymeter_tuning::{Narrowing, Outcome, Purpose, Trial, Tuner};

use crate::Monitor;
use crate::number::counted;

/// A run stops after so many pairs in a row with a forfeit, unless a range is narrowed meanwhile.
const MOST_FORFEITED_PAIRS: u64 = 300;
/// A pair in which both players forfeit blames no value, so it counts as so many.
const BOTH_FORFEIT: u64 = 6;

pub struct Tuning<'a> {
    pub tuner: Tuner,
    pairs: u64,
    dealt: u64,
    /// The trials that have been planned or recalled, and not yet recorded.
    open: BTreeMap<u64, Trial>,
    /// Whether a pair has been planned, so that what is recorded from now on is news.
    is_playing: bool,
    /// A hash of the values and the moves of each pair.
    seen: HashSet<u64>,
    forfeited_pairs: u64,
    monitor: &'a dyn Monitor,
}

impl<'a> Tuning<'a> {
    pub fn new(tuner: Tuner, pairs: u64, monitor: &'a dyn Monitor) -> Self {
        let (open, seen) = Default::default();
        Self { tuner, pairs, dealt: 0, open, is_playing: false, seen, forfeited_pairs: 0, monitor }
    }

    fn outcome(&mut self, trial: &Trial, round: &Round) -> Outcome {
        let (mut outcome, mut hashes) = (Outcome::default(), 0u64);
        for (index, game) in round.games().enumerate() {
            let of_first = if index == 0 { game.outcome } else { game.outcome.reversed() };
            outcome.lead +=
                i8::from(of_first == GameOutcome::Win) - i8::from(of_first == GameOutcome::Loss);
            outcome.forfeited[round.engine(index, game.to_move)] |= game.termination.is_forfeit();
            // Added, so that it does not matter which player came first.
            let mut hasher = DefaultHasher::new();
            trial.values[index].iter().for_each(|value| value.to_bits().hash(&mut hasher));
            game.moves.hash(&mut hasher);
            hashes = hashes.wrapping_add(hasher.finish());
        }
        Outcome { is_repeat: !self.seen.insert(hashes), ..outcome }
    }
}

impl Schedule for Tuning<'_> {
    fn next(&mut self) -> Option<[usize; 2]> {
        let is_due = self.dealt < self.pairs && self.tuner.can_plan(self.dealt);
        self.dealt += u64::from(is_due);
        is_due.then_some([0, 1])
    }

    fn record(&mut self, round: &Round) {
        let trial = self.open.remove(&round.pairing.number).expect("it was planned or recalled");
        let (outcome, cuts) = (self.outcome(&trial, round), self.tuner.narrowings().len());
        self.tuner.record(&trial, outcome);
        if !self.is_playing {
            return;
        }
        self.forfeited_pairs = match outcome.forfeited {
            [false, false] => 0,
            [true, true] => self.forfeited_pairs + BOTH_FORFEIT,
            _ => self.forfeited_pairs + 1,
        };
        for Narrowing { name, fails_at, limit, forfeits } in &self.tuner.narrowings()[cuts..] {
            self.forfeited_pairs = 0;
            self.monitor.note(&format!(
                "the engine forfeited in {} with {name} at {fails_at} or beyond, so it now stops at {limit}",
                counted(*forfeits, "pair")
            ));
        }
    }

    fn trials(&mut self) -> Option<&mut dyn Trials> {
        Some(self)
    }
}

impl Trials for Tuning<'_> {
    fn options(&mut self, round: u64) -> [Vec<Setting>; 2] {
        self.is_playing = true;
        let trial = self.open.entry(round).or_insert_with(|| self.tuner.plan(round));
        trial.values.each_ref().map(|values| {
            let names = self.tuner.parameters().iter().map(|parameter| parameter.name.clone());
            names.zip(values.iter().map(f64::to_string)).collect()
        })
    }

    fn note(&self, round: u64) -> String {
        let Trial { purpose, values } = &self.open[&round];
        let [first, second] = values
            .each_ref()
            .map(|values| values.iter().map(f64::to_string).collect::<Vec<_>>().join(","));
        match purpose {
            Purpose::Probe => format!("probe {first} {second}"),
            Purpose::Check => format!("check {first} {second}"),
            Purpose::Step(pairs) => format!("spsa:{pairs} {first} {second}"),
        }
    }

    fn recall(&mut self, round: u64, note: &str) -> bool {
        let trial = read_note(note, self.tuner.parameters().len());
        trial.map(|trial| self.open.insert(round, trial)).is_some()
    }

    fn cause_to_stop(&self) -> Option<&'static str> {
        (self.forfeited_pairs >= MOST_FORFEITED_PAIRS).then_some(
            "the engine keeps forfeiting, and no one parameter is to blame. Check that it plays a \
             match at its starting values, or give narrower ranges.",
        )
    }
}

fn read_note(note: &str, parameters: usize) -> Option<Trial> {
    let [purpose, first, second] = note.split(' ').collect::<Vec<_>>()[..] else { return None };
    let purpose = match purpose {
        "probe" => Purpose::Probe,
        "check" => Purpose::Check,
        step => Purpose::Step(step.strip_prefix("spsa:")?.parse().ok()?),
    };
    let values = |list: &str| {
        let values: Option<Vec<f64>> = list.split(',').map(|value| value.parse().ok()).collect();
        values.filter(|values| values.len() == parameters)
    };
    Some(Trial { purpose, values: [values(first)?, values(second)?] })
}
