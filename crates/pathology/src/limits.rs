//! The largest experiments that are accepted.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::error::{Result, require};

/// Children of each inner node of a synthetic tree.
pub const BRANCHING: RangeInclusive<u32> = 2..=1000;
/// Levels below the root of a tree.
pub const HEIGHT: RangeInclusive<u32> = 1..=40;
/// Classes into which values are cut.
pub const GRANULARITY: RangeInclusive<u32> = 2..=2000;
/// The standard deviation of the noise, and of a walk's step.
pub const DEVIATION: RangeInclusive<f64> = 0.0..=10.0;
/// Trees for each sampled cell.
pub const TREES: RangeInclusive<u64> = 2..=1_000_000_000;
/// Leaves of one sampled tree, which each thread holds in memory.
pub const LEAVES: f64 = 2e7;
/// Leaves that one sweep builds: about a day's work for one core.
pub const SWEEP_LEAVES: f64 = 1e13;
/// Combinations of branching, granularity and similarity in one sweep.
pub const CELLS: usize = 200_000;
/// How far exact minimax may magnify a rounding error on its way up the tree.
pub const MINIMAX_GAIN: f64 = 1e10;
/// States of a search problem.
pub const STATES: usize = 20_000_000;
/// Depth of a search in a search problem.
pub const SEARCH_DEPTH: RangeInclusive<u32> = 1..=1000;
/// Draws of a noisy heuristic for the 8-puzzle.
pub const DRAWS: RangeInclusive<u32> = 2..=1000;

/// Moves of a search problem or a game.
pub const MOVES: usize = 200_000_000;
/// Iterations of one Monte Carlo tree search.
pub const ITERATIONS: RangeInclusive<u32> = 1..=1_000_000;
/// Budgets at which such a search is judged.
pub const BUDGETS: usize = 100;
/// Nodes of all the trees or boards of one study: some hours for one core.
pub const SEARCH_NODES: f64 = 5e11;
/// Cells of one board of the splitting game.
pub const BOARD_CELLS: f64 = 5e6;
/// Cells along a side of a map.
pub const MAP_SIDE: RangeInclusive<u32> = 1..=4096;
/// Free cells of a map. The cost of any shortest path then fits 32 bits.
pub const FREE_CELLS: RangeInclusive<usize> = 2..=1_100_000;
/// Problems on a map.
pub const PROBLEMS: RangeInclusive<usize> = 1..=100_000;
/// Moves that an agent on a map looks ahead.
pub const LOOKAHEAD: RangeInclusive<u32> = 1..=30;
/// Searches in one of its walks.
pub const WALK_SEARCHES: u64 = 1_000_000_000;

/// Refuses a `value` outside the `range`. The message calls it by this `name`.
pub(crate) fn within<T>(name: &str, value: T, range: RangeInclusive<T>) -> Result<()>
where
    T: PartialOrd + Display,
{
    require(range.contains(&value), || {
        format!("{name} must be from {} to {}, not {value}", range.start(), range.end())
    })
}

/// Refuses depths that are missing, out of order or outside the `range`.
pub(crate) fn rising_depths(depths: &[u32], range: RangeInclusive<u32>) -> Result<()> {
    require(!depths.is_empty() && depths.is_sorted_by(|a, b| a < b), || {
        "list the depths from the shallowest to the deepest, each once, as in 1,3,5".into()
    })?;
    depths.iter().try_for_each(|&depth| within("a depth", depth, range.clone()))
}
