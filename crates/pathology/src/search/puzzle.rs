//! The 8-puzzle and its variants, measured over all boards and placed among the synthetic trees.

use std::sync::atomic::{AtomicU64, Ordering};

use clap::ValueEnum;
use rand::RngExt;
use rand_distr::StandardNormal;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Space;
use super::board::{Board, Moves};
use crate::estimate::{Mean, Sums, TreeError};
use crate::limits::{self, within};
use crate::sweep::measure;
use crate::trees::random;
use crate::{Cell, Error, Errors, Model, Result, Runner, Sampling, Similarity, Sweep, require};

/// The boards that the standard puzzle can solve: half of them all.
const EVEN_BOARDS: usize = 181_440;
/// The synthetic trees among which a variant is placed.
const PLACE_GRANULARITY: u32 = 30;
const PLACE_STEPS: u32 = 20;
const PLACE_TREES: u64 = 2000;

/// An estimate of the moves that a board still needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Heuristic {
    /// The rows and columns between each tile and its place
    Manhattan,
    /// The tiles that are out of place
    Misplaced,
    /// The true distance plus Gaussian noise
    Gaussian,
    /// The true distance less the size of that noise
    Optimistic,
    /// The true distance plus the size of that noise
    Pessimistic,
}

impl Heuristic {
    pub fn is_noisy(self) -> bool {
        !matches!(self, Self::Manhattan | Self::Misplaced)
    }

    /// Never below 0, or a board would look better than the goal.
    fn estimate(self, board: Board, distance: f64, noise: impl FnOnce() -> f64) -> f64 {
        match self {
            Self::Manhattan => board.manhattan(),
            Self::Misplaced => board.misplaced(),
            Self::Gaussian => (distance + noise()).max(0.0),
            Self::Optimistic => (distance - noise().abs()).max(0.0),
            Self::Pessimistic => distance + noise().abs(),
        }
    }
}

/// Asks for every combination of variant, heuristic and granularity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PuzzleStudy {
    /// None stands for all the usable variants.
    pub variants: Option<Vec<Moves>>,
    pub heuristics: Vec<Heuristic>,
    /// The classes that a heuristic's values are cut into; None leaves them as they are.
    pub granularities: Vec<Option<u32>>,
    pub depths: Vec<u32>,
    /// The noise's standard deviation, as a share of the variant's longest solution.
    pub noise: f64,
    /// How often each noisy heuristic is drawn.
    pub draws: u32,
    pub seed: u64,
}

/// The result of a [`PuzzleStudy`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzles {
    pub noise: f64,
    pub draws: u32,
    /// As asked for, or all of them by rising branching.
    pub variants: Vec<Variant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub moves: Moves,
    /// The boards that can be solved.
    pub boards: u64,
    /// The mean number of moves from a board.
    pub branching: f64,
    pub longest_solution: u32,
    pub mean_solution: f64,
    /// On trees as tall as the synthetic ones.
    #[serde(flatten)]
    pub measured: Similarity,
    pub synthetic: Option<Place>,
    /// By heuristic, then granularity.
    pub runs: Vec<PuzzleRun>,
}

/// The synthetic trees with the nearest branching and, among those, the nearest clustering factor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub branching: u32,
    pub similarity: f64,
    pub clustering: f64,
    /// Their pathology, in the thesis' model with 30 classes.
    pub pathology: Option<f64>,
    pub standard_error: Option<f64>,
}

/// One heuristic on all the boards of one variant. Standard errors are over draws of the noise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PuzzleRun {
    pub heuristic: Heuristic,
    pub granularity: Option<u32>,
    #[serde(flatten)]
    pub errors: Errors,
    /// The share of boards on which the last depth's error is below the first's.
    pub deeper_better: f64,
    pub deeper_better_standard_error: f64,
    pub deeper_worse: f64,
    pub deeper_worse_standard_error: f64,
}

impl PuzzleStudy {
    /// The boards are searched on local threads; only the synthetic trees go to the executor.
    pub fn run(&self, runner: Runner) -> Result<Puzzles> {
        self.check()?;
        let candidates = self.variants.clone().unwrap_or_else(|| Moves::every().collect());
        let draws: u64 = self.heuristics.iter().map(|&heuristic| self.draws_of(heuristic)).sum();
        let searches = draws * self.granularities.len() as u64;
        let done = AtomicU64::new(0);
        let advance = |steps: u64| {
            let done = done.fetch_add(steps, Ordering::Relaxed) + steps;
            let flow =
                (runner.progress)("Searching boards", done, searches * candidates.len() as u64);
            flow.continue_value().ok_or(Error::Cancelled)
        };
        let study = |&moves: &Moves| {
            let space = Space::explore(&moves, [Board::GOAL])?;
            if space.solvable().count() >= EVEN_BOARDS {
                return self.variant(moves, &space, &|| advance(1)).map(Some);
            }
            require(self.variants.is_none(), || {
                format!("the moves {moves} cannot solve even half of the boards; allow more moves")
            })?;
            advance(searches).map(|()| None)
        };
        // Taken one by one, so that the variants in memory are about as many as the threads.
        let studied = candidates.iter().enumerate().par_bridge().map(|(i, m)| Ok((i, study(m)?)));
        let mut studied = studied.collect::<Result<Vec<_>>>()?;
        studied.sort_by_key(|&(index, _)| index);
        let mut variants: Vec<Variant> = studied.into_iter().filter_map(|pair| pair.1).collect();
        if self.variants.is_none() {
            variants.sort_by(|a, b| a.branching.total_cmp(&b.branching));
        }
        place(&mut variants, self.seed, runner)?;
        Ok(Puzzles { noise: self.noise, draws: self.draws, variants })
    }

    fn check(&self) -> Result<()> {
        limits::rising_depths(&self.depths, limits::SEARCH_DEPTH)?;
        within("the noise", self.noise, limits::DEVIATION)?;
        within("the number of draws", self.draws, limits::DRAWS)?;
        let mut granularities = self.granularities.iter().flatten();
        granularities.try_for_each(|&g| within("the granularity", g, limits::GRANULARITY))
    }

    fn draws_of(&self, heuristic: Heuristic) -> u64 {
        if heuristic.is_noisy() { self.draws.into() } else { 1 }
    }

    fn variant(
        &self,
        moves: Moves,
        space: &Space<Board>,
        advance: &(dyn Fn() -> Result<()> + Sync),
    ) -> Result<Variant> {
        let distances = || space.solvable().map(|(_, distance)| distance);
        let boards = distances().count();
        let settings: Vec<_> = (self.heuristics.iter())
            .flat_map(|&heuristic| self.granularities.iter().map(move |&g| (heuristic, g)))
            .collect();
        let run = |&(heuristic, g): &_| self.search(moves, space, heuristic, g, advance);
        let (measured, runs) = rayon::join(
            || space.similarity(Model::default().height),
            || settings.par_iter().map(run).collect::<Result<_>>(),
        );
        Ok(Variant {
            moves,
            boards: boards as u64,
            branching: space.branching(),
            longest_solution: distances().fold(0.0, f64::max) as u32,
            mean_solution: distances().sum::<f64>() / boards as f64,
            measured: measured?,
            synthetic: None,
            runs: runs?,
        })
    }

    fn search(
        &self,
        moves: Moves,
        space: &Space<Board>,
        heuristic: Heuristic,
        granularity: Option<u32>,
        advance: &dyn Fn() -> Result<()>,
    ) -> Result<PuzzleRun> {
        let noiseless =
            |(&board, distance): (&Board, f64)| heuristic.estimate(board, distance, || 0.0);
        let greatest = space.solvable().map(noiseless).fold(0.0, f64::max);
        // Even classes cover the whole numbers from 0 to the greatest, and go on for overflow.
        let width = granularity.map(|classes| (greatest + 1.0) / f64::from(classes));
        let cut = |value: f64| {
            width.map_or(value, |width| (((value + 0.5) / width).floor() + 0.5) * width - 0.5)
        };
        let (mut sums, mut better, mut worse) = (Sums::default(), Mean::default(), Mean::default());
        for draw in 0..self.draws_of(heuristic) {
            let mut random = random(&[self.seed, moves.bits().into(), draw]);
            let mut noise = || self.noise * greatest * random.sample::<f64, _>(StandardNormal);
            let estimate =
                |&board: &Board, distance| cut(heuristic.estimate(board, distance, &mut noise));
            let found = space.errors(&self.depths, estimate)?;
            let errors = found.errors.errors.iter().map(|depth| TreeError::from(depth.error));
            sums.add(&errors.collect::<Vec<_>>());
            better.add(found.deeper_better);
            worse.add(found.deeper_worse);
            advance()?;
        }
        Ok(PuzzleRun {
            heuristic,
            granularity,
            errors: sums.errors(&self.depths),
            deeper_better: better.value().unwrap_or(0.0),
            deeper_better_standard_error: better.standard_error().unwrap_or(0.0),
            deeper_worse: worse.value().unwrap_or(0.0),
            deeper_worse_standard_error: worse.standard_error().unwrap_or(0.0),
        })
    }
}

/// Finds each variant's [`Place`].
fn place(variants: &mut [Variant], seed: u64, runner: Runner) -> Result<()> {
    let rounded = |variant: &Variant| (variant.branching.round() as u32).max(2);
    let mut branchings: Vec<u32> = variants.iter().map(rounded).collect();
    branchings.sort_unstable();
    branchings.dedup();
    let sweep = Sweep {
        branchings,
        granularities: vec![PLACE_GRANULARITY],
        similarities: (0..=PLACE_STEPS).map(|s| f64::from(s) / f64::from(PLACE_STEPS)).collect(),
        sampling: Sampling { trees: PLACE_TREES, seed, ..Sampling::default() },
        measure_similarity: true,
        ..Sweep::default()
    };
    let cells = measure(&sweep.grids(), sweep.sampling, runner, "Placing the variants")?.concat();
    let as_place = |cell: &Cell| {
        Some(Place {
            branching: cell.branching,
            similarity: cell.similarity,
            clustering: cell.measured?.clustering?,
            pathology: cell.errors.pathology,
            standard_error: cell.errors.standard_error,
        })
    };
    for variant in variants {
        let places = cells.iter().filter(|cell| cell.branching == rounded(variant));
        variant.synthetic = variant.measured.clustering.and_then(|clustering| {
            let distance = |place: &Place| (place.clustering - clustering).abs();
            places.filter_map(as_place).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        });
    }
    Ok(())
}
