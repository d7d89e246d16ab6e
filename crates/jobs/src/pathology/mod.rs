//! When does a deeper search pick a worse move?
//!
//! Each experiment is a function of its settings. Those that sample have a twin, such as
//! [`trees_on`], that hands its [`Job`]s to any [`Executor`] and gives the same result.
//!
//! To measure a search problem of your own, implement [`Problem`] and explore its [`Space`]. For
//! two players there are [`Game`] and [`GameSpace`].

pub mod engine;
mod game;
mod mcts;
mod model;
mod paths;
mod puzzle;
mod several;
mod thesis;
mod threshold;
mod trees;

pub use game::{GameSettings, SmallGame, game, game_on};
pub use mcts::{MctsSettings, mcts, mcts_on};
pub use model::ModelSettings;
pub use paths::{PathsSettings, paths, paths_on};
pub use plymeter_pathology::*;
pub use puzzle::{PuzzleSettings, puzzle};
pub use several::{Several, Varied, Varying, each};
pub use thesis::{ThesisSettings, thesis, thesis_on};
pub use threshold::{ThresholdSettings, threshold, threshold_on};
pub use trees::{TreesSettings, trees, trees_on};

use crate::Monitor;
use crate::settings::{Compute, Value, Written, choice, parsed};

/// Runs an experiment on the threads asked for, watched by `monitor`.
pub fn run<T: Send>(
    compute: &Compute,
    executor: &dyn Executor,
    monitor: &dyn Monitor,
    experiment: impl FnOnce(Runner) -> Result<T, Error> + Send,
) -> crate::Result<T> {
    let progress = |stage: &str, done, total| monitor.progress(stage, done, total);
    compute.run(|| {
        experiment(Runner { executor, progress: &progress }).map_err(|error| match error {
            Error::Invalid(why) => crate::Error::Usage(why),
            other => other.into(),
        })
    })
}

macro_rules! read_as_choice {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn from_text(text: &str) -> Result<Self, String> {
                choice(text)
            }
        }
    )*};
}

read_as_choice!(Backup, Method, Mix, SmallGame, Values);

macro_rules! read_as_choices {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn from_text(text: &str) -> Result<Self, String> {
                choice(text)
            }

            fn several(written: &Written) -> Result<Vec<Self>, String> {
                written.text()?.split(',').map(choice).collect()
            }
        }
    )*};
}

read_as_choices!(GameBackup, Heuristic, UctBackup);

impl Value for Moves {
    fn from_text(text: &str) -> Result<Self, String> {
        parsed(text)
    }
}
