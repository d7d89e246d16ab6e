//! Which rounds have been handed out, which are finished, and which the schedule has been told of.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashMap;

use crate::repeats::Repeats;
use crate::{Error, Pairing, Result, Round, Schedule, Totals};

/// A run ends after so many rounds in a row that each hold a repeated game.
const MOST_REPEATS_IN_A_ROW: usize = 30;

pub(super) struct Ledger {
    pub totals: Totals,
    /// Handed out but not yet recorded, in order.
    open: VecDeque<Pairing>,
    /// How many of those have been passed on to be played, or found not to need it.
    passed_on: usize,
    /// The number of the first round that the schedule has not recorded.
    recorded: u64,
    /// Finished rounds that wait for an earlier one.
    early: BTreeMap<u64, Round>,
    meetings: HashMap<[usize; 2], u64>,
    /// None where games cannot repeat.
    repeats: Option<Repeats>,
    repeats_in_a_row: usize,
    /// Whether each round is one game, so that the sides must change from round to round.
    single_games: bool,
}

impl Ledger {
    pub fn new(totals: Totals, games_can_repeat: bool, single_games: bool) -> Self {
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
            single_games,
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
        let [a, b] = schedule.next()?;
        let meetings = self.meetings.entry([a.min(b), a.max(b)]).or_default();
        let engines = if self.single_games && *meetings % 2 == 1 { [b, a] } else { [a, b] };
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

    /// The number of the first round that is not finished, or not yet dealt.
    pub fn first_open(&self) -> u64 {
        self.recorded
    }

    /// The number after that of the last finished round.
    pub fn end(&self) -> u64 {
        self.early.last_key_value().map_or(self.recorded, |(&last, _)| last + 1)
    }

    /// Counts a saved round, and tells the schedule of all that are now in order.
    pub fn add(&mut self, mut round: Round, schedule: &mut dyn Schedule) -> Result<()> {
        let number = round.pairing.number;
        if number < self.recorded || self.early.contains_key(&number) {
            return Err(Error::Folder(format!("round {} is in the games file twice", number + 1)));
        }
        if let Some(repeats) = &mut self.repeats {
            repeats.mark(&mut round);
        }
        self.repeats_in_a_row = if round.has_repeat() { self.repeats_in_a_row + 1 } else { 0 };
        self.totals.add(&round);
        self.early.insert(number, round);
        while let Some(&round) = self.early.get(&self.recorded) {
            // A folder may hold more than a shortened schedule asks for.
            if self.open.is_empty() && self.deal(schedule).is_none() {
                break;
            }
            if self.open.pop_front() != Some(round.pairing) {
                let number = self.recorded + 1;
                return Err(Error::Folder(format!(
                    "the saved round {number} is not the one that these settings schedule"
                )));
            }
            self.early.remove(&self.recorded);
            self.recorded += 1;
            self.passed_on = self.passed_on.saturating_sub(1);
            schedule.record(&round);
        }
        Ok(())
    }
}
