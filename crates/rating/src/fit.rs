//! The ratings, by either estimate.

use std::borrow::Cow;

use crate::evidence::{Contest, Evidence};
use crate::groups::Groups;
use crate::imagined::Imagined;
use crate::solver::{Network, Position, Tolerance};
use crate::{Advantage, ELO_PER_LOGIT, Error, Estimator, advantage};

/// A best fit, and what was fitted. The level of a pool with no anchor means nothing yet.
pub(crate) struct Fit {
    pub position: Position,
    pub network: Network,
    /// The points of the two players in each of the network's contests, with imagined ones.
    pub points: Vec<[f64; 2]>,
    /// `None` for maximum likelihood.
    pub imagined: Option<Imagined>,
}

impl Fit {
    pub fn new(evidence: &Evidence, groups: &Groups, estimate: Estimator) -> Result<Self, Error> {
        match estimate {
            Estimator::Reduced => Self::reduced(evidence, groups),
            Estimator::MaximumLikelihood => Self::likeliest(evidence, groups),
        }
    }

    /// Maximum likelihood, over the contests within groups. Only differences within a group mean
    /// anything.
    pub fn likeliest(evidence: &Evidence, groups: &Groups) -> Result<Self, Error> {
        if evidence.advantage == Advantage::Fit {
            advantage::check_finite(evidence, groups)?;
        }
        let contests = within_groups(evidence, groups);
        let held = held(evidence, groups, 0..groups.busiest.len());
        let mut network = Network::new(evidence, &contests, &held);
        let points: Vec<_> = contests.iter().map(Contest::points).collect();
        let start = start(evidence, groups);
        let position = network.fit(&start, &points, &evidence.prior_leads(), Tolerance::EXACT)?;
        Ok(Self { position, network, points, imagined: None })
    }

    /// Maximum likelihood over all contests, with [imagined games](Imagined) added.
    pub fn reduced(evidence: &Evidence, groups: &Groups) -> Result<Self, Error> {
        let held = held(evidence, groups, groups.main.iter().copied());
        let mut network = Network::new(evidence, &evidence.contests, &held);
        if evidence.advantage == Advantage::Fit {
            advantage::check_distinct(&network, &evidence.contests)?;
        }
        let (imagined, near) =
            Imagined::new(evidence, groups, &mut network, &start(evidence, groups))?;
        let points = imagined.added_to(evidence, 1.0);
        let position = network.fit(&near, &points, &evidence.prior_leads(), Tolerance::EXACT)?;
        Ok(Self { position, network, points, imagined: Some(imagined) })
    }

    /// The contests that were fitted.
    pub fn contests<'a>(&self, evidence: &'a Evidence, groups: &Groups) -> Cow<'a, [Contest]> {
        match self.imagined {
            Some(_) => Cow::from(&evidence.contests),
            None => within_groups(evidence, groups),
        }
    }

    /// Each edge's weight in the Hessian.
    pub fn weights(&self) -> Vec<f64> {
        let leads = self.network.leads(&self.position);
        self.network.by_edge(&self.network.curvatures(&leads, &self.points))
    }
}

fn within_groups<'a>(evidence: &'a Evidence, groups: &Groups) -> Cow<'a, [Contest]> {
    let mut contests = Cow::from(&evidence.contests);
    let within_group = |contest: &Contest| groups.together(contest.a, contest.b);
    if !contests.iter().all(within_group) {
        contests.to_mut().retain(within_group);
    }
    contests
}

/// The players that a fit must not move: anchors, and one in each of `of` that has no anchor.
fn held(evidence: &Evidence, groups: &Groups, of: impl Iterator<Item = usize>) -> Vec<bool> {
    let mut held: Vec<_> = evidence.fixed.iter().map(Option::is_some).collect();
    for group in of.filter(|&group| groups.group.last() != Some(&group)) {
        held[groups.busiest[group]] = true;
    }
    held
}

/// A first guess: everyone is level with the anchors of their pool.
fn start(evidence: &Evidence, groups: &Groups) -> Position {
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
            _ => 0.0,
        },
    }
}
