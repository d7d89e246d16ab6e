//! Fitting random noise on the edges, which shows how far the fit itself could be off.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::laplacian::Laplacian;
use super::{LANES, Lanes, Network, Real, SharedFactor, Tolerance};

/// A network at its best fit, with the edges' weights there.
pub(crate) struct Noise<'a> {
    network: &'a Network,
    weights: &'a [f64],
    factor: SharedFactor,
}

impl<'a> Noise<'a> {
    pub fn new(network: &'a Network, weights: &'a [f64]) -> Self {
        Self { network, weights, factor: SharedFactor::whole(network, weights) }
    }

    /// For each player, samples of its error. They have the covariance of the inverse Hessian.
    pub fn errors(&self, seed: u64) -> Vec<Lanes> {
        let signs = self.signs(seed);
        let moves = self.fit(|edge| noise_of(signs[edge], u32::MAX), 0.03, 1e-6);
        (0..self.network.players_count()).map(|it| self.network.player_moved(it, &moves)).collect()
    }

    /// For two groups of edges, how many of their leads the *other* edges decide: the sum of one
    /// less the leverage. It is right to about `accuracy`, and random by about half its root.
    pub fn decided(&self, groups: [std::ops::Range<usize>; 2], accuracy: f64) -> [f64; 2] {
        const HALF: usize = LANES / 2;
        let signs = self.signs(0);
        let lanes_of = |edge| match groups.iter().position(|group| group.contains(&edge)) {
            Some(group) => ((1 << HALF) - 1) << (HALF * group),
            None => 0,
        };
        let noise = |edge| noise_of(signs[edge], lanes_of(edge));
        let moves = self.fit(noise, 1e-5, accuracy);
        // What the fit leaves of the noise. As a sum of squares, it loses no digits.
        let mut left = Lanes::ZERO;
        for (edge, weight) in self.weights.iter().enumerate() {
            let rest =
                noise(edge) - self.network.edges().across(edge, &moves) * weight.sqrt().into();
            left += rest * rest;
        }
        [0, HALF]
            .map(|first| f64::from(left.0[first..first + HALF].iter().sum::<f32>()) / HALF as f64)
    }

    fn signs(&self, seed: u64) -> Vec<u32> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.weights.iter().map(|_| random.next_u32()).collect()
    }

    /// The nodes' moves, with their error cut by `reduction` or down to `energy`.
    fn fit(&self, noise: impl Fn(usize) -> Lanes, reduction: f64, energy: f64) -> Vec<Lanes> {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                let mut laplacian = Laplacian::<Lanes>::new(self.network, Some(&self.factor));
                for (edge, &weight) in self.weights.iter().enumerate() {
                    laplacian.weights[edge] = Lanes::from(weight).max(Lanes::TINY);
                    let pull = noise(edge) * weight.sqrt().into();
                    self.network.edges().spread(edge, pull, &mut laplacian.residual);
                }
                laplacian.solve(reduction, Tolerance::absolute(0.0, energy), Lanes::ZERO);
                laplacian.solution
            },
        )
    }
}

/// ±1 by the bits of `signs`, in the lanes whose bits are set in `lanes`, and 0 in the others.
#[inline(always)]
fn noise_of(signs: u32, lanes: u32) -> Lanes {
    Lanes::from_fn(|lane| (lanes >> lane & 1) as f32 * (1.0 - 2.0 * (signs >> lane & 1) as f32))
}
