//! The 8-puzzle and its variants, measured over all boards and placed among the synthetic trees.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use rand::RngExt;
use rand_distr::StandardNormal;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::board::{Board, Moves};
use super::heuristic::Heuristic;
use super::place::{Place, Places};
use super::space::Space;
use crate::error::{Error, Result, require};
use crate::estimate::{Errors, Mean, Similarity, Sums, TreeError};
use crate::limits::{self, within};
use crate::random;
use crate::sweep::{Progress, Runner};
use crate::trees::Model;

/// The boards that the standard puzzle can solve: half of them all.
const EVEN_BOARDS: usize = 181_440;

/// Asks for every combination of variant, heuristic and granularity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PuzzleStudy {
    /// None stands for all the variants that can solve at least half of the boards.
    pub variants: Option<Vec<Moves>>,
    /// Each is tried on every variant.
    pub heuristics: Vec<Heuristic>,
    /// The classes that a heuristic's values are cut into; None leaves them as they are.
    pub granularities: Vec<Option<u32>>,
    /// The depths to search to, rising.
    pub depths: Vec<u32>,
    /// The noise's standard deviation, as a share of the variant's longest solution.
    pub noise: f64,
    /// How often each noisy heuristic is drawn.
    pub draws: u32,
    /// The same seed gives the same result, on any number of threads.
    pub seed: u64,
}

/// The result of a [`PuzzleStudy`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzles {
    /// The study's [`noise`](PuzzleStudy::noise).
    pub noise: f64,
    /// The study's [`draws`](PuzzleStudy::draws).
    pub draws: u32,
    /// As asked for, or all of them by rising branching.
    pub variants: Vec<Variant>,
}

/// What was measured on one variant of the puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    /// The directions in which the blank may move.
    pub moves: Moves,
    /// The boards that can be solved.
    pub boards: u64,
    /// The mean number of moves from a board.
    pub branching: f64,
    /// The moves that the hardest board needs.
    pub longest_solution: u32,
    /// The mean of the moves needed, over the boards that can be solved.
    pub mean_solution: f64,
    /// How alike neighbouring boards are, on trees as tall as the synthetic ones.
    #[serde(flatten)]
    pub measured: Similarity,
    /// The synthetic trees that are most like it. None if it has no clustering factor.
    pub synthetic: Option<Place>,
    /// By heuristic, then granularity.
    pub runs: Vec<PuzzleRun>,
}

/// One heuristic on all the boards of one variant. Standard errors are over draws of the noise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PuzzleRun {
    /// What the search took for the distance of a board at its horizon.
    pub heuristic: Heuristic,
    /// The classes that its values were cut into, if they were.
    pub granularity: Option<u32>,
    /// The move error at each depth, and the pathology.
    #[serde(flatten)]
    pub errors: Errors,
    /// The share of boards on which the last depth's error is below the first's.
    pub deeper_better: f64,
    /// Of that share; 0 for a heuristic without noise.
    pub deeper_better_standard_error: f64,
    /// The share of boards on which it is above the first's.
    pub deeper_worse: f64,
    /// Of that share; 0 for a heuristic without noise.
    pub deeper_worse_standard_error: f64,
}

impl PuzzleStudy {
    /// Measures every combination. The boards are searched on local threads; only the synthetic
    /// trees go to the executor.
    pub fn run(&self, runner: Runner) -> Result<Puzzles> {
        self.check()?;
        let candidates = self.variants.clone().unwrap_or_else(|| Moves::every().collect());
        let total = self.searches_a_variant() * candidates.len() as u64;
        let counter = Counter { progress: runner.progress, done: AtomicU64::new(0), total };
        // Taken one by one, so that the variants in memory are about as many as the threads.
        let one_by_one = candidates.iter().enumerate().par_bridge();
        let mut studied = one_by_one
            .map(|(index, &moves)| Ok((index, self.study_if_usable(moves, &counter)?)))
            .collect::<Result<Vec<_>>>()?;
        studied.sort_by_key(|&(index, _)| index);
        let mut variants: Vec<_> = studied.into_iter().filter_map(|(_, variant)| variant).collect();
        if self.variants.is_none() {
            variants.sort_by(|a, b| a.branching.total_cmp(&b.branching));
        }

        let branchings = variants.iter().map(|variant| variant.branching);
        let places = Places::measure(branchings, self.seed, runner)?;
        for variant in &mut variants {
            if let Some(clustering) = variant.measured.clustering {
                variant.synthetic = places.nearest(variant.branching, clustering);
            }
        }
        Ok(Puzzles { noise: self.noise, draws: self.draws, variants })
    }

    fn check(&self) -> Result<()> {
        limits::rising_depths(&self.depths, limits::SEARCH_DEPTH)?;
        within("the noise", self.noise, limits::DEVIATION)?;
        within("the number of draws", self.draws, limits::DRAWS)?;
        for &granularity in self.granularities.iter().flatten() {
            within("the granularity", granularity, limits::GRANULARITY)?;
        }
        Ok(())
    }

    fn draws_of(&self, heuristic: Heuristic) -> u64 {
        if heuristic.is_noisy() { self.draws.into() } else { 1 }
    }

    fn searches_a_variant(&self) -> u64 {
        let draws: u64 = self.heuristics.iter().map(|&heuristic| self.draws_of(heuristic)).sum();
        draws * self.granularities.len() as u64
    }

    /// A variant that solves too few boards is an error if it was asked for, and None if not.
    fn study_if_usable(&self, moves: Moves, counter: &Counter) -> Result<Option<Variant>> {
        let space = Space::explore(&moves, [Board::GOAL])?;
        if space.solvable().count() >= EVEN_BOARDS {
            return self.study(moves, &space, counter).map(Some);
        }
        require(self.variants.is_none(), || {
            format!("the moves {moves} cannot solve even half of the boards; allow more moves")
        })?;
        counter.advance(self.searches_a_variant())?;
        Ok(None)
    }

    fn study(&self, moves: Moves, space: &Space<Board>, counter: &Counter) -> Result<Variant> {
        let (mut boards, mut longest, mut total) = (0u64, 0.0f64, 0.0);
        for (_, distance) in space.solvable() {
            boards += 1;
            longest = longest.max(distance);
            total += distance;
        }
        let mut settings = Vec::new();
        for &heuristic in &self.heuristics {
            settings.extend(self.granularities.iter().map(|&granularity| (heuristic, granularity)));
        }
        let runs = settings.into_par_iter().map(|(heuristic, granularity)| {
            self.search(moves, space, heuristic, granularity, counter)
        });
        let (measured, runs) = rayon::join(
            || space.similarity(Model::default().height),
            || runs.collect::<Result<_>>(),
        );
        Ok(Variant {
            moves,
            boards,
            branching: space.branching(),
            longest_solution: longest as u32,
            mean_solution: total / boards as f64,
            measured: measured?,
            synthetic: None,
            runs: runs?,
        })
    }

    /// Searches from every board, once for each draw of the noise.
    fn search(
        &self,
        moves: Moves,
        space: &Space<Board>,
        heuristic: Heuristic,
        granularity: Option<u32>,
        counter: &Counter,
    ) -> Result<PuzzleRun> {
        let mut greatest = 0.0f64;
        for (&board, distance) in space.solvable() {
            greatest = greatest.max(heuristic.estimate(board, distance, || 0.0));
        }
        let deviation = self.noise * greatest;
        // Even classes cover the whole numbers from 0 to the greatest, and go on for overflow.
        let class_width = granularity.map(|classes| (greatest + 1.0) / f64::from(classes));

        let (mut sums, mut better, mut worse) = (Sums::default(), Mean::default(), Mean::default());
        for draw in 0..self.draws_of(heuristic) {
            let mut random = random::for_keys(&[self.seed, moves.bits().into(), draw]);
            let found = space.errors(&self.depths, |&board, distance| {
                let noise = || deviation * random.sample::<f64, _>(StandardNormal);
                let value = heuristic.estimate(board, distance, noise);
                class_width.map_or(value, |width| class_middle(value, width))
            })?;
            let errors = found.errors.errors.iter().map(|depth| TreeError::from(depth.error));
            sums.add(&errors.collect::<Vec<_>>());
            better.add(found.deeper_better);
            worse.add(found.deeper_worse);
            counter.advance(1)?;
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

/// The middle of the class that holds `value`, where classes of this `width` start at −½.
fn class_middle(value: f64, width: f64) -> f64 {
    (((value + 0.5) / width).floor() + 0.5) * width - 0.5
}

/// Counts finished searches, from any thread, and reports them.
struct Counter<'a> {
    progress: Progress<'a>,
    done: AtomicU64,
    total: u64,
}

impl Counter<'_> {
    /// Fails if the study is cancelled.
    fn advance(&self, searches: u64) -> Result<()> {
        let done = self.done.fetch_add(searches, Ordering::Relaxed) + searches;
        match (self.progress)("Searching boards", done, self.total) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }
}
