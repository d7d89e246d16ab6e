//! Move error in real search problems, over all their states.

mod board;
mod graph;
mod puzzle;
mod space;

pub use board::Moves;
pub use puzzle::{Heuristic, Place, PuzzleRun, PuzzleStudy, Puzzles, Variant};
pub use space::{Problem, SearchErrors, Space};
