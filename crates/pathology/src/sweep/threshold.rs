//! The granularity from which the pathology stays at or below a level.
//!
//! A cell costs g², so not every g is tried. The search takes each g up to 40 and steps of a tenth
//! beyond, and then fills the gaps in which p could pass the level.

use serde::{Deserialize, Serialize};

use super::cell::Cell;
use super::executor::Runner;
use super::grid::{Grid, check_size};
use super::job::Solver;
use super::measure::measure;
use super::sampling::Sampling;
use crate::error::{Result, require};
use crate::estimate::Target;
use crate::limits::{self, within};
use crate::trees::{Model, Tree};

/// The first pass tries every granularity up to this one.
const EVERY_UP_TO: u32 = 40;
/// The granularities put into one gap in one round.
const FILLING: u32 = 7;
/// The standard errors on each side of a 95% interval.
const Z: f64 = 1.96;

/// Asks for the threshold at each combination of branching, similarity and level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThresholdSearch {
    /// The trees and their search. It needs at least two depths.
    pub model: Model,
    /// The values of b: the children of each inner node.
    pub branchings: Vec<u32>,
    /// The values of s, from 0 for independent leaves to 1 for sorted ones.
    pub similarities: Vec<f64>,
    /// The values that p must not pass.
    pub levels: Vec<f64>,
    /// The greatest granularity to try.
    pub limit: u32,
    /// The method, the precision of p, and the seed.
    pub sampling: Sampling,
}

/// The result of a [`ThresholdSearch`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thresholds {
    /// The model that was measured.
    pub model: Model,
    /// How it was measured.
    pub sampling: Sampling,
    /// The greatest granularity that was tried.
    pub limit: u32,
    /// By branching, then similarity, then level.
    pub thresholds: Vec<Threshold>,
    /// The cells that were tried, by branching, then similarity, then granularity.
    pub cells: Vec<Cell>,
}

/// The granularity that holds p to a level, for one kind of tree.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Threshold {
    /// b: the children of each inner node.
    pub branching: u32,
    /// s: the share of the leaves that are copied from a sorted tree.
    pub similarity: f64,
    /// The value that p must not pass.
    pub level: f64,
    /// The least granularity from which p stays at or below the level; None if beyond the limit.
    pub granularity: Option<u32>,
    /// The same for the low end of p's 95% interval: p less 1.96 standard errors.
    pub low: Option<u32>,
    /// The same for its high end.
    pub high: Option<u32>,
    /// The least granularity at which p is at or below the level, even if it rises again later.
    pub first: Option<u32>,
    /// p at `granularity`, or else at the limit.
    pub pathology: Option<f64>,
    /// Of that p; 0 where it is exact.
    pub standard_error: Option<f64>,
}

impl ThresholdSearch {
    /// Finds every threshold. Parameters outside the [`limits`] are refused before any work.
    pub fn run(&self, runner: Runner) -> Result<Thresholds> {
        self.resume(&[], runner)
    }

    /// Like `run`, without measuring again the `known` cells of the same model and sampling.
    pub(crate) fn resume(&self, known: &[Cell], runner: Runner) -> Result<Thresholds> {
        self.check()?;
        let mut curves = Vec::new();
        for &branching in &self.branchings {
            for &similarity in &self.similarities {
                let own =
                    known.iter().filter(|c| c.branching == branching && c.similarity == similarity);
                curves.push(Curve { similarity, cells: own.cloned().collect() });
            }
        }

        let wanted: Vec<_> = curves.iter().map(|curve| self.first_pass(&curve.cells)).collect();
        self.extend(&mut curves, &wanted, runner, "Finding thresholds")?;
        for pass in 1.. {
            let wanted: Vec<_> = curves.iter().map(|curve| curve.fillings(&self.levels)).collect();
            if wanted.iter().all(Vec::is_empty) {
                break;
            }
            let stage = format!("Narrowing thresholds, pass {pass}");
            self.extend(&mut curves, &wanted, runner, &stage)?;
        }

        let mut thresholds = Vec::new();
        for curve in &curves {
            thresholds.extend(self.levels.iter().map(|&level| curve.threshold(level)));
        }
        Ok(Thresholds {
            model: self.model.clone(),
            sampling: self.sampling,
            limit: self.limit,
            thresholds,
            cells: curves.into_iter().flat_map(|curve| curve.cells).collect(),
        })
    }

    fn check(&self) -> Result<()> {
        within("the limit", self.limit, limits::GRANULARITY)?;
        let tried = self.first_pass(&[]).len().max(self.levels.len());
        check_size([self.branchings.len(), self.similarities.len(), tried])?;
        require(self.model.depths.len() > 1, || "p compares two depths; give at least two".into())?;
        require(self.levels.iter().all(|&level| level > 0.0 && level.is_finite()), || {
            "a level must be a number above 0".into()
        })
    }

    /// The first granularities to try, less those of the `known` cells.
    pub(crate) fn first_pass(&self, known: &[Cell]) -> Vec<u32> {
        let mut granularities = Vec::new();
        let mut granularity = 2;
        while granularity < self.limit {
            granularities.push(granularity);
            granularity += if granularity < EVERY_UP_TO { 1 } else { granularity / 10 };
        }
        granularities.push(self.limit);
        granularities.retain(|&g| known.iter().all(|cell| cell.granularity != g));
        granularities
    }

    /// Measures each curve at the granularities that are `wanted` for it.
    fn extend(
        &self,
        curves: &mut [Curve],
        wanted: &[Vec<u32>],
        runner: Runner,
        stage: &str,
    ) -> Result<()> {
        // The curves of one branching make one grid, so that they share trees.
        let mut grids = Vec::new();
        for &branching in &self.branchings {
            grids.push(Grid::new(Tree { model: self.model.clone(), branching }, Target::Pathology));
        }
        for (index, (curve, wanted)) in curves.iter().zip(wanted).enumerate() {
            for &granularity in wanted {
                grids[index / self.similarities.len()].add_cell(granularity, curve.similarity);
            }
        }
        let mut cells = measure(&grids, self.sampling, runner, stage)?.into_iter().flatten();
        for (curve, wanted) in curves.iter_mut().zip(wanted) {
            curve.cells.extend(cells.by_ref().take(wanted.len()));
            curve.cells.sort_by_key(|cell| cell.granularity);
        }
        Ok(())
    }
}

/// p against the granularity, at one branching and similarity.
struct Curve {
    similarity: f64,
    /// By rising granularity. Gap n lies between the cells n and n + 1.
    cells: Vec<Cell>,
}

impl Curve {
    /// The granularities to try next: some in each gap that may hide a threshold.
    fn fillings(&self, levels: &[f64]) -> Vec<u32> {
        let mut wanted = Vec::new();
        for &level in levels {
            let first = self.first_reached(level).unwrap_or(self.cells.len());
            let settled = self.settled_from(level, 0.0);
            for (gap, ends) in self.cells.windows(2).enumerate() {
                let crosses = gap + 1 == first || gap + 1 == settled;
                // Between the first crossing and the last, another would change neither.
                let matters = gap < first || gap + 1 >= settled;
                if crosses || (matters && self.may_pass(gap, level)) {
                    let (from, to) = (ends[0].granularity, ends[1].granularity);
                    let step = (to - from).div_ceil(FILLING + 1).max(1);
                    wanted.extend((from + step..to).step_by(step as usize));
                }
            }
        }
        wanted.sort_unstable();
        wanted.dedup();
        wanted
    }

    /// Whether an exact curve is near enough to `level`, for how much it moves around `gap`, to
    /// pass it there. Minimax's does, since its classes are rounded. A sampled curve has its
    /// interval instead.
    fn may_pass(&self, gap: usize, level: f64) -> bool {
        let around = &self.cells[gap.saturating_sub(2)..self.cells.len().min(gap + 4)];
        let (mut low, mut high) = (f64::MAX, f64::MIN);
        for pathology in around.iter().filter_map(|cell| cell.errors.pathology) {
            low = low.min(pathology);
            high = high.max(pathology);
        }
        // It is taken to move, at most, as far again on each side.
        let reach = 2.0 * low - high..=2.0 * high - low;
        self.cells[gap].solver == Solver::Exact && reach.contains(&level)
    }

    /// The index of the first cell that is at or below `level`.
    fn first_reached(&self, level: f64) -> Option<usize> {
        self.cells.iter().position(|cell| !is_above(cell, level, 0.0))
    }

    /// The index after the last cell whose p, moved by `z` standard errors, is above `level`.
    fn settled_from(&self, level: f64, z: f64) -> usize {
        self.cells.iter().rposition(|cell| is_above(cell, level, z)).map_or(0, |last| last + 1)
    }

    fn threshold(&self, level: f64) -> Threshold {
        let [low, found, high] = [-Z, 0.0, Z].map(|z| self.cells.get(self.settled_from(level, z)));
        let shown = found.unwrap_or(&self.cells[self.cells.len() - 1]);
        Threshold {
            branching: shown.branching,
            similarity: shown.similarity,
            level,
            granularity: found.map(|cell| cell.granularity),
            low: low.map(|cell| cell.granularity),
            high: high.map(|cell| cell.granularity),
            first: self.first_reached(level).map(|index| self.cells[index].granularity),
            pathology: shown.errors.pathology,
            standard_error: shown.errors.standard_error,
        }
    }
}

/// Whether p, moved by `z` standard errors, is above `level`.
fn is_above(Cell { errors, .. }: &Cell, level: f64, z: f64) -> bool {
    match errors.pathology.zip(errors.standard_error) {
        Some((pathology, standard_error)) => pathology + z * standard_error > level,
        // With no error at the first depth, any error at the last is pathological.
        None => errors.errors.last().is_some_and(|last| last.error > 0.0),
    }
}
