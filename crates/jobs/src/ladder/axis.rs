//! What rises from rung to rung.

use serde::Serialize;

/// What rises from rung to rung.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    /// Plies.
    Depth,
    /// Nodes a move.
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

    /// Up to three levels that part the way from one level to another evenly.
    pub fn between(self, from: f64, to: f64) -> Vec<f64> {
        let grain = if self == Self::Time { 1000.0 } else { 1.0 };
        let (start, length) = (self.scaled(from), self.scaled(to) - self.scaled(from));
        let levels = [0.25, 0.5, 0.75].map(|share| self.level(start + share * length));
        let mut levels: Vec<_> = levels.map(|level| (grain * level).round() / grain).into();
        levels.retain(|&level| from < level && level < to);
        levels.dedup();
        levels
    }
}
