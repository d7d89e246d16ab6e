//! Games counted by matchup: all that a rating needs to know.

use std::array::from_fn;

use foldhash::HashMap;
use serde::Serialize;

use crate::{Error, Score};

/// A player's number in one [`Tally`], counted from 0.
pub type PlayerId = u32;

/// Shares of a reused opening are rounded to this, so that their sum is the same in any order.
const PAIR_GRAIN: f64 = 1.0 / (1 << 20) as f64;

/// The games between two players, `a` and `b`, all from `a`'s side.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meeting {
    pub a_first: Score,
    pub b_first: Score,
    /// Games whose record does not say who moved first: those that name `a` first, then `b`.
    pub unsided: [Score; 2],
    /// Those of the games above that form pairs, by `a`'s half points moving first, then second.
    pub pairs: Option<Box<[[f64; 3]; 3]>>,
}

impl Meeting {
    /// The same games from `b`'s side.
    pub fn reversed(&self) -> Self {
        let turned =
            |pairs: &[[f64; 3]; 3]| from_fn(|first| from_fn(|second| pairs[2 - second][2 - first]));
        Self {
            a_first: self.b_first.reversed(),
            b_first: self.a_first.reversed(),
            unsided: [self.unsided[1].reversed(), self.unsided[0].reversed()],
            pairs: self.pairs.as_deref().map(|pairs| Box::new(turned(pairs))),
        }
    }

    pub fn score(&self) -> Score {
        self.a_first + self.b_first + self.unsided[0] + self.unsided[1]
    }

    pub fn head_to_head(&self) -> HeadToHead {
        let score = self.score();
        let mut record = HeadToHead { score, pairs: [0.0; 5], singles: score.by_half_points() };
        for (first, row) in self.pairs.iter().flat_map(|pairs| pairs.iter().enumerate()) {
            for (second, count) in row.iter().enumerate() {
                record.pairs[first + second] += count;
                record.singles[first] -= count;
                record.singles[second] -= count;
            }
        }
        record.singles = record.singles.map(without_rounding);
        record
    }
}

/// What is left of a count when pairs are taken out, less the trace that their rounding leaves.
pub(crate) fn without_rounding(count: f64) -> f64 {
    if count < 1e-3 { 0.0 } else { count }
}

/// One player's record against another. Counts are fractional only where an opening was reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct HeadToHead {
    /// All games, paired or not.
    #[serde(flatten)]
    pub score: Score,
    /// The pentanomial counts: game pairs that scored 0, ½, 1, 1½ and 2 points.
    pub pairs: [f64; 5],
    /// Losses, draws and wins that have no partner.
    pub singles: [f64; 3],
}

/// Results between named players. The order in which they are added changes no rating.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    names: Vec<String>,
    ids: HashMap<String, PlayerId>,
    /// Keyed by the lower id, then the higher.
    pub(crate) meetings: HashMap<(PlayerId, PlayerId), Meeting>,
    pairs: u64,
}

impl Tally {
    /// The id of `name`, which is added if new. Players with no games are not rated.
    pub fn player(&mut self, name: &str) -> PlayerId {
        self.find(name).unwrap_or_else(|| {
            let id = self.names.len() as PlayerId;
            self.names.push(name.to_owned());
            self.ids.insert(name.to_owned(), id);
            id
        })
    }

    /// The id of `name`, if it was added.
    pub fn find(&self, name: &str) -> Option<PlayerId> {
        self.ids.get(name).copied()
    }

    /// Like [`Self::find`], with an error that suggests the closest name.
    pub fn require(&self, name: &str) -> Result<PlayerId, Error> {
        let names = self.names.iter().map(String::as_str);
        self.find(name).ok_or_else(|| Error::unknown_player(name, names))
    }

    /// Every name, indexed by id.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Adds games in which `first` moved first, scored from that side. Self-play is ignored.
    /// An id that [`Self::player`] did not give is an error of [`rate`](crate::rate()).
    pub fn add(&mut self, first: PlayerId, second: PlayerId, score: Score) {
        match self.meeting(first, second, score) {
            Some(meeting) if first < second => meeting.a_first += score,
            Some(meeting) => meeting.b_first += score.reversed(),
            None => {}
        }
    }

    /// Adds games, scored from `a`'s side, whose record does not say who moved first.
    pub fn add_unsided(&mut self, a: PlayerId, b: PlayerId, score: Score) {
        if let Some(meeting) = self.meeting(a, b, score) {
            meeting.unsided[usize::from(a > b)] += if a < b { score } else { score.reversed() };
        }
    }

    /// Adds all the games of one opening, each scored from the side that moved first, and pairs
    /// them. Pairs are shared among the outcomes as the product of the two sides' frequencies.
    pub fn add_opening(&mut self, a: PlayerId, b: PlayerId, a_first: Score, b_first: Score) {
        if a > b {
            return self.add_opening(b, a, b_first, a_first);
        }
        let Some(meeting) = self.meeting(a, b, a_first + b_first) else { return };
        let b_first = b_first.reversed();
        meeting.a_first += a_first;
        meeting.b_first += b_first;
        let formed = a_first.games().min(b_first.games());
        if formed == 0 {
            return;
        }
        let larger = a_first.games().max(b_first.games()) as f64;
        let pairs = meeting.pairs.get_or_insert_default();
        for (row, first) in pairs.iter_mut().zip(a_first.by_half_points()) {
            for (count, second) in row.iter_mut().zip(b_first.by_half_points()) {
                *count += (first * second / larger / PAIR_GRAIN).round() * PAIR_GRAIN;
            }
        }
        self.pairs += formed;
    }

    /// All games, counted afresh on each call.
    pub fn games(&self) -> u64 {
        self.meetings.values().map(|meeting| meeting.score().games()).sum()
    }

    /// How many game pairs were formed.
    pub fn pairs(&self) -> u64 {
        self.pairs
    }

    /// Each two players who met, with the score of the first named, in no particular order.
    pub fn scores(&self) -> impl Iterator<Item = (PlayerId, PlayerId, Score)> {
        self.meetings.iter().map(|(&(a, b), meeting)| (a, b, meeting.score()))
    }

    /// The record of `player` against `opponent`.
    pub fn head_to_head(&self, player: PlayerId, opponent: PlayerId) -> HeadToHead {
        match self.meetings.get(&(player.min(opponent), player.max(opponent))) {
            Some(meeting) if player < opponent => meeting.head_to_head(),
            Some(meeting) => meeting.reversed().head_to_head(),
            None => HeadToHead::default(),
        }
    }

    /// The score of `player` against `opponent` when moving first, and when moving second. Games
    /// that do not say who moved first are in neither.
    pub fn by_side(&self, player: PlayerId, opponent: PlayerId) -> [Score; 2] {
        match self.meetings.get(&(player.min(opponent), player.max(opponent))) {
            Some(meeting) if player < opponent => [meeting.a_first, meeting.b_first],
            Some(meeting) => [meeting.b_first.reversed(), meeting.a_first.reversed()],
            None => [Score::default(); 2],
        }
    }

    fn meeting(&mut self, a: PlayerId, b: PlayerId, score: Score) -> Option<&mut Meeting> {
        (a != b && score.games() > 0)
            .then(|| self.meetings.entry((a.min(b), a.max(b))).or_default())
    }
}
