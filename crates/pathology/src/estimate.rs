//! Means and their standard errors, from sums that can be merged.

use serde::{Deserialize, Serialize};

/// Below this an error cannot be told from rounding, and counts as 0.
const SMALLEST_ERROR: f64 = 1e-12;

/// The move error E(d) at one depth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DepthError {
    pub depth: u32,
    pub error: f64,
    /// 0 where the error is exact.
    pub standard_error: f64,
}

/// The move error at each depth, and the pathology.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    pub errors: Vec<DepthError>,
    /// The last depth's error over the first's. None with one depth, or no error at the first.
    pub pathology: Option<f64>,
    /// Of the pathology; 0 where it is exact.
    pub standard_error: Option<f64>,
}

/// How alike neighbouring nodes are. A measure is None if no tree defines it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Similarity {
    /// The spread among siblings over that of all nodes: near 0 where siblings are alike.
    pub clustering: Option<f64>,
    pub clustering_standard_error: Option<f64>,
    /// Pearson's r between parent and child.
    pub correlation: Option<f64>,
    pub correlation_standard_error: Option<f64>,
}

/// One tree's error, averaged over the noise or for one draw of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TreeError {
    pub mean: f64,
    /// The mean of the squared error, which tells how much drawn noise would have scattered.
    pub square: f64,
}

impl From<f64> for TreeError {
    fn from(error: f64) -> Self {
        Self { mean: error, square: error * error }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mean {
    count: u64,
    sum: f64,
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, value: f64) {
        self.merge(&Self { count: 1, sum: value, squares: value * value });
    }

    fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub fn value(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    pub fn standard_error(&self) -> Option<f64> {
        let variance = self.squares / self.count as f64 - self.value()?.powi(2);
        Some(standard_error(variance, self.count))
    }
}

/// Of a mean of `count` values with this population variance. One value is an exact result.
fn standard_error(variance: f64, count: u64) -> f64 {
    if count < 2 { 0.0 } else { (variance.max(0.0) / (count - 1) as f64).sqrt() }
}

/// Sums over the trees of one cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sums {
    pub trees: u64,
    /// For each depth: the error, its square, and its square had the noise been drawn.
    depths: Vec<[f64; 3]>,
    first_times_last: f64,
    pub clustering: Mean,
    pub correlation: Mean,
}

const SQUARE: usize = 1;
const DRAWN_SQUARE: usize = 2;

impl Sums {
    /// Adds one tree's error at each depth.
    pub fn add(&mut self, errors: &[TreeError]) {
        self.trees += 1;
        self.depths.resize(errors.len(), [0.0; 3]);
        for (sums, error) in self.depths.iter_mut().zip(errors) {
            sums[0] += error.mean;
            sums[SQUARE] += error.mean * error.mean;
            sums[DRAWN_SQUARE] += error.square;
        }
        self.first_times_last += errors[0].mean * errors[errors.len() - 1].mean;
    }

    pub fn merge(&mut self, other: &Self) {
        self.trees += other.trees;
        self.depths.resize(self.depths.len().max(other.depths.len()), [0.0; 3]);
        let theirs = other.depths.as_flattened();
        self.depths.as_flattened_mut().iter_mut().zip(theirs).for_each(|(sum, more)| *sum += more);
        self.first_times_last += other.first_times_last;
        self.clustering.merge(&other.clustering);
        self.correlation.merge(&other.correlation);
    }

    fn mean(&self, depth: usize) -> f64 {
        let mean = self.depths[depth][0] / self.trees as f64;
        if mean < SMALLEST_ERROR { 0.0 } else { mean }
    }

    fn variance(&self, depth: usize, square: usize) -> f64 {
        self.depths[depth][square] / self.trees as f64 - self.mean(depth).powi(2)
    }

    /// The pathology, and one tree's variance of it by the delta method.
    fn ratio(&self, square: usize) -> Option<(f64, f64)> {
        let last = self.depths.len() - 1;
        (last > 0 && self.mean(0) > 0.0).then(|| {
            let ratio = self.mean(last) / self.mean(0);
            let residual = self.depths[last][square] - 2.0 * ratio * self.first_times_last
                + ratio * ratio * self.depths[0][square];
            (ratio, residual / self.trees as f64 / self.mean(0).powi(2))
        })
    }

    /// The trees of this kind that are worth one with drawn noise: for the pathology, or else for
    /// whichever figure needs the most.
    pub fn trees_per_drawn_tree(&self, only_pathology: bool) -> f64 {
        let errors = (0..if only_pathology { 0 } else { self.depths.len() })
            .map(|depth| (self.variance(depth, SQUARE), self.variance(depth, DRAWN_SQUARE)));
        let ratio = |square| self.ratio(square).map_or(0.0, |(_, variance)| variance);
        // Where no error has shown yet, it may be rare rather than absent, so nothing is saved.
        errors
            .chain((self.depths.len() > 1).then(|| (ratio(SQUARE), ratio(DRAWN_SQUARE))))
            .map(|(ours, drawn)| if drawn > SMALLEST_ERROR { ours / drawn } else { 1.0 })
            .fold(0.0, f64::max)
    }

    pub fn errors(&self, depths: &[u32]) -> Errors {
        let error = |(index, &depth)| DepthError {
            depth,
            error: self.mean(index),
            standard_error: standard_error(self.variance(index, SQUARE), self.trees),
        };
        let ratio = self.ratio(SQUARE);
        Errors {
            errors: depths.iter().enumerate().map(error).collect(),
            pathology: ratio.map(|(ratio, _)| ratio),
            standard_error: ratio.map(|(_, variance)| standard_error(variance, self.trees)),
        }
    }

    /// Adds one tree's clustering factor and correlation, each where it is defined.
    pub fn add_similarity(&mut self, spread: &Spread) {
        let finite = |value: f64| value.is_finite().then_some(value);
        let nodes = spread.children + 1.0;
        let variance = spread.child_squares / nodes - (spread.child_sum / nodes).powi(2);
        let clustering = (spread.sibling_variances.max(0.0) / spread.parents / variance).sqrt();
        let moment =
            |product: f64, first: f64, second: f64| spread.children * product - first * second;
        let correlation = moment(spread.products, spread.parent_sum, spread.child_sum)
            / (moment(spread.parent_squares, spread.parent_sum, spread.parent_sum)
                * moment(spread.child_squares, spread.child_sum, spread.child_sum))
            .sqrt();
        finite(clustering).into_iter().for_each(|value| self.clustering.add(value));
        finite(correlation).into_iter().for_each(|value| self.correlation.add(value));
    }

    pub fn similarity(&self) -> Similarity {
        Similarity {
            clustering: self.clustering.value(),
            clustering_standard_error: self.clustering.standard_error(),
            correlation: self.correlation.value(),
            correlation_standard_error: self.correlation.standard_error(),
        }
    }
}

/// Sums over one tree's parent and child pairs. Values are measured from the root's, so that a
/// tree with no spread gives exact zeros.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spread {
    /// The number of inner nodes, and the sum of the variance among each one's children.
    pub parents: f64,
    pub sibling_variances: f64,
    /// The number of pairs, over which the rest are summed.
    pub children: f64,
    pub child_sum: f64,
    pub child_squares: f64,
    pub parent_sum: f64,
    pub parent_squares: f64,
    pub products: f64,
}

impl Spread {
    /// Adds a parent whose `count` children have this `sum` and sum of `squares`.
    #[inline(always)]
    pub fn add_family(&mut self, parent: f64, count: f64, sum: f64, squares: f64) {
        let share = count.recip();
        self.parents += 1.0;
        self.sibling_variances += (squares - sum * sum * share) * share;
        self.children += count;
        self.child_sum += sum;
        self.child_squares += squares;
        self.parent_sum += count * parent;
        self.parent_squares += count * parent * parent;
        self.products += parent * sum;
    }

    /// Adds the pairs of a subtree whose root has the value `root`.
    pub fn add_subtree(&mut self, root: f64, below: &Self) {
        let shift = below.children * root;
        self.parents += below.parents;
        self.sibling_variances += below.sibling_variances;
        self.children += below.children;
        self.child_sum += below.child_sum + shift;
        self.child_squares += below.child_squares + root * (2.0 * below.child_sum + shift);
        self.parent_sum += below.parent_sum + shift;
        self.parent_squares += below.parent_squares + root * (2.0 * below.parent_sum + shift);
        self.products += below.products + root * (below.child_sum + below.parent_sum + shift);
    }
}
