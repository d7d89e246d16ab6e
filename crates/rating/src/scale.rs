//! The Elo scale.

use std::f64::consts::{FRAC_1_SQRT_2, LN_10};

/// Elo in one unit of log-odds: 400 Elo are odds of ten to one.
pub const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// The score, from 0 to 1, that a player rated `lead` Elo above the opponent expects.
pub fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead / ELO_PER_LOGIT))
}

/// The chance that a standard normal variable is below `z`.
pub fn normal_cdf(z: f64) -> f64 {
    0.5 * libm::erfc(-z * FRAC_1_SQRT_2)
}

/// The `z` at which [`normal_cdf`] is `chance`, by bisection.
pub fn normal_quantile(chance: f64) -> f64 {
    let (mut low, mut high) = (-40.0, 40.0);
    for _ in 0..64 {
        let middle = 0.5 * (low + high);
        if normal_cdf(middle) < chance { low = middle } else { high = middle }
    }
    high
}
