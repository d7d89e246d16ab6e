//! The move error of independent trees, with no sampling.
//!
//! A node's true and heuristic class have a joint distribution function F(t, h), and the best of n
//! independent nodes has Fⁿ. So a root move's distribution, G, costs the same for any size of tree.
//! A move with classes (t, h) is chosen and right if no other move passes it in either class and
//! it wins the draw among those tied on h. Summed over the b moves, that has the chance
//! Σₖ G(t, h)ᵏ G(t, h − 1)ᵇ⁻¹⁻ᵏ.

use super::classes::Classes;
use super::model::Backup;
use super::tree::Tree;
use crate::error::{Result, require};
use crate::estimate::{Sums, TreeError};
use crate::limits;

/// The logarithm of a chance too small to show in a sum near 1.
const NEGLIGIBLE: f64 = -42.0;

/// Refuses a minimax tree whose rounding errors would reach the figures shown.
pub(crate) fn check(tree: &Tree) -> Result<()> {
    if tree.model.backup == Backup::Minimin {
        return Ok(());
    }
    let balance = tree.balance();
    // The slope of (1 − w)^b at the balance, by which each level magnifies an error.
    let gain = f64::from(tree.branching) * balance / (1.0 - balance);
    let tallest = (limits::MINIMAX_GAIN.ln() / gain.ln()) as u32;
    require(tree.model.height <= tallest, || {
        let branching = tree.branching;
        format!("minimax with branching {branching} is accurate up to a height of {tallest}")
    })
}

/// The error at each of the model's depths, as the sums of a single tree.
pub(crate) fn solve(tree: &Tree, granularity: u32) -> Sums {
    let classes = Classes::new(tree, granularity);
    // For each true class t, the chance of a heuristic class above each h.
    let mut above = Vec::new();
    for t in 0..classes.true_count() {
        above.push((0..classes.heuristic_count()).map(|h| classes.chance_above(t, h)).collect());
    }
    let mut errors = Vec::new();
    for &depth in &tree.model.depths {
        let right = match tree.model.backup {
            Backup::Minimin => minimin(tree, &classes, &above, depth),
            Backup::Minimax => minimax(tree, &classes, &above, depth),
        };
        errors.push(TreeError::from(1.0 - right));
    }
    let mut sums = Sums::default();
    sums.add(&errors);
    sums
}

/// Sums the chance of a right choice over the rows of G, from the lowest true class up.
struct RightChoice {
    branching: u32,
    /// G(t − 1, ·).
    last_row: Vec<f64>,
    chance: f64,
}

impl RightChoice {
    fn new(tree: &Tree, classes: &Classes) -> Self {
        let last_row = vec![0.0; classes.heuristic_count()];
        Self { branching: tree.branching, last_row, chance: 0.0 }
    }

    /// Adds the next true class t, given G(t, ·).
    fn add_row(&mut self, row: impl Iterator<Item = f64>) {
        // G(t, h − 1) and G(t − 1, h − 1).
        let (mut left, mut last_left) = (0.0, 0.0);
        let mut row_chance = 0.0;
        for (here, last) in row.zip(&mut self.last_row) {
            // The chance that a move has exactly the classes (t, h).
            let exactly = (here - left) - (*last - last_left);
            if exactly != 0.0 {
                row_chance += exactly * mixed_powers(here, left, self.branching);
            }
            left = here;
            last_left = *last;
            *last = here;
        }
        self.chance += row_chance;
    }
}

/// Σₖ xᵏ yⁿ⁻¹⁻ᵏ for k below n, by Horner's rule. The quotient (xⁿ − yⁿ) / (x − y) would lose its
/// digits where x is near y.
fn mixed_powers(x: f64, y: f64, n: u32) -> f64 {
    let (mut sum, mut y_power) = (0.0, 1.0);
    for _ in 0..n {
        sum = sum * x + y_power;
        y_power *= y;
    }
    sum
}

/// The chance that a minimin search to `depth` picks a right move.
///
/// It works with 1 − F, which keeps its digits when F is raised to a power such as 35¹⁹.
fn minimin(tree: &Tree, classes: &Classes, above: &[Vec<f64>], depth: u32) -> f64 {
    // The leaves below one node at the horizon, and the nodes at the horizon below one move.
    let (leaves, nodes) = (tree.span(tree.model.height - depth), tree.span(depth - 1));
    let mut choice = RightChoice::new(tree, classes);
    // For each h, the chance of a true class up to t with a heuristic one above h.
    let mut overrated = vec![0.0; classes.heuristic_count()];
    let mut log_below = f64::NEG_INFINITY;
    for (log_edge, above) in classes.log_edges.iter().chain(&[0.0]).zip(above) {
        let log_up_to = leaves * log_edge;
        let in_class = libm::exp(log_up_to) * -libm::expm1(log_below - log_up_to);
        log_below = log_up_to;
        for (sum, above) in overrated.iter_mut().zip(above) {
            *sum += in_class * above;
        }
        if nodes * log_up_to > NEGLIGIBLE {
            let better = -libm::expm1(log_up_to);
            // A node lies outside F(t, h) if it is truly better than t, or else is overrated.
            let tails = overrated.iter().map(|overrated| (better + overrated).min(1.0));
            if depth == 1 {
                choice.add_row(tails.map(|tail| 1.0 - tail));
            } else {
                choice.add_row(tails.map(|tail| none_in_tail(tail, nodes)));
            }
        }
    }
    choice.chance
}

/// (1 − `tail`)ⁿ for this number of `nodes`.
fn none_in_tail(tail: f64, nodes: f64) -> f64 {
    if -nodes * tail < NEGLIGIBLE { 0.0 } else { libm::exp(nodes * libm::log1p(-tail)) }
}

/// The chance that a minimax search to `depth` picks a right move.
///
/// The worst of n nodes has the joint survival function Sⁿ, where S(t, h) = 1 − F(t) − F(h) +
/// F(t, h). So both margins of F are carried up the tree along with it.
fn minimax(tree: &Tree, classes: &Classes, above: &[Vec<f64>], depth: u32) -> f64 {
    // At the horizon: F(t), the chance of each true class alone, and F(h).
    let (mut true_margin, mut in_class) = (Vec::new(), Vec::new());
    let mut joint = vec![0.0; classes.heuristic_count()];
    for (&edge, above) in classes.edges.iter().chain(&[1.0]).zip(above) {
        let mut up_to = edge;
        for level in (depth..tree.model.height).rev() {
            up_to = parent_margin(tree, level, up_to);
        }
        let chance = up_to - true_margin.last().unwrap_or(&0.0);
        add_true_class(&mut joint, chance, above);
        true_margin.push(up_to);
        in_class.push(chance);
    }
    let heuristics: Vec<_> =
        joint.iter().map(|&up_to| margins_upward(tree, depth, up_to)).collect();

    let mut choice = RightChoice::new(tree, classes);
    joint.fill(0.0);
    for (class, &up_to) in true_margin.iter().enumerate() {
        add_true_class(&mut joint, in_class[class], &above[class]);
        let truth = margins_upward(tree, depth, up_to);
        let row = joint.iter().zip(&heuristics);
        choice.add_row(
            row.map(|(&joint, heuristic)| move_joint(tree, depth, joint, &truth, heuristic)),
        );
    }
    choice.chance
}

/// Turns F(t − 1, ·) into F(t, ·), where the true class t has this `chance`.
fn add_true_class(joint: &mut [f64], chance: f64, above: &[f64]) {
    for (sum, above) in joint.iter_mut().zip(above) {
        *sum += chance * (1.0 - above);
    }
}

/// The chance that something holds for all the children of a node, given its `chance` for one.
fn for_all_children(tree: &Tree, chance: f64) -> f64 {
    chance.clamp(0.0, 1.0).powi(tree.branching as i32)
}

/// The chance that a node on `level` is no higher than some class, given that chance for a child.
fn parent_margin(tree: &Tree, level: u32, up_to: f64) -> f64 {
    if tree.maximises(level) {
        for_all_children(tree, up_to)
    } else {
        1.0 - for_all_children(tree, 1.0 - up_to)
    }
}

/// A margin on each level from `depth`, where it is `up_to`, up to the root moves.
fn margins_upward(tree: &Tree, depth: u32, mut up_to: f64) -> Vec<f64> {
    let mut margins = vec![up_to];
    for level in (1..depth).rev() {
        up_to = parent_margin(tree, level, up_to);
        margins.push(up_to);
    }
    margins
}

/// G(t, h), from F(t, h) at `depth` and the [`margins_upward`] of t and of h.
fn move_joint(tree: &Tree, depth: u32, mut joint: f64, truth: &[f64], heuristic: &[f64]) -> f64 {
    for (step, level) in (1..depth).rev().enumerate() {
        joint = if tree.maximises(level) {
            for_all_children(tree, joint)
        } else {
            let survival = for_all_children(tree, 1.0 - truth[step] - heuristic[step] + joint);
            survival - 1.0 + truth[step + 1] + heuristic[step + 1]
        };
    }
    joint
}
