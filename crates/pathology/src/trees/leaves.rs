//! Growing the leaves of a shared tree, as bins.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::{Mix, Random, Tree, Values};

/// Values in [0, 1] are held in units of 1 / `ONE`.
pub(super) const ONE: f64 = (1u64 << 32) as f64;
/// The top bits of a value that index the table of bins.
const GUIDE_BITS: u32 = 14;
/// Marks an entry of that table whose values fall into several bins.
const SPLIT: u16 = 1 << 15;

/// Finds a value's bin, nearly always in one step.
struct Bins {
    /// The upper edge of each bin but the last.
    edges: Vec<u64>,
    /// The bin of the lowest value with these top bits.
    guide: Box<[u16; 1 << GUIDE_BITS]>,
}

impl Bins {
    fn new(edges: &[u64]) -> Self {
        let mut guide = Box::new([0; 1 << GUIDE_BITS]);
        let mut bin = 0;
        for (top, entry) in (0u64..).zip(guide.iter_mut()) {
            let [start, end] = [top, top + 1].map(|top| top << (32 - GUIDE_BITS));
            bin += edges[bin..].iter().take_while(|&&edge| edge <= start).count();
            let is_split = edges.get(bin).is_some_and(|&edge| edge < end);
            *entry = bin as u16 | if is_split { SPLIT } else { 0 };
        }
        Self { edges: edges.to_vec(), guide }
    }

    #[inline(always)]
    fn find(&self, values: &[u32], bins: &mut [u16]) {
        let guide = &*self.guide;
        for (bin, &value) in bins.iter_mut().zip(values) {
            *bin = guide[(value >> (32 - GUIDE_BITS)) as usize];
            if *bin >= SPLIT {
                *bin = self.search(*bin - SPLIT, value);
            }
        }
    }

    #[cold]
    fn search(&self, first: u16, value: u32) -> u16 {
        let edges = self.edges[first.into()..].iter();
        first + edges.take_while(|&&edge| edge <= value.into()).count() as u16
    }
}

/// An independent tree, a sorted one, and their mix.
pub(super) struct Leaves<'a> {
    tree: &'a Tree,
    bins: Bins,
    walk: Vec<f64>,
    /// Random bits: for one tree's values, for the other's, and then for what is copied.
    bits: Vec<u32>,
    moves: Vec<(u32, usize)>,
    counts: Vec<u32>,
    independent: Vec<u16>,
    sorted: Vec<u16>,
    mixed: Vec<u16>,
}

impl<'a> Leaves<'a> {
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

    #[inline(always)]
    pub fn grow_independent(&mut self, random: &mut Random) {
        let model = &self.tree.model;
        if model.values == Values::Uniform {
            fill(random, &mut self.bits);
        } else {
            self.tree.walk(random, &mut self.walk);
            self.bits
                .iter_mut()
                .zip(&self.walk)
                .for_each(|(bits, leaf)| *bits = (leaf * ONE) as u32);
        }
        let span = self.tree.nodes(model.height - 1);
        let ordered = model.values == Values::Uniform && model.mix != Mix::Random;
        self.moves.clear();
        for (place, subtree) in self.bits.chunks_exact(span).enumerate() {
            self.moves.push((if ordered { self.tree.value(1, subtree) } else { 0 }, place));
        }
        self.moves.sort_unstable();
        for (bins, &(_, place)) in self.independent.chunks_exact_mut(span).zip(&self.moves) {
            self.bins.find(&self.bits[place * span..], bins);
        }
    }

    /// Also draws which leaves are copied, so it comes after the independent tree.
    #[inline(always)]
    pub fn grow_sorted(&mut self, random: &mut Random) {
        fill(random, &mut self.bits);
        self.bins.find(&self.bits, &mut self.sorted);
        if self.sorted.len() < self.counts.len() {
            self.sorted.sort_unstable();
        } else {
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

    /// The leaves, each copied from the sorted tree by its chance in units of 2 / `ONE`.
    #[inline(always)]
    pub fn mix(&mut self, chances: &[u32]) -> &[u16] {
        let sources = self.independent.iter().zip(&self.sorted);
        let copies = self.bits.iter().zip(chances);
        for (leaf, ((&own, &sorted), (draw, &chance))) in
            self.mixed.iter_mut().zip(sources.zip(copies))
        {
            *leaf = if draw >> 1 < chance { sorted } else { own };
        }
        &self.mixed
    }
}

/// Sets `counts` to how often each bin occurs.
#[inline(always)]
pub(super) fn count(bins: &[u16], counts: &mut [u32]) {
    counts.fill(0);
    // Neighbours in a sorted tree share a bin, and would wait for each other's increments.
    let part = bins.len() / 4;
    let parts: [&[u16]; 4] = std::array::from_fn(|index| &bins[index * part..][..part]);
    for index in 0..part {
        parts.iter().for_each(|part| counts[usize::from(part[index])] += 1);
    }
    bins[4 * part..].iter().for_each(|&bin| counts[usize::from(bin)] += 1);
}

/// SplitMix hashes a counter, so unlike the other generators it compiles to vector code.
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
