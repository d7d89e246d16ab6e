//! The exact error of a given minimin tree, averaged over all noise.
//!
//! A move's heuristic value is the best of its nodes at the horizon, so its distribution function
//! is the product of theirs, and only their number in each class matters. The arithmetic runs on
//! eight heuristic classes at a time, in an order that does not depend on the CPU.

use std::array::from_fn;

use foldhash::HashMap;

use super::bins::count;
use super::classes::Classes;
use super::forest::{Meter, Scale};
use super::lanes::{LANES, Lanes, add_product, exp};
use super::tree::Tree;
use crate::estimate::{Sums, TreeError};

/// Stands for the logarithm of 0.
const LOG_OF_ZERO: f64 = -700.0;
/// Classes so low that all moves fall into them with no more than this chance count as one.
const NEGLIGIBLE: f64 = 1e-13;
/// A node with less than this chance of reaching a class is left out of its sum.
const UNREACHABLE: f64 = 1e-19;

/// Measures a tree's mean error at each depth, over all the noise that could be drawn.
pub(crate) struct Integrated<'a> {
    tree: &'a Tree,
    scales: &'a [Scale],
    /// One for each scale.
    noises: Vec<Noise>,
    /// Room for the bins of one level above the leaves.
    nodes: Vec<u16>,
    /// For each depth beyond 1 and each move, the number of nodes below each bin.
    tallies: Vec<Vec<Vec<u32>>>,
    /// Each root move's bin.
    moves: Vec<u16>,
    choice: Choice,
    errors: Vec<TreeError>,
}

/// What noise does to the classes of one scale.
struct Noise {
    /// The first bin of each class, and the end of the last.
    starts: Vec<usize>,
    /// All the heuristic classes, from the lowest up.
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
        let mut starts = Vec::new();
        for class in 0..=classes.true_count() {
            starts.push(class_of_bin.partition_point(|&of_bin| usize::from(of_bin) < class));
        }
        let blocks = (0..classes.heuristic_count()).step_by(LANES);
        Self {
            starts,
            blocks: blocks.map(|lowest| Block::new(classes, lowest)).collect(),
            shallow: HashMap::default(),
        }
    }
}

impl Block {
    /// The block that begins with the heuristic class `lowest`.
    fn new(classes: &Classes, lowest: usize) -> Self {
        let count = classes.true_count();
        let first =
            (0..count).take_while(|&t| classes.chance_above(t, lowest) < UNREACHABLE).count();
        let mut log_up_to = Vec::with_capacity(count - first);
        for true_class in first..count {
            let above: Lanes = from_fn(|lane| classes.chance_above(true_class, lowest + lane));
            log_up_to.push(above.map(|above| libm::log1p(-above).max(LOG_OF_ZERO)));
        }
        Self { first, log_up_to }
    }
}

impl<'a> Meter<'a> for Integrated<'a> {
    fn new(tree: &'a Tree, scales: &'a [Scale]) -> Self {
        let branching = tree.branching as usize;
        let tally = vec![0; scales[0].class_of_bin.len() + 1];
        let mut tallies = Vec::new();
        for &depth in &tree.model.depths {
            tallies.push(if depth == 1 { Vec::new() } else { vec![tally.clone(); branching] });
        }
        Self {
            tree,
            scales,
            noises: scales.iter().map(Noise::new).collect(),
            nodes: Vec::new(),
            tallies,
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
                // Running totals give the nodes of any class by one subtraction.
                let mut below = 0;
                for entry in tally {
                    let inside = *entry;
                    *entry = below;
                    below += inside;
                }
            }
        }
    }

    #[inline(always)]
    fn measure(&mut self, scale: usize, sums: &mut Sums) {
        let (noise, choice) = (&mut self.noises[scale], &mut self.choice);
        self.scales[scale].classify(&self.moves, &mut choice.truth);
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
    /// Each move's true class.
    truth: Vec<u16>,
    /// For each move, its number of nodes in each true class.
    counts: Vec<Vec<f64>>,
    /// For each move, 0 and then the chance of a heuristic value no higher than each class.
    up_to: Vec<Vec<f64>>,
    /// For the `WRONG` moves and for the `RIGHT` ones, the chance that so many of them are in a
    /// class and the rest below it.
    tied: [Vec<Lanes>; 2],
    /// 1 / n for each number of moves.
    reciprocals: Vec<f64>,
}

// Moves are told apart by an index, since a branch on that could not be predicted.
const WRONG: usize = 0;
const RIGHT: usize = 1;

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

    /// The error at depth 1, where each move is its own only node. It sorts the moves.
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

    /// The error at a greater depth, whose nodes are in each move's tally.
    #[inline(always)]
    fn deep(&mut self, noise: &Noise, tallies: &[Vec<u32>]) -> TreeError {
        for (counts, tally) in self.counts.iter_mut().zip(tallies) {
            for (count, bins) in counts.iter_mut().zip(noise.starts.windows(2)) {
                *count = f64::from(tally[bins[1]] - tally[bins[0]]);
            }
        }
        self.error(&noise.blocks)
    }

    /// The mean of the error and of its square, for the moves in `truth` and `counts`.
    ///
    /// If w wrong moves and r right ones tie in the highest heuristic class, the error is
    /// w / (w + r). That is summed over all classes, w and r, each with its chance.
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
                let reciprocals = &self.reciprocals[wrong_count..];
                for (right, reciprocal) in right[..=right_moves].iter().zip(reciprocals) {
                    let share = wrong_count as f64 * reciprocal;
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
                // The next block down overwrites this, unless that one is negligible.
                up_to[0] = 0.0;
                for (chance, log) in up_to[1..].iter_mut().zip(log) {
                    *chance = exp(log);
                }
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
        for tied in &mut self.tied {
            tied[0] = [1.0; LANES];
        }
        for (up_to, &class) in self.up_to.iter().zip(&self.truth) {
            let up_to = &up_to[block * LANES..][..=LANES];
            let below: Lanes = from_fn(|lane| up_to[lane]);
            let inside: Lanes = from_fn(|lane| up_to[lane + 1] - up_to[lane]);
            let kind = if class == best { RIGHT } else { WRONG };
            moves[kind] += 1;
            // Now n are tied if n were and this move is below, or if n − 1 were and it is inside.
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
