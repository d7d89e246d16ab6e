//! The clustering factor and the correlation of shared trees: the thesis' equations 4.1 and 4.2.

use super::forest::{Meter, Scale};
use super::tree::Tree;
use crate::estimate::{Spread, Sums};

/// Measures how alike the true values of neighbouring nodes are.
pub(crate) struct Neighbours<'a> {
    tree: &'a Tree,
    scales: &'a [Scale],
    /// The bins of every level, from the root down.
    levels: Vec<Vec<u16>>,
    /// Each bin's true value, less the root's.
    values: Vec<f64>,
}

impl<'a> Meter<'a> for Neighbours<'a> {
    fn new(tree: &'a Tree, scales: &'a [Scale]) -> Self {
        let levels = vec![Vec::new(); tree.model.height as usize + 1];
        Self { tree, scales, levels, values: Vec::new() }
    }

    #[inline(always)]
    fn load(&mut self, leaves: &[u16]) {
        let mut lower = leaves;
        for (level, bins) in self.levels.iter_mut().enumerate().rev() {
            self.tree.back_up(lower, level as u32, bins);
            lower = bins;
        }
    }

    #[inline(always)]
    fn measure(&mut self, scale: usize, sums: &mut Sums) {
        let Scale { classes, class_of_bin } = &self.scales[scale];
        let root_class = class_of_bin[usize::from(self.levels[0][0])];
        let root = classes.representative(root_class);
        self.values.clear();
        self.values.extend(class_of_bin.iter().map(|&class| classes.representative(class) - root));

        let (branching, values) = (self.tree.branching, self.values.as_slice());
        let mut spread = Spread::default();
        for pair in self.levels.windows(2) {
            let families = pair[0].iter().zip(pair[1].chunks_exact(branching as usize));
            for (&parent, children) in families {
                let (mut sum, mut squares) = (0.0, 0.0);
                for &child in children {
                    let value = values[usize::from(child)];
                    sum += value;
                    squares += value * value;
                }
                spread.add_family(values[usize::from(parent)], branching.into(), sum, squares);
            }
        }
        sums.add_similarity(&spread);
    }
}
