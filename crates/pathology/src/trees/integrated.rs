//! The exact error of a given minimin tree, averaged over all noise.
//!
//! A move's heuristic value is the best of its nodes at the horizon, so its distribution function
//! is the product of theirs, and only their number in each class matters. The arithmetic runs on
//! eight heuristic classes at a time, in an order that does not depend on the CPU.

use std::array::from_fn;

use foldhash::HashMap;

use super::Tree;
use super::classes::Classes;
use super::forest::{Meter, Scale};
use super::leaves::count;
use crate::estimate::{Sums, TreeError};

const LANES: usize = 8;
type Lanes = [f64; LANES];

/// Stands for the logarithm of 0.
const LOG_OF_ZERO: f64 = -700.0;
/// Classes so low that all moves fall into them with no more than this chance count as one.
const NEGLIGIBLE: f64 = 1e-13;
/// A node with less than this chance of reaching a class is left out of its sum.
const UNREACHABLE: f64 = 1e-19;

pub(crate) struct Integrated<'a> {
    tree: &'a Tree,
    noises: Vec<Noise>,
    nodes: Vec<u16>,
    /// For each depth beyond 1 and each move, the number of nodes below each bin.
    tallies: Vec<Vec<Vec<u32>>>,
    moves: Vec<u16>,
    choice: Choice,
    errors: Vec<TreeError>,
    scales: &'a [Scale],
}

/// What noise does to the classes of one scale.
struct Noise {
    /// The first bin of each class, and the end of the last.
    starts: Vec<usize>,
    blocks: Vec<Block>,
    /// The error at depth 1 depends only on the moves' true classes, which keep recurring.
    shallow: HashMap<Vec<u16>, TreeError>,
}

/// Eight heuristic classes.
struct Block {
    /// The lowest true class that noise can lift beyond one of them.
    first: usize,
    /// From that true class on, the log of the chance of landing no higher than each.
    log_up_to: Vec<Lanes>,
}

impl Noise {
    fn new(Scale { classes, class_of_bin }: &Scale) -> Self {
        let start = |class| class_of_bin.partition_point(|&of_bin| usize::from(of_bin) < class);
        let blocks = (0..classes.heuristic_count()).step_by(LANES);
        Self {
            starts: (0..=classes.true_count()).map(start).collect(),
            blocks: blocks.map(|lowest| Block::new(classes, lowest)).collect(),
            shallow: HashMap::default(),
        }
    }
}

impl Block {
    fn new(classes: &Classes, lowest: usize) -> Self {
        let count = classes.true_count();
        let first =
            (0..count).take_while(|&t| classes.chance_above(t, lowest) < UNREACHABLE).count();
        let row = |true_class| {
            from_fn(|lane| {
                libm::log1p(-classes.chance_above(true_class, lowest + lane)).max(LOG_OF_ZERO)
            })
        };
        Self { first, log_up_to: (first..count).map(row).collect() }
    }
}

impl<'a> Meter<'a> for Integrated<'a> {
    fn new(tree: &'a Tree, scales: &'a [Scale]) -> Self {
        let branching = tree.branching as usize;
        let tally = vec![0; scales[0].class_of_bin.len() + 1];
        let tallies = |&depth: &u32| vec![tally.clone(); if depth > 1 { branching } else { 0 }];
        Self {
            tree,
            scales,
            noises: scales.iter().map(Noise::new).collect(),
            nodes: Vec::new(),
            tallies: tree.model.depths.iter().map(tallies).collect(),
            moves: Vec::new(),
            choice: Choice::new(branching, scales),
            errors: vec![TreeError::default(); tree.model.depths.len()],
        }
    }

    #[inline(always)]
    fn load(&mut self, leaves: &[u16]) {
        self.tree.back_up(leaves, 1, &mut self.moves);
        for (tallies, &depth) in self.tallies.iter_mut().zip(&self.tree.model.depths) {
            if depth == 1 {
                continue;
            }
            let mut level = leaves;
            if depth < self.tree.model.height {
                self.tree.back_up(leaves, depth, &mut self.nodes);
                level = &self.nodes;
            }
            let span = self.tree.nodes(depth - 1);
            for (tally, nodes) in tallies.iter_mut().zip(level.chunks_exact(span)) {
                count(nodes, tally);
                let mut below = 0;
                for count in tally {
                    (*count, below) = (below, below + *count);
                }
            }
        }
    }

    #[inline(always)]
    fn measure(&mut self, scale: usize, sums: &mut Sums) {
        let (noise, choice) = (&mut self.noises[scale], &mut self.choice);
        let class_of_bin = &self.scales[scale].class_of_bin;
        for (class, &bin) in choice.truth.iter_mut().zip(&self.moves) {
            *class = class_of_bin[usize::from(bin)];
        }
        // Depth 1 comes last, since it reorders the moves.
        for (tallies, error) in self.tallies.iter().zip(&mut self.errors).rev() {
            *error = if tallies.is_empty() {
                choice.shallow(noise)
            } else {
                choice.deep(noise, tallies)
            };
        }
        sums.add(&self.errors);
    }
}

/// The choice among the root moves.
struct Choice {
    truth: Vec<u16>,
    /// For each move, its number of nodes in each true class.
    counts: Vec<Vec<f64>>,
    /// For each move, 0 and then the chance of a heuristic value no higher than each class.
    up_to: Vec<Vec<f64>>,
    /// For the wrong moves and for the right ones, the chance that so many of them are in a
    /// class and the rest below it.
    tied: [Vec<Lanes>; 2],
    reciprocals: Vec<f64>,
}

impl Choice {
    fn new(branching: usize, scales: &[Scale]) -> Self {
        let classes = scales.iter().map(|scale| scale.classes.heuristic_count()).max().unwrap_or(0);
        Self {
            truth: vec![0; branching],
            counts: vec![vec![0.0; classes]; branching],
            up_to: vec![vec![0.0; classes + LANES + 1]; branching],
            tied: from_fn(|_| vec![[0.0; LANES]; branching + 1]),
            reciprocals: (0..=branching).map(|count| 1.0 / count as f64).collect(),
        }
    }

    #[inline(always)]
    fn shallow(&mut self, noise: &mut Noise) -> TreeError {
        self.truth.sort_unstable();
        if let Some(&error) = noise.shallow.get(&self.truth) {
            return error;
        }
        for (counts, &class) in self.counts.iter_mut().zip(&self.truth) {
            counts[..usize::from(class)].fill(0.0);
            counts[usize::from(class)] = 1.0;
        }
        let error = self.error(&noise.blocks);
        noise.shallow.insert(self.truth.clone(), error);
        error
    }

    #[inline(always)]
    fn deep(&mut self, noise: &Noise, tallies: &[Vec<u32>]) -> TreeError {
        for (counts, tally) in self.counts.iter_mut().zip(tallies) {
            for (count, bins) in counts.iter_mut().zip(noise.starts.windows(2)) {
                *count = f64::from(tally[bins[1]] - tally[bins[0]]);
            }
        }
        self.error(&noise.blocks)
    }

    #[inline(always)]
    fn error(&mut self, blocks: &[Block]) -> TreeError {
        let best = self.truth.iter().fold(0, |best, &class| best.max(class));
        if self.truth.iter().all(|&class| class == best) {
            return TreeError::default();
        }
        let (mut mean, mut square) = ([0.0; LANES], [0.0; LANES]);
        for block in self.distribute(blocks)..blocks.len() {
            let [wrong_moves, right_moves] = self.count_ties(block, best);
            let [wrong, right] = &self.tied;
            for (wrong_count, wrong) in wrong[..=wrong_moves].iter().enumerate().skip(1) {
                let (mut shares, mut squares) = ([0.0; LANES], [0.0; LANES]);
                for (right, each) in
                    right[..=right_moves].iter().zip(&self.reciprocals[wrong_count..])
                {
                    let share = wrong_count as f64 * each;
                    shares = add_product(shares, *right, [share; LANES]);
                    squares = add_product(squares, *right, [share * share; LANES]);
                }
                mean = add_product(mean, *wrong, shares);
                square = add_product(square, *wrong, squares);
            }
        }
        TreeError { mean: mean.iter().sum(), square: square.iter().sum() }
    }

    /// Fills `up_to` from the top down, and returns the lowest block that matters.
    #[inline(always)]
    fn distribute(&mut self, blocks: &[Block]) -> usize {
        for (index, block) in blocks.iter().enumerate().rev() {
            let mut all_below = 1.0;
            for ((up_to, counts), &class) in
                self.up_to.iter_mut().zip(&self.counts).zip(&self.truth)
            {
                let counts = counts.get(block.first..=usize::from(class)).unwrap_or_default();
                let mut log = [0.0; LANES];
                for (&count, &row) in counts.iter().zip(&block.log_up_to) {
                    log = add_product(log, [count; LANES], row);
                }
                let up_to = &mut up_to[index * LANES..][..=LANES];
                up_to[0] = 0.0;
                up_to[1..].iter_mut().zip(log).for_each(|(chance, log)| *chance = exp(log));
                all_below *= up_to[1];
            }
            if all_below < NEGLIGIBLE {
                return index;
            }
        }
        0
    }

    /// Fills `tied` for one block, and returns the numbers of wrong and of right moves.
    #[inline(always)]
    fn count_ties(&mut self, block: usize, best: u16) -> [usize; 2] {
        let mut moves = [0, 0];
        self.tied.iter_mut().for_each(|tied| tied[0] = [1.0; LANES]);
        for (up_to, &class) in self.up_to.iter().zip(&self.truth) {
            let up_to = &up_to[block * LANES..][..=LANES];
            let below: Lanes = from_fn(|lane| up_to[lane]);
            let inside: Lanes = from_fn(|lane| up_to[lane + 1] - up_to[lane]);
            let kind = usize::from(class == best);
            moves[kind] += 1;
            let mut carried = [0.0; LANES];
            for chance in &mut self.tied[kind][..moves[kind]] {
                let before = *chance;
                *chance = add_product(carried, before, below);
                carried = from_fn(|lane| before[lane] * inside[lane]);
            }
            self.tied[kind][moves[kind]] = carried;
        }
        moves
    }
}

#[inline(always)]
fn add_product(sum: Lanes, a: Lanes, b: Lanes) -> Lanes {
    from_fn(|lane| sum[lane] + a[lane] * b[lane])
}

/// eˣ for x ≤ 0, with no branch or call, so that eight of them compile to vector code.
#[inline(always)]
fn exp(x: f64) -> f64 {
    /// Adding this rounds to a whole number, and leaves that number in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    /// Smaller chances become 0, before their products turn subnormal and slow.
    const FLOOR: f64 = -50.0;
    /// 1/12!, 1/11!, … 1/1!
    const SERIES: [f64; 12] = {
        let (mut series, mut power) = ([1.0; 12], 2);
        while power <= 12 {
            series[12 - power] = series[13 - power] / power as f64;
            power += 1;
        }
        series
    };
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * std::f64::consts::LN_2;
    let mut series = 0.0;
    for coefficient in SERIES {
        series = (series + coefficient) * rest;
    }
    let scale = f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52);
    if x < FLOOR { 0.0 } else { (1.0 + series) * scale }
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_agrees_with_the_library() {
        for x in (0..5000).map(|step| f64::from(step) * -0.01) {
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-14, "{x}");
        }
        assert_eq!([super::exp(0.0), super::exp(-1e12)], [1.0, 0.0]);
    }
}
