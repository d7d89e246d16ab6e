//! The random weights on the results, from which each sample's points are drawn.
//!
//! Each kind of result gets a Gamma weight whose shape is its count. Imagined wins and losses keep
//! every sample finite and small samples honest. A contest gets them in step with its leverage, so
//! a pool gets 1.5 for each free rating however many matchups it has. The more drawish the pool,
//! the more they follow the expected score; an even split would pull the ends of the list inwards.

use super::gamma::{Shape, Variates};
use crate::evidence::{Contest, Evidence};
use crate::imagined::Share;
use crate::solver::{Lanes, Real};
use crate::{ELO_PER_LOGIT, expected_score};

/// Imagined games in a contest of leverage 1, and how many more where pairings follow results.
const IMAGINED_GAMES: f64 = 1.5;
const SWISS_GAMES: f64 = 0.5;
/// The least points of a side, in a contest of leverage 1 within a group and between groups.
const FLOOR: f64 = 0.005;
const OPEN_FLOOR: f64 = 0.05;
/// Among so many contests, no one of them shows in the advantage's samples.
const CROWD: usize = 2000;

/// The weights of a contest's losses, draws and wins that are in no pair.
struct Singles {
    shapes: [Option<Shape>; 3],
    /// A Gamma variate of a small shape is now and then next to nothing, and the fit then has a
    /// long way to go. This floor cuts off only the far end of that tail.
    floor: f32,
    /// Whether the next contest has no entry of its own, but takes a part of these weights.
    is_split: bool,
}

/// The first contest's random share of a weight that two contests have together.
///
/// Two Gamma variates are their sum, times a Beta variate and its complement. A coin with the same
/// mean, variance and skew stands in for the Beta variate, at a tenth of the cost of a Gamma one.
/// A matchup's whole weight, which is what moves the ratings, stays exact.
#[derive(Clone, Copy)]
struct Split {
    low: f32,
    high: f32,
    chance_of_high: f32,
}

/// The weight of the game pairs with one outcome.
struct PairWeight {
    shape: Shape,
    /// Each game's contest, and the first player's points in it.
    games: [(usize, f32); 2],
}

pub(super) struct Weights {
    singles: Vec<Singles>,
    /// For each of `singles` that is split, how each of its weights is.
    splits: Vec<[Split; 3]>,
    pairs: Vec<PairWeight>,
}

impl Weights {
    /// `shares` and `leads` have a value for each contest.
    pub fn new(evidence: &Evidence, shares: &[Share], leads: &[f64]) -> Self {
        let mut counts = evidence.singles();
        for (contest, counts) in counts.iter_mut().enumerate() {
            let [losses, wins] = imagined_games(shares[contest], leads[contest]);
            *counts = [counts[0] + losses, counts[1], counts[2] + wins];
        }
        let (mut singles, mut splits) = (Vec::with_capacity(counts.len()), Vec::new());
        let mut contest = 0;
        while contest < counts.len() {
            let both = evidence.contests.get(contest..contest + 2);
            let is_split = counts.len() >= CROWD
                && both.is_some_and(|both| Contest::same_players(&both[0], &both[1]));
            let others = if is_split { counts[contest + 1] } else { [0.0; 3] };
            let kinds = [0, 1, 2].map(|kind| (counts[contest][kind], others[kind]));
            let shapes = kinds.map(|(a, b)| (a + b > 0.0).then(|| Shape::new(a + b)));
            singles.push(Singles { shapes, floor: floor(shares[contest]), is_split });
            splits.extend(is_split.then(|| kinds.map(|(a, b)| Split::new(a, b))));
            contest += 1 + usize::from(is_split);
        }

        let mut pairs = Vec::with_capacity(evidence.pairs.len());
        for outcome in &evidence.pairs {
            let games = outcome.games.map(|(contest, halves)| (contest, 0.5 * halves as f32));
            pairs.push(PairWeight { shape: Shape::new(outcome.count), games });
        }
        Self { singles, splits, pairs }
    }

    /// Draws the points of the two players of each contest.
    #[inline(always)]
    pub fn draw(&self, points: &mut [[Lanes; 2]], variates: &mut Variates) {
        let (mut contest, mut splits) = (0, self.splits.iter());
        for singles in &self.singles {
            let mut drawn = [Lanes::ZERO; 3];
            for (drawn, shape) in drawn.iter_mut().zip(singles.shapes) {
                if let Some(shape) = shape {
                    *drawn = variates.gamma(shape);
                }
            }
            if singles.is_split
                && let Some(splits) = splits.next()
            {
                let mut first = [Lanes::ZERO; 3];
                for kind in 0..3 {
                    first[kind] = drawn[kind] * splits[kind].draw(variates);
                    drawn[kind] -= first[kind];
                }
                points[contest] = points_of(first, singles.floor);
                contest += 1;
            }
            points[contest] = points_of(drawn, singles.floor);
            contest += 1;
        }
        for pairs in &self.pairs {
            let drawn = variates.gamma(pairs.shape);
            for (contest, share) in pairs.games {
                let [won, lost] = &mut points[contest];
                *won += drawn * share.into();
                *lost += drawn * (1.0 - share).into();
            }
        }
    }
}

impl Split {
    /// For a Beta(a, b) variate. Its two values are the nodes of Gauss's quadrature.
    fn new(a: f64, b: f64) -> Self {
        let total = (a + b).max(f64::MIN_POSITIVE);
        let mean = a / total;
        let variance = mean * (1.0 - mean) / (total + 1.0);
        // Half the third central moment over the variance.
        let lean = (1.0 - 2.0 * mean) / (total + 2.0);
        let reach = (lean * lean + variance).sqrt();
        Self {
            low: (mean + lean - reach).max(0.0) as f32,
            high: (mean + lean + reach).min(1.0) as f32,
            chance_of_high: ((reach - lean) / (2.0 * reach)) as f32,
        }
    }

    #[inline(always)]
    fn draw(self, variates: &mut Variates) -> Lanes {
        (Lanes::from(self.chance_of_high) - variates.uniform())
            .if_positive(self.high.into(), self.low.into())
    }
}

#[inline(always)]
fn points_of([losses, draws, wins]: [Lanes; 3], floor: f32) -> [Lanes; 2] {
    let shared = draws * 0.5.into() + floor.into();
    [wins + shared, losses + shared]
}

/// The imagined losses and wins of a contest with this `lead`.
fn imagined_games(share: Share, lead: f64) -> [f64; 2] {
    let Share { leverage, decisive, following, .. } = share;
    let games = (IMAGINED_GAMES + SWISS_GAMES * following * decisive) * leverage;
    let won = 0.5 * decisive + (1.0 - decisive) * expected_score(lead * ELO_PER_LOGIT);
    [games * (1.0 - won), games * won]
}

/// It is higher between groups, where the interval is open on that side anyway.
fn floor(share: Share) -> f32 {
    let points = if share.is_open { OPEN_FLOOR } else { FLOOR * share.decisive };
    (points * share.leverage) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_split_has_the_first_three_moments_of_its_beta_variate() {
        for (a, b) in [(1.0, 1.0), (0.2, 7.0), (900.0, 30.0), (0.0, 2.0), (3.0, 0.0)] {
            let Split { low, high, chance_of_high } = Split::new(a, b);
            let mut expected = 1.0;
            for power in 0..3 {
                expected *= (a + f64::from(power)) / (a + b + f64::from(power));
                let [low, high] = [low, high].map(|value| value.powi(power + 1));
                let found = low + chance_of_high * (high - low);
                assert!((f64::from(found) - expected).abs() < 1e-6, "Beta({a}, {b})");
            }
        }
    }
}
