//! What rises from rung to rung.

use serde::Serialize;

use crate::number::{count, fixed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    Depth,
    Nodes,
    /// Seconds a move.
    Time,
}

impl Axis {
    /// A level on the scale where strength rises about evenly: plies, or doublings.
    pub fn scaled(self, level: f64) -> f64 {
        if self == Self::Depth { level } else { level.log2() }
    }

    /// The inverse of [`Self::scaled`].
    pub fn level(self, scaled: f64) -> f64 {
        if self == Self::Depth { scaled } else { scaled.exp2() }
    }

    /// A rung's level: `4`, `1,024` or `0.25`.
    pub(crate) fn exact(self, level: f64) -> String {
        match self {
            Self::Depth | Self::Nodes => count(level.round() as u64),
            Self::Time => ((1000.0 * level).round() / 1000.0).to_string(),
        }
    }

    /// An estimated level: `4.3`, `1,450` or `0.354`.
    pub(super) fn rough(self, level: f64) -> String {
        let digit = 10f64.powi(level.log10().floor() as i32 - 2);
        match self {
            Self::Depth => fixed(level, 1),
            _ => self.exact((level / digit).round() * digit),
        }
    }

    /// `depth 4`, `1,024 nodes` or `0.25 s`.
    pub(super) fn with_unit(self, number: &str) -> String {
        match self {
            Self::Depth => format!("depth {number}"),
            Self::Nodes => format!("{number} nodes"),
            Self::Time => format!("{number} s"),
        }
    }

    /// Up to three levels that part the way from one level to another evenly.
    pub(super) fn between(self, from: f64, to: f64) -> Vec<f64> {
        let grain = if self == Self::Time { 1000.0 } else { 1.0 };
        let (start, length) = (self.scaled(from), self.scaled(to) - self.scaled(from));
        let levels = [0.25, 0.5, 0.75].map(|share| self.level(start + share * length));
        let mut levels: Vec<_> = levels.map(|level| (grain * level).round() / grain).into();
        levels.retain(|&level| from < level && level < to);
        levels.dedup();
        levels
    }
}
