//! The thesis' own procedure, step by step: the reference for the other methods.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::classes::Classes;
use super::model::{Mix, Values};
use super::move_error::move_error;
use super::request::Request;
use super::tree::Tree;
use crate::estimate::{Sums, TreeError};
use crate::random::{self, Random};

/// Builds and searches each requested tree.
pub(crate) fn sample(tree: &Tree, request: &Request, seed: u64) -> Sums {
    let Request { granularity, similarity, .. } = *request;
    let model = &tree.model;
    let classes = Classes::new(tree, granularity);
    let chances: Vec<f64> = tree.copy_chances(similarity).collect();
    // The buffers are kept from tree to tree.
    let (mut leaves, mut scratch) = (vec![0.0; tree.leaves()], Vec::new());
    let (mut true_leaves, mut horizon) = (Vec::new(), Vec::new());
    let (mut true_moves, mut heuristic_moves) = (Vec::new(), Vec::new());
    let mut errors = vec![TreeError::default(); model.depths.len()];
    let mut sums = Sums::default();
    for number in request.trees.clone() {
        let keys = [seed, tree.branching.into(), granularity.into(), similarity.to_bits(), number];
        let random = &mut random::for_keys(&keys);

        // Draw the leaves, and back up their true classes.
        if model.values == Values::Uniform {
            leaves.fill_with(|| random.random());
        } else {
            tree.walk(random, &mut leaves);
        }
        if similarity > 0.0 {
            if model.mix != Mix::Random {
                sort_root_moves(tree, &mut leaves, &mut scratch);
            }
            copy_from_sorted_tree(tree, &chances, random, &mut leaves, &mut scratch);
        }
        true_leaves.clear();
        true_leaves.extend(leaves.iter().map(|&leaf| classes.of(leaf)));
        tree.back_up(&true_leaves, 1, &mut true_moves);

        // Search to each depth: add noise to the true values there, and back those up.
        for (error, &depth) in errors.iter_mut().zip(&model.depths) {
            tree.back_up(&true_leaves, depth, &mut horizon);
            for node in &mut horizon {
                let noise = model.noise * random.sample::<f64, _>(StandardNormal);
                *node = classes.nearest(classes.representative(*node) + noise);
            }
            tree.back_up(&horizon, 1, &mut heuristic_moves);
            *error = move_error(&true_moves, &heuristic_moves).into();
        }
        sums.add(&errors);
    }
    sums
}

/// Puts the root moves in rising order of value, so that copied leaves favour no wrong move.
fn sort_root_moves(tree: &Tree, leaves: &mut [f64], bits: &mut Vec<u64>) {
    // The bits of positive floats order as they do, and are quicker to compare.
    bits.clear();
    bits.extend(leaves.iter().map(|leaf| leaf.to_bits()));
    let mut moves: Vec<&[u64]> = bits.chunks(leaves.len() / tree.branching as usize).collect();
    moves.sort_by_cached_key(|subtree| tree.value(1, subtree));
    for (leaves, subtree) in leaves.chunks_mut(moves[0].len()).zip(moves) {
        for (leaf, &bits) in leaves.iter_mut().zip(subtree) {
            *leaf = f64::from_bits(bits);
        }
    }
}

/// Draws a second tree, sorts it, and copies each of its leaves by that leaf's chance.
fn copy_from_sorted_tree(
    tree: &Tree,
    chances: &[f64],
    random: &mut Random,
    leaves: &mut [f64],
    sorted_bits: &mut Vec<u64>,
) {
    sorted_bits.clear();
    sorted_bits.extend(leaves.iter().map(|_| random.random::<f64>().to_bits()));
    sorted_bits.sort_unstable();
    let leaves_a_draw = if tree.model.mix == Mix::Random { tree.branching } else { 1 };
    let (mut draw, mut uses_left) = (0.0, 0);
    for ((leaf, &sorted), &chance) in leaves.iter_mut().zip(&*sorted_bits).zip(chances) {
        if uses_left == 0 {
            draw = random.random();
            uses_left = leaves_a_draw;
        }
        uses_left -= 1;
        *leaf = std::hint::select_unpredictable(draw < chance, f64::from_bits(sorted), *leaf);
    }
}
