//! The most that a picture draws. It says what it left out, and refuses nothing.

/// The players that `--top` can have named in a plot of ratings.
pub const MOST_ROWS: usize = 1000;
/// The players of a heat map, and the pools that get one.
pub const MOST_PLAYERS: usize = 50;
pub const MOST_POOLS: usize = 3;
/// The panels of a sweep.
pub const MOST_PANELS: usize = 12;
/// In pixels. Browsers refuse a taller PNG.
pub const LONGEST_SIDE: f32 = 32_000.0;
