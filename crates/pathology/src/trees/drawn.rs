//! Shared minimin trees with one draw of the noise for all cells.
//!
//! This serves trees so small that drawing the noise is quicker than integrating it. Only the root
//! moves' noisy values need classifying.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::forest::{Meter, Scale};
use super::move_error::move_error;
use super::tree::Tree;
use crate::estimate::{Sums, TreeError};
use crate::random::Random;

/// Noisy values are held in units of 1 / `ONE`, which leaves room for the widest noise allowed.
pub(super) const ONE: f64 = (1 << 24) as f64;

#[inline(always)]
pub(super) fn fixed(value: f64) -> i32 {
    (value * ONE) as i32
}

/// Measures the errors of one noisy search to each depth.
pub(crate) struct Drawn<'a> {
    tree: &'a Tree,
    scales: &'a [Scale],
    /// For each scale, the representative of each bin's class.
    representatives: Vec<Vec<i32>>,
    /// For each depth, its nodes' bins and their noise.
    levels: Vec<(Vec<u16>, Vec<i32>)>,
    /// Each root move's bin, its true class, and the class that the search gives it.
    moves: Vec<u16>,
    truth: Vec<u16>,
    heuristic: Vec<u16>,
    errors: Vec<TreeError>,
}

impl<'a> Meter<'a> for Drawn<'a> {
    fn new(tree: &'a Tree, scales: &'a [Scale]) -> Self {
        let mut representatives = Vec::new();
        for Scale { classes, class_of_bin } in scales {
            let values = class_of_bin.iter().map(|&class| fixed(classes.representative(class)));
            representatives.push(values.collect());
        }
        let depths = &tree.model.depths;
        Self {
            tree,
            scales,
            representatives,
            levels: depths.iter().map(|&depth| (Vec::new(), vec![0; tree.nodes(depth)])).collect(),
            moves: Vec::new(),
            truth: vec![0; tree.branching as usize],
            heuristic: vec![0; tree.branching as usize],
            errors: vec![TreeError::default(); depths.len()],
        }
    }

    #[inline(always)]
    fn start(&mut self, random: &mut Random) {
        let deviation = self.tree.model.noise * ONE;
        for (_, noise) in &mut self.levels {
            noise.fill_with(|| (deviation * random.sample::<f64, _>(StandardNormal)) as i32);
        }
    }

    #[inline(always)]
    fn load(&mut self, leaves: &[u16]) {
        let mut lower = leaves;
        for ((bins, _), &depth) in self.levels.iter_mut().zip(&self.tree.model.depths).rev() {
            self.tree.back_up(lower, depth, bins);
            lower = bins;
        }
        self.tree.back_up(lower, 1, &mut self.moves);
    }

    #[inline(always)]
    fn measure(&mut self, scale: usize, sums: &mut Sums) {
        let (classes, representatives) =
            (&self.scales[scale].classes, &self.representatives[scale]);
        self.scales[scale].classify(&self.moves, &mut self.truth);
        for ((bins, noise), error) in self.levels.iter().zip(&mut self.errors) {
            let span = bins.len() / self.truth.len();
            let moves = bins.chunks_exact(span).zip(noise.chunks_exact(span));
            for (class, (bins, noise)) in self.heuristic.iter_mut().zip(moves) {
                let mut best = -i32::MAX;
                for (&bin, noise) in bins.iter().zip(noise) {
                    best = best.max(representatives[usize::from(bin)] + noise);
                }
                *class = classes.nearest(f64::from(best) / ONE);
            }
            *error = move_error(&self.truth, &self.heuristic).into();
        }
        sums.add(&self.errors);
    }
}
