//! Sums over the trees of one cell, and the estimates that follow from them.

use serde::{Deserialize, Serialize};

use super::mean::{Mean, standard_error};
use super::results::{DepthError, Errors, Similarity};
use super::spread::Spread;

/// Below this an error cannot be told from rounding, and counts as 0.
const SMALLEST_ERROR: f64 = 1e-12;

/// One tree's error, averaged over the noise or for one draw of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TreeError {
    pub mean: f64,
    /// The mean of the squared error, which tells how much drawn noise would have scattered.
    pub square: f64,
}

/// An error that is exact, or that comes from one draw of the noise.
impl From<f64> for TreeError {
    fn from(error: f64) -> Self {
        Self { mean: error, square: error * error }
    }
}

/// The estimates that must be as precise as was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    ErrorsAndPathology,
    /// Only p will be shown, so the errors themselves may be less precise.
    Pathology,
}

/// Which scatter from tree to tree a variance describes.
#[derive(Clone, Copy)]
enum Scatter {
    /// That of the errors as they were measured.
    Measured,
    /// That which they would have had with one draw of the noise for each tree.
    Drawn,
}

/// The sums of the trees' errors at one depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct DepthSums {
    errors: f64,
    squares: f64,
    drawn_squares: f64,
}

impl DepthSums {
    fn merge(&mut self, other: &Self) {
        self.errors += other.errors;
        self.squares += other.squares;
        self.drawn_squares += other.drawn_squares;
    }

    fn squares(&self, scatter: Scatter) -> f64 {
        match scatter {
            Scatter::Measured => self.squares,
            Scatter::Drawn => self.drawn_squares,
        }
    }
}

/// Sums over the trees of one cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sums {
    pub trees: u64,
    depths: Vec<DepthSums>,
    /// Of each tree's error at the first depth times its error at the last.
    first_times_last: f64,
    clustering: Mean,
    correlation: Mean,
}

impl Sums {
    /// Adds one tree's error at each depth.
    pub fn add(&mut self, errors: &[TreeError]) {
        self.trees += 1;
        self.depths.resize(errors.len(), DepthSums::default());
        for (sums, &TreeError { mean, square }) in self.depths.iter_mut().zip(errors) {
            sums.merge(&DepthSums { errors: mean, squares: mean * mean, drawn_squares: square });
        }
        self.first_times_last += errors[0].mean * errors[errors.len() - 1].mean;
    }

    /// Adds one tree's clustering factor and correlation, each where it is defined.
    pub fn add_similarity(&mut self, spread: &Spread) {
        self.trees += 1;
        if let Some(clustering) = spread.clustering() {
            self.clustering.add(clustering);
        }
        if let Some(correlation) = spread.correlation() {
            self.correlation.add(correlation);
        }
    }

    /// Adds other trees of the same cell.
    pub fn merge(&mut self, other: &Self) {
        self.trees += other.trees;
        self.depths.resize(self.depths.len().max(other.depths.len()), DepthSums::default());
        for (sums, more) in self.depths.iter_mut().zip(&other.depths) {
            sums.merge(more);
        }
        self.first_times_last += other.first_times_last;
        self.clustering.merge(&other.clustering);
        self.correlation.merge(&other.correlation);
    }

    /// The errors, which were added at these `depths`, and the pathology.
    pub fn errors(&self, depths: &[u32]) -> Errors {
        let mut errors = Vec::with_capacity(depths.len());
        for (index, &depth) in depths.iter().enumerate() {
            let variance = self.error_variance(index, Scatter::Measured);
            let standard_error = standard_error(variance, self.trees);
            errors.push(DepthError { depth, error: self.error(index), standard_error });
        }
        let variance = self.pathology_variance(Scatter::Measured);
        Errors {
            errors,
            pathology: self.pathology(),
            standard_error: variance.map(|variance| standard_error(variance, self.trees)),
        }
    }

    pub fn similarity(&self) -> Similarity {
        Similarity {
            clustering: self.clustering.value(),
            clustering_standard_error: self.clustering.standard_error(),
            correlation: self.correlation.value(),
            correlation_standard_error: self.correlation.standard_error(),
        }
    }

    /// How many trees of this kind are as precise as one with drawn noise, for whichever estimate
    /// of the `target` needs the most.
    pub fn trees_per_drawn_tree(&self, target: Target) -> f64 {
        let mut most = 0.0f64;
        if target == Target::ErrorsAndPathology {
            for index in 0..self.depths.len() {
                let measured = self.error_variance(index, Scatter::Measured);
                let drawn = self.error_variance(index, Scatter::Drawn);
                most = most.max(variance_ratio(measured, drawn));
            }
        }
        if self.depths.len() > 1 {
            let measured = self.pathology_variance(Scatter::Measured).unwrap_or(0.0);
            let drawn = self.pathology_variance(Scatter::Drawn).unwrap_or(0.0);
            most = most.max(variance_ratio(measured, drawn));
        }
        most
    }

    /// The mean error at the depth with this index.
    fn error(&self, index: usize) -> f64 {
        let mean = self.depths[index].errors / self.trees as f64;
        if mean < SMALLEST_ERROR { 0.0 } else { mean }
    }

    /// One tree's variance of it.
    fn error_variance(&self, index: usize, scatter: Scatter) -> f64 {
        self.depths[index].squares(scatter) / self.trees as f64 - self.error(index).powi(2)
    }

    fn pathology(&self) -> Option<f64> {
        let last = self.depths.len() - 1;
        (last > 0 && self.error(0) > 0.0).then(|| self.error(last) / self.error(0))
    }

    /// One tree's variance of p by the delta method: mean((y − p·x)²) / mean(x)², where x and y
    /// are its errors at the first depth and at the last.
    fn pathology_variance(&self, scatter: Scatter) -> Option<f64> {
        let p = self.pathology()?;
        let x_squares = self.depths.first()?.squares(scatter);
        let y_squares = self.depths.last()?.squares(scatter);
        let residual_squares = y_squares - 2.0 * p * self.first_times_last + p * p * x_squares;
        Some(residual_squares / self.trees as f64 / self.error(0).powi(2))
    }
}

fn variance_ratio(measured: f64, drawn: f64) -> f64 {
    // Where no error has shown yet, it may be rare rather than absent, so no trees are saved.
    if drawn > SMALLEST_ERROR { measured / drawn } else { 1.0 }
}
