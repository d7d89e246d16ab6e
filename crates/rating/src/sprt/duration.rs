//! How much longer a test is likely to take.

use super::normalized::ELO_PER_DEVIATION;
use super::{Counts, Scale, Sprt, Stop, Verdict};
use crate::expected_score;

/// Before any game, the candidate is thought to lie within about this many gaps between the bounds
/// of their middle. Without that, the luck of the first games would promise an early end.
const PRIOR_GAPS: f64 = 2.0;
/// An LLR that lies further from 0 than this many of its standard deviations overrules that belief.
const CLEAR: f64 = 2.0;

impl Sprt {
    /// The mean number of games from `counts` to a verdict, by Wald's approximation: the LLR is a
    /// Brownian motion, whose drift is estimated from its path so far. `None` for logistic bounds
    /// while the results have no spread.
    pub fn games_to_verdict(&self, counts: &Counts) -> Option<f64> {
        let (llr, now) = (self.llr(counts), self.after(counts.games()));
        if now.verdict(llr) != Verdict::Continue {
            return Some(0.0);
        }
        let [low, high] = self.bounds;
        // The gap between the bounds in standard deviations, which is also the LLR's step a game.
        let gap = match self.model {
            Scale::Normalized => (high - low) / ELO_PER_DEVIATION,
            Scale::Logistic => (expected_score(high) - expected_score(low)) / counts.deviation(),
        };
        let variance = gap * gap;
        let drift = drift(llr, counts.games() as f64, variance);
        let (height, width) = (llr - now.lower, now.upper - now.lower);
        let pull = -2.0 * drift / variance;
        let mut games = if pull.abs() < 1e-6 {
            height * (width - height) / variance
        } else {
            let chance_of_passing = libm::expm1(pull * height) / libm::expm1(pull * width);
            (chance_of_passing * width - height) / drift
        };
        if self.stop == Stop::Bounded {
            // The limit that the LLR heads for also comes to meet it.
            games = games.min((now.upper - llr.abs()) / (drift.abs() + self.closing_speed()));
        }
        (gap.is_finite() && games.is_finite()).then_some(games)
    }
}

/// The LLR's likely gain a game: that of the `games` so far, drawn towards 0 where it may be luck.
fn drift(llr: f64, games: f64, variance: f64) -> f64 {
    if llr == 0.0 {
        return 0.0;
    }
    let by_prior = games / (games + 1.0 / (PRIOR_GAPS.powi(2) * variance));
    let by_evidence = 1.0 - CLEAR.powi(2) * games * variance / llr.powi(2);
    by_prior.max(by_evidence) * llr / games
}
