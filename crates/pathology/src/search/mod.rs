//! Move error in real search problems, over all their states.

mod board;
mod graph;
mod heuristic;
mod numbering;
mod place;
mod puzzle;
mod space;
mod study;

pub use board::{Board, Moves};
pub use graph::Graph;
pub use heuristic::Heuristic;
pub(crate) use numbering::explore;
pub use place::Place;
pub use puzzle::{PuzzleRun, PuzzleStudy, Puzzles, Variant};
pub use space::{Problem, SearchErrors, Space};
pub(crate) use space::{by_depth, move_error};
pub(crate) use study::SIMILARITY_HEIGHT;
pub use study::{Estimates, Likeness, Studies, Study, StudyRun};
