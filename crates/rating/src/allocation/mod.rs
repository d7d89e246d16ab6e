//! Which games a ladder plays next, and when it has played enough.
//!
//! Game pairs are dealt in waves. A wave is planned from the results up to the start of the wave
//! before it, so there are always games to hand out, and yet the pairings do not depend on the
//! order in which games finish. Nor do they depend on the precision or on the most pairs, so a run
//! can be extended.
//!
//! ```
//! use plymeter_rating::allocation::{Allocator, Goal};
//! use plymeter_rating::{Outcome, Settings};
//!
//! let names = ["d1", "d2", "d3"].map(String::from);
//! let goal = Goal { precision: Some(60.0), ..Goal::new(3, Settings::default()) };
//! let mut allocator = Allocator::new(&names, goal)?;
//! let mut results = [Outcome::Win, Outcome::Loss, Outcome::Loss].into_iter().cycle();
//! while !allocator.is_precise() {
//!     let pairing = allocator.deal().unwrap();
//!     allocator.record(pairing, [results.next(), results.next()]);
//! }
//! assert!(allocator.tally().games() < 1000);
//! # Ok::<(), plymeter_rating::Error>(())
//! ```

mod covariance;
mod focus;
mod wave;

use std::collections::{BTreeSet, VecDeque};

use crate::{Error, Estimate, Outcome, Score, Settings, Tally, UNWATCHED, normal_cdf, rate};
pub use focus::OUT_OF_REACH;
use focus::{Focus, Urgency};
use wave::Meetings;

/// A wave adds this fraction to the pairs so far, within these sizes.
const WAVE_GROWTH: u64 = 10;
const SMALLEST_WAVE: u64 = 16;
const LARGEST_WAVE: u64 = 8192;
/// Enough samples to see that the intervals are still far too wide.
const GLANCE: usize = 400;

/// What a ladder is played for.
#[derive(Clone, Debug)]
pub struct Goal {
    /// The first so many players are the rungs, lowest first. The rest are challengers.
    pub rungs: usize,
    /// How far, in Elo, an interval of interest may reach on either side.
    pub precision: Option<f64>,
    /// The run ends after so many game pairs, precise or not.
    pub most_pairs: u64,
    /// The most pairs that the same two players can play.
    pub openings: u64,
    /// How the result will be rated.
    pub settings: Settings,
}

impl Goal {
    /// A ladder that never ends.
    pub fn new(rungs: usize, settings: Settings) -> Self {
        Self { rungs, precision: None, most_pairs: u64::MAX, openings: u64::MAX, settings }
    }

    fn check(&self, names: &[String]) -> Result<(), Error> {
        self.settings.check()?;
        let (rungs, players) = (self.rungs, names.len());
        if players < 2 || names.iter().collect::<BTreeSet<_>>().len() < players {
            return Err(Error::Settings("a ladder needs two or more different names".into()));
        }
        if !(1..=players).contains(&rungs) {
            let reason = format!("of {players} players, 1 to {players} can be rungs, not {rungs}");
            return Err(Error::Settings(reason));
        }
        self.check_anchors(names)
    }

    /// No number of games makes a challenger's rating surer than the anchors are.
    fn check_anchors(&self, names: &[String]) -> Result<(), Error> {
        let Settings { anchors, confidence, .. } = &self.settings;
        let is_free = |name: &String| anchors.iter().all(|anchor| anchor.name != *name);
        let Some(precision) = self.precision.filter(|_| names[self.rungs..].iter().any(is_free))
        else {
            return Ok(());
        };
        let sureness: f64 = anchors.iter().map(|anchor| anchor.deviation.powi(-2)).sum();
        let held = 200.0 * normal_cdf(0.9 * precision * sureness.sqrt()) - 100.0;
        if anchors.is_empty() || held > *confidence {
            return Ok(());
        }
        Err(Error::Settings(format!(
            "the anchors are too loose for any number of games to rate a challenger within ± {precision}; \
             raise `precision`, or fix an anchor"
        )))
    }
}

/// Deals a ladder's game pairs, and takes their results in the same order.
#[derive(Clone, Debug)]
pub struct Allocator {
    goal: Goal,
    tally: Tally,
    recorded: u64,
    dealt: u64,
    meetings: Meetings,
    /// Pairings that an earlier sitting played, and that are dealt first.
    played: VecDeque<[usize; 2]>,
    /// What is left of the wave that is being dealt.
    wave: VecDeque<[usize; 2]>,
    /// The results that each coming wave is planned from.
    bases: VecDeque<Tally>,
    /// The number of results at which the next of those is taken.
    next_basis: u64,
    /// The number of results at which the intervals are next looked at.
    next_check: u64,
    /// The pairs that the precision will take, as of the last look.
    needed: Option<u64>,
    is_precise: bool,
}

impl Allocator {
    /// Anchors and relations of players who are not among `names` are passed over.
    pub fn new(names: &[String], mut goal: Goal) -> Result<Self, Error> {
        let Settings { anchors, relations, .. } = &mut goal.settings;
        anchors.retain(|anchor| names.contains(&anchor.name));
        relations.retain(|known| names.contains(&known.player) && names.contains(&known.other));
        goal.check(names)?;
        let mut tally = Tally::default();
        for name in names {
            tally.player(name);
        }
        let first_wave = wave_size(0, names.len());
        Ok(Self {
            goal,
            recorded: 0,
            dealt: 0,
            meetings: Meetings::new(names.len()),
            played: VecDeque::new(),
            wave: VecDeque::new(),
            bases: [tally.clone(), tally.clone()].into(),
            tally,
            next_basis: first_wave,
            next_check: first_wave,
            needed: None,
            is_precise: false,
        })
    }

    /// Starts with these pairings, whatever goal they were chosen for. Those of players who are
    /// not in this ladder are passed over.
    pub fn resume(&mut self, played: impl IntoIterator<Item = [usize; 2]>) {
        let players = self.tally.names().len();
        self.played = played.into_iter().filter(|&[a, b]| a.max(b) < players).collect();
    }

    /// The next two players. `None` means "wait for results" or, if all are in, that the pairs or
    /// the openings have run out.
    pub fn deal(&mut self) -> Option<[usize; 2]> {
        if self.dealt >= self.goal.most_pairs && self.played.is_empty() {
            return None;
        }
        if self.wave.is_empty() {
            self.plan()?;
        }
        let pairing = self.wave.pop_front()?;
        let pairing = self.played.pop_front().unwrap_or(pairing);
        self.meetings.add(pairing);
        self.dealt += 1;
        Some(pairing)
    }

    fn plan(&mut self) -> Option<()> {
        let basis = self.bases.pop_front()?;
        let size = wave_size(self.dealt, basis.names().len()) as usize;
        let played: Vec<_> = self.played.iter().take(size).copied().collect();
        self.wave = if played.len() == size {
            played.into()
        } else {
            let focus = Focus::new(&basis, &self.goal);
            wave::plan(&basis, &focus, &self.goal, self.meetings.clone(), &played, size)
        };
        Some(())
    }

    /// Takes the oldest open pair: each game's outcome for the player who moved first in it, which
    /// is `pairing[0]` and then `pairing[1]`. A game that does not count is `None`.
    pub fn record(&mut self, pairing: [usize; 2], outcomes: [Option<Outcome>; 2]) {
        let [first, second] = outcomes.map(|outcome| outcome.map_or(Score::default(), Score::from));
        self.tally.add_opening(pairing[0] as u32, pairing[1] as u32, first, second);
        self.recorded += 1;
        if self.recorded == self.next_basis {
            self.bases.push_back(self.tally.clone());
            self.next_basis += wave_size(self.recorded, self.tally.names().len());
        }
        let is_due = self.recorded == self.next_check || self.recorded == self.goal.most_pairs;
        if let Some(precision) = self.goal.precision.filter(|_| is_due) {
            self.check(precision);
        }
    }

    fn check(&mut self, precision: f64) {
        let focus = Focus::new(&self.tally, &self.goal);
        let samples = self.goal.settings.samples;
        let mut excess = self.widest(&focus, samples.min(GLANCE)) / precision;
        if !(1.2..f64::INFINITY).contains(&excess) {
            excess = self.widest(&focus, samples) / precision;
        }
        self.is_precise = excess <= 1.0;
        // Intervals narrow with the root of the games. Going halfway there seldom overshoots.
        let pairs = self.recorded as f64;
        self.needed = excess.is_finite().then_some((pairs * excess * excess) as u64);
        let growth = self.needed.map_or(0.2, |_| (0.5 * (excess * excess - 1.0)).clamp(0.01, 0.5));
        self.next_check = match self.played.len() as u64 {
            // Games that are already there count, even if fewer would have done.
            left @ 1.. if self.is_precise => self.dealt + left,
            _ => self.recorded + (pairs * growth).ceil() as u64,
        };
    }

    /// The farthest that an interval of interest reaches from its estimate.
    fn widest(&self, focus: &Focus, samples: usize) -> f64 {
        // A rung that has joined a finished ladder must play before anything is settled.
        if self.meetings.has_idle_player() {
            return f64::INFINITY;
        }
        let settings = Settings { samples, ..self.goal.settings.clone() };
        let ratings = rate(&self.tally, &settings, UNWATCHED).ok();
        let mut widest = 0f64;
        for interest in focus.interests.iter().filter(|one| one.urgency == Urgency::Awaited) {
            match ratings.as_ref().and_then(|list| interest.estimate(list, self.tally.names())) {
                Some(Estimate { elo: Some(elo), low: Some(low), high: Some(high) }) => {
                    widest = widest.max(high - elo).max(elo - low);
                }
                _ => return f64::INFINITY,
            }
        }
        widest
    }

    /// Whether each interval of interest is within the precision, or else [`OUT_OF_REACH`].
    pub fn is_precise(&self) -> bool {
        self.is_precise
    }

    /// How many pairs the whole run is likely to take, once that can be told.
    pub fn expected_pairs(&self) -> Option<u64> {
        let most = self.goal.most_pairs;
        match self.goal.precision {
            None => Some(most),
            Some(_) => self.needed.map(|needed| needed.max(self.next_check).min(most)),
        }
    }

    /// The results so far. A player's id is its place among the names.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}

fn wave_size(pairs_before: u64, players: usize) -> u64 {
    (pairs_before / WAVE_GROWTH).clamp(SMALLEST_WAVE, LARGEST_WAVE).max(2 * players as u64)
}
