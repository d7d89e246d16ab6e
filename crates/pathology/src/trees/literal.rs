//! The thesis' own procedure, step by step: the reference for the other methods.

use std::ops::Range;

use rand::RngExt;
use rand_distr::StandardNormal;

use super::classes::Classes;
use super::{Mix, Random, Tree, Values, move_error, random};
use crate::estimate::{Sums, TreeError};

pub(crate) fn sample(
    tree: &Tree,
    granularity: u32,
    similarity: f64,
    seed: u64,
    trees: Range<u64>,
) -> Sums {
    let model = &tree.model;
    let classes = Classes::new(tree, granularity);
    let chances: Vec<f64> = tree.copy_chances(similarity).collect();
    let (mut leaves, mut sorted) = (vec![0.0; tree.leaves()], Vec::new());
    let (mut true_leaves, mut nodes) = (Vec::new(), Vec::new());
    let (mut true_moves, mut heuristic_moves) = (Vec::new(), Vec::new());
    let mut errors = vec![TreeError::default(); model.depths.len()];
    let mut sums = Sums::default();
    for index in trees {
        let keys = [seed, tree.branching.into(), granularity.into(), similarity.to_bits(), index];
        let random = &mut random(&keys);
        if model.values == Values::Uniform {
            leaves.fill_with(|| random.random());
        } else {
            tree.walk(random, &mut leaves);
        }
        if similarity > 0.0 {
            mix(tree, &chances, random, &mut leaves, &mut sorted);
        }
        true_leaves.clear();
        true_leaves.extend(leaves.iter().map(|&leaf| classes.of(leaf)));
        tree.back_up(&true_leaves, 1, &mut true_moves);
        for (error, &depth) in errors.iter_mut().zip(&model.depths) {
            tree.back_up(&true_leaves, depth, &mut nodes);
            for node in &mut nodes {
                let noise = model.noise * random.sample::<f64, _>(StandardNormal);
                *node = classes.nearest(classes.representatives[usize::from(*node)] + noise);
            }
            tree.back_up(&nodes, 1, &mut heuristic_moves);
            *error = move_error(&true_moves, &heuristic_moves).into();
        }
        sums.add(&errors);
    }
    sums
}

/// Copies some leaves from a second, sorted tree. The bits of positive floats order as they do.
fn mix(tree: &Tree, chances: &[f64], random: &mut Random, leaves: &mut [f64], bits: &mut Vec<u64>) {
    let mut group = tree.branching as usize;
    if tree.model.mix != Mix::Random {
        bits.clear();
        bits.extend(leaves.iter().map(|leaf| leaf.to_bits()));
        let mut moves: Vec<&[u64]> = bits.chunks(leaves.len() / group).collect();
        moves.sort_by_cached_key(|subtree| tree.value(1, subtree));
        let in_order = moves.into_iter().flatten();
        leaves.iter_mut().zip(in_order).for_each(|(leaf, &bits)| *leaf = f64::from_bits(bits));
        group = 1;
    }
    bits.clear();
    bits.extend(leaves.iter().map(|_| random.random::<f64>().to_bits()));
    bits.sort_unstable();
    let (mut draw, mut siblings_left) = (0.0, 0);
    for ((leaf, &sorted), &chance) in leaves.iter_mut().zip(&*bits).zip(chances) {
        if siblings_left == 0 {
            (draw, siblings_left) = (random.random(), group);
        }
        siblings_left -= 1;
        *leaf = std::hint::select_unpredictable(draw < chance, f64::from_bits(sorted), *leaf);
    }
}
