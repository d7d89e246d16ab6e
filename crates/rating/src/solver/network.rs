//! The graph that is fitted: a node for each free player, an edge for each matchup and prior.

use std::ops::Range;

use super::elimination::Elimination;
use super::laplacian::Laplacian;
use super::{Real, Tolerance};
use crate::Advantage;
use crate::evidence::{Contest, Evidence, Prior};

/// Nodes whose samples fit in a core's own cache, with room to spare.
const CACHED_NODES: u32 = 1024;
/// The pattern is made again once two weights have moved apart by this factor.
const MOST_DRIFT: f64 = 500.0;
/// The weight of a game across 5,600 Elo. Less would count for nothing, but could overflow.
pub(super) const LIGHTEST_EDGE: f64 = 1e-14;

/// Every player's rating, and the first-move advantage, in logits.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub ratings: Vec<f64>,
    pub advantage: f64,
}

impl Position {
    /// With everything times `factor`.
    pub fn scaled(mut self, factor: f64) -> Self {
        self.ratings.iter_mut().for_each(|rating| *rating *= factor);
        Self { advantage: factor * self.advantage, ..self }
    }

    /// The ratings, and last the advantage.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.ratings.iter().copied().chain([self.advantage])
    }
}

/// An advantage that is being fitted.
///
/// It is made to carry the ratings along with it in the way that least changes the expected
/// scores. It is then nearly independent of the other unknowns, however lopsided the sides were.
#[derive(Clone, Debug)]
struct FreeAdvantage {
    /// How far each term's lead moves with it.
    slopes: Vec<f64>,
    /// The largest of those, without its sign.
    steepest: f64,
    /// How far each node moves against it.
    carried: Vec<f64>,
}

/// The likelihood is a sum of *terms*: the contests, then the priors. An *edge* is a matchup, which
/// has a contest for each side that moved first, or a prior.
///
/// A vector of unknowns holds the free nodes, then the ground, which stands for all held players
/// and stays 0, then the advantage.
#[derive(Clone, Debug)]
pub(crate) struct Network {
    /// Each edge's two players.
    pub players: Vec<[u32; 2]>,
    /// Each edge's two nodes.
    pub(super) ends: Vec<[u32; 2]>,
    /// Where each edge's terms begin, and where the last one's end.
    pub(super) term_starts: Vec<u32>,
    /// Each term's [`Contest::side`].
    sides: Vec<f32>,
    /// One over the variance of each prior.
    pub(super) precisions: Vec<f64>,
    node_of: Vec<u32>,
    pub(super) pattern: Elimination,
    /// The edges' weights that `pattern` was chosen for.
    pattern_weights: Vec<f64>,
    advantage: Option<FreeAdvantage>,
}

fn precisions_of(priors: &[Prior]) -> Vec<f64> {
    priors.iter().map(|prior| prior.deviation.powi(-2)).collect()
}

impl Network {
    /// `contests` and the priors must join every player to one that is `held`.
    pub fn new(evidence: &Evidence, contests: &[Contest], held: &[bool]) -> Self {
        let ground = held.iter().filter(|&&held| !held).count() as u32;
        let mut free = 0..;
        let number = |&held: &bool| if held { ground } else { free.next().unwrap_or(ground) };
        let node_of: Vec<_> = held.iter().map(number).collect();

        let (mut players, mut term_starts, mut sides) = (Vec::new(), vec![0], Vec::new());
        for matchup in contests.chunk_by(Contest::same_players) {
            players.push([matchup[0].a, matchup[0].b]);
            sides.extend(matchup.iter().map(|contest| contest.side as f32));
            term_starts.push(sides.len() as u32);
        }
        for prior in &evidence.priors {
            players.push([prior.a, prior.b]);
            sides.push(0.0);
            term_starts.push(sides.len() as u32);
        }
        let mut network = Self {
            ends: players.iter().map(|pair| pair.map(|player| node_of[player as usize])).collect(),
            players,
            term_starts,
            sides,
            precisions: precisions_of(&evidence.priors),
            node_of,
            pattern: Elimination::default(),
            pattern_weights: Vec::new(),
            advantage: None,
        };
        let weights = network.even_weights(contests);
        network.eliminate(ground as usize, network.by_edge(&weights));
        if evidence.advantage == Advantage::Fit {
            network.advantage = Some(network.free_advantage(&weights));
        }
        network
    }

    /// Each term's curvature between equal players: for a contest, a quarter of its games.
    pub fn even_weights(&self, contests: &[Contest]) -> Vec<f64> {
        let games = contests.iter().map(|contest| contest.total() / 4.0);
        games.chain(self.precisions.iter().copied()).collect()
    }

    /// The sum over each edge's terms.
    pub fn by_edge(&self, values: &[f64]) -> Vec<f64> {
        (0..self.ends.len()).map(|edge| values[self.terms(edge)].iter().sum()).collect()
    }

    #[inline(always)]
    pub fn terms(&self, edge: usize) -> Range<usize> {
        self.term_starts[edge] as usize..self.term_starts[edge + 1] as usize
    }

    /// Takes the same priors with other deviations.
    pub fn set_precisions(&mut self, priors: &[Prior]) {
        self.precisions = precisions_of(priors);
    }

    /// How many players there are, held or not.
    pub fn players_count(&self) -> usize {
        self.node_of.len()
    }

    /// How many edges are matchups. They come first.
    #[inline(always)]
    pub fn matchups(&self) -> usize {
        self.ends.len() - self.precisions.len()
    }

    /// Gets ready to solve with these weights, one for each term.
    ///
    /// The factor passes each edge's weight on through a heavier edge. If that one has since lost
    /// its weight, as a game between players who prove to be far apart does, the factor is nothing
    /// like the Hessian. So the pattern has to follow the weights.
    pub fn adapt(&mut self, weights: &[f64]) {
        let edge_weights = self.by_edge(weights);
        if self.has_drifted(&edge_weights) {
            self.eliminate_again(edge_weights);
        }
        if self.advantage.is_some() {
            self.advantage = Some(self.free_advantage(weights));
        }
    }

    /// Whether the pattern no longer suits these weights of the edges.
    pub(super) fn has_drifted(&self, weights: &[f64]) -> bool {
        let (mut least, mut most) = (f64::INFINITY, 0f64);
        for (now, then) in weights.iter().zip(&self.pattern_weights) {
            let ratio = now.max(LIGHTEST_EDGE) / then.max(LIGHTEST_EDGE);
            (least, most) = (least.min(ratio), most.max(ratio));
        }
        most > MOST_DRIFT * least
    }

    /// Chooses the pattern for these weights of the edges. That renumbers the nodes.
    pub(super) fn eliminate_again(&mut self, weights: Vec<f64>) {
        self.eliminate(self.ground(), weights);
        if let Some(free) = &mut self.advantage {
            let before = free.carried.clone();
            for (&node, carried) in self.pattern.renumbered.iter().zip(before) {
                free.carried[node as usize] = carried;
            }
        }
    }

    fn eliminate(&mut self, ground: usize, weights: Vec<f64>) {
        self.pattern = Elimination::new(ground, &self.ends, &weights);
        self.pattern_weights = weights;
        for node in self.node_of.iter_mut().chain(self.ends.iter_mut().flatten()) {
            *node = self.pattern.renumbered[*node as usize];
        }
    }

    /// Sorts the matchups so that a pass over them stays in the cache, and gives the contest that
    /// each term now stands for.
    pub fn sort_edges(&mut self) -> Vec<usize> {
        fn arrange<T: Copy>(values: &mut [T], order: &[usize]) {
            let arranged: Vec<_> = order.iter().map(|&index| values[index]).collect();
            values[..order.len()].copy_from_slice(&arranged);
        }
        let mut order: Vec<_> = (0..self.matchups()).collect();
        order.sort_by_cached_key(|&edge| {
            let [a, b] = self.ends[edge].map(|node| node / CACHED_NODES);
            (a.min(b), a.max(b))
        });
        let (mut contests, mut starts) = (Vec::with_capacity(self.sides.len()), Vec::new());
        for &edge in &order {
            starts.push(contests.len() as u32);
            contests.extend(self.terms(edge));
        }
        self.term_starts[..starts.len()].copy_from_slice(&starts);
        arrange(&mut self.ends, &order);
        arrange(&mut self.players, &order);
        arrange(&mut self.pattern_weights, &order);
        arrange(&mut self.pattern.edge_entries, &order);
        arrange(&mut self.sides, &contests);
        if let Some(free) = &mut self.advantage {
            arrange(&mut free.slopes, &contests);
        }
        contests
    }

    fn free_advantage(&self, weights: &[f64]) -> FreeAdvantage {
        let pulls: Vec<_> = weights
            .iter()
            .zip(&self.sides)
            .map(|(weight, &side)| weight * f64::from(side))
            .collect();
        let mut laplacian = Laplacian::new(self, None);
        laplacian.weights = self.by_edge(weights);
        for (edge, pull) in self.by_edge(&pulls).into_iter().enumerate() {
            self.edges().spread(edge, pull, &mut laplacian.residual);
        }
        laplacian.solve(1e-6, Tolerance::EXACT, 0.0);
        let (carried, mut slopes) = (laplacian.solution, Vec::with_capacity(weights.len()));
        for edge in 0..self.ends.len() {
            let across = self.edges().across(edge, &carried);
            slopes.extend(self.terms(edge).map(|term| f64::from(self.sides[term]) - across));
        }
        let steepest = slopes.iter().fold(0.0, |most: f64, slope| most.max(slope.abs()));
        FreeAdvantage { slopes, steepest, carried }
    }

    /// How far each term's lead moves with the advantage; empty where that is not fitted.
    #[inline(always)]
    pub fn slopes(&self) -> &[f64] {
        self.advantage.as_ref().map_or(&[], |free| &free.slopes)
    }

    /// The most that any lead changes if no unknown moves by more than 1.
    #[inline(always)]
    pub(super) fn lead_per_move(&self) -> f64 {
        2.0 + self.advantage.as_ref().map_or(0.0, |free| free.steepest)
    }

    /// How far `loads` on the players move each of them, where the edges have these `weights`: the
    /// inverse Hessian times `loads`. Held players do not move.
    pub fn response(&self, weights: &[f64], loads: &[f64]) -> Vec<f64> {
        let mut laplacian = Laplacian::new(self, None);
        laplacian.weights.copy_from_slice(weights);
        for (&node, load) in self.node_of.iter().zip(loads) {
            laplacian.residual[node as usize] += load;
        }
        laplacian.solve(1e-4, Tolerance::absolute(0.0, 1e-30), 0.0);
        self.node_of.iter().map(|&node| laplacian.solution[node as usize]).collect()
    }

    /// In each term, the lead of its first player.
    pub fn leads(&self, at: &Position) -> Vec<f64> {
        let mut leads = Vec::with_capacity(self.sides.len());
        for (edge, &[a, b]) in self.players.iter().enumerate() {
            let lead = at.ratings[a as usize] - at.ratings[b as usize];
            let sides = &self.sides[self.terms(edge)];
            leads.extend(sides.iter().map(|&side| lead + f64::from(side) * at.advantage));
        }
        leads
    }

    /// For each node, the sum of the `weights` of its edges to others.
    pub(super) fn degrees(&self, weights: &[f64]) -> Vec<f64> {
        let mut degrees = self.zeros();
        for (ends, weight) in self.ends.iter().zip(weights).filter(|([a, b], _)| a != b) {
            ends.iter().for_each(|&node| degrees[node as usize] += weight);
        }
        degrees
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
        Edges(&self.ends)
    }
}

/// What the inner loops need of a network, small enough to stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Edges<'a>(&'a [[u32; 2]]);

impl Edges<'_> {
    /// How far the nodes' `moves` change the lead on `edge`.
    #[inline(always)]
    pub fn across<V: Real>(self, edge: usize, moves: &[V]) -> V {
        let [a, b] = self.0[edge];
        moves[a as usize] - moves[b as usize]
    }

    /// Adds a pull on the lead of `edge` to the pulls on the nodes.
    #[inline(always)]
    pub fn spread<V: Real>(self, edge: usize, pull: V, pulls: &mut [V]) {
        let [a, b] = self.0[edge];
        pulls[a as usize] += pull;
        pulls[b as usize] -= pull;
    }
}
