//! The imagined games that reduce the bias of maximum likelihood.
//!
//! With few games, maximum likelihood overstates every lead, and gives a perfect score an infinite
//! one. Firth showed that half a win and half a loss, times a matchup's leverage `h`, remove that
//! bias to first order (Biometrika 80, 1993). For a lone match that is Haldane's half a game more
//! each way. We add `h·((1 − s)·f/2 + s)` wins and as many losses:
//!
//! - `f` is the share of the pool's games that were not drawn. Draws make scores vary less, and
//!   the bias shrinks with the variance.
//! - `s`, from 0 to 1, is how far the pool's [pairings follow its results](pairing), which spreads
//!   the estimates further.
//! - `h` is taken as between equal players, which needs no iteration, except for
//!   [routs that cut across a chain](shortcuts).

mod pairing;
mod shortcuts;
mod symmetry;

use crate::Error;
use crate::evidence::{Contest, Evidence};
use crate::groups::Groups;
use crate::solver::{Network, Position, Tolerance};

const LEVERAGE_PROJECTIONS: usize = 32;
/// For the first fit, which only finds the routs. A looser one would part symmetric players.
const ROUGH: Tolerance = Tolerance::absolute(1e-5, 1e-14);

/// What each contest's imagined games depend on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub leverage: f64,
    /// The share of its pool's games that were not drawn; 1 between groups.
    pub decisive: f64,
    /// Whether it is between groups, so that only imagined games limit its lead.
    pub is_open: bool,
    /// How far its pool's pairings follow the results, from 0 to 1.
    pub following: f64,
}

impl Share {
    /// The imagined wins, which are as many as the losses.
    fn wins(self) -> f64 {
        let Self { leverage, decisive, following, .. } = self;
        leverage * ((1.0 - following) * decisive / 2.0 + following)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Imagined {
    /// One for each contest of the evidence.
    pub shares: Vec<Share>,
    /// For each pool, how far its pairings follow the results.
    pub following: Vec<f64>,
}

impl Imagined {
    /// `network` holds all the contests. Also gives a position near the best fit.
    pub fn new(
        evidence: &Evidence,
        groups: &Groups,
        network: &mut Network,
        start: &Position,
    ) -> Result<(Self, Position), Error> {
        let following = pairing::following(evidence, groups);
        let points = shortcuts::rough_points(evidence, groups);
        let rough = network.fit(start, &points, &evidence.prior_leads(), ROUGH)?;

        let mut weights = network.even_weights(&evidence.contests);
        for (edge, excess) in shortcuts::excess_leads(network, &rough) {
            // In a Swiss event the rough fit's long leads are the very bias that is to be removed.
            let pool = groups.pool[network.players[edge][0] as usize];
            let kept = shortcuts::weight_kept(excess * (1.0 - following[pool]));
            weights[network.terms(edge)].iter_mut().for_each(|weight| *weight *= kept);
        }
        network.adapt(&weights);
        let leverages = leverages(evidence, network, &weights);

        let decisive = decisive_shares(evidence, groups);
        let share = |(contest, leverage): (&Contest, f64)| {
            let pool = groups.pool[contest.a as usize];
            let is_open = !groups.together(contest.a, contest.b);
            let decisive = if is_open { 1.0 } else { decisive[pool] };
            Share { leverage, decisive, is_open, following: following[pool] }
        };
        let shares = evidence.contests.iter().zip(leverages).map(share).collect();
        Ok((Self { shares, following }, rough))
    }

    /// Each contest's points, with `scale` times its imagined games.
    pub fn added_to(&self, evidence: &Evidence, scale: f64) -> Vec<[f64; 2]> {
        let contests = evidence.contests.iter().zip(&self.shares);
        let padded = |(contest, share): (&Contest, &Share)| {
            contest.points().map(|points| points + scale * share.wins())
        };
        contests.map(padded).collect()
    }
}

/// Each term's leverage: its share of its matchup's, and its share in deciding the advantage.
fn leverages(evidence: &Evidence, network: &Network, weights: &[f64]) -> Vec<f64> {
    let edge_weights = network.by_edge(weights);
    let mut of_edges = network.leverages(&edge_weights, LEVERAGE_PROJECTIONS);
    if !of_edges.are_exact {
        symmetry::equalize(evidence, &mut of_edges.values[..network.matchups()]);
    }
    let mut leverages = Vec::with_capacity(weights.len());
    for (edge, leverage) in of_edges.values.into_iter().enumerate() {
        let whole = edge_weights[edge].max(f64::MIN_POSITIVE);
        leverages.extend(weights[network.terms(edge)].iter().map(|part| leverage * part / whole));
    }

    let information: Vec<_> = network
        .slopes()
        .iter()
        .zip(weights)
        .map(|(slope, weight)| weight * slope * slope)
        .collect();
    let total = information.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    for (leverage, information) in leverages.iter_mut().zip(information) {
        *leverage += information / total;
    }
    leverages
}

/// For each pool, the share of its games that were not drawn, as if one more had been decisive.
pub(crate) fn decisive_shares(evidence: &Evidence, groups: &Groups) -> Vec<f64> {
    let (mut draws, mut games) = (vec![0.0; groups.main.len()], vec![1.0; groups.main.len()]);
    for contest in &evidence.contests {
        let pool = groups.pool[contest.a as usize];
        draws[pool] += contest.games[1];
        games[pool] += contest.total();
    }
    draws.iter().zip(games).map(|(draws, games)| 1.0 - draws / games).collect()
}
