//! Linear systems in the network's weighted Laplacian, by preconditioned conjugate gradients.

use super::real::{add_scaled, one_at_a_time, set_scaled};
use super::{Factor, Network, Real, SharedFactor, Tolerance};

const MOST_ITERATIONS: usize = 300;

/// The estimated error of a solution.
#[derive(Clone, Copy)]
pub(super) struct Shortfall<V> {
    /// Its squared length in the Laplacian's norm, and the most that any one node adds to that.
    pub energy: V,
    local_energy: V,
    /// Its largest part.
    largest: V,
}

impl<V: Real> Shortfall<V> {
    /// Positive in the lanes that are not yet within `tolerance`, given their energy at the start.
    #[inline(always)]
    pub fn excess(&self, tolerance: Tolerance, at_start: V) -> V {
        let Tolerance { logits, energy, share, local_share } = tolerance;
        // The second bound keeps a few lopsided players from hiding behind a converged crowd.
        let relative = (self.energy - at_start * share.into())
            .max(self.local_energy - at_start * local_share.into());
        let absolute =
            (self.largest - logits.into()).if_positive(self.energy - energy.into(), V::ZERO);
        absolute.if_positive(relative, V::ZERO)
    }
}

pub(super) struct Laplacian<'a, V> {
    network: &'a Network,
    /// One for each edge; set by the caller.
    pub weights: Vec<V>,
    /// Where the advantage is fitted: its entry in each node's row, and in its own. Set by the
    /// caller.
    pub coupling: Vec<V>,
    pub advantage_weight: V,
    /// The right-hand side, set by the caller; afterwards, what is left of it.
    pub residual: Vec<V>,
    pub solution: Vec<V>,
    own: Factor<V>,
    /// Supplies the columns that `own` lacks.
    shared: Option<&'a SharedFactor>,
    /// The preconditioned residual: an estimate of what the solution lacks.
    error: Vec<V>,
    direction: Vec<V>,
    product: Vec<V>,
}

impl<'a, V: Real> Laplacian<'a, V> {
    pub fn new(network: &'a Network, shared: Option<&'a SharedFactor>) -> Self {
        let pattern = &network.pattern;
        let own = shared.map_or(pattern.nodes(), |shared| shared.first);
        Self {
            network,
            weights: vec![V::ZERO; network.ends.len()],
            coupling: Vec::new(),
            residual: network.zeros(),
            solution: network.zeros(),
            own: Factor::new(pattern, own),
            shared,
            advantage_weight: V::TINY,
            error: network.zeros(),
            direction: network.zeros(),
            product: network.zeros(),
        }
    }

    /// Shrinks the error by the factor `reduction`, or to within `tolerance`, and takes one more
    /// step, which by then costs little. Returns the error of zero as a solution.
    ///
    /// `at_start` is the energy that a relative tolerance refers to.
    #[inline(always)]
    pub fn solve(&mut self, reduction: f64, tolerance: Tolerance, at_start: V) -> Shortfall<V> {
        self.own.update(&self.network.pattern, &self.weights);
        let first = self.estimate_error();
        let (mut shortfall, mut last_energy) = (first, V::from(1.0));
        let goal = first.energy * (reduction * reduction).into();
        // One small estimate on the way, by a poor factor, must not end the search.
        let tolerance = match first.excess(tolerance, at_start).any_positive() {
            true => Tolerance { logits: 0.0, ..tolerance },
            false => tolerance,
        };
        for iteration in 0..MOST_ITERATIONS {
            let energy = shortfall.energy;
            // The new direction takes the place of the error, which is not needed again.
            if iteration > 0 {
                add_scaled(&mut self.error, energy / last_energy, &self.direction);
            }
            std::mem::swap(&mut self.direction, &mut self.error);
            // At the limit of their precision, lanes stand still: they would only wander.
            let moving = energy - tolerance.energy.into();
            let length = moving.if_positive(energy / self.multiply(), V::ZERO);
            // Rounding can wreck the search where weights span twenty digits. Its error then grows.
            if (energy - first.energy * 1e8.into()).any_positive() || !length.is_finite() {
                if iteration == 0 {
                    self.solution.fill(V::ZERO);
                }
                break;
            }
            match iteration {
                0 => set_scaled(&mut self.solution, length, &self.direction),
                _ => add_scaled(&mut self.solution, length, &self.direction),
            }
            let unfinished =
                shortfall.excess(tolerance, at_start).if_positive(energy - goal, V::ZERO);
            if !unfinished.any_positive() {
                break;
            }
            add_scaled(&mut self.residual, V::ZERO - length, &self.product);
            last_energy = moving.if_positive(energy, f64::INFINITY.into());
            shortfall = self.estimate_error();
        }
        first
    }

    /// Shortens the solution so that no node moves more than `limit` against its neighbours. Those
    /// that hang on it follow it, and all others keep their whole move.
    #[inline(always)]
    pub fn limit_moves(&mut self, limit: f32) {
        let (pattern, ground, own) =
            (&self.network.pattern, self.network.ground(), self.own.nodes());
        let (step, cuts, shared) = (&self.solution[..], &mut self.error[..], self.shared);
        cuts[ground] = V::ZERO;
        cuts[ground + 1] = self.solution[ground + 1].beyond(limit.into());
        // The last nodes of a chain are far from their neighbours, and rightly move far.
        let limit =
            |node| shared.map_or(limit, |shared| (0.1 * shared.factor.variance(node)).max(limit));
        if let Some(shared) = self.shared {
            shared.factor.cut_back(pattern, own..ground, step, limit, cuts);
        }
        self.own.cut_back(pattern, 0..own, step, limit, cuts);
        add_scaled(&mut self.solution, (-1.0).into(), &self.error);
    }

    /// Sets `error`, and measures it.
    #[inline(always)]
    fn estimate_error(&mut self) -> Shortfall<V> {
        let (pattern, ground, own) =
            (&self.network.pattern, self.network.ground(), self.own.nodes());
        self.error.copy_from_slice(&self.residual);
        self.own.forward(pattern, 0..own, &mut self.error);
        if let Some(shared) = self.shared {
            shared.factor.forward(pattern, own..ground, &mut self.error);
        }
        self.error[ground] = V::ZERO;
        self.error[ground + 1] = self.error[ground + 1] / self.advantage_weight;
        if let Some(shared) = self.shared {
            shared.factor.backward(pattern, own..ground, &mut self.error);
        }
        self.own.backward(pattern, 0..own, &mut self.error);

        let (mut energy, mut local_energy, mut largest) = (V::ZERO, V::ZERO, V::ZERO);
        for (&error, &residual) in self.error.iter().zip(&self.residual) {
            energy += error * residual;
            local_energy = local_energy.max(error * residual);
            largest = largest.max(error.abs());
            one_at_a_time();
        }
        Shortfall { energy, local_energy, largest }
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
        if !self.coupling.is_empty() {
            let last = direction.len() - 1;
            let (advantage, mut coupled) = (direction[last], V::ZERO);
            for (node, &coupling) in self.coupling[..last].iter().enumerate() {
                product[node] += coupling * advantage;
                coupled += coupling * direction[node];
                one_at_a_time();
            }
            product[last] = coupled + self.advantage_weight * advantage;
            curvature += (coupled + product[last]) * advantage;
        }
        curvature
    }
}
