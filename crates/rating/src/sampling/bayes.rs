//! The default samples: a Bayesian bootstrap with a few imagined games.
//!
//! Each sample is the best fit to [randomly weighted](super::weights) results.

use rand_xoshiro::Xoshiro256PlusPlus;

use super::Batch;
use super::gamma::Variates;
use super::sway::Sway;
use super::weights::Weights;
use crate::evidence::{Evidence, Prior};
use crate::fit::Fit;
use crate::groups::Groups;
use crate::level::Level;
use crate::solver::{
    LANES, Lanes, Network, Newton, Position, Problem, Real, SharedFactor, Tolerance,
};
use crate::{ELO_PER_LOGIT, Error};

pub(super) struct Sampler<'a> {
    priors: &'a [Prior],
    groups: &'a Groups,
    level: &'a Level,
    network: Network,
    weights: Weights,
    /// Where each sample's fit starts: the bias-reduced ratings.
    pub centre: Position,
    /// The leads and the Hessian's factor there.
    leads: Vec<f64>,
    factor: SharedFactor,
    tolerance: Tolerance,
    sway: Sway,
}

pub(super) struct Workspace<'a> {
    newton: Newton<'a, Lanes>,
    points: Vec<[Lanes; 2]>,
}

impl<'a> Sampler<'a> {
    pub fn new(
        evidence: &'a Evidence,
        groups: &'a Groups,
        fit: Fit,
        level: &'a Level,
        mean: f64,
    ) -> Result<Self, Error> {
        let Fit { position: mut centre, mut network, points, imagined } = fit;
        let Some(imagined) = imagined else {
            // Maximum likelihood has no samples of its own: they would often be infinite.
            return Self::new(evidence, groups, Fit::reduced(evidence, groups)?, level, mean);
        };
        level.centre(&mut centre, groups, mean);
        let tolerance = tolerance(evidence);
        let sway = Sway::new(evidence, groups, &imagined, &mut network, &centre, tolerance)?;

        let curvatures = network.curvatures(&network.leads(&centre), &points);
        network.adapt(&curvatures);
        let factor = SharedFactor::around(&network, &network.by_edge(&curvatures));
        let order = network.sort_edges();
        let leads = network.leads(&centre);
        let shares: Vec<_> = order.iter().map(|&contest| imagined.shares[contest]).collect();
        let weights = Weights::new(&evidence.in_order(&order), &shares, &leads);
        let priors = &evidence.priors;
        Ok(Self { priors, groups, level, network, weights, centre, leads, factor, tolerance, sway })
    }

    pub fn workspace(&self) -> Workspace<'_> {
        let points = vec![[Lanes::ZERO; 2]; self.leads.len() - self.priors.len()];
        Workspace { newton: Newton::new(&self.network, Some(&self.factor)), points }
    }

    pub fn batch(&self, space: &mut Workspace, random: Xoshiro256PlusPlus) -> Result<Batch, Error> {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                let mut variates = Variates::new(random);
                self.weights.draw(&mut space.points, &mut variates);
                let mut prior_leads = Vec::with_capacity(self.priors.len());
                for prior in self.priors {
                    prior_leads
                        .push(variates.normal() * prior.deviation.into() + prior.lead.into());
                }
                let problem = Problem {
                    leads: &self.leads,
                    points: &space.points,
                    prior_leads: &prior_leads,
                };
                let mut moves = match space.newton.maximise(&problem, self.tolerance) {
                    Some(moved) => self.moves(moved),
                    None => self.moves_one_by_one(&problem)?,
                };
                self.sway.add(variates.normal(), &mut moves);
                Ok(self.in_elo(moves))
            },
        )
    }

    /// How far each player, and last the advantage, lies from the centre.
    #[inline(always)]
    fn moves(&self, moved: &[Lanes]) -> Batch {
        let mut moves = Vec::with_capacity(self.centre.ratings.len() + 1);
        for player in 0..self.centre.ratings.len() {
            moves.push(self.network.player_moved(player, moved));
        }
        moves.push(self.network.advantage_moved(moved));
        moves
    }

    /// Fits the samples in `f64`, each with a factor of its own. That is for pools whose weights
    /// span more digits than `f32` has, or differ widely from sample to sample.
    #[cold]
    fn moves_one_by_one(&self, problem: &Problem<Lanes>) -> Result<Batch, Error> {
        let mut network = self.network.clone();
        let mut moves = vec![Lanes::ZERO; self.centre.ratings.len() + 1];
        for lane in 0..LANES {
            let one = |lanes: Lanes| f64::from(lanes.0[lane]);
            let points: Vec<_> = problem.points.iter().map(|points| points.map(one)).collect();
            let prior_leads: Vec<_> = problem.prior_leads.iter().copied().map(one).collect();
            let fitted = network.fit(&self.centre, &points, &prior_leads, self.tolerance)?;
            for ((moved, to), from) in
                moves.iter_mut().zip(fitted.values()).zip(self.centre.values())
            {
                moved.0[lane] = (to - from) as f32;
            }
        }
        Ok(moves)
    }

    /// Ratings on each pool's reference, from moves.
    #[inline(always)]
    fn in_elo(&self, mut moves: Batch) -> Batch {
        let mut drifts = vec![Lanes::ZERO; self.level.members.len()];
        for (player, &pool) in self.groups.pool.iter().enumerate() {
            if self.level.in_mean[player] {
                drifts[pool] += moves[player] * (1.0 / self.level.members[pool] as f64).into();
            }
        }
        for (unknown, (moved, centre)) in moves.iter_mut().zip(self.centre.values()).enumerate() {
            // The advantage, which comes last, is in no pool.
            let drift = self.groups.pool.get(unknown).map_or(Lanes::ZERO, |&pool| drifts[pool]);
            *moved = (*moved - drift) * ELO_PER_LOGIT.into() + (centre * ELO_PER_LOGIT).into();
        }
        moves
    }
}

/// Either a small part of the narrowest interval, or a seventh of a standard deviation on average.
/// The solver's last step then takes away most of that. What is left changes an interval less than
/// the noise of sampling does.
fn tolerance(evidence: &Evidence) -> Tolerance {
    let least_deviation = 2.0 / evidence.games_by_player().into_iter().fold(1.0, f64::max).sqrt();
    let logits = (0.03 * least_deviation).clamp(2e-6, 0.5 / ELO_PER_LOGIT);
    Tolerance { logits, energy: 1e-5, share: 0.02, local_share: 1e-3 }
}
