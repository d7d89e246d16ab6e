//! Move error by depth in small two-player games.

use plymeter_pathology::{Executor, GameBackup, Kalah, Splitting, Studies, Threads};
use serde::Deserialize;

use super::several::{MOST_RUNS, combinations};
use crate::settings::{Compute, List, Settings, read, refuse};
use crate::{Monitor, Result};

/// The deepest of Kalah's searches, unless others are asked for.
const KALAH_DEPTH: u32 = 8;

/// A game that comes with plymeter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum SmallGame {
    /// Pearl's board-splitting game, on random boards
    Splitting,
    /// Kalah, in every position of a small board
    Kalah,
}

/// The settings of [`game`].
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct GameSettings {
    /// Which game
    #[cfg_attr(feature = "clap", arg(long, value_enum, ignore_case = true, default_value_t = GameSettings::default().game))]
    #[serde(deserialize_with = "read")]
    pub game: SmallGame,
    /// Depths to search to; p is the last one's error over the first's [default: 1 to the height
    /// less 4, or 1-8 in Kalah]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub depths: Option<List<u32>>,
    /// How a position gets its value; one or both
    #[cfg_attr(feature = "clap", arg(long, value_enum, value_delimiter = ',', ignore_case = true, default_values_t = GameSettings::default().backup))]
    #[serde(deserialize_with = "read")]
    pub backup: Vec<GameBackup>,
    /// The parts of each cut [default: 2]
    #[cfg_attr(
        feature = "clap",
        arg(short, long, value_name = "LIST", help_heading = "Splitting")
    )]
    #[serde(deserialize_with = "read")]
    pub branching: Option<List<u32>>,
    /// The moves of a whole game [default: 11]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", help_heading = "Splitting"))]
    #[serde(deserialize_with = "read")]
    pub height: Option<List<u32>>,
    /// Random boards on which the first move matters [default: 20000]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Splitting"))]
    #[serde(deserialize_with = "read")]
    pub boards: Option<u64>,
    /// Pits on each side [default: 3]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", help_heading = "Kalah"))]
    #[serde(deserialize_with = "read")]
    pub pits: Option<List<u32>>,
    /// Seeds in each pit [default: 3]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", help_heading = "Kalah"))]
    #[serde(deserialize_with = "read")]
    pub seeds: Option<List<u32>>,
    /// The seed and the threads.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub compute: Compute,
}

impl Default for GameSettings {
    fn default() -> Self {
        Self {
            game: SmallGame::Splitting,
            depths: None,
            backup: vec![GameBackup::Minimax, GameBackup::Product],
            branching: None,
            height: None,
            boards: None,
            pits: None,
            seeds: None,
            compute: Compute::default(),
        }
    }
}

impl Settings for GameSettings {
    fn check(&self) -> Result<()> {
        let of_splitting = [
            ("branching", self.branching.is_some()),
            ("height", self.height.is_some()),
            ("boards", self.boards.is_some()),
        ];
        let of_kalah = [("pits", self.pits.is_some()), ("seeds", self.seeds.is_some())];
        match self.game {
            SmallGame::Splitting => refuse(&of_kalah, "needs `game` kalah")?,
            SmallGame::Kalah => refuse(&of_splitting, "is for the splitting game")?,
        }
        refuse(&[("backup", self.backup.is_empty())], "must name one or both")?;
        self.compute.check()
    }
}

/// Solves the game in each size that is asked for, and measures the error of each search.
pub fn game(settings: &GameSettings, monitor: &dyn Monitor) -> Result<Studies> {
    game_on(settings, &Threads, monitor)
}

/// [`game`], with its random boards drawn by `executor`.
pub fn game_on(
    settings: &GameSettings,
    executor: &dyn Executor,
    monitor: &dyn Monitor,
) -> Result<Studies> {
    settings.check()?;
    let or = |list: &Option<List<u32>>, usual| list.clone().map_or(vec![usual], |list| list.0);
    let sizes = match settings.game {
        SmallGame::Splitting => [or(&settings.branching, 2), or(&settings.height, 11)],
        SmallGame::Kalah => [or(&settings.pits, 3), or(&settings.seeds, 3)],
    };
    let choices = combinations(sizes.each_ref().map(Vec::len), MOST_RUNS)?;
    // Near the end of the game, any search sees the result.
    let deepest = match settings.game {
        SmallGame::Splitting => {
            sizes[1].iter().min().map_or(1, |height| height.saturating_sub(4).clamp(1, 99))
        }
        SmallGame::Kalah => KALAH_DEPTH,
    };
    let depths = settings.depths.clone().unwrap_or_else(|| (1..=deepest).collect()).0;
    let (backups, seed) = (&settings.backup, settings.compute.seed);
    super::run(&settings.compute, executor, monitor, |runner| {
        let mut studies = Vec::new();
        for [first, second] in choices.map(|[first, second]| [sizes[0][first], sizes[1][second]]) {
            studies.push(match settings.game {
                SmallGame::Kalah => {
                    Kalah { pits: first, seeds: second }.study(backups, &depths, seed, runner)?
                }
                SmallGame::Splitting => {
                    let game = Splitting {
                        branching: first,
                        height: second,
                        depths: depths.clone(),
                        backups: backups.clone(),
                    };
                    game.study(settings.boards.unwrap_or(20_000), seed, runner)?
                }
            });
        }
        Ok(Studies { studies })
    })
}
