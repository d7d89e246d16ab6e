//! The thesis' experiments.

use std::ops::RangeInclusive;

use super::figure::Point;
use crate::error::Result;
use crate::estimate::{Similarity, Target};
use crate::sweep::{Cell, Grid, Runner, Sampling, Sweep, measure};
use crate::sweep::{Threshold, ThresholdSearch, Thresholds};
use crate::trees::{Backup, Mix, Model};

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

/// The greatest granularity in Table 3.1, and its branchings.
pub(super) const TABLE_LIMIT: u32 = 1000;
pub(super) const TABLE_BRANCHINGS: RangeInclusive<u32> = 2..=5;
/// Table 3.1 as printed: for each level, the granularity at each branching.
pub(super) const PUBLISHED: [(f64, [Option<u32>; 4]); 3] = [
    (0.98, [Some(12), Some(42), Some(171), None]),
    (1.0, [Some(11), Some(28), Some(77), Some(184)]),
    (1.02, [Some(10), Some(21), Some(64), Some(114)]),
];

pub(super) fn tenths(similarity: u32) -> f64 {
    f64::from(similarity) / 10.0
}

/// All that the figures and the claims need.
pub(super) struct Findings {
    /// Each mix's cells. The smooth one has every branching, the others one.
    mixes: Vec<(Mix, Vec<Cell>)>,
    /// Independent trees at the granularities in `PUBLISHED`.
    pub at_published: Vec<Cell>,
    /// Independent trees with a branching of 2 and no overflow classes.
    pub no_overflow: Thresholds,
    /// Independent trees at the branchings and levels of Table 3.1, with each backup.
    pub minimin: Thresholds,
    pub minimax: Thresholds,
    /// Trees with the smooth mix, at every branching and similarity.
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
        let smooth = Sweep { granularities: dependent.first_pass(&[]), ..main.clone() };
        let mut smooth = smooth.grids();
        for grid in &mut smooth {
            grid.measure_similarity_at = vec![MEASURED_GRANULARITY];
        }
        let groups = [
            smooth,
            grids_with_mix(&main, Mix::Random),
            grids_with_mix(&main, Mix::Edges),
            grids_with_mix(&main, Mix::Triangular),
            published_grids(),
        ];
        let [smooth, random, edges, triangular, at_published] =
            measure_together(groups, sampling, runner)?;

        let minimin = ThresholdSearch {
            model: Model::default(),
            branchings: TABLE_BRANCHINGS.collect(),
            similarities: vec![0.0],
            levels: PUBLISHED.map(|(level, _)| level).to_vec(),
            limit: TABLE_LIMIT,
            sampling,
        };
        let minimax = ThresholdSearch {
            model: Model { backup: Backup::Minimax, ..Model::default() },
            ..minimin.clone()
        };
        let no_overflow = ThresholdSearch {
            model: Model { overflow: false, ..Model::default() },
            branchings: vec![2],
            levels: vec![1.0],
            ..minimin.clone()
        };
        Ok(Self {
            dependent: dependent.resume(&smooth, runner)?,
            no_overflow: no_overflow.run(runner)?,
            minimin: minimin.run(runner)?,
            minimax: minimax.run(runner)?,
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
        let points: Vec<_> =
            AVERAGED.map(|g| self.pathology(mix, MIX_BRANCHING, g, similarity)).collect();
        Point::estimate(
            mean(points.iter().map(|point| point.value)),
            mean(points.iter().map(|point| point.standard_error)),
        )
    }

    /// The random mix's mean pathology over the smooth one's.
    pub fn ratio(&self, similarity: f64) -> Point {
        let random = self.mean_pathology(Mix::Random, similarity);
        let smooth = self.mean_pathology(Mix::Smooth, similarity);
        quotient(random, smooth).unwrap_or_default()
    }

    pub fn clustering(&self, branching: u32, similarity: f64) -> Point {
        match self.similarity(branching, similarity) {
            Some(found) => Point::estimate(found.clustering, found.clustering_standard_error),
            None => Point::default(),
        }
    }

    pub fn correlation(&self, branching: u32, similarity: f64) -> Point {
        match self.similarity(branching, similarity) {
            Some(found) => Point::estimate(found.correlation, found.correlation_standard_error),
            None => Point::default(),
        }
    }

    fn similarity(&self, branching: u32, similarity: f64) -> Option<Similarity> {
        find(self.cells(Mix::Smooth), branching, MEASURED_GRANULARITY, similarity)?.measured
    }
}

/// The `main` sweep with another mix, at the one branching at which mixes are compared.
fn grids_with_mix(main: &Sweep, mix: Mix) -> Vec<Grid> {
    let model = Model { mix, ..Model::default() };
    Sweep { model, branchings: vec![MIX_BRANCHING], ..main.clone() }.grids()
}

/// Independent trees at each branching and granularity of Table 3.1.
fn published_grids() -> Vec<Grid> {
    let mut grids = Vec::new();
    for (column, branching) in TABLE_BRANCHINGS.enumerate() {
        // From the last row up, so that the granularities rise.
        let granularities = PUBLISHED.iter().rev().filter_map(|(_, row)| row[column]).collect();
        let sweep = Sweep { branchings: vec![branching], granularities, ..Sweep::default() };
        grids.extend(sweep.grids());
    }
    grids
}

/// The cells of each group of grids. All run at once, which keeps every core busy.
fn measure_together<const N: usize>(
    groups: [Vec<Grid>; N],
    sampling: Sampling,
    runner: Runner,
) -> Result<[Vec<Cell>; N]> {
    let mut grids = groups.concat();
    for grid in &mut grids {
        grid.target = Target::Pathology;
    }
    let mut cells = measure(&grids, sampling, runner, "Searching trees")?.into_iter();
    Ok(groups.map(|group| cells.by_ref().take(group.len()).flatten().collect()))
}

/// None if any value is.
fn mean(values: impl ExactSizeIterator<Item = Option<f64>>) -> Option<f64> {
    let count = values.len() as f64;
    Some(values.sum::<Option<f64>>()? / count)
}

/// r = a / b for estimates from independent trees. By the delta method, its standard error is
/// √(se(a)² + r²·se(b)²) / b.
fn quotient(a: Point, b: Point) -> Option<Point> {
    let divisor = b.value.filter(|&value| value > 0.0)?;
    let ratio = a.value? / divisor;
    let standard_error = libm::hypot(a.standard_error?, ratio * b.standard_error?) / divisor;
    Some(Point::estimate(Some(ratio), Some(standard_error)))
}

/// Looks among cells that are sorted by branching, granularity and similarity.
fn find(cells: &[Cell], branching: u32, granularity: u32, similarity: f64) -> Option<&Cell> {
    let index = cells.binary_search_by(|cell| {
        let coarse = (cell.branching, cell.granularity).cmp(&(branching, granularity));
        coarse.then(cell.similarity.total_cmp(&similarity))
    });
    Some(&cells[index.ok()?])
}

/// p in one of the `cells`.
pub(super) fn pathology(
    cells: &[Cell],
    branching: u32,
    granularity: u32,
    similarity: f64,
) -> Point {
    match find(cells, branching, granularity, similarity) {
        Some(cell) => Point::estimate(cell.errors.pathology, cell.errors.standard_error),
        None => Point::default(),
    }
}

/// The threshold `at` a branching, a similarity and a level.
fn find_threshold(found: &Thresholds, at: (u32, f64, f64)) -> Option<&Threshold> {
    found.thresholds.iter().find(|found| (found.branching, found.similarity, found.level) == at)
}

/// The granularity from which p stays at or below 1.
pub(super) fn threshold(found: &Thresholds, branching: u32, similarity: f64) -> Point {
    let Some(threshold) = find_threshold(found, (branching, similarity, 1.0)) else {
        return Point::default();
    };
    Point {
        value: threshold.granularity.map(f64::from),
        low: threshold.low.map(f64::from),
        high: threshold.high.map(f64::from),
        ..Point::default()
    }
}

/// The granularity at which p first reaches `level` in independent trees.
pub(super) fn first_reached(found: &Thresholds, branching: u32, level: f64) -> Point {
    let value = find_threshold(found, (branching, 0.0, level)).and_then(|found| found.first);
    let value = value.map(f64::from);
    Point { value, low: value, high: value, ..Point::default() }
}
