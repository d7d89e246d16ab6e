//! The numbers of an approximate Cholesky factor, for the weights at hand.

use std::ops::Range;

use super::Real;
use super::elimination::Elimination;

/// The columns of the first so many nodes of an [`Elimination`].
#[derive(Debug)]
pub(crate) struct Factor<V> {
    /// For each entry, its share of its node's weight.
    shares: Vec<V>,
    /// For each node, one over its weight.
    inverse_pivots: Vec<V>,
}

impl<V: Real> Factor<V> {
    pub(super) fn new(pattern: &Elimination, nodes: usize) -> Self {
        let shares = vec![V::ZERO; pattern.starts[nodes] as usize];
        Self { shares, inverse_pivots: vec![V::ZERO; nodes] }
    }

    #[inline(always)]
    pub(super) fn nodes(&self) -> usize {
        self.inverse_pivots.len()
    }

    #[inline(always)]
    pub(super) fn update(&mut self, pattern: &Elimination, weights: &[V]) {
        let (shares, fill_entries) = (&mut self.shares[..], &pattern.fill_entries[..]);
        shares.fill(V::ZERO);
        for (&entry, weight) in pattern.edge_entries.iter().zip(weights) {
            if let Some(sum) = shares.get_mut(entry as usize) {
                *sum += *weight;
            }
        }
        for (node, inverse_pivot) in self.inverse_pivots.iter_mut().enumerate() {
            let mut total = V::TINY;
            for &weight in &shares[pattern.entries(node)] {
                total += weight;
            }
            let inverse = V::from(1.0) / total;
            *inverse_pivot = inverse;
            let mut heavier = V::ZERO;
            for entry in pattern.entries(node).rev() {
                let weight = shares[entry];
                if let Some(sum) = shares.get_mut(fill_entries[entry] as usize) {
                    *sum += weight * heavier;
                }
                shares[entry] = weight * inverse;
                heavier += weight * inverse;
            }
        }
    }
}

impl Factor<f64> {
    pub(super) fn rounded(&self) -> Factor<f32> {
        let round = |values: &[f64]| values.iter().map(|&value| value.min(1e18) as f32).collect();
        Factor { shares: round(&self.shares), inverse_pivots: round(&self.inverse_pivots) }
    }
}

impl<V: Copy> Factor<V> {
    /// The variance of `node` if all later nodes were fixed.
    #[inline(always)]
    pub(super) fn variance(&self, node: usize) -> V {
        self.inverse_pivots[node]
    }

    /// Passes each of these nodes' load on to its neighbours.
    #[inline(always)]
    pub(super) fn forward<X: Real + From<V>>(
        &self,
        pattern: &Elimination,
        nodes: Range<usize>,
        x: &mut [X],
    ) {
        for node in nodes {
            let (load, entries) = (x[node], pattern.entries(node));
            for (&to, &share) in
                pattern.neighbours[entries.clone()].iter().zip(&self.shares[entries])
            {
                x[to as usize] += load * X::from(share);
            }
        }
    }

    /// Solves for these nodes, given all later ones.
    #[inline(always)]
    pub(super) fn backward<X: Real + From<V>>(
        &self,
        pattern: &Elimination,
        nodes: Range<usize>,
        x: &mut [X],
    ) {
        for node in nodes.rev() {
            let entries = pattern.entries(node);
            let mut value = x[node] * X::from(self.inverse_pivots[node]);
            for (&to, &share) in
                pattern.neighbours[entries.clone()].iter().zip(&self.shares[entries])
            {
                value += x[to as usize] * X::from(share);
            }
            x[node] = value;
        }
    }

    /// Sets `cuts` to what each of these nodes must give up of `step`, given all later ones, to
    /// move at most its `limit` against its neighbours.
    #[inline(always)]
    pub(super) fn cut_back<X: Real + From<V>>(
        &self,
        pattern: &Elimination,
        nodes: Range<usize>,
        step: &[X],
        limit: impl Fn(usize) -> f32,
        cuts: &mut [X],
    ) {
        for node in nodes.rev() {
            let entries = pattern.entries(node);
            let (mut own_move, mut cut) = (step[node], X::ZERO);
            for (&to, &share) in
                pattern.neighbours[entries.clone()].iter().zip(&self.shares[entries])
            {
                own_move -= step[to as usize] * X::from(share);
                cut += cuts[to as usize] * X::from(share);
            }
            cuts[node] = cut + own_move.beyond(limit(node).into());
        }
    }
}
