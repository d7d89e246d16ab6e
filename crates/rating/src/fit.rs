//! The maximum-likelihood ratings.

use std::borrow::Cow;

use crate::evidence::{Contest, Evidence};
use crate::groups::{Groups, Standing};
use crate::solver::{Network, Position, Tolerance};
use crate::{Advantage, ELO_PER_LOGIT, Error, advantage};

/// Differences within each group are those of the best fit. Main groups are on their reference;
/// the level of any other group means nothing.
pub(crate) fn fit(evidence: &Evidence, groups: &Groups, mean: f64) -> Result<Position, Error> {
    if evidence.advantage == Advantage::Fit {
        advantage::check_finite(evidence, groups)?;
    }
    let (contests, network) = within_groups(evidence, groups);
    let points: Vec<_> = contests.iter().map(Contest::points).collect();
    let mut position =
        network.fit(&start(evidence, groups), &points, &evidence.priors, Tolerance::EXACT)?;
    centre(&mut position, groups, mean);
    Ok(position)
}

/// The contests that have a finite fit, and their network.
pub(crate) fn within_groups<'a>(
    evidence: &'a Evidence,
    groups: &Groups,
) -> (Cow<'a, [Contest]>, Network) {
    let mut contests = Cow::from(&evidence.contests);
    let within_group = |contest: &Contest| groups.together(contest.a, contest.b);
    if !contests.iter().all(within_group) {
        contests.to_mut().retain(within_group);
    }
    let network =
        Network::new(evidence, &contests, &held(evidence, groups, 0..groups.busiest.len()));
    (contests, network)
}

/// The players that a fit must not move: anchors, and one in each of `of` that has no anchor.
pub(crate) fn held(
    evidence: &Evidence,
    groups: &Groups,
    of: impl Iterator<Item = usize>,
) -> Vec<bool> {
    let mut held: Vec<_> = evidence.fixed.iter().map(Option::is_some).collect();
    for group in of.filter(|&group| groups.group.last() != Some(&group)) {
        held[groups.busiest[group]] = true;
    }
    held
}

/// A first guess: everyone is level with the anchors of their pool.
pub(crate) fn start(evidence: &Evidence, groups: &Groups) -> Position {
    let loose = evidence.priors.iter().filter(|prior| prior.b == evidence.origin());
    let fixed = evidence.fixed[..evidence.origin() as usize].iter().flatten().copied();
    let anchors: Vec<_> = fixed.chain(loose.map(|prior| prior.lead)).collect();
    let level = anchors.iter().sum::<f64>() / anchors.len().max(1) as f64;
    let guess = |(fixed, &pool): (&Option<f64>, _)| {
        fixed.unwrap_or(if groups.anchored(pool) { level } else { 0.0 })
    };
    Position {
        ratings: evidence.fixed.iter().zip(&groups.pool).map(guess).collect(),
        advantage: match evidence.advantage {
            Advantage::Fixed(elo) => elo / ELO_PER_LOGIT,
            Advantage::None | Advantage::Fit => 0.0,
        },
    }
}

/// Shifts each pool that has no anchor so that its main group's mean is `mean` Elo.
pub(crate) fn centre(position: &mut Position, groups: &Groups, mean: f64) {
    let shares = mean_shares(groups);
    let mut shifts = vec![0.0; shares.len()];
    for (player, &pool) in groups.pool.iter().enumerate() {
        if groups.standing(player) == Standing::Level {
            shifts[pool] += (mean / ELO_PER_LOGIT - position.ratings[player]) * shares[pool];
        }
    }
    for (rating, &pool) in position.ratings.iter_mut().zip(&groups.pool) {
        *rating += shifts[pool];
    }
}

/// For each pool, a main player's share in the mean that is held; 0 where anchors set the level.
pub(crate) fn mean_shares(groups: &Groups) -> Vec<f64> {
    let share = |(pool, &main): (usize, &usize)| {
        if groups.anchored(pool) { 0.0 } else { 1.0 / groups.players[main] as f64 }
    };
    groups.main.iter().enumerate().map(share).collect()
}
