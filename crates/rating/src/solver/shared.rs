//! The part of the factor that all samples share.

use super::{Factor, Network};

/// A factor of this many entries stays in the cache, so each sample may as well have its own.
const SMALL_FACTOR: u32 = 12_000;
/// Past this many neighbours, the samples' random weights average out and they can share columns.
const FEW_NEIGHBOURS: usize = 4;
/// They take more neighbours to average out for a light node: one with the weight of under 16 even
/// games. That counts if one node in so many is light.
const LIGHT_FEW_NEIGHBOURS: usize = 12;
const LIGHT_NODE: f64 = 4.0;
const LIGHT_NODES_RARE: usize = 20;

/// Samples factor the first nodes with their own weights, and take the other columns from here.
pub(crate) struct SharedFactor {
    pub(super) factor: Factor<f32>,
    /// The first node whose column is shared.
    pub(super) first: usize,
}

impl SharedFactor {
    /// For systems that all have these `weights` of the edges.
    pub(super) fn whole(network: &Network, weights: &[f64]) -> Self {
        let mut factor = Factor::new(&network.pattern, network.ground());
        factor.update(&network.pattern, weights);
        Self { factor: factor.rounded(), first: 0 }
    }

    /// For samples whose weights vary at random around these.
    pub fn around(network: &Network, weights: &[f64]) -> Self {
        let (pattern, nodes) = (&network.pattern, network.ground());
        let first_with_more = |neighbours: usize| {
            let is_crowded = |&node: &usize| {
                pattern.starts[node] > SMALL_FACTOR && pattern.entries(node).len() > neighbours
            };
            (0..nodes).find(is_crowded).unwrap_or(nodes)
        };
        let mut first = first_with_more(FEW_NEIGHBOURS);
        let degrees = network.degrees(weights);
        let light = degrees[first..nodes].iter().filter(|&&degree| degree < LIGHT_NODE).count();
        if light * LIGHT_NODES_RARE > nodes - first {
            first = first_with_more(LIGHT_FEW_NEIGHBOURS);
        }
        Self { first, ..Self::whole(network, weights) }
    }
}
