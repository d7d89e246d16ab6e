//! Move error by depth on the 8-puzzle and its variants.

use clap::Args;
use plymeter_pathology::{Heuristic, Moves, PuzzleStudy, Puzzles, Threads};

use crate::options::{Compute, List};
use crate::{Monitor, Result};

#[derive(Args, Clone, Debug)]
pub struct PuzzleOptions {
    /// Where the blank may move: any of N,E,S,W,NE,SE,SW,NW, straight and diagonal. Repeat it for
    /// more variants
    #[arg(long, default_value = "straight", value_name = "LIST")]
    pub moves: Vec<Moves>,
    /// Take all 126 variants that can solve at least half of the boards
    #[arg(long, conflicts_with = "moves")]
    pub all_variants: bool,
    /// Heuristics to search with
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true, value_name = "LIST")]
    #[arg(default_value = "manhattan,misplaced,gaussian,optimistic,pessimistic")]
    pub heuristic: Vec<Heuristic>,
    /// Classes to cut the heuristic's values into, g [default: leave them as they are]
    #[arg(short, long, value_name = "LIST")]
    pub granularity: Option<List<u32>>,
    /// Depths to search to; p is the last one's error over the first's
    #[arg(long, default_value = "1-5", value_name = "LIST")]
    pub depths: List<u32>,
    /// Standard deviation of the noise, as a share of the longest solution
    #[arg(long, default_value_t = 0.1, value_name = "SHARE")]
    pub noise: f64,
    /// Times to draw each noisy heuristic, for all boards
    #[arg(long, default_value_t = 8, value_name = "N")]
    pub draws: u32,
    #[command(flatten)]
    pub compute: Compute,
}

/// Searches from every board of each variant, with each heuristic.
pub fn puzzle(options: &PuzzleOptions, monitor: &dyn Monitor) -> Result<Puzzles> {
    let cut = |classes: &List<u32>| classes.0.iter().copied().map(Some).collect();
    let study = PuzzleStudy {
        variants: (!options.all_variants).then(|| options.moves.clone()),
        heuristics: options.heuristic.clone(),
        granularities: options.granularity.as_ref().map_or(vec![None], cut),
        depths: options.depths.0.clone(),
        noise: options.noise,
        draws: options.draws,
        seed: options.compute.seed,
    };
    super::run(&options.compute, &Threads, monitor, |runner| study.run(runner))
}
