//! The largest experiments that are accepted.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{Result, require};

pub const BRANCHING: RangeInclusive<u32> = 2..=1000;
pub const HEIGHT: RangeInclusive<u32> = 1..=40;
pub const GRANULARITY: RangeInclusive<u32> = 2..=2000;
/// For both the noise and a walk's step.
pub const DEVIATION: RangeInclusive<f64> = 0.0..=10.0;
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

pub(crate) fn within<T>(name: &str, value: T, range: RangeInclusive<T>) -> Result<()>
where
    T: PartialOrd + Display,
{
    require(range.contains(&value), || {
        format!("{name} must be from {} to {}, not {value}", range.start(), range.end())
    })
}

pub(crate) fn rising_depths(depths: &[u32], range: RangeInclusive<u32>) -> Result<()> {
    require(!depths.is_empty() && depths.is_sorted_by(|a, b| a < b), || {
        "list the depths from the shallowest to the deepest, each once, as in 1,3,5".into()
    })?;
    depths.iter().try_for_each(|&depth| within("a depth", depth, range.clone()))
}
