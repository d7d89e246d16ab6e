//! The classes into which true and heuristic values fall.

use std::f64::consts::SQRT_2;

use super::model::{Backup, Values};
use super::tree::Tree;

/// The one edge whose place the model decides. The classes below it are even, and so are those
/// above it.
struct PinnedEdge {
    log: f64,
    classes_below: f64,
}

impl PinnedEdge {
    fn new(tree: &Tree, count: f64) -> Self {
        let model = &tree.model;
        let even = Self { log: libm::log((count - 1.0) / count), classes_below: count - 1.0 };
        match (model.values, model.backup) {
            // Among many leaves, every move would reach an even top class. So it starts no lower
            // than q, which all the leaves of a move stay below with the chance 1 − top share.
            (Values::Uniform, Backup::Minimin) => {
                let log_q = libm::log1p(-model.top_share) / tree.span(model.height - 1);
                Self { log: log_q.max(even.log), ..even }
            }
            // Minimax drives all moves towards one value. An edge there keeps them apart.
            (Values::Uniform, Backup::Minimax) => {
                let balance = tree.balance();
                let edge = if model.height.is_multiple_of(2) { balance } else { 1.0 - balance };
                let classes_below = (edge * count).round().clamp(1.0, count - 1.0);
                Self { log: libm::log(edge), classes_below }
            }
            (Values::Walk | Values::NormalisedSum, _) => even,
        }
    }
}

/// The classes of one granularity. True values fall into the first g of them, and noisy values
/// also into the overflow classes above 1.
pub(crate) struct Classes {
    /// The upper edge of each true class but the last.
    pub edges: Vec<f64>,
    /// Their logarithms, which stay apart from 0 where an edge has rounded to 1.
    pub log_edges: Vec<f64>,
    /// The midpoint of each class: the true ones, then those for overflow.
    pub representatives: Vec<f64>,
    /// Halfway from each representative to the next.
    cuts: Vec<f64>,
    noise: f64,
}

impl Classes {
    pub fn new(tree: &Tree, granularity: u32) -> Self {
        let model = &tree.model;
        let count = f64::from(granularity);
        let PinnedEdge { log: log_pin, classes_below: below } = PinnedEdge::new(tree, count);
        let pin = libm::exp(log_pin);
        // From 0 to 1, both included.
        let mut bounds = Vec::new();
        for index in (0..=granularity).map(f64::from) {
            bounds.push(if index <= below {
                pin * index / below
            } else {
                pin + (1.0 - pin) * (index - below) / (count - below)
            });
        }
        let edges = bounds[1..granularity as usize].to_vec();
        let mut log_edges: Vec<f64> = edges.iter().map(|&edge| libm::log(edge)).collect();
        log_edges[below as usize - 1] = log_pin;

        let mut representatives = midpoints(&bounds);
        if model.overflow && model.backup == Backup::Minimin {
            // Each overflow class is as wide as the lowest class.
            for class in 0..granularity.div_ceil(2) {
                representatives.push(1.0 + (f64::from(class) + 0.5) * edges[0]);
            }
        }
        let cuts = midpoints(&representatives);
        Self { edges, log_edges, representatives, cuts, noise: model.noise }
    }

    /// The granularity.
    pub fn true_count(&self) -> usize {
        self.edges.len() + 1
    }

    /// The same with the overflow classes.
    pub fn heuristic_count(&self) -> usize {
        self.representatives.len()
    }

    /// The value that a class stands for.
    #[inline(always)]
    pub fn representative(&self, class: u16) -> f64 {
        self.representatives[usize::from(class)]
    }

    /// The class that holds a true value.
    #[inline]
    pub fn of(&self, value: f64) -> u16 {
        self.locate(&self.edges, value)
    }

    /// The class whose representative is nearest to a noisy value.
    #[inline]
    pub fn nearest(&self, value: f64) -> u16 {
        self.locate(&self.cuts, value)
    }

    /// The number of `bounds` at or below `value`. Classes are nearly even, so a guess is close.
    #[inline]
    fn locate(&self, bounds: &[f64], value: f64) -> u16 {
        let mut class = ((value / self.edges[0]) as usize).min(bounds.len());
        while class > 0 && value < bounds[class - 1] {
            class -= 1;
        }
        while class < bounds.len() && value >= bounds[class] {
            class += 1;
        }
        class as u16
    }

    /// The chance that noise takes a node of `true_class` to a class above `class`: the upper tail
    /// of the normal distribution, from its representative to the cut.
    pub fn chance_above(&self, true_class: usize, class: usize) -> f64 {
        let Some(cut) = self.cuts.get(class) else { return 0.0 };
        if self.noise == 0.0 {
            return f64::from(true_class > class);
        }
        0.5 * libm::erfc((cut - self.representatives[true_class]) / (self.noise * SQRT_2))
    }
}

fn midpoints(values: &[f64]) -> Vec<f64> {
    values.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;

    fn classes(granularity: u32) -> Classes {
        Classes::new(&Tree { model: Model::default(), branching: 2 }, granularity)
    }

    #[test]
    fn the_top_class_starts_where_the_thesis_says() {
        assert!((classes(2).edges[0] - 0.9576).abs() < 5e-5);
        assert!((classes(4).edges[2] - 0.9576).abs() < 5e-5);
    }

    #[test]
    fn a_top_class_that_is_narrow_already_stays() {
        assert!((classes(40).edges[38] - 0.975).abs() < 1e-12);
    }

    #[test]
    fn a_noisy_value_goes_to_the_nearest_representative() {
        for classes in [2, 5, 40].map(classes) {
            for value in (-50..200).map(|step| f64::from(step) * 0.010_07) {
                let distance = |class: &usize| (classes.representatives[*class] - value).abs();
                let nearest = (0..classes.heuristic_count())
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)));
                assert_eq!(Some(classes.nearest(value).into()), nearest);
            }
        }
    }
}
