//! The sequential probability ratio test, in the generalized form that engine testers use.
//!
//! ```
//! use plymeter_rating::sprt::{Counts, Scale, Sprt, Verdict};
//!
//! let test = Sprt::new([0.0, 2.0], Scale::Normalized, 0.05, 0.05).unwrap();
//! let llr = test.llr(&Counts::Pairs([39.0, 2226.0, 31451.0, 2450.0, 40.0]));
//! assert_eq!(test.verdict(llr), Verdict::Pass);
//! ```

mod bounded;
mod duration;
mod likelihood;
mod normalized;
mod sequence;
#[cfg(test)]
mod tests;

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};

use crate::{HeadToHead, expected_score};
pub use bounded::Stop;
pub use normalized::ClassicElo;
use normalized::ELO_PER_DEVIATION;
pub use sequence::{Sequence, Step};

/// The scale of a test's bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// The score's lead in units of its spread, so that a test's length does not depend on draws.
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

impl Scale {
    /// Beyond this bound, no distribution of results fits the hypothesis well enough to compute.
    fn widest_bound(self) -> f64 {
        match self {
            Self::Normalized => 200.0,
            Self::Logistic => 1000.0,
        }
    }
}

/// What a log-likelihood ratio says to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Accept the upper bound (H1).
    Pass,
    /// Accept the lower bound (H0).
    Fail,
    /// Play more games.
    Continue,
}

/// The candidate's results, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "unit", content = "counts", rename_all = "lowercase")]
pub enum Counts {
    /// The pentanomial counts: game pairs that scored 0, ½, 1, 1½ and 2 points.
    Pairs([f64; 5]),
    /// The trinomial counts: losses, draws and wins.
    Games([f64; 3]),
}

impl Counts {
    /// The five or three counts, worst result first.
    pub fn cells(&self) -> &[f64] {
        match self {
            Self::Pairs(cells) => cells,
            Self::Games(cells) => cells,
        }
    }

    /// The games that they hold: two for each pair.
    pub fn games(&self) -> u64 {
        (self.games_in_one() * self.cells().iter().sum::<f64>()).round() as u64
    }

    fn games_in_one(&self) -> f64 {
        match self {
            Self::Pairs(_) => 2.0,
            Self::Games(_) => 1.0,
        }
    }
}

/// The pairs if there are any, and otherwise the single games.
impl From<HeadToHead> for Counts {
    fn from(record: HeadToHead) -> Self {
        let has_pairs = record.pairs.iter().any(|&pairs| pairs > 0.0);
        if has_pairs { Self::Pairs(record.pairs) } else { Self::Games(record.singles) }
    }
}

/// Why a test cannot be set up.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum InvalidSprt {
    /// The bounds are equal, or the wrong way round.
    #[error("the first bound must be below the second, as in 0,5")]
    Order,
    /// A bound is further from 0 than this.
    #[error("bounds on this scale must lie within ±{0} Elo")]
    TooWide(f64),
    /// Alpha or beta is out of range.
    #[error("alpha and beta must each be above 0 and below 0.5")]
    ErrorRate,
    /// Only normalized bounds tell the length of a test beforehand.
    #[error("a bounded test needs normalized bounds; leave out `model`")]
    BoundedLogistic,
}

/// A test of "the candidate gains `bounds[1]`" against "it gains only `bounds[0]`".
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The gains in Elo of the hypotheses H0 and H1.
    pub bounds: [f64; 2],
    /// The scale of those gains.
    pub model: Scale,
    /// The chance of passing a candidate that is at the lower bound.
    pub alpha: f64,
    /// The chance of failing a candidate that is at the upper bound.
    pub beta: f64,
    /// Whether its limits stay or close in.
    pub stop: Stop,
    /// The game at which they meet, if they do.
    pub most_games: Option<u64>,
    /// The log-likelihood ratio at which the test fails. See [`Sprt::after`] for a bounded one.
    pub lower: f64,
    /// The log-likelihood ratio at which the test passes.
    pub upper: f64,
}

impl Sprt {
    /// A test with Wald's limits, `ln(β/(1 − α))` and `ln((1 − β)/α)`.
    pub fn new(bounds: [f64; 2], model: Scale, alpha: f64, beta: f64) -> Result<Self, InvalidSprt> {
        if !bounds.iter().all(|bound| bound.abs() <= model.widest_bound()) {
            return Err(InvalidSprt::TooWide(model.widest_bound()));
        }
        if bounds[0] >= bounds[1] {
            return Err(InvalidSprt::Order);
        }
        if ![alpha, beta].iter().all(|&rate| rate > 0.0 && rate < 0.5) {
            return Err(InvalidSprt::ErrorRate);
        }
        let (lower, upper) = (libm::log(beta / (1.0 - alpha)), libm::log((1.0 - beta) / alpha));
        Ok(Self { bounds, model, alpha, beta, stop: Stop::Sprt, most_games: None, lower, upper })
    }

    /// The log-likelihood ratio of the upper bound to the lower: `Σ nᵢ·ln(qᵢ/pᵢ)` over the cells,
    /// where `p` and `q` are the likeliest distributions whose strength is at each bound (Van den
    /// Bergh's generalized SPRT). It takes the pairs, or the games, to be independent.
    pub fn llr(&self, counts: &Counts) -> f64 {
        match counts {
            _ if counts.games() == 0 => 0.0,
            Counts::Pairs(cells) => self.llr_of(cells, SQRT_2),
            Counts::Games(cells) => self.llr_of(cells, 1.0),
        }
    }

    /// Compares a result of [`Self::llr`] with the limits.
    pub fn verdict(&self, llr: f64) -> Verdict {
        if llr >= self.upper {
            Verdict::Pass
        } else if llr <= self.lower {
            Verdict::Fail
        } else {
            Verdict::Continue
        }
    }

    fn llr_of<const N: usize>(&self, cells: &[f64; N], root_of_games: f64) -> f64 {
        // An empty cell gets a trace, so that every hypothesis can reach it.
        let cells = cells.map(|count| if count > 0.0 { count } else { 1e-3 });
        let total: f64 = cells.iter().sum();
        let seen = cells.map(|count| count / total);
        let [null, alternative] = self.bounds.map(|elo| match self.model {
            Scale::Logistic => likelihood::with_mean(&seen, expected_score(elo)),
            Scale::Normalized => {
                likelihood::with_lead(&seen, root_of_games * elo / ELO_PER_DEVIATION)
            }
        });
        (0..N).map(|cell| cells[cell] * libm::log(alternative[cell] / null[cell])).sum()
    }
}
