//! How much of its own lead each edge decides.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::laplacian::Laplacian;
use super::{Factor, LANES, Lanes, Network, Real, Tolerance};

/// Batches that are solved at once; more would only take more memory.
const BATCHES_AT_ONCE: usize = 4;

impl Network {
    /// Each edge's weight times its effective resistance: 1 for a bridge, near 0 in a crowd.
    ///
    /// Random ±1 noise is put on the edges and fitted, `projections` times. An edge's leverage is
    /// the share of its noise that the fit explains.
    pub fn leverages(&self, weights: &[f64], projections: usize) -> Vec<f64> {
        let factor = self.factor(weights);
        let mut sums = vec![[0.0; 2]; weights.len()];
        let batches: Vec<_> = (0..projections.div_ceil(LANES) as u64).collect();
        for batches in batches.chunks(BATCHES_AT_ONCE) {
            let project = |&batch: &u64| {
                pulp::Arch::new().dispatch(
                    #[inline(always)]
                    || self.project(weights, &factor, batch),
                )
            };
            for squares in batches.par_iter().map(project).collect::<Vec<_>>() {
                for (sum, squares) in sums.iter_mut().zip(squares) {
                    *sum = [sum[0] + squares[0], sum[1] + squares[1]];
                }
            }
        }
        sums.into_iter().map(|[explained, left]: [f64; 2]| explained / (explained + left)).collect()
    }

    /// For each edge, the squares of the noise that is explained and that is left.
    #[inline(always)]
    fn project(&self, weights: &[f64], factor: &Factor<f32>, batch: u64) -> Vec<[f64; 2]> {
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
        laplacian.solve(0.01, Tolerance { logits: 0.0, energy: 1e-6 });
        let mut squares = Vec::with_capacity(weights.len());
        for (edge, &weight) in weights.iter().enumerate() {
            let explained = edges.across(edge, &laplacian.solution) * weight.sqrt().into();
            let left = noise(edge) - explained;
            squares.push([(explained * explained).sum(), (left * left).sum()]);
        }
        squares
    }
}
