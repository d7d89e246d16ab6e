//! Linear systems in the network's weighted Laplacian, by preconditioned conjugate gradients.

use super::real::{add_scaled, one_at_a_time};
use super::{Factor, Network, Real, Tolerance};

const MOST_ITERATIONS: usize = 300;

/// A factor of this many entries stays in the cache, so each sample may as well have its own.
const SMALL_FACTOR: u32 = 12_000;
/// Past this many neighbours, the samples' random weights average out and they can share columns.
const FEW_NEIGHBOURS: usize = 4;

pub(super) struct Laplacian<'a, V> {
    network: &'a Network,
    /// One for each edge; set by the caller.
    pub weights: Vec<V>,
    /// The right-hand side, set by the caller; afterwards, what is left of it.
    pub residual: Vec<V>,
    pub solution: Vec<V>,
    own: Factor<V>,
    /// Supplies the columns that `own` lacks.
    shared: Option<&'a Factor<f32>>,
    advantage_weight: V,
    /// The preconditioned residual: an estimate of what the solution lacks.
    error: Vec<V>,
    direction: Vec<V>,
    product: Vec<V>,
}

impl<'a, V: Real> Laplacian<'a, V> {
    pub fn new(network: &'a Network, shared: Option<&'a Factor<f32>>) -> Self {
        let pattern = &network.pattern;
        let crowded = |&node: &usize| {
            pattern.starts[node] > SMALL_FACTOR && pattern.entries(node).len() > FEW_NEIGHBOURS
        };
        let own =
            shared.and_then(|_| (0..pattern.nodes()).find(crowded)).unwrap_or(pattern.nodes());
        Self {
            network,
            weights: vec![V::ZERO; network.even_weights.len()],
            residual: network.zeros(),
            solution: network.zeros(),
            own: Factor::new(pattern, own),
            shared,
            advantage_weight: V::ZERO,
            error: network.zeros(),
            direction: network.zeros(),
            product: network.zeros(),
        }
    }

    /// Shrinks the error by the factor `reduction`, or to within `tolerance`, and takes one more
    /// step, which by then costs little. Returns whether zero was already within `tolerance`.
    #[inline(always)]
    pub fn solve(&mut self, reduction: f64, tolerance: Tolerance) -> bool {
        self.update_factor();
        self.solution.fill(V::ZERO);
        self.direction.fill(V::ZERO);
        let (mut goal, mut last_energy) = (V::ZERO, V::from(1.0));
        for iteration in 0..MOST_ITERATIONS {
            let (energy, largest) = self.estimate_error();
            if iteration == 0 {
                goal = (energy * (reduction * reduction).into()).max(tolerance.energy.into());
            }
            let keep = energy / last_energy;
            for (direction, &error) in self.direction.iter_mut().zip(&self.error) {
                *direction = error + keep * *direction;
                one_at_a_time();
            }
            // At the limit of their precision, lanes stand still: they would only wander.
            let moving = energy - tolerance.energy.into();
            let length = moving.if_positive(energy / self.multiply(), V::ZERO);
            add_scaled(&mut self.solution, length, &self.direction);
            let unfinished =
                (largest - tolerance.logits.into()).if_positive(energy - goal, V::ZERO);
            if !unfinished.any_positive() {
                return iteration == 0 && energy.is_finite();
            }
            add_scaled(&mut self.residual, V::ZERO - length, &self.product);
            last_energy = moving.if_positive(energy, f64::INFINITY.into());
        }
        false
    }

    #[inline(always)]
    fn update_factor(&mut self) {
        self.own.update(&self.network.pattern, &self.weights);
        self.advantage_weight = V::TINY;
        for (&slope, &weight) in self.network.edges().slopes.iter().zip(&self.weights) {
            self.advantage_weight += weight * (slope * slope).into();
        }
    }

    /// Sets `error`. Returns its squared length in the Laplacian's norm, and its largest part.
    #[inline(always)]
    fn estimate_error(&mut self) -> (V, V) {
        let (pattern, ground, own) =
            (&self.network.pattern, self.network.ground(), self.own.nodes());
        self.error.copy_from_slice(&self.residual);
        self.own.forward(pattern, 0..own, &mut self.error);
        if let Some(shared) = self.shared {
            shared.forward(pattern, own..ground, &mut self.error);
        }
        self.error[ground] = V::ZERO;
        self.error[ground + 1] = self.error[ground + 1] / self.advantage_weight;
        if let Some(shared) = self.shared {
            shared.backward(pattern, own..ground, &mut self.error);
        }
        self.own.backward(pattern, 0..own, &mut self.error);

        let (mut energy, mut largest) = (V::ZERO, V::ZERO);
        for (&error, &residual) in self.error.iter().zip(&self.residual) {
            energy += error * residual;
            largest = largest.max(error.abs());
            one_at_a_time();
        }
        (energy, largest)
    }

    /// Sets `product` to the Laplacian times `direction`. Returns the curvature along it.
    #[inline(always)]
    fn multiply(&mut self) -> V {
        let (edges, direction, product) =
            (self.network.edges(), &self.direction[..], &mut self.product[..]);
        product.fill(V::ZERO);
        let mut curvature = V::TINY;
        for (edge, &weight) in self.weights.iter().enumerate() {
            let change = edges.across(edge, direction);
            curvature += weight * change * change;
            edges.spread(edge, weight * change, product);
        }
        curvature
    }
}
