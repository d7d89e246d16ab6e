//! Trees that serve many cells at once.
//!
//! The class edges of all the granularities cut [0, 1] into bins, and a leaf is stored as its bin.
//! Taking the best child and classifying commute, so the tree is backed up once for all of them.
//! Every similarity mixes the same independent tree with the same sorted one.

use std::ops::Range;

use rand::{Rng, RngExt};
use rand_distr::Exp1;
use serde::{Deserialize, Serialize};

use super::classes::Classes;
use super::{Mix, Random, Tree, Values, random};
use crate::estimate::Sums;

/// Values in [0, 1] are held in units of 1 / `ONE`.
const ONE: f64 = (1u64 << 32) as f64;
/// The top bits of a value that index the table of bins.
const GUIDE_BITS: u32 = 14;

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
    let (mut forest, mut meter) = (Forest::new(tree, edges), M::new(tree, scales));
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            for index in first..end {
                let stream = |purpose| {
                    random(&[seed, tree.branching.into(), tree.model.mix as u64, index, purpose])
                };
                forest.grow_independent(&mut stream(0));
                if dependent {
                    forest.grow_sorted(&mut stream(1));
                }
                meter.start(&mut stream(2));
                let mut sums = sums.iter_mut();
                for (orders, scales, chances) in &mixes {
                    if orders.iter().any(|order| order.trees.contains(&index)) {
                        meter.load(forest.mix(chances));
                    }
                    for ((order, &scale), sums) in orders.iter().zip(scales).zip(&mut sums) {
                        if order.trees.contains(&index) {
                            meter.measure(scale, sums);
                        }
                    }
                }
            }
        },
    );
    sums
}

/// An independent tree, a sorted one, and their mix.
struct Forest<'a> {
    tree: &'a Tree,
    /// The upper edge of each bin.
    edges: Vec<u64>,
    /// The bin of the lowest value with these top bits.
    guide: Vec<u16>,
    reals: Vec<f64>,
    values: Vec<u32>,
    moves: Vec<(u32, usize)>,
    independent: Vec<u16>,
    sorted: Vec<u16>,
    /// 31 random bits a leaf: it is copied if they are below its chance.
    draws: Vec<u32>,
    mixed: Vec<u16>,
}

impl<'a> Forest<'a> {
    fn new(tree: &'a Tree, edges: &[u64]) -> Self {
        let bin = |top: u64| edges.partition_point(|&edge| edge <= top << (32 - GUIDE_BITS)) as u16;
        let leaves = tree.leaves();
        Self {
            tree,
            edges: edges.iter().copied().chain([u64::MAX]).collect(),
            guide: (0..1 << GUIDE_BITS).map(bin).collect(),
            reals: vec![0.0; leaves],
            values: vec![0; leaves],
            moves: Vec::new(),
            independent: vec![0; leaves],
            sorted: vec![0; leaves],
            draws: vec![0; leaves],
            mixed: vec![0; leaves],
        }
    }

    #[inline(always)]
    fn grow_independent(&mut self, random: &mut Random) {
        let model = &self.tree.model;
        if model.values == Values::Uniform {
            fill(random, &mut self.values);
        } else {
            self.tree.walk(random, &mut self.reals);
            self.values.iter_mut().zip(&self.reals).for_each(|(v, real)| *v = (real * ONE) as u32);
        }
        let span = self.tree.nodes(model.height - 1);
        let ordered = model.values == Values::Uniform && model.mix != Mix::Random;
        self.moves.clear();
        for (place, subtree) in self.values.chunks_exact(span).enumerate() {
            self.moves.push((if ordered { self.tree.value(1, subtree) } else { 0 }, place));
        }
        self.moves.sort_unstable();
        for (bins, &(_, place)) in self.independent.chunks_exact_mut(span).zip(&self.moves) {
            for (bin, &value) in bins.iter_mut().zip(&self.values[place * span..]) {
                let mut found = self.guide[(value >> (32 - GUIDE_BITS)) as usize];
                while self.edges[usize::from(found)] <= value.into() {
                    found += 1;
                }
                *bin = found;
            }
        }
    }

    /// Needs no sort: the gaps between sorted uniform values are exponential, scaled to sum to 1.
    #[inline(always)]
    fn grow_sorted(&mut self, random: &mut Random) {
        let mut total = 0.0;
        for real in &mut self.reals {
            total += random.sample::<f64, _>(Exp1);
            *real = total;
        }
        let scale = (total + random.sample::<f64, _>(Exp1)) / ONE;
        let (mut leaf, mut bin) = (0, 0);
        while let Some(&real) = self.reals.get(leaf) {
            // Leaps both ways, for there may be far more bins than leaves or far fewer.
            bin += self.edges[bin..].partition_point(|&edge| edge as f64 * scale <= real);
            let edge = self.edges[bin] as f64 * scale;
            let count = self.reals[leaf..].partition_point(|&real| real < edge);
            self.sorted[leaf..][..count].fill(bin as u16);
            leaf += count;
        }
        fill(random, &mut self.draws);
        if self.tree.model.mix == Mix::Random {
            for siblings in self.draws.chunks_exact_mut(self.tree.branching as usize) {
                siblings.fill(siblings[0]);
            }
        }
    }

    #[inline(always)]
    fn mix(&mut self, chances: &[u32]) -> &[u16] {
        let sources = self.independent.iter().zip(&self.sorted);
        let copies = self.draws.iter().zip(chances);
        for (leaf, ((&own, &sorted), (draw, &chance))) in
            self.mixed.iter_mut().zip(sources.zip(copies))
        {
            *leaf = if draw >> 1 < chance { sorted } else { own };
        }
        &self.mixed
    }
}

#[inline(always)]
fn fill(random: &mut Random, words: &mut [u32]) {
    let (pairs, rest) = words.as_chunks_mut();
    for pair in pairs {
        let bits = random.next_u64();
        *pair = [bits as u32, (bits >> 32) as u32];
    }
    rest.fill(random.next_u32());
}
