//! The classes into which true and heuristic values fall.

use std::f64::consts::SQRT_2;

use super::{Backup, Tree, Values};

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
        // One edge is pinned. The classes below it are even, and so are those above.
        let last_edge = (count - 1.0) / count;
        let log_q = libm::log1p(-model.top_share) / tree.span(model.height - 1);
        let (log_pin, below) = match (model.values, model.backup) {
            (Values::Uniform, Backup::Minimin) => (log_q.max(libm::log(last_edge)), count - 1.0),
            (Values::Uniform, Backup::Minimax) => {
                let balance = tree.balance();
                let pin = if model.height.is_multiple_of(2) { balance } else { 1.0 - balance };
                (libm::log(pin), (pin * count).round().clamp(1.0, count - 1.0))
            }
            _ => (libm::log(last_edge), count - 1.0),
        };
        let pin = libm::exp(log_pin);
        let edge = |index: u32| match f64::from(index) {
            index if index <= below => pin * index / below,
            index => pin + (1.0 - pin) * (index - below) / (count - below),
        };
        let edges: Vec<f64> = (1..granularity).map(edge).collect();
        let mut log_edges: Vec<f64> = edges.iter().map(|&edge| libm::log(edge)).collect();
        log_edges[below as usize - 1] = log_pin;

        let overflows = model.overflow && model.backup == Backup::Minimin;
        let overflow = 0..if overflows { granularity.div_ceil(2) } else { 0 };
        let representatives: Vec<f64> = (0..granularity)
            .map(|class| edge(class).midpoint(edge(class + 1)))
            .chain(overflow.map(|class| 1.0 + (f64::from(class) + 0.5) * edges[0]))
            .collect();
        let cuts = representatives.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
        Self { edges, log_edges, representatives, cuts, noise: model.noise }
    }

    pub fn true_count(&self) -> usize {
        self.edges.len() + 1
    }

    pub fn heuristic_count(&self) -> usize {
        self.representatives.len()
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

    /// The chance that noise takes a node of `true_class` to a class above `class`.
    pub fn chance_above(&self, true_class: usize, class: usize) -> f64 {
        let Some(cut) = self.cuts.get(class) else { return 0.0 };
        if self.noise == 0.0 {
            return f64::from(true_class > class);
        }
        0.5 * libm::erfc((cut - self.representatives[true_class]) / (self.noise * SQRT_2))
    }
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
