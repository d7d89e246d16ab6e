//! Trees that serve many cells at once.
//!
//! The class edges of all the granularities cut [0, 1] into bins, and a leaf is stored as its bin.
//! Taking the best child and classifying commute, so the tree is backed up once for all of them.
//! Every similarity mixes the same independent tree with the same sorted one.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::classes::Classes;
use super::leaves::{Leaves, ONE};
use super::{Random, Tree, random};
use crate::estimate::Sums;

/// The numbered trees that one cell wants.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Order {
    pub granularity: u32,
    pub similarity: f64,
    pub trees: Range<u64>,
}

/// One granularity's classes, in terms of bins.
pub(crate) struct Scale {
    pub classes: Classes,
    pub class_of_bin: Vec<u16>,
}

/// One way of measuring shared trees. Its methods are inlined into code for the CPU at hand.
pub(crate) trait Meter<'a> {
    fn new(tree: &'a Tree, scales: &'a [Scale]) -> Self;

    /// Called for each new pair of trees, before it is mixed.
    fn start(&mut self, _random: &mut Random) {}

    /// Called with the leaves of each mix.
    fn load(&mut self, leaves: &[u16]);

    /// Adds the loaded tree, seen through one of the scales, to `sums`.
    fn measure(&mut self, scale: usize, sums: &mut Sums);
}

/// The scales of `granularities`, and the lower edge of each bin but the first.
pub(crate) fn scales(tree: &Tree, granularities: &[u32]) -> (Vec<Scale>, Vec<u64>) {
    let fixed = |edge: &f64| (edge * ONE).round() as u64;
    let all: Vec<Classes> = granularities.iter().map(|&g| Classes::new(tree, g)).collect();
    let mut edges: Vec<u64> = all.iter().flat_map(|classes| &classes.edges).map(fixed).collect();
    edges.sort_unstable();
    edges.dedup();
    let scale = |classes: Classes| {
        let class =
            |start: &u64| classes.edges.partition_point(|edge| fixed(edge) <= *start) as u16;
        let class_of_bin = std::iter::once(0).chain(edges.iter().map(class)).collect();
        Scale { classes, class_of_bin }
    };
    (all.into_iter().map(scale).collect(), edges)
}

/// The distinct granularities of `orders`, rising.
pub(crate) fn granularities(orders: &[Order]) -> Vec<u32> {
    let mut granularities: Vec<u32> = orders.iter().map(|order| order.granularity).collect();
    granularities.sort_unstable();
    granularities.dedup();
    granularities
}

/// Fills `orders`, in which equal similarities stand together, with the [`scales`] of their
/// [`granularities`].
pub(crate) fn survey<'a, M: Meter<'a>>(
    tree: &'a Tree,
    (scales, edges): &'a (Vec<Scale>, Vec<u64>),
    orders: &[Order],
    seed: u64,
) -> Vec<Sums> {
    let granularities = granularities(orders);
    let scale_of = |order: &Order| granularities.partition_point(|&g| g < order.granularity);
    let mixes: Vec<_> = (orders.chunk_by(|a, b| a.similarity == b.similarity))
        .map(|orders| {
            let chances = tree.copy_chances(orders[0].similarity);
            let chances: Vec<u32> = chances.map(|chance| (chance * ONE / 2.0) as u32).collect();
            (orders, orders.iter().map(scale_of).collect::<Vec<_>>(), chances)
        })
        .collect();
    let dependent = orders.iter().any(|order| order.similarity > 0.0);
    let first = orders.iter().map(|order| order.trees.start).min().unwrap_or(0);
    let end = orders.iter().map(|order| order.trees.end).max().unwrap_or(0);

    let mut sums = vec![Sums::default(); orders.len()];
    let (mut leaves, mut meter) = (Leaves::new(tree, edges), M::new(tree, scales));
    // Giving `sums` away makes the closure `FnOnce`. Any other kind is called through a shim that
    // is compiled for the oldest CPU.
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            for index in first..end {
                let random =
                    &mut random(&[seed, tree.branching.into(), tree.model.mix as u64, index]);
                leaves.grow_independent(random);
                if dependent {
                    leaves.grow_sorted(random);
                }
                meter.start(random);
                let mut sums = sums.iter_mut();
                for (orders, scales, chances) in &mixes {
                    if orders.iter().any(|order| order.trees.contains(&index)) {
                        meter.load(leaves.mix(chances));
                    }
                    for ((order, &scale), sums) in orders.iter().zip(scales).zip(&mut sums) {
                        if order.trees.contains(&index) {
                            meter.measure(scale, sums);
                        }
                    }
                }
            }
            sums
        },
    )
}
