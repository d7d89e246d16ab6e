//! Heuristics for the 8-puzzle.

use serde::{Deserialize, Serialize};

use super::board::Board;

/// An estimate of the moves that a board still needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Heuristic {
    /// The rows and columns between each tile and its place
    Manhattan,
    /// The tiles that are out of place
    Misplaced,
    /// The true distance plus Gaussian noise
    Gaussian,
    /// The true distance less the size of that noise
    Optimistic,
    /// The true distance plus the size of that noise
    Pessimistic,
}

impl Heuristic {
    /// Whether it draws noise, and so is measured several times.
    pub fn is_noisy(self) -> bool {
        !matches!(self, Self::Manhattan | Self::Misplaced)
    }

    /// The estimate for a board at this true `distance` from the goal. It is never below 0, or a
    /// board would look better than the goal.
    pub(super) fn estimate(self, board: Board, distance: f64, noise: impl FnOnce() -> f64) -> f64 {
        match self {
            Self::Manhattan => board.manhattan(),
            Self::Misplaced => board.misplaced(),
            Self::Gaussian => (distance + noise()).max(0.0),
            Self::Optimistic => (distance - noise().abs()).max(0.0),
            Self::Pessimistic => distance + noise().abs(),
        }
    }
}
