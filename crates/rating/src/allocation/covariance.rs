//! The covariance that a set of games would leave the ratings with, in logits.

/// A rating of which nothing is known. Larger would only cost digits.
const IGNORANCE: f64 = 1e3;

/// A weighted sum of ratings: each term is a player and its weight.
pub(super) type Contrast = Vec<(usize, f64)>;

pub(super) struct Covariance {
    rows: Vec<Vec<f64>>,
}

impl Covariance {
    pub fn new(players: usize) -> Self {
        let row = |a| (0..players).map(|b| if a == b { IGNORANCE } else { 0.0 }).collect();
        Self { rows: (0..players).map(row).collect() }
    }

    /// The covariance of each rating with `contrast`.
    pub fn with(&self, contrast: &[(usize, f64)]) -> Vec<f64> {
        self.rows.iter().map(|row| value(contrast, row)).collect()
    }

    /// The variance of one player's lead over another.
    pub fn of_lead(&self, [a, b]: [usize; 2]) -> f64 {
        self.rows[a][a] + self.rows[b][b] - 2.0 * self.rows[a][b]
    }

    /// Takes in so much Fisher information on `contrast`, by the Sherman–Morrison formula.
    pub fn observe(&mut self, contrast: &[(usize, f64)], information: f64) {
        let shared = self.with(contrast);
        let gain = information / (1.0 + information * value(contrast, &shared));
        for (row, ours) in self.rows.iter_mut().zip(&shared) {
            row.iter_mut().zip(&shared).for_each(|(cell, theirs)| *cell -= gain * (ours * theirs));
        }
    }
}

pub(super) fn lead([a, b]: [usize; 2]) -> [(usize, f64); 2] {
    [(a, 1.0), (b, -1.0)]
}

pub(super) fn value(contrast: &[(usize, f64)], ratings: &[f64]) -> f64 {
    contrast.iter().map(|&(player, weight)| weight * ratings[player]).sum()
}
