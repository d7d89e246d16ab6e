//! The file formats: games and tallies from result files, moves from books, and game writers.

pub mod book;
pub mod write;

/// Why records could not be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {}
