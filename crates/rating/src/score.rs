//! Results of games, one and many.

use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

/// How a game ended for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// No point.
    Loss,
    /// Half a point.
    Draw,
    /// One point.
    Win,
}

impl Outcome {
    /// The same game from the other side.
    pub fn reversed(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// Wins, draws and losses, from one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Score {
    /// Games that scored a point.
    pub wins: u64,
    /// Games that scored half a point.
    pub draws: u64,
    /// Games that scored nothing.
    pub losses: u64,
}

impl Score {
    /// In the order of W–D–L.
    pub fn new(wins: u64, draws: u64, losses: u64) -> Self {
        Self { wins, draws, losses }
    }

    /// Wins, draws and losses together.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Wins plus half the draws.
    pub fn points(self) -> f64 {
        self.wins as f64 + 0.5 * self.draws as f64
    }

    /// The same games from the other side.
    pub fn reversed(self) -> Self {
        Self::new(self.losses, self.draws, self.wins)
    }

    /// Losses, draws and wins: the index is the half points that such a game scores.
    pub(crate) fn by_half_points(self) -> [f64; 3] {
        [self.losses as f64, self.draws as f64, self.wins as f64]
    }
}

impl From<Outcome> for Score {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        let is = |other| u64::from(outcome == other);
        Self::new(is(Outcome::Win), is(Outcome::Draw), is(Outcome::Loss))
    }
}

impl Add for Score {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)
    }
}

impl AddAssign for Score {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
