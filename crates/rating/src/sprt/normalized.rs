//! Normalized Elo: a lead in units of the score's spread.

use super::Counts;
use crate::scale::normal_quantile;
use crate::{ELO_PER_LOGIT, Estimate, normal_cdf};

/// Normalized Elo in one standard deviation of a game's score. Between equals who never draw, it
/// makes a normalized Elo an ordinary one.
pub(super) const ELO_PER_DEVIATION: f64 = 2.0 * ELO_PER_LOGIT;

impl Counts {
    /// The candidate's share of the points, from 0 to 1. NaN with no games.
    pub fn score(&self) -> f64 {
        self.mean_of(|score| score)
    }

    /// The standard deviation of the score, for each game: that of a pair's score times √2.
    pub(super) fn deviation(&self) -> f64 {
        let mean = self.score();
        (self.games_in_one() * self.mean_of(|score| (score - mean).powi(2))).sqrt()
    }

    /// nElo, `(score − ½)/σ · 800/ln 10`, where σ is the standard deviation for each game (Van den
    /// Bergh, "Comments on normalized Elo"). Its interval, at `confidence` percent, takes the
    /// standard error to be `800/ln 10/√games`, which holds for small leads. `None` if all results
    /// are alike, so that there is no spread.
    pub fn normalized_elo(&self, confidence: f64) -> Option<Estimate> {
        if self.cells().iter().filter(|&&count| count > 0.0).count() < 2 {
            return None;
        }
        let elo = ELO_PER_DEVIATION * (self.score() - 0.5) / self.deviation();
        let error = ELO_PER_DEVIATION / (self.games() as f64).sqrt();
        let margin = normal_quantile(0.5 + confidence / 200.0) * error;
        Some(Estimate { elo: Some(elo), low: Some(elo - margin), high: Some(elo + margin) })
    }

    /// The mean of a function of each result's score.
    fn mean_of(&self, function: impl Fn(f64) -> f64) -> f64 {
        let cells = self.cells();
        let mut sum = 0.0;
        for (half_points, count) in cells.iter().enumerate() {
            sum += count * function(half_points as f64 / (cells.len() - 1) as f64);
        }
        sum / cells.iter().sum::<f64>()
    }
}

/// The figures that cutechess and fastchess print, from the normal approximation to the mean score.
/// They are infinite or NaN where the results leave no spread, or an interval passes 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClassicElo {
    /// The lead whose expected score is the one seen, and half the width of its 95% interval.
    pub elo: [f64; 2],
    /// The same for nElo.
    pub normalized_elo: [f64; 2],
    /// LOS, from 0 to 1.
    pub superiority: f64,
}

impl From<Counts> for ClassicElo {
    fn from(counts: Counts) -> Self {
        let (score, deviation) = (counts.score(), counts.deviation());
        let error = deviation / (counts.games() as f64).sqrt();
        let margin = normal_quantile(0.975) * error;
        let with_margin = |lead: &dyn Fn(f64) -> f64| {
            [lead(score), (lead(score + margin) - lead(score - margin)) / 2.0]
        };
        Self {
            elo: with_margin(&|score| -400.0 * (1.0 / score - 1.0).log10()),
            normalized_elo: with_margin(&|score| ELO_PER_DEVIATION * ((score - 0.5) / deviation)),
            superiority: normal_cdf((score - 0.5) / error),
        }
    }
}
