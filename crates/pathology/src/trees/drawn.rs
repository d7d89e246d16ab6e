//! Shared trees with one draw of the noise for all cells.
//!
//! This serves minimax, where the noise cannot be integrated cheaply, and trees so small that
//! drawing it is quicker. Only the root moves' noisy values need classifying.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::forest::{Meter, Scale};
use super::model::Backup;
use super::move_error::move_error;
use super::tree::Tree;
use crate::estimate::{Sums, TreeError};
use crate::random::Random;

/// Noisy values are held in units of 1 / `ONE`, which leaves room for the widest noise allowed.
const ONE: f64 = (1 << 24) as f64;

#[inline(always)]
fn fixed(value: f64) -> i32 {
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
        let classes = &self.scales[scale].classes;
        let branching = self.tree.branching as usize;
        self.scales[scale].classify(&self.moves, &mut self.truth);
        for ((bins, noise), error) in self.levels.iter().zip(&mut self.errors) {
            let horizon =
                Horizon { representatives: &self.representatives[scale], bins, noise, branching };
            let span = bins.len() / branching;
            // A move that falls short of the best class so far needs no exact value.
            let mut floor = -i32::MAX;
            for (index, class) in self.heuristic.iter_mut().enumerate().rev() {
                let value = match self.tree.model.backup {
                    Backup::Minimin => horizon.best(index * span, span, 1),
                    Backup::Minimax => -horizon.negamax(index * span, span, -1, -i32::MAX, -floor),
                };
                *class = classes.nearest(f64::from(value) / ONE);
                if let Some(below) = class.checked_sub(1) {
                    floor = floor.max(fixed(classes.representative(below)));
                }
            }
            *error = move_error(&self.truth, &self.heuristic).into();
        }
        sums.add(&self.errors);
    }
}

/// The noisy values at the search's horizon.
struct Horizon<'a> {
    representatives: &'a [i32],
    bins: &'a [u16],
    noise: &'a [i32],
    branching: usize,
}

impl Horizon<'_> {
    /// The greatest of `sign` times the `span` values from `first` on.
    #[inline(always)]
    fn best(&self, first: usize, span: usize, sign: i32) -> i32 {
        let nodes = self.bins[first..][..span].iter().zip(&self.noise[first..]);
        let values = nodes.map(|(&bin, noise)| self.representatives[usize::from(bin)] + noise);
        values.fold(-i32::MAX, |best, value| best.max(sign * value))
    }

    /// Alpha-beta search of the node above those values, for the side that maximises `sign` times
    /// them. Values tend to rise from left to right, so each side starts at its better end.
    fn negamax(&self, first: usize, span: usize, sign: i32, mut alpha: i32, beta: i32) -> i32 {
        if span <= self.branching {
            return self.best(first, span, sign);
        }
        let span = span / self.branching;
        for turn in 0..self.branching {
            let child = if sign > 0 { self.branching - 1 - turn } else { turn };
            alpha = alpha.max(-self.negamax(first + child * span, span, -sign, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}
