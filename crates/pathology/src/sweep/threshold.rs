//! The granularity from which the pathology stays at or below a level.
//!
//! A cell costs g², so not every g is tried. The search takes each g up to 40 and steps of a tenth
//! beyond, and then fills the gaps in which p could pass the level.

use serde::{Deserialize, Serialize};

use super::{Cell, Grid, Runner, Sampling, Solver, check_size, measure};
use crate::limits::{self, within};
use crate::trees::Tree;
use crate::{Model, Result, require};

const EVERY_UP_TO: u32 = 40;
/// The granularities put into one gap in one round.
const FILLING: u32 = 7;
/// The standard errors on each side of a 95% interval.
const Z: f64 = 1.96;

/// Asks for the threshold at each combination of branching, similarity and level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThresholdSearch {
    pub model: Model,
    pub branchings: Vec<u32>,
    pub similarities: Vec<f64>,
    /// The values that p must not pass.
    pub levels: Vec<f64>,
    /// The greatest granularity to try.
    pub limit: u32,
    pub sampling: Sampling,
}

/// The result of a [`ThresholdSearch`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thresholds {
    pub model: Model,
    pub sampling: Sampling,
    pub limit: u32,
    /// By branching, then similarity, then level.
    pub thresholds: Vec<Threshold>,
    /// The cells that were tried, by branching, then similarity, then granularity.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Threshold {
    pub branching: u32,
    pub similarity: f64,
    pub level: f64,
    /// The least granularity from which p stays at or below the level; None if beyond the limit.
    pub granularity: Option<u32>,
    /// The same for the low and for the high end of p's 95% interval.
    pub low: Option<u32>,
    pub high: Option<u32>,
    /// The least granularity at which p is at or below the level, even if it rises again later.
    pub first: Option<u32>,
    /// p at `granularity`, or else at the limit.
    pub pathology: Option<f64>,
    pub standard_error: Option<f64>,
}

impl ThresholdSearch {
    pub fn run(&self, runner: Runner) -> Result<Thresholds> {
        self.resume(&[], runner)
    }

    /// Like `run`, without measuring again the `known` cells of the same model and sampling.
    pub(crate) fn resume(&self, known: &[Cell], runner: Runner) -> Result<Thresholds> {
        self.check()?;
        let pairs =
            self.branchings.iter().flat_map(|&b| self.similarities.iter().map(move |&s| (b, s)));
        let mut curves: Vec<Vec<Cell>> = (pairs.map(|(branching, similarity)| {
            let on_curve =
                |cell: &&Cell| (cell.branching, cell.similarity) == (branching, similarity);
            known.iter().filter(on_curve).cloned().collect()
        }))
        .collect();
        for round in 0.. {
            let wanted: Vec<Vec<u32>> = (curves.iter())
                .map(|curve| if round == 0 { self.ladder(curve) } else { self.fillings(curve) })
                .collect();
            if round > 0 && wanted.iter().all(Vec::is_empty) {
                break;
            }
            let grid = |(&branching, wanted): (&u32, &[Vec<u32>])| {
                let curves = wanted.iter().zip(&self.similarities);
                let points =
                    curves.flat_map(|(wanted, &s)| wanted.iter().map(move |&g| (g, s + 0.0)));
                let tree = Tree { model: self.model.clone(), branching };
                Grid { tree, points: points.collect(), measured: Vec::new(), only_pathology: true }
            };
            let by_branching = wanted.chunks(self.similarities.len());
            let grids: Vec<Grid> = self.branchings.iter().zip(by_branching).map(grid).collect();
            let stage = match round {
                0 => "Finding thresholds".to_owned(),
                _ => format!("Narrowing thresholds, pass {round}"),
            };
            let mut cells = measure(&grids, self.sampling, runner, &stage)?.into_iter().flatten();
            for (curve, wanted) in curves.iter_mut().zip(&wanted) {
                curve.extend(cells.by_ref().take(wanted.len()));
                curve.sort_by_key(|cell| cell.granularity);
            }
        }
        let levels = |curve| self.levels.iter().map(move |&level| threshold(curve, level));
        Ok(Thresholds {
            model: self.model.clone(),
            sampling: self.sampling,
            limit: self.limit,
            thresholds: curves.iter().map(Vec::as_slice).flat_map(levels).collect(),
            cells: curves.concat(),
        })
    }

    fn check(&self) -> Result<()> {
        within("the limit", self.limit, limits::GRANULARITY)?;
        let tried = self.ladder(&[]).len().max(self.levels.len());
        check_size([self.branchings.len(), self.similarities.len(), tried])?;
        require(self.model.depths.len() > 1, || "p compares two depths; give at least two".into())?;
        require(self.levels.iter().all(|&level| level > 0.0 && level.is_finite()), || {
            "a level must be a number above 0".into()
        })
    }

    /// The first granularities to try, less those that `curve` has.
    pub(crate) fn ladder(&self, curve: &[Cell]) -> Vec<u32> {
        let next = |&g: &u32| {
            let step = if g < EVERY_UP_TO { 1 } else { g / 10 };
            (g < self.limit).then(|| (g + step).min(self.limit))
        };
        let is_new = |g: &u32| curve.iter().all(|cell| cell.granularity != *g);
        std::iter::successors(Some(2), next).filter(is_new).collect()
    }

    /// The granularities to try next.
    fn fillings(&self, curve: &[Cell]) -> Vec<u32> {
        let mut wanted = Vec::new();
        for &level in &self.levels {
            let settled = settled_from(curve, level, 0.0);
            let first = first_reached(curve, level).unwrap_or(curve.len());
            for gap in (0..curve.len() - 1).filter(|&gap| gap < first || gap + 1 >= settled) {
                if gap + 1 == first || gap + 1 == settled || may_pass(curve, gap, level) {
                    let (from, to) = (curve[gap].granularity, curve[gap + 1].granularity);
                    let step = (to - from).div_ceil(FILLING + 1).max(1);
                    wanted.extend((from + step..to).step_by(step as usize));
                }
            }
        }
        wanted.sort_unstable();
        wanted.dedup();
        wanted
    }
}

/// Whether an exact curve is near enough to `level`, for how much it moves around `gap`, to pass
/// it there. Minimax's does, since its classes are rounded. A sampled curve has its interval.
fn may_pass(curve: &[Cell], gap: usize, level: f64) -> bool {
    let around = &curve[gap.saturating_sub(2)..curve.len().min(gap + 4)];
    let values = || around.iter().filter_map(|cell| cell.errors.pathology);
    let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    curve[gap].solver == Solver::Exact && (2.0 * low - high..=2.0 * high - low).contains(&level)
}

/// Whether p, moved by `z` standard errors, is above `level`.
fn is_above(Cell { errors, .. }: &Cell, level: f64, z: f64) -> bool {
    match errors.pathology.zip(errors.standard_error) {
        Some((pathology, standard_error)) => pathology + z * standard_error > level,
        // With no error at the first depth, any error at the last is pathological.
        None => errors.errors.last().is_some_and(|last| last.error > 0.0),
    }
}

fn first_reached(curve: &[Cell], level: f64) -> Option<usize> {
    curve.iter().position(|cell| !is_above(cell, level, 0.0))
}

fn settled_from(curve: &[Cell], level: f64, z: f64) -> usize {
    curve.iter().rposition(|cell| is_above(cell, level, z)).map_or(0, |last| last + 1)
}

fn threshold(curve: &[Cell], level: f64) -> Threshold {
    let cell = |z| curve.get(settled_from(curve, level, z));
    let granularity = |z| cell(z).map(|cell| cell.granularity);
    let shown = cell(0.0).unwrap_or(&curve[curve.len() - 1]);
    Threshold {
        branching: shown.branching,
        similarity: shown.similarity,
        level,
        granularity: granularity(0.0),
        low: granularity(-Z),
        high: granularity(Z),
        first: first_reached(curve, level).map(|index| curve[index].granularity),
        pathology: shown.errors.pathology,
        standard_error: shown.errors.standard_error,
    }
}
