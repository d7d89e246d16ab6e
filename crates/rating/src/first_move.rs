//! Whether a list that was fitted with no first-move advantage needs one.
//!
//! This is Rao's score test. Let `w` be each game's curvature, `s` its side, `H` the Hessian of the
//! ratings, and `b` the sum of `w·s` for each player. An advantage `a` takes `a·H⁻¹b` from the
//! ratings. Its score is `U = Σ s·(points − expected)`, its information `I = Σ w·s² − bᵀH⁻¹b`, and
//! its estimate `U/I`. Where every player had each side equally often, `b` is 0: a balanced match
//! keeps the Elo that its score implies, whatever moving first is worth.

use crate::advantage::LEAST_INFORMATION;
use crate::evidence::{Evidence, Sides};
use crate::fit::Fit;
use crate::groups::{Groups, Standing};
use crate::imagined::decisive_shares;
use crate::level::Level;
use crate::{ELO_PER_LOGIT, FirstMove, expected_score};

/// The games show an advantage clearly if it is this many standard errors from 0.
const CLEAR: f64 = 3.0;
/// An exact standard error takes a solve, so only the likeliest so many players get one.
const CANDIDATES: usize = 8;

/// [`FirstMove::Needed`], or the reason why it is not. `fit` has no advantage.
pub(crate) fn need(evidence: &Evidence, groups: &Groups, fit: &Fit, level: &Level) -> FirstMove {
    let contests = fit.contests(evidence, groups);
    if evidence.contests.iter().all(|contest| contest.sides.games == 0.0) {
        return FirstMove::Ignored;
    }
    if evidence.contests.iter().all(|contest| contest.sides.extra_games == 0.0) {
        return FirstMove::Harmless;
    }
    let (weights, leads) = (fit.weights(), fit.network.leads(&fit.position));
    let decisive = decisive_shares(evidence, groups);
    let mut loads = vec![0.0; groups.pool.len()];
    let (mut score, mut sided_weight, mut variance) = (0.0, 0.0, 0.0);
    for (edge, contest) in contests.iter().enumerate() {
        let Sides { games, extra_games, extra_points } = contest.sides;
        let [sided, imbalance] =
            [games, extra_games].map(|count| f64::from(count) / contest.total());
        let expected = expected_score(leads[edge] * ELO_PER_LOGIT);
        let imagined_wins = fit.points[edge][0] - contest.points()[0];
        score += f64::from(extra_points) - expected * f64::from(extra_games);
        score += imbalance * imagined_wins * (1.0 - 2.0 * expected);
        sided_weight += sided * weights[edge];
        variance += sided * weights[edge] * decisive[groups.pool[contest.a as usize]];
        loads[contest.a as usize] += imbalance * weights[edge];
        loads[contest.b as usize] -= imbalance * weights[edge];
    }
    let carried = fit.network.response(&weights, &loads);
    let information = sided_weight - dot(&carried, &loads);
    let is_distinct = information > LEAST_INFORMATION + 1e-8 * sided_weight;
    if !is_distinct || score * score < CLEAR * CLEAR * information * variance / sided_weight {
        return FirstMove::Unclear;
    }

    // A rating moves by more than its standard error if its variance, with no draws, is below this.
    let means = level.means(groups, &carried);
    let bar = |player: usize| {
        let pool = groups.pool[player];
        (score / information * (carried[player] - means[pool])).powi(2) / decisive[pool]
    };
    let mut information_of = vec![0.0; loads.len()];
    for (pair, weight) in fit.network.players.iter().zip(&weights) {
        pair.iter().for_each(|&player| information_of[player as usize] += weight);
    }
    let is_rated =
        |&player: &usize| fit.imagined.is_some() || groups.standing(player) == Standing::Level;
    let rated = (0..loads.len()).filter(is_rated);
    let mut candidates: Vec<_> =
        rated.map(|player| (bar(player) * information_of[player], player)).collect();
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    for &(_, player) in candidates.iter().take(CANDIDATES) {
        let contrast = against_level(player, groups, level);
        if bar(player) > dot(&contrast, &fit.network.response(&weights, &contrast)) {
            return FirstMove::Needed;
        }
    }
    FirstMove::Harmless
}

/// Each player's weight in the lead of `player` over its pool's mean.
fn against_level(player: usize, groups: &Groups, level: &Level) -> Vec<f64> {
    let pool = groups.pool[player];
    let mut contrast = vec![0.0; groups.pool.len()];
    for (other, weight) in contrast.iter_mut().enumerate() {
        if level.in_mean[other] && groups.pool[other] == pool {
            *weight = -1.0 / level.members[pool] as f64;
        }
    }
    contrast[player] += 1.0;
    contrast
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
