//! The thesis' experiments.

use std::ops::RangeInclusive;

use super::Point;
use crate::sweep::{Grid, measure};
use crate::{Backup, Cell, Mix, Model, Result, Runner, Sampling, Similarity, Sweep};
use crate::{Threshold, ThresholdSearch, Thresholds};

pub(super) const BRANCHINGS: RangeInclusive<u32> = 2..=10;
pub(super) const GRANULARITIES: RangeInclusive<u32> = 2..=40;
/// In tenths.
pub(super) const SIMILARITIES: RangeInclusive<u32> = 0..=10;
/// The branching at which the mixes are compared, and the granularities that are averaged.
pub(super) const MIX_BRANCHING: u32 = 6;
pub(super) const AVERAGED: RangeInclusive<u32> = 21..=40;
/// Where similarity is measured, which the thesis does not say.
pub(super) const MEASURED_GRANULARITY: u32 = 30;
/// The greatest granularity in Figure 4.6.
pub(super) const FIGURE_LIMIT: u32 = 100;

/// Table 3.1 as printed: for each level, the granularity at each branching.
pub(super) const TABLE_LIMIT: u32 = 1000;
pub(super) const TABLE_BRANCHINGS: RangeInclusive<u32> = 2..=5;
pub(super) const PUBLISHED: [(f64, [Option<u32>; 4]); 3] = [
    (0.98, [Some(12), Some(42), Some(171), None]),
    (1.0, [Some(11), Some(28), Some(77), Some(184)]),
    (1.02, [Some(10), Some(21), Some(64), Some(114)]),
];

pub(super) fn tenths(similarity: u32) -> f64 {
    f64::from(similarity) / 10.0
}

pub(super) struct Findings {
    /// Each mix's cells. The smooth one has every branching, the others one.
    mixes: Vec<(Mix, Vec<Cell>)>,

    /// Independent trees at the granularities in `PUBLISHED`.
    pub at_published: Vec<Cell>,
    /// Independent trees with a branching of 2.
    pub no_overflow: Thresholds,
    pub minimin: Thresholds,
    pub minimax: Thresholds,
    pub dependent: Thresholds,
}

impl Findings {
    pub fn measure(sampling: Sampling, runner: Runner) -> Result<Self> {
        let similarities: Vec<f64> = SIMILARITIES.map(tenths).collect();
        let dependent = ThresholdSearch {
            model: Model::default(),
            branchings: BRANCHINGS.collect(),
            similarities: similarities.clone(),
            levels: vec![1.0],
            limit: FIGURE_LIMIT,
            sampling,
        };
        let main = Sweep { similarities, sampling, ..Sweep::default() };
        // The search for thresholds starts from the main grid, so one set of trees serves both.
        let smooth = Sweep { granularities: dependent.ladder(&[]), ..main.clone() };
        let other = |mix| {
            let model = Model { mix, ..Model::default() };
            Sweep { model, branchings: vec![MIX_BRANCHING], ..main.clone() }
        };
        let measured = |grid| Grid { measured: vec![MEASURED_GRANULARITY], ..grid };
        let published = |(index, branching)| {
            let granularities = PUBLISHED.iter().rev().filter_map(|(_, row)| row[index]).collect();
            Sweep { branchings: vec![branching], granularities, ..Sweep::default() }.grids()
        };
        let parts: [Vec<Grid>; 5] = [
            smooth.grids().into_iter().map(measured).collect(),
            other(Mix::Random).grids(),
            other(Mix::Edges).grids(),
            other(Mix::Triangular).grids(),
            TABLE_BRANCHINGS.enumerate().flat_map(published).collect(),
        ];
        let mut grids = parts.concat();
        grids.iter_mut().for_each(|grid| grid.only_pathology = true);
        let mut cells = measure(&grids, sampling, runner, "Searching trees")?.into_iter();
        let [smooth, random, edges, triangular, at_published] =
            parts.map(|grids| cells.by_ref().take(grids.len()).flatten().collect::<Vec<Cell>>());

        let independent = |model, branchings: RangeInclusive<u32>, levels: &[f64]| {
            let (branchings, levels) = (branchings.collect(), levels.to_vec());
            let similarities = vec![0.0];
            ThresholdSearch {
                model,
                branchings,
                similarities,
                levels,
                limit: TABLE_LIMIT,
                sampling,
            }
            .run(runner)
        };
        let levels = PUBLISHED.map(|(level, _)| level);
        let minimax = Model { backup: Backup::Minimax, ..Model::default() };
        Ok(Self {
            dependent: dependent.resume(&smooth, runner)?,
            no_overflow: independent(Model { overflow: false, ..Model::default() }, 2..=2, &[1.0])?,
            minimin: independent(Model::default(), TABLE_BRANCHINGS, &levels)?,
            minimax: independent(minimax, TABLE_BRANCHINGS, &levels)?,
            mixes: vec![
                (Mix::Smooth, smooth),
                (Mix::Random, random),
                (Mix::Edges, edges),
                (Mix::Triangular, triangular),
            ],
            at_published,
        })
    }

    pub fn pathology(&self, mix: Mix, branching: u32, granularity: u32, similarity: f64) -> Point {
        pathology(self.cells(mix), branching, granularity, similarity)
    }

    fn cells(&self, mix: Mix) -> &[Cell] {
        self.mixes.iter().find(|(found, _)| *found == mix).map_or(&[], |(_, cells)| cells)
    }

    /// The mean of p over the `AVERAGED` granularities. Their trees are shared, so the mean of
    /// their standard errors, which is an upper bound, is close to the truth.
    pub fn mean_pathology(&self, mix: Mix, similarity: f64) -> Point {
        let points = || AVERAGED.map(|g| self.pathology(mix, MIX_BRANCHING, g, similarity));
        let mean = |part: fn(Point) -> Option<f64>| {
            Some(points().map(part).sum::<Option<f64>>()? / AVERAGED.count() as f64)
        };
        Point::estimate(mean(|point| point.value), mean(|point| point.standard_error))
    }

    /// The random mix's mean pathology over the smooth one's. Their trees are independent.
    pub fn ratio(&self, similarity: f64) -> Point {
        let [random, smooth] =
            [Mix::Random, Mix::Smooth].map(|m| self.mean_pathology(m, similarity));
        let ratio = random.value.zip(smooth.value.filter(|&p| p > 0.0)).map(|(a, b)| a / b);
        let standard_error = || {
            let spread = libm::hypot(random.standard_error?, ratio? * smooth.standard_error?);
            Some(spread / smooth.value?)
        };
        Point::estimate(ratio, standard_error())
    }

    pub fn clustering(&self, branching: u32, similarity: f64) -> Point {
        let point = |m: Similarity| Point::estimate(m.clustering, m.clustering_standard_error);
        self.similarity(branching, similarity).map(point).unwrap_or_default()
    }

    pub fn correlation(&self, branching: u32, similarity: f64) -> Point {
        let point = |m: Similarity| Point::estimate(m.correlation, m.correlation_standard_error);
        self.similarity(branching, similarity).map(point).unwrap_or_default()
    }

    fn similarity(&self, branching: u32, similarity: f64) -> Option<Similarity> {
        find(self.cells(Mix::Smooth), branching, MEASURED_GRANULARITY, similarity)?.measured
    }
}

/// Looks among cells that are sorted by branching, granularity and similarity.
fn find(cells: &[Cell], branching: u32, granularity: u32, similarity: f64) -> Option<&Cell> {
    let order = |cell: &Cell| {
        let coarse = (cell.branching, cell.granularity).cmp(&(branching, granularity));
        coarse.then(cell.similarity.total_cmp(&similarity))
    };
    cells.binary_search_by(order).ok().map(|index| &cells[index])
}

pub(super) fn pathology(
    cells: &[Cell],
    branching: u32,
    granularity: u32,
    similarity: f64,
) -> Point {
    let point = |cell: &Cell| Point::estimate(cell.errors.pathology, cell.errors.standard_error);
    find(cells, branching, granularity, similarity).map(point).unwrap_or_default()
}

fn find_threshold(found: &Thresholds, at: (u32, f64, f64)) -> Option<&Threshold> {
    found.thresholds.iter().find(|found| (found.branching, found.similarity, found.level) == at)
}

/// The granularity from which p stays at or below 1.
pub(super) fn threshold(found: &Thresholds, branching: u32, similarity: f64) -> Point {
    let point = |threshold: &Threshold| Point {
        value: threshold.granularity.map(f64::from),
        low: threshold.low.map(f64::from),
        high: threshold.high.map(f64::from),
        ..Point::default()
    };
    find_threshold(found, (branching, similarity, 1.0)).map(point).unwrap_or_default()
}

/// The granularity at which p first reaches `level` in independent trees.
pub(super) fn first_reached(found: &Thresholds, branching: u32, level: f64) -> Point {
    let value = find_threshold(found, (branching, 0.0, level)).and_then(|found| found.first);
    let value = value.map(f64::from);
    Point { value, low: value, high: value, ..Point::default() }
}
