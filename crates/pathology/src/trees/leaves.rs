//! Growing the leaves of a shared tree, as bins.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::bins::{Bins, count};
use super::model::{Mix, Values};
use super::tree::Tree;
use crate::random::Random;

/// Values in [0, 1] are held in units of 1 / `ONE`.
pub(super) const ONE: f64 = (1u64 << 32) as f64;

/// An independent tree, a sorted one, and their mix.
pub(super) struct Leaves<'a> {
    tree: &'a Tree,
    bins: Bins,
    /// The leaves of a random walk; empty if they are uniform.
    walk: Vec<f64>,
    /// Random bits: for one tree's values, for the other's, and then for what is copied.
    bits: Vec<u32>,
    /// Each root move's value, and its place before the moves were sorted.
    moves: Vec<(u32, usize)>,
    /// The sorted tree's leaves in each bin.
    counts: Vec<u32>,
    independent: Vec<u16>,
    sorted: Vec<u16>,
    mixed: Vec<u16>,
}

impl<'a> Leaves<'a> {
    /// Room for the leaves of a `tree`, in the bins between these `edges`.
    pub fn new(tree: &'a Tree, edges: &[u64]) -> Self {
        let leaves = tree.leaves();
        Self {
            tree,
            bins: Bins::new(edges),
            walk: vec![0.0; if tree.model.values == Values::Uniform { 0 } else { leaves }],
            bits: vec![0; leaves],
            moves: Vec::new(),
            counts: vec![0; edges.len() + 1],
            independent: vec![0; leaves],
            sorted: vec![0; leaves],
            mixed: vec![0; leaves],
        }
    }

    /// Draws the tree into which leaves will be copied.
    #[inline(always)]
    pub fn grow_independent(&mut self, random: &mut Random) {
        let model = &self.tree.model;
        if model.values == Values::Uniform {
            fill(random, &mut self.bits);
        } else {
            self.tree.walk(random, &mut self.walk);
            for (bits, leaf) in self.bits.iter_mut().zip(&self.walk) {
                *bits = (leaf * ONE) as u32;
            }
        }
        let span = self.tree.nodes(model.height - 1);
        // The root moves rise in value, so that the copied leaves favour no wrong move.
        let ordered = model.values == Values::Uniform && model.mix != Mix::Random;
        self.moves.clear();
        for (place, subtree) in self.bits.chunks_exact(span).enumerate() {
            let value = if ordered { self.tree.value(1, subtree) } else { 0 };
            self.moves.push((value, place));
        }
        self.moves.sort_unstable();
        for (bins, &(_, place)) in self.independent.chunks_exact_mut(span).zip(&self.moves) {
            self.bins.find(&self.bits[place * span..], bins);
        }
    }

    /// Draws the sorted tree, and the bits that decide which of its leaves are copied. Call it
    /// after `grow_independent`, which uses the same bits.
    #[inline(always)]
    pub fn grow_sorted(&mut self, random: &mut Random) {
        fill(random, &mut self.bits);
        self.bins.find(&self.bits, &mut self.sorted);
        if self.sorted.len() < self.counts.len() {
            self.sorted.sort_unstable();
        } else {
            // With more leaves than bins, counting them is the quicker sort.
            count(&self.sorted, &mut self.counts);
            let mut start = 0;
            for (bin, &count) in self.counts.iter().enumerate() {
                self.sorted[start..][..count as usize].fill(bin as u16);
                start += count as usize;
            }
        }
        fill(random, &mut self.bits);
        if self.tree.model.mix == Mix::Random {
            for siblings in self.bits.chunks_exact_mut(self.tree.branching as usize) {
                siblings.fill(siblings[0]);
            }
        }
    }

    /// The leaves, each copied from the sorted tree by its chance in units of 2 / `ONE`. Those
    /// units leave room in 32 bits for a chance of 1.
    #[inline(always)]
    pub fn mix(&mut self, chances: &[u32]) -> &[u16] {
        let sources = self.independent.iter().zip(&self.sorted);
        let copies = self.bits.iter().zip(chances);
        for (leaf, ((&own, &sorted), (draw, &chance))) in
            self.mixed.iter_mut().zip(sources.zip(copies))
        {
            *leaf = if (draw >> 1) < chance { sorted } else { own };
        }
        &self.mixed
    }
}

/// Fills `words` with random bits. SplitMix hashes a counter, so unlike the other generators it
/// compiles to vector code.
#[inline(always)]
fn fill(random: &mut Random, words: &mut [u32]) {
    let mut counter = SplitMix64::seed_from_u64(random.next_u64());
    let (pairs, rest) = words.as_chunks_mut();
    for pair in pairs {
        let bits = counter.next_u64();
        *pair = [bits as u32, (bits >> 32) as u32];
    }
    rest.fill(random.next_u32());
}
