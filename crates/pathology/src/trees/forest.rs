//! Trees that serve many cells at once.
//!
//! The class edges of all the granularities cut [0, 1] into bins, and a leaf is stored as its bin.
//! Taking the best child and classifying commute, so the tree is backed up once for all of them.
//! Every similarity mixes the same independent tree with the same sorted one.

use super::classes::Classes;
use super::leaves::{Leaves, ONE};
use super::request::{Request, mixes, tree_numbers};
use super::tree::Tree;
use crate::estimate::Sums;
use crate::random::{self, Random};

/// One granularity's classes, in terms of bins.
pub(crate) struct Scale {
    pub classes: Classes,
    pub class_of_bin: Vec<u16>,
}

impl Scale {
    /// `bin_edges` are the lower edges of all bins but the first, which is in class 0.
    fn new(classes: Classes, bin_edges: &[u64]) -> Self {
        let mut class_of_bin = vec![0];
        for &start in bin_edges {
            class_of_bin.push(classes.edges.partition_point(|&edge| fixed(edge) <= start) as u16);
        }
        Self { classes, class_of_bin }
    }

    /// Sets `classes` to those that hold the `bins`.
    #[inline(always)]
    pub fn classify(&self, bins: &[u16], classes: &mut [u16]) {
        for (class, &bin) in classes.iter_mut().zip(bins) {
            *class = self.class_of_bin[usize::from(bin)];
        }
    }
}

/// A value in the units in which leaves are drawn.
fn fixed(value: f64) -> u64 {
    (value * ONE).round() as u64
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

/// The requests of one similarity.
struct Mixture<'a> {
    requests: &'a [Request],
    /// For each request, the index of its scale.
    scales: Vec<usize>,
    /// Each leaf's chance of being copied, as [`Leaves::mix`] takes it.
    chances: Vec<u32>,
}

/// The tables with which one job measures its trees.
pub(crate) struct Forest<'a> {
    tree: &'a Tree,
    requests: &'a [Request],
    /// The lower edge of each bin but the first.
    bin_edges: Vec<u64>,
    /// One for each granularity that is requested.
    scales: Vec<Scale>,
    mixtures: Vec<Mixture<'a>>,
}

impl<'a> Forest<'a> {
    /// The tables for `requests`, in which equal similarities stand together.
    pub fn new(tree: &'a Tree, requests: &'a [Request]) -> Self {
        let mut granularities: Vec<u32> =
            requests.iter().map(|request| request.granularity).collect();
        granularities.sort_unstable();
        granularities.dedup();
        let all_classes: Vec<_> = granularities.iter().map(|&g| Classes::new(tree, g)).collect();
        let mut bin_edges = Vec::new();
        for classes in &all_classes {
            bin_edges.extend(classes.edges.iter().copied().map(fixed));
        }
        bin_edges.sort_unstable();
        bin_edges.dedup();
        let scales =
            all_classes.into_iter().map(|classes| Scale::new(classes, &bin_edges)).collect();

        let mut mixtures = Vec::new();
        for requests in mixes(requests) {
            let mut scales = Vec::new();
            for request in requests {
                scales.push(granularities.partition_point(|&g| g < request.granularity));
            }
            let chances = tree.copy_chances(requests[0].similarity);
            let chances = chances.map(|chance| (chance * ONE / 2.0) as u32).collect();
            mixtures.push(Mixture { requests, scales, chances });
        }
        Self { tree, requests, bin_edges, scales, mixtures }
    }

    /// Grows the trees and measures them with an `M`. Returns the sums of each request.
    pub fn survey<M: Meter<'a>>(&'a self, seed: u64) -> Vec<Sums> {
        let tree = self.tree;
        let needs_sorted = self.requests.iter().any(|request| request.similarity > 0.0);
        let mut sums = vec![Sums::default(); self.requests.len()];
        let mut leaves = Leaves::new(tree, &self.bin_edges);
        let mut meter = M::new(tree, &self.scales);
        // Giving `sums` away makes the closure `FnOnce`. Any other kind is called through a shim
        // that is compiled for the oldest CPU.
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for number in tree_numbers(self.requests) {
                    let keys = [seed, tree.branching.into(), tree.model.mix as u64, number];
                    let random = &mut random::for_keys(&keys);
                    leaves.grow_independent(random);
                    if needs_sorted {
                        leaves.grow_sorted(random);
                    }
                    meter.start(random);
                    self.measure_mixtures(number, &mut leaves, &mut meter, &mut sums);
                }
                sums
            },
        )
    }

    /// Adds the pair of trees with this `number` to the sums of each request that wants it.
    #[inline(always)]
    fn measure_mixtures(
        &self,
        number: u64,
        leaves: &mut Leaves,
        meter: &mut impl Meter<'a>,
        sums: &mut [Sums],
    ) {
        let mut sums = sums.iter_mut();
        for Mixture { requests, scales, chances } in &self.mixtures {
            if requests.iter().any(|request| request.trees.contains(&number)) {
                meter.load(leaves.mix(chances));
            }
            for ((request, &scale), sums) in requests.iter().zip(scales).zip(&mut sums) {
                if request.trees.contains(&number) {
                    meter.measure(scale, sums);
                }
            }
        }
    }
}
