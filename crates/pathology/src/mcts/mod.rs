//! Does a larger budget make Monte Carlo tree search pick worse moves?
//!
//! The game is Nguyen and Ramanujan's critical win-loss game (ICAPS 2024), and the search is UCT.

mod game;
mod uct;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Result, require};
use crate::estimate::{DepthError, Errors};
use crate::limits::{self, within};
use crate::sweep::{Experiment, Runner, sample};
pub use game::UctGame;

/// How an evaluation reaches the nodes above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum UctBackup {
    /// A node's value is the mean of the evaluations below it
    Mean,
    /// It is the value of its best child
    Minimax,
}

/// One game, and one way of searching it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UctModel {
    /// The moves from each node.
    pub branching: u32,
    /// Where the mover wins, the chance that a move other than the sure one throws that away.
    pub critical: f64,
    /// UCT's constant c.
    pub exploration: f64,
    /// The standard deviation of an evaluation's noise. None where measured ones are drawn.
    pub noise: Option<f64>,
    /// The level at which the game ends, and evaluations are exact.
    pub height: u32,
    /// How an evaluation reaches the nodes above it.
    pub backup: UctBackup,
}

/// Evaluations from 0 to 1 that a real engine gave to lost positions, and to won ones.
pub type Evaluations = [Vec<f32>; 2];

/// A model with its budgets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Search {
    model: UctModel,
    iterations: Vec<u32>,
    evaluations: Arc<Evaluations>,
}

/// Every one of some models, at each of some budgets.
#[derive(Clone, Debug)]
pub struct UctStudy {
    /// One for each cell.
    pub models: Vec<UctModel>,
    /// The budgets, rising.
    pub iterations: Vec<u32>,
    /// For the models without `noise`.
    pub evaluations: Evaluations,
    /// Games for each cell.
    pub trees: u64,
    /// The same seed gives the same result, on any number of threads or machines.
    pub seed: u64,
}

/// The chance that a search with some budget picks a losing move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BudgetError {
    /// That budget.
    pub iterations: u32,
    /// From 0 to 1.
    pub error: f64,
    /// Over the trees.
    pub standard_error: f64,
}

/// What was measured for one model.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UctCell {
    /// Its parameters.
    #[serde(flatten)]
    pub model: UctModel,
    /// From the smallest budget to the largest.
    pub errors: Vec<BudgetError>,
    /// The last error over the first. Above 1, a larger budget is worse.
    pub pathology: Option<f64>,
    /// Of that.
    pub standard_error: Option<f64>,
    /// How many were searched.
    pub trees: u64,
}

impl UctCell {
    /// The same figures, with each budget as a depth.
    pub fn by_depth(&self) -> Errors {
        let at = |&BudgetError { iterations, error, standard_error }| DepthError {
            depth: iterations,
            error,
            standard_error,
        };
        let Self { pathology, standard_error, .. } = *self;
        Errors { errors: self.errors.iter().map(at).collect(), pathology, standard_error }
    }
}

/// The result of a [`UctStudy`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UctCells {
    /// In the order of the models.
    pub cells: Vec<UctCell>,
    /// The games among them, beside the thesis' trees.
    pub games: Vec<UctGame>,
    /// That of the study.
    pub seed: u64,
}

impl UctStudy {
    /// Measures every cell. Parameters outside the [`limits`] are refused before any work is done.
    pub fn run(&self, runner: Runner) -> Result<UctCells> {
        self.check()?;
        let evaluations = Arc::new(self.evaluations.clone());
        let search = |&model| Search {
            model,
            iterations: self.iterations.clone(),
            evaluations: evaluations.clone(),
        };
        let searches: Vec<_> = self.models.iter().map(search).map(Experiment::Mcts).collect();
        let all = sample(&searches, self.trees, self.seed, runner, "Searching trees")?;
        let mut cells = Vec::new();
        for (&model, sums) in self.models.iter().zip(all) {
            let Errors { errors, pathology, standard_error } = sums[0].errors(&self.iterations);
            let at = |DepthError { depth, error, standard_error }| BudgetError {
                iterations: depth,
                error,
                standard_error,
            };
            let errors = errors.into_iter().map(at).collect();
            cells.push(UctCell { model, errors, pathology, standard_error, trees: self.trees });
        }
        let games = game::measure(&self.models, self.seed, runner)?;
        Ok(UctCells { cells, games, seed: self.seed })
    }

    fn check(&self) -> Result<()> {
        require(!self.iterations.is_empty() && self.iterations.is_sorted_by(|a, b| a < b), || {
            "list the iterations from the fewest to the most, each once, as in 10,100,1000".into()
        })?;
        let most = self.iterations[self.iterations.len() - 1];
        within("the iterations", self.iterations[0], limits::ITERATIONS)?;
        within("the iterations", most, limits::ITERATIONS)?;
        within("the number of budgets", self.iterations.len(), 1..=limits::BUDGETS)?;
        within("the number of trees", self.trees, limits::TREES)?;
        within("the number of cells", self.models.len(), 1..=limits::CELLS)?;
        let mut nodes = 0.0;
        for &UctModel { branching, critical, exploration, noise, height, .. } in &self.models {
            within("the branching", branching, limits::BRANCHING)?;
            within("the critical rate", critical, 0.0..=1.0)?;
            within("the exploration", exploration, 0.0..=1000.0)?;
            within("the noise", noise.unwrap_or(0.0), limits::DEVIATION)?;
            within("the height", height, limits::SEARCH_DEPTH)?;
            require(noise.is_some() || self.evaluations.iter().all(|it| !it.is_empty()), || {
                "measured evaluations are needed of both won and lost positions".into()
            })?;
            let of_tree = f64::from(most) * f64::from(branching);
            require(of_tree <= limits::LEAVES, || {
                format!("iterations times branching must be at most {:e}", limits::LEAVES)
            })?;
            nodes += of_tree * self.trees as f64;
        }
        require(nodes <= limits::SEARCH_NODES, || {
            format!(
                "iterations times branching, over all trees, must be at most {:e}",
                limits::SEARCH_NODES
            )
        })
    }
}
