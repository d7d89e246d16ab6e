//! The move error of independent trees, with no sampling.
//!
//! A node's true and heuristic class have a joint distribution function F(t, h), and the best of n
//! independent nodes has Fⁿ. So a root move's distribution, G, costs the same for any size of tree.
//! A move with classes (t, h) is chosen and right if no other move passes it in either class and
//! it wins the draw among those tied on h. Summed over the b moves, that has the chance
//! Σₖ G(t, h)ᵏ G(t, h − 1)ᵇ⁻¹⁻ᵏ.

use super::classes::Classes;
use super::{Backup, Tree};
use crate::estimate::TreeError;
use crate::{Result, limits, require};

/// The logarithm of a chance too small to show in a sum near 1.
const NEGLIGIBLE: f64 = -42.0;

/// Refuses a minimax tree whose rounding errors would reach the figures shown.
pub(crate) fn check(tree: &Tree) -> Result<()> {
    if tree.model.backup == Backup::Minimin {
        return Ok(());
    }
    let balance = tree.balance();
    let gain = f64::from(tree.branching) * balance / (1.0 - balance);
    let tallest = (limits::MINIMAX_GAIN.ln() / gain.ln()) as u32;
    require(tree.model.height <= tallest, || {
        let branching = tree.branching;
        format!("minimax with branching {branching} is accurate up to a height of {tallest}")
    })
}

/// The error at each of the model's depths.
pub(crate) fn errors(tree: &Tree, granularity: u32) -> Vec<TreeError> {
    let classes = Classes::new(tree, granularity);
    let above: Vec<Vec<f64>> = (0..classes.true_count())
        .map(|t| (0..classes.heuristic_count()).map(|h| classes.chance_above(t, h)).collect())
        .collect();
    let error = |&depth: &u32| {
        let mut choice = Choice::new(tree.branching, classes.heuristic_count());
        match tree.model.backup {
            Backup::Minimin => minimin(tree, &classes, &above, depth, &mut choice),
            Backup::Minimax => minimax(tree, &classes, &above, depth, &mut choice),
        }
        TreeError::from(1.0 - choice.right)
    };
    tree.model.depths.iter().map(error).collect()
}

/// Sums the chance of a right choice over the rows of G, from the lowest true class up.
struct Choice {
    branching: u32,
    /// G(t − 1, ·).
    last_row: Vec<f64>,
    right: f64,
}

impl Choice {
    fn new(branching: u32, classes: usize) -> Self {
        Self { branching, last_row: vec![0.0; classes], right: 0.0 }
    }

    fn add_row(&mut self, row: impl Iterator<Item = f64>) {
        let (mut left, mut last_left, mut right) = (0.0, 0.0, 0.0);
        for (here, last) in row.zip(&mut self.last_row) {
            let chance = (here - left) - (*last - last_left);
            if chance != 0.0 {
                let horner = |(sum, power): (f64, f64), _| (sum * here + power, power * left);
                right += chance * (0..self.branching).fold((0.0, 1.0), horner).0;
            }
            (left, last_left, *last) = (here, *last, here);
        }
        self.right += right;
    }
}

/// Works with 1 − F, which keeps its digits when F is raised to a power such as 35¹⁹.
fn minimin(tree: &Tree, classes: &Classes, above: &[Vec<f64>], depth: u32, choice: &mut Choice) {
    let (leaves, nodes) = (tree.span(tree.model.height - depth), tree.span(depth - 1));
    // For each h, the chance of a true class up to t with a heuristic one above h.
    let mut overrated = vec![0.0; classes.heuristic_count()];
    let mut log_below = f64::NEG_INFINITY;
    for (log_edge, above) in classes.log_edges.iter().chain(&[0.0]).zip(above) {
        let log_up_to = leaves * log_edge;
        let chance = libm::exp(log_up_to) * -libm::expm1(log_below - log_up_to);
        log_below = log_up_to;
        overrated.iter_mut().zip(above).for_each(|(sum, above)| *sum += chance * above);
        if nodes * log_up_to > NEGLIGIBLE {
            let better = -libm::expm1(log_up_to);
            choice.add_row(overrated.iter().map(|overrated| match (better + overrated).min(1.0) {
                tail if depth == 1 => 1.0 - tail,
                tail if -nodes * tail < NEGLIGIBLE => 0.0,
                tail => libm::exp(nodes * libm::log1p(-tail)),
            }));
        }
    }
}

/// The worst of n nodes has the joint survival function Sⁿ, which needs both margins of F.
fn minimax(tree: &Tree, classes: &Classes, above: &[Vec<f64>], depth: u32, choice: &mut Choice) {
    let power = |chance: f64| chance.clamp(0.0, 1.0).powi(tree.branching as i32);
    let raise = |up_to: f64, level: u32| {
        if tree.maximises(level) { power(up_to) } else { 1.0 - power(1.0 - up_to) }
    };
    // A margin on each level from `depth` up to the root moves.
    let climb = |start: f64| -> Vec<f64> {
        let mut margins = vec![start];
        (1..depth).rev().for_each(|level| margins.push(raise(margins[margins.len() - 1], level)));
        margins
    };
    let truths: Vec<f64> = (classes.edges.iter().chain(&[1.0]))
        .map(|&edge| (depth..tree.model.height).rev().fold(edge, raise))
        .collect();
    let add_class = |joint: &mut [f64], class: usize| {
        let chance = truths[class] - if class == 0 { 0.0 } else { truths[class - 1] };
        joint.iter_mut().zip(&above[class]).for_each(|(sum, above)| *sum += chance * (1.0 - above));
    };
    let mut joint = vec![0.0; classes.heuristic_count()];
    (0..truths.len()).for_each(|class| add_class(&mut joint, class));
    let heuristics: Vec<Vec<f64>> = joint.iter().map(|&margin| climb(margin)).collect();
    joint.fill(0.0);
    for (class, &margin) in truths.iter().enumerate() {
        add_class(&mut joint, class);
        let truth = climb(margin);
        choice.add_row(joint.iter().zip(&heuristics).map(|(&joint, heuristic)| {
            (1..depth).rev().enumerate().fold(joint, |joint, (step, level)| {
                if tree.maximises(level) {
                    return power(joint);
                }
                let survival = power(1.0 - truth[step] - heuristic[step] + joint);
                survival - 1.0 + truth[step + 1] + heuristic[step + 1]
            })
        }));
    }
}
