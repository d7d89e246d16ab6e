//! The part of the factor that all samples share.

use super::{Factor, Network};

/// A factor of this many entries stays in the cache, so each sample may as well have its own.
const SMALL_FACTOR: u32 = 12_000;
/// Past this many neighbours, the samples' random weights average out and they can share columns.
const FEW_NEIGHBOURS: usize = 4;
/// They do not average out for a node with less weight than this, about that of 16 even games.
const LIGHT_NODE: f64 = 4.0;
/// No columns are shared if one in so many is such a node's.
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
        let is_crowded = |&node: &usize| {
            pattern.starts[node] > SMALL_FACTOR && pattern.entries(node).len() > FEW_NEIGHBOURS
        };
        let first = (0..nodes).find(is_crowded).unwrap_or(nodes);
        let degrees = network.degrees(weights);
        let light = degrees[first..nodes].iter().filter(|&&degree| degree < LIGHT_NODE).count();
        let first = if light * LIGHT_NODES_RARE > nodes - first { nodes } else { first };
        Self { first, ..Self::whole(network, weights) }
    }
}
