//! Which pairs have been handed out, which are finished, and which the schedule has been told of.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashMap;

use crate::repeats::Repeats;
use crate::{Error, Pair, Pairing, Result, Schedule, Totals};

/// A run ends after so many pairs in a row that each hold a repeated game.
const MOST_REPEATS_IN_A_ROW: usize = 30;

pub(super) struct Ledger {
    pub totals: Totals,
    /// Handed out but not yet recorded, in order.
    open: VecDeque<Pairing>,
    /// How many of those have been passed on to be played, or found not to need it.
    passed_on: usize,
    /// The number of the first pair that the schedule has not recorded.
    recorded: u64,
    /// Finished pairs that wait for an earlier one.
    early: BTreeMap<u64, Pair>,
    meetings: HashMap<[usize; 2], u64>,
    /// None where games cannot repeat.
    repeats: Option<Repeats>,
    repeats_in_a_row: usize,
}

impl Ledger {
    pub fn new(totals: Totals, games_can_repeat: bool) -> Self {
        let (open, early, meetings) = Default::default();
        let repeats = games_can_repeat.then(Repeats::default);
        Self {
            totals,
            open,
            passed_on: 0,
            recorded: 0,
            early,
            meetings,
            repeats,
            repeats_in_a_row: 0,
        }
    }

    /// The next pairing that has yet to be played.
    pub fn next(&mut self, schedule: &mut dyn Schedule) -> Option<Pairing> {
        loop {
            if self.passed_on == self.open.len() {
                self.deal(schedule)?;
            }
            let pairing = self.open[self.passed_on];
            self.passed_on += 1;
            if !self.early.contains_key(&pairing.number) {
                return Some(pairing);
            }
        }
    }

    /// Whether [`Self::next`] would give a pairing.
    pub fn has_next(&mut self, schedule: &mut dyn Schedule) -> bool {
        let next = self.next(schedule);
        self.passed_on -= usize::from(next.is_some());
        next.is_some()
    }

    /// Whether the engines seem to have played every game that they can from these openings.
    pub fn has_only_repeats(&self) -> bool {
        // In a large tournament, every pairing gets its chance first.
        self.repeats_in_a_row >= MOST_REPEATS_IN_A_ROW.max(2 * self.meetings.len())
    }

    fn deal(&mut self, schedule: &mut dyn Schedule) -> Option<()> {
        let engines @ [a, b] = schedule.next()?;
        let meetings = self.meetings.entry([a.min(b), a.max(b)]).or_default();
        let number = self.recorded + self.open.len() as u64;
        self.open.push_back(Pairing { number, engines, opening: *meetings });
        *meetings += 1;
        Some(())
    }

    /// Whether this is a pairing that was handed out and has no result yet.
    pub fn awaits(&self, pairing: &Pairing) -> bool {
        let index = pairing.number.checked_sub(self.recorded);
        index.and_then(|index| self.open.get(index as usize)) == Some(pairing)
            && !self.early.contains_key(&pairing.number)
    }

    /// The number of the first pair that is not finished, or not yet dealt.
    pub fn first_open(&self) -> u64 {
        self.recorded
    }

    /// Counts a saved pair, and tells the schedule of all that are now in order.
    pub fn add(&mut self, mut pair: Pair, schedule: &mut dyn Schedule) -> Result<()> {
        let number = pair.pairing.number;
        if number < self.recorded || self.early.contains_key(&number) {
            return Err(Error::Folder(format!("pair {} is in the games file twice", number + 1)));
        }
        if let Some(repeats) = &mut self.repeats {
            repeats.mark(&mut pair);
        }
        self.repeats_in_a_row = if pair.has_repeat() { self.repeats_in_a_row + 1 } else { 0 };
        self.totals.add(&pair);
        self.early.insert(number, pair);
        while let Some(&pair) = self.early.get(&self.recorded) {
            // A folder may hold more than a shortened schedule asks for.
            if self.open.is_empty() && self.deal(schedule).is_none() {
                break;
            }
            if self.open.pop_front() != Some(pair.pairing) {
                let number = self.recorded + 1;
                return Err(Error::Folder(format!(
                    "the saved pair {number} is not the one that these settings schedule"
                )));
            }
            self.early.remove(&self.recorded);
            self.recorded += 1;
            self.passed_on = self.passed_on.saturating_sub(1);
            schedule.record(&pair);
        }
        Ok(())
    }
}
