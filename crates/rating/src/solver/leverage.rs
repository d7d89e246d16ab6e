//! How much of its own lead each edge decides.
//!
//! An edge's leverage is its weight times the effective resistance between its ends: 1 for a
//! bridge, near 0 in a crowd. The leverages of a pool add up to its number of free ratings.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::laplacian::Laplacian;
use super::{LANES, Lanes, Network, Real, SharedFactor, Tolerance};

/// Batches that are solved at once; more would only take more memory.
const BATCHES_AT_ONCE: usize = 4;

/// Each edge's leverage, and whether all of them are exact.
pub(crate) struct Leverages {
    pub values: Vec<f64>,
    pub are_exact: bool,
}

impl Network {
    /// The leverages for these weights of the edges, to which the network must be adapted. They
    /// are exact in small pools, and elsewhere estimated from so many random `projections`.
    pub fn leverages(&self, weights: &[f64], projections: usize) -> Leverages {
        let exact = self.exact_leverages(weights);
        let are_exact = exact.iter().all(Option::is_some);
        let mut values = match are_exact {
            true => vec![0.0; weights.len()],
            false => self.estimated_leverages(weights, projections),
        };
        for (value, exact) in values.iter_mut().zip(exact) {
            *value = exact.unwrap_or(*value);
        }
        Leverages { values, are_exact }
    }

    /// Random ±1 noise is put on the edges and fitted. An edge's leverage is the share of its noise
    /// that the fit explains (Spielman and Srivastava). Most of that is known without sampling: it
    /// is the leverage that the edge would have if all other players were fixed. Only the rest,
    /// which comes from their doubt, is estimated (Sidén and others' Rao–Blackwellized estimate).
    fn estimated_leverages(&self, weights: &[f64], projections: usize) -> Vec<f64> {
        let (factor, degrees) = (SharedFactor::whole(self, weights), self.degrees(weights));
        let mut sums = vec![[0.0; 2]; weights.len()];
        let batches: Vec<_> = (0..projections.div_ceil(LANES) as u64).collect();
        for batches in batches.chunks(BATCHES_AT_ONCE) {
            let project = |&batch: &u64| {
                pulp::Arch::new().dispatch(
                    #[inline(always)]
                    || self.project(weights, &degrees, &factor, batch),
                )
            };
            for squares in batches.par_iter().map(project).collect::<Vec<_>>() {
                for (sum, squares) in sums.iter_mut().zip(squares) {
                    *sum = [sum[0] + squares[0], sum[1] + squares[1]];
                }
            }
        }
        let leverage = |(edge, [explained, left]): (usize, [f64; 2])| {
            let local = self.surroundings(edge, weights, &degrees).local_leverage;
            local + (1.0 - local) * explained / (explained + left + f64::MIN_POSITIVE)
        };
        sums.into_iter().enumerate().map(leverage).collect()
    }

    /// For each edge, the squares of the noise that the other players explain, and that is left.
    #[inline(always)]
    fn project(
        &self,
        weights: &[f64],
        degrees: &[f64],
        factor: &SharedFactor,
        batch: u64,
    ) -> Vec<[f64; 2]> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(batch);
        let signs: Vec<_> = weights.iter().map(|_| random.next_u32()).collect();
        let noise = |edge: usize| {
            Lanes::from_fn(|lane| if signs[edge] >> lane & 1 == 0 { 1.0 } else { -1.0 })
        };
        let edges = self.edges();
        let mut laplacian = Laplacian::<Lanes>::new(self, Some(factor));
        for (edge, &weight) in weights.iter().enumerate() {
            laplacian.weights[edge] = Lanes::from(weight).max(Lanes::TINY);
            edges.spread(edge, noise(edge) * weight.sqrt().into(), &mut laplacian.residual);
        }
        laplacian.solve(0.05, Tolerance::absolute(0.0, 1e-6), Lanes::ZERO);

        let (moves, mut flows) = (&laplacian.solution, self.zeros::<Lanes>());
        for (edge, &weight) in weights.iter().enumerate() {
            edges.spread(edge, edges.across(edge, moves) * weight.into(), &mut flows);
        }
        let mut squares = Vec::with_capacity(weights.len());
        for (edge, &weight) in weights.iter().enumerate() {
            let Surroundings { local_leverage, resistances } =
                self.surroundings(edge, weights, degrees);
            let [a, b] = self.ends[edge].map(|node| node as usize);
            let lead = edges.across(edge, moves);
            let flow = lead * weight.into();
            // The lead of one end's other opponents over the other end's, as weighted means.
            let outer = lead - (flows[a] - flow) * resistances[0].into()
                + (flows[b] + flow) * resistances[1].into();
            let explained = outer * ((1.0 - local_leverage) * weight.sqrt()).into();
            let left = noise(edge) - lead * weight.sqrt().into();
            squares.push([(explained * explained).sum(), (left * left).sum()]);
        }
        squares
    }

    #[inline(always)]
    fn surroundings(&self, edge: usize, weights: &[f64], degrees: &[f64]) -> Surroundings {
        let (weight, [a, b]) = (weights[edge], self.ends[edge]);
        if a == b {
            return Surroundings { local_leverage: 0.0, resistances: [0.0; 2] };
        }
        let resistances = [a, b].map(|node| 1.0 / (degrees[node as usize] - weight).max(1e-12));
        let ratio = weight * (resistances[0] + resistances[1]);
        Surroundings { local_leverage: ratio / (1.0 + ratio), resistances }
    }
}

/// An edge among the other edges of its two ends.
struct Surroundings {
    /// Its leverage if all other players were fixed.
    local_leverage: f64,
    /// For each end, one over the weight of its other edges.
    resistances: [f64; 2],
}
