//! The largest jobs that are accepted.

/// Players with games in one tally.
pub const PLAYERS: usize = 2_000_000;
/// Samples behind the intervals.
pub const SAMPLES: usize = 1_000_000;
/// Players times samples: each takes four bytes.
pub const SAMPLED_RATINGS: usize = 1_000_000_000;
/// The size of an anchor, a relation, a mean or a standard deviation, in Elo.
pub const ELO: f64 = 100_000.0;
/// The size of a fixed first-move advantage, in Elo.
pub const ADVANTAGE: f64 = 1_000.0;
/// The least standard deviation of a prior, in Elo.
pub const TIGHTEST_PRIOR: f64 = 0.01;
