//! Move error by depth on the 8-puzzle and its variants.

use plymeter_pathology::{Heuristic, Moves, PuzzleStudy, Puzzles, Threads};
use serde::Deserialize;

use crate::settings::{Compute, List, Settings, read};
use crate::{Error, Monitor, Result};

const HEURISTICS: [Heuristic; 5] = [
    Heuristic::Manhattan,
    Heuristic::Misplaced,
    Heuristic::Gaussian,
    Heuristic::Optimistic,
    Heuristic::Pessimistic,
];

/// The settings of [`puzzle`].
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct PuzzleSettings {
    /// Where the blank may move: any of N,E,S,W,NE,SE,SW,NW, straight and diagonal. Repeat it for
    /// more variants [default: straight]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub moves: Vec<Moves>,
    /// Take all 126 variants that can solve at least half of the boards
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "read")]
    pub all_variants: bool,
    /// Heuristics to search with [default: every one]
    #[cfg_attr(
        feature = "clap",
        arg(long, value_enum, value_delimiter = ',', ignore_case = true, value_name = "LIST")
    )]
    #[serde(deserialize_with = "read")]
    pub heuristic: Vec<Heuristic>,
    /// Classes to cut the heuristic's values into, g [default: leave them as they are]
    #[cfg_attr(feature = "clap", arg(short, long, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub granularity: Option<List<u32>>,
    /// Depths to search to; p is the last one's error over the first's
    #[cfg_attr(feature = "clap", arg(long, default_value_t = PuzzleSettings::default().depths, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub depths: List<u32>,
    /// Standard deviation of the noise, as a share of the longest solution
    #[cfg_attr(feature = "clap", arg(long, default_value_t = PuzzleSettings::default().noise, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub noise: List<f64>,
    /// Times to draw each noisy heuristic, for all boards
    #[cfg_attr(feature = "clap", arg(long, default_value_t = PuzzleSettings::default().draws, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub draws: u32,
    /// The seed and the threads.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub compute: Compute,
}

impl Default for PuzzleSettings {
    fn default() -> Self {
        Self {
            moves: Vec::new(),
            all_variants: false,
            heuristic: Vec::new(),
            granularity: None,
            depths: (1..=5).collect(),
            noise: List(vec![0.1]),
            draws: 8,
            compute: Compute::default(),
        }
    }
}

impl Settings for PuzzleSettings {
    fn check(&self) -> Result<()> {
        if self.all_variants && !self.moves.is_empty() {
            return Err(Error::setting("all_variants", "cannot be used with `moves`"));
        }
        // The experiment checks the rest, before it does any work.
        self.compute.check()
    }
}

/// Searches from every board of each variant, with each heuristic.
pub fn puzzle(settings: &PuzzleSettings, monitor: &dyn Monitor) -> Result<Puzzles> {
    settings.check()?;
    let cut = |classes: &List<u32>| classes.0.iter().copied().map(Some).collect();
    let study = PuzzleStudy {
        variants: (!settings.all_variants).then(|| or_usual(&settings.moves, &[Moves::STRAIGHT])),
        heuristics: or_usual(&settings.heuristic, &HEURISTICS),
        granularities: settings.granularity.as_ref().map_or(vec![None], cut),
        depths: settings.depths.0.clone(),
        noise: super::several::only("noise", &settings.noise)?,
        draws: settings.draws,
        seed: settings.compute.seed,
    };
    super::run(&settings.compute, &Threads, monitor, |runner| study.run(runner))
}

fn or_usual<T: Clone>(given: &[T], usual: &[T]) -> Vec<T> {
    if given.is_empty() { usual } else { given }.to_vec()
}
