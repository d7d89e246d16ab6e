//! When does a deeper search pick a worse move?
//!
//! The models are those of Aleš Tavčar's thesis *Patologija minimin preiskovanja* (University of
//! Ljubljana, 2009). E(d) is the move error of a search to depth d, and the pathology p is the
//! deepest search's error over the shallowest's.
//!
//! - [`Sweep`] and [`ThresholdSearch`] measure synthetic trees, and [`Thesis`] reruns the thesis.
//!   They are cut into [`Job`]s, which any [`Executor`] may run.
//! - [`Space`] measures any search problem that fits in memory, and [`PuzzleStudy`] the 8-puzzle.
//! - [`GameSpace`] does the same for two players, [`PathStudy`] for maps, and [`UctStudy`] for Monte
//!   Carlo tree search.
//!
//! The feature `clap` lets the enums of settings be the values of command-line flags.

#![deny(missing_docs)]
#![forbid(unsafe_code)]

mod error;
mod estimate;
mod games;
pub mod limits;
mod mcts;
mod paths;
mod random;
mod search;
mod sweep;
mod thesis;
mod trees;

pub use error::Error;
pub use estimate::{DepthError, Errors, Similarity};
pub use games::{Game, GameBackup, GameSpace, Judged, Kalah, Splitting, Turn};
pub use mcts::{
    BudgetError, Evaluations, UctBackup, UctCell, UctCells, UctGame, UctModel, UctStudy,
};
pub use paths::{Map, PathProblem, PathStudy, Paths, Spot, Walks};
pub use search::{
    Board, Estimates, Graph, Heuristic, Likeness, Moves, Place, Problem, PuzzleRun, PuzzleStudy,
    Puzzles, SearchErrors, Space, Studies, Study, StudyRun, Variant,
};
pub use sweep::{
    Cell, Cells, Executor, Job, Method, Outcome, Progress, Runner, Sampling, Solver, Sweep,
    Threads, Threshold, ThresholdSearch, Thresholds,
};
pub use thesis::{Axis, Claim, Figure, Point, Quantity, Series, Shape, Thesis, Verdict};
pub use trees::{Backup, Mix, Model, Values};
