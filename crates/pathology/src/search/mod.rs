//! Move error in real search problems, over all their states.

mod board;
mod graph;
mod heuristic;
mod place;
mod puzzle;
mod space;

pub use board::{Board, Moves};
pub use heuristic::Heuristic;
pub use place::Place;
pub use puzzle::{PuzzleRun, PuzzleStudy, Puzzles, Variant};
pub use space::{Problem, SearchErrors, Space};
