//! The graph that is fitted: a node for each free player, an edge for each contest and prior.

use super::elimination::Elimination;
use super::laplacian::Laplacian;
use super::{Factor, Newton, Problem, Real, Tolerance};
use crate::evidence::{Contest, Evidence, Prior};
use crate::{Advantage, Error};

/// Nodes whose samples fit in a core's own cache, with room to spare.
const CACHED_NODES: u32 = 1024;

/// Every player's rating, and the first-move advantage, in logits.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub ratings: Vec<f64>,
    pub advantage: f64,
}

/// An advantage that is being fitted.
///
/// It is made to carry the ratings along with it in the way that least changes the expected
/// scores. It is then nearly independent of the other unknowns, however lopsided the sides were.
#[derive(Debug)]
struct FreeAdvantage {
    /// How far each edge's lead moves with it.
    slopes: Vec<f64>,
    /// How far each node moves against it.
    carried: Vec<f64>,
}

/// A vector of unknowns holds the free nodes, then the ground, which stands for all held players
/// and stays 0, then the advantage. Edges are the contests, then the priors.
#[derive(Debug)]
pub(crate) struct Network {
    ends: Vec<[u32; 2]>,
    pub(super) pattern: Elimination,
    /// One over the variance of each prior.
    pub(super) precisions: Vec<f64>,
    /// The curvature of each edge between equal players: a quarter of its games.
    pub even_weights: Vec<f64>,
    /// Each edge's two players and side.
    players: Vec<(u32, u32, f32)>,
    node_of: Vec<u32>,
    advantage: Option<FreeAdvantage>,
}

impl Network {
    /// `contests` and the priors must join every player to one that is `held`.
    pub fn new(evidence: &Evidence, contests: &[Contest], held: &[bool]) -> Self {
        let ground = held.iter().filter(|&&held| !held).count() as u32;
        let mut free = 0..;
        let number = |&held: &bool| if held { ground } else { free.next().unwrap_or(ground) };
        let mut node_of: Vec<_> = held.iter().map(number).collect();

        let games = contests.iter().map(|contest| (contest.a, contest.b, contest.side as f32));
        let players: Vec<_> =
            games.chain(evidence.priors.iter().map(|prior| (prior.a, prior.b, 0.0))).collect();
        let precisions: Vec<_> =
            evidence.priors.iter().map(|prior| 1.0 / (prior.deviation * prior.deviation)).collect();
        let even_weights: Vec<_> = contests
            .iter()
            .map(|contest| contest.total() / 4.0)
            .chain(precisions.clone())
            .collect();
        let mut ends: Vec<_> =
            players.iter().map(|&(a, b, _)| [node_of[a as usize], node_of[b as usize]]).collect();

        let pattern = Elimination::new(ground as usize, &ends, &even_weights);
        for node in node_of.iter_mut().chain(ends.iter_mut().flatten()) {
            *node = pattern.renumbered[*node as usize];
        }
        let mut network =
            Self { ends, pattern, precisions, even_weights, players, node_of, advantage: None };
        if evidence.advantage == Advantage::Fit {
            network.advantage = Some(network.free_advantage());
        }
        network
    }

    /// Sorts the contests' edges so that a pass over them stays in the cache, and gives the
    /// contest that each now stands for.
    pub fn sort_edges(&mut self) -> Vec<usize> {
        fn arrange<T: Copy>(values: &mut [T], order: &[usize]) {
            let arranged: Vec<_> = order.iter().map(|&edge| values[edge]).collect();
            values[..order.len()].copy_from_slice(&arranged);
        }
        let mut order: Vec<_> = (0..self.ends.len() - self.precisions.len()).collect();
        order.sort_by_cached_key(|&edge| {
            let [a, b] = self.ends[edge].map(|node| node / CACHED_NODES);
            (a.min(b), a.max(b))
        });
        arrange(&mut self.ends, &order);
        arrange(&mut self.players, &order);
        arrange(&mut self.even_weights, &order);
        arrange(&mut self.pattern.edge_entries, &order);
        if let Some(free) = &mut self.advantage {
            arrange(&mut free.slopes, &order);
        }
        order
    }

    fn free_advantage(&self) -> FreeAdvantage {
        let sides = || self.players.iter().map(|&(_, _, side)| f64::from(side)).enumerate();
        let mut laplacian = Laplacian::new(self, None);
        laplacian.weights.copy_from_slice(&self.even_weights);
        for (edge, side) in sides() {
            self.edges().spread(edge, side * self.even_weights[edge], &mut laplacian.residual);
        }
        laplacian.solve(1e-4, Tolerance::EXACT);
        let carried = laplacian.solution;
        let slopes =
            sides().map(|(edge, side)| side - self.edges().across(edge, &carried)).collect();
        FreeAdvantage { slopes, carried }
    }

    /// The best fit to `points`, one for each contest, and to `priors`, found from `start`.
    pub fn fit(
        &self,
        start: &Position,
        points: &[[f64; 2]],
        priors: &[Prior],
        tolerance: Tolerance,
    ) -> Result<Position, Error> {
        let leads = self.leads(start);
        let prior_leads: Vec<_> = priors.iter().map(|prior| prior.lead).collect();
        let mut newton = Newton::new(self, None);
        let problem = Problem { leads: &leads, points, prior_leads: &prior_leads };
        let moved = newton.maximise(&problem, tolerance).ok_or(Error::NotConverged)?;
        let rating = |(player, start)| start + self.player_moved(player, moved);
        Ok(Position {
            ratings: start.ratings.iter().enumerate().map(rating).collect(),
            advantage: start.advantage + self.advantage_moved(moved),
        })
    }

    /// On each edge, the lead of its first player.
    pub fn leads(&self, at: &Position) -> Vec<f64> {
        let lead = |&(a, b, side): &(u32, u32, f32)| {
            at.ratings[a as usize] - at.ratings[b as usize] + f64::from(side) * at.advantage
        };
        self.players.iter().map(lead).collect()
    }

    /// The whole factor for these weights, for samples to share.
    pub fn factor(&self, weights: &[f64]) -> Factor<f32> {
        let mut factor = Factor::new(&self.pattern, self.ground());
        factor.update(&self.pattern, weights);
        factor.rounded()
    }

    #[inline(always)]
    pub fn player_moved<V: Real>(&self, player: usize, unknowns: &[V]) -> V {
        let node = self.node_of[player] as usize;
        match &self.advantage {
            Some(free) => {
                unknowns[node] - self.advantage_moved(unknowns) * free.carried[node].into()
            }
            None => unknowns[node],
        }
    }

    #[inline(always)]
    pub fn advantage_moved<V: Real>(&self, unknowns: &[V]) -> V {
        unknowns[self.ground() + 1]
    }

    #[inline(always)]
    pub(super) fn ground(&self) -> usize {
        self.pattern.nodes()
    }

    pub(super) fn zeros<V: Real>(&self) -> Vec<V> {
        vec![V::ZERO; self.ground() + 2]
    }

    #[inline(always)]
    pub(super) fn edges(&self) -> Edges<'_> {
        let slopes = self.advantage.as_ref().map_or(&[][..], |free| &free.slopes);
        Edges { ends: &self.ends, slopes, advantage: self.ground() + 1 }
    }
}

/// What the inner loops need of a network, small enough to stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Edges<'a> {
    ends: &'a [[u32; 2]],
    /// How far each edge's lead moves with the advantage; empty where that is not fitted.
    pub slopes: &'a [f64],
    advantage: usize,
}

impl Edges<'_> {
    /// How far `unknowns` move the lead on `edge`.
    #[inline(always)]
    pub fn across<V: Real>(self, edge: usize, unknowns: &[V]) -> V {
        let [a, b] = self.ends[edge];
        let difference = unknowns[a as usize] - unknowns[b as usize];
        match self.slopes.get(edge) {
            Some(&slope) => difference + unknowns[self.advantage] * slope.into(),
            None => difference,
        }
    }

    /// Adds a pull on the lead of `edge` to the pulls on the unknowns.
    #[inline(always)]
    pub fn spread<V: Real>(self, edge: usize, pull: V, pulls: &mut [V]) {
        let [a, b] = self.ends[edge];
        pulls[a as usize] += pull;
        pulls[b as usize] -= pull;
        if let Some(&slope) = self.slopes.get(edge) {
            pulls[self.advantage] += pull * slope.into();
        }
    }
}
