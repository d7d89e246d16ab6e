//! The matchups that one rating a player explains worst.
//!
//! Each matchup's score is tested against the expected one by a likelihood ratio that leaves the
//! draw rate free. The fit has already bent towards each matchup by its leverage, which the test
//! allows for. The p-values are then adjusted for the number of matchups, by Holm's method.

use crate::evidence::{Evidence, places};
use crate::fit::Fit;
use crate::ratings::Model;
use crate::{Advantage, ELO_PER_LOGIT, Ratings, Score, expected_score, normal_cdf};

const LEVERAGE_PROJECTIONS: usize = 256;
/// A matchup that decides more of its own lead than this is fitted by construction.
const HIGHEST_LEVERAGE: f64 = 0.98;

/// A matchup, from the side of the player who did better than the ratings expect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Misfit {
    /// An index into [`Ratings::players`].
    pub player: usize,
    /// Also an index into [`Ratings::players`].
    pub opponent: usize,
    /// All their games, from `player`'s side.
    pub score: Score,
    /// The expected score, from 0 to 1.
    pub expected: f64,
    /// The surprise, in standard deviations.
    pub z: f64,
    /// The chance that luck alone makes some matchup of the list this surprising.
    pub p_value: f64,
}

impl Ratings {
    /// Every matchup that can be tested, worst first.
    pub fn misfits(&self) -> Vec<Misfit> {
        let Model { evidence, groups, fit: listed, numbers, .. } = &self.model;
        // The test is that of maximum likelihood, whichever ratings are listed. The advantage is
        // held, since the games may give it no likeliest value.
        let advantage = Advantage::Fixed(listed.advantage * ELO_PER_LOGIT);
        let evidence = &Evidence { advantage, ..evidence.clone() };
        let Ok(fit) = Fit::likeliest(evidence, groups) else { return Vec::new() };
        let contests = fit.contests(evidence, groups);
        let leads = fit.network.leads(&fit.position);
        let leverages = fit.network.leverages(&fit.weights(), LEVERAGE_PROJECTIONS).values;
        let places = places(numbers);

        let test = |edge: usize| {
            let sum = |part: &dyn Fn(usize) -> f64| fit.network.terms(edge).map(part).sum::<f64>();
            let [losses, draws, wins] =
                [0, 1, 2].map(|kind| sum(&|term| contests[term].games[kind]) as u64);
            let score = Score::new(wins, draws, losses);
            let points =
                sum(&|term| contests[term].total() * expected_score(leads[term] * ELO_PER_LOGIT));
            let (expected, leverage) = (points / score.games() as f64, leverages[edge]);
            // In a few games the likelihood ratio runs larger than its chi-squared limit.
            let inflation = 1.0 + 2.0 / score.games() as f64;
            let z = (deviance(score, expected) / inflation / (1.0 - leverage)).sqrt();
            let [player, opponent] =
                fit.network.players[edge].map(|number| places[number as usize]);
            let misfit =
                Misfit { player, opponent, score, expected, z, p_value: 2.0 * normal_cdf(-z) };
            let turned = Misfit {
                player: opponent,
                opponent: player,
                score: score.reversed(),
                expected: 1.0 - expected,
                ..misfit
            };
            (leverage < HIGHEST_LEVERAGE).then_some(if score.points() >= points {
                misfit
            } else {
                turned
            })
        };
        let mut misfits: Vec<_> = (0..fit.network.matchups()).filter_map(test).collect();
        misfits.sort_by(|a, b| b.z.total_cmp(&a.z));
        let (tests, mut floor) = (misfits.len(), 0.0);
        for (worse, misfit) in misfits.iter_mut().enumerate() {
            misfit.p_value = (misfit.p_value * (tests - worse) as f64).clamp(floor, 1.0);
            floor = misfit.p_value;
        }
        misfits
    }
}

/// Twice the log-likelihood that `score` loses when its mean must be `expected`.
fn deviance(score: Score, expected: f64) -> f64 {
    let (counts, games) = (score.by_half_points(), score.games() as f64);
    let [losses, draws, wins] = counts.map(|count| count / games);
    // Half the likeliest draw rate is the smaller root of x² - b·x + c.
    let (ours, theirs) = (expected, 1.0 - expected);
    let (b, c) = (draws + wins * theirs + losses * ours, draws * ours * theirs);
    let half_draws = 2.0 * c / (b + (b * b - 4.0 * c).max(0.0).sqrt()).max(f64::MIN_POSITIVE);
    let chances = [theirs - half_draws, 2.0 * half_draws, ours - half_draws];
    let term = |(count, chance): (f64, f64)| {
        if count > 0.0 {
            count * libm::log(count / games / chance.max(f64::MIN_POSITIVE))
        } else {
            0.0
        }
    };
    (2.0 * counts.into_iter().zip(chances).map(term).sum::<f64>()).max(0.0)
}
