//! The clustering factor and the correlation of shared trees: the thesis' equations 4.1 and 4.2.

use super::Tree;
use super::forest::{Meter, Scale};
use crate::estimate::{Spread, Sums};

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
        let value = |&class: &u16| classes.representatives[usize::from(class)];
        let root = value(&class_of_bin[usize::from(self.levels[0][0])]);
        self.values.clear();
        self.values.extend(class_of_bin.iter().map(|class| value(class) - root));
        let value = |&bin: &u16| self.values[usize::from(bin)];
        let branching = self.tree.branching;
        let mut spread = Spread::default();
        for pair in self.levels.windows(2) {
            for (parent, children) in pair[0].iter().zip(pair[1].chunks_exact(branching as usize)) {
                let add = |(sum, squares), child: f64| (sum + child, squares + child * child);
                let (sum, squares) = children.iter().map(value).fold((0.0, 0.0), add);
                spread.add_family(value(parent), branching.into(), sum, squares);
            }
        }
        sums.trees += 1;
        sums.add_similarity(&spread);
    }
}
