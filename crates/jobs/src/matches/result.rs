//! The result of a match.

use std::collections::BTreeMap;

use plymeter_arena::engine::Engine;
use plymeter_arena::{Effort, Run, Schedule, Termination, Totals};
use plymeter_rating::Estimate;
use serde::Serialize;

use crate::rate::RatingList;
use crate::sprt::SprtResult;

/// A rating list, with how the games went.
#[derive(Clone, Debug, Serialize)]
pub struct MatchResult {
    /// What `rate` gives for the run folder.
    #[serde(flatten)]
    pub ratings: RatingList,
    /// In a duel, how far the first engine is above the second.
    pub difference: Option<Estimate>,
    /// The test, if the match had one.
    pub sprt: Option<SprtResult>,
    /// What the engines spent, and how the games ended.
    #[serde(flatten)]
    pub play: Play,
}

impl MatchResult {
    pub(super) fn new(ratings: RatingList, sprt: Option<SprtResult>, play: Play) -> Self {
        Self { difference: difference(&ratings, &play), ratings, sprt, play }
    }
}

fn difference(RatingList { ratings, .. }: &RatingList, play: &Play) -> Option<Estimate> {
    let [first, second] = &play.engines[..] else { return None };
    ratings.difference(ratings.find(&first.name).ok()?, ratings.find(&second.name).ok()?)
}

/// What one engine spent, and how it failed.
#[derive(Clone, Debug, Serialize)]
pub struct EngineUse {
    /// Its name in the results.
    pub name: String,
    /// In words, such as `depth=4`.
    pub limit: String,
    /// Its searches.
    pub moves: u64,
    /// The mean, if it reports nodes.
    pub nodes_per_move: Option<f64>,
    /// The mean, if it has moved.
    pub seconds_per_move: Option<f64>,
    /// Moves that went well past the limit.
    pub overruns: u64,
    /// The share of a fixed time a move that it used, on average.
    pub time_used: Option<f64>,
    /// The games that it lost by failing, by cause.
    pub forfeits: BTreeMap<Termination, u64>,
}

/// How a run's games went, apart from who won them.
#[derive(Clone, Debug, Serialize)]
pub struct Play {
    /// In the order in which they were given.
    pub engines: Vec<EngineUse>,
    /// The games that ended in each way.
    pub endings: BTreeMap<Termination, u64>,
    /// The run folder. It is empty in standings.
    pub folder: String,
    /// False if the run was interrupted.
    pub finished: bool,
    /// Whether the run ended because its games only repeated earlier ones.
    pub only_repeats: bool,
}

impl Play {
    pub(crate) fn new<S: Schedule>(run: &Run<S>, finished: bool) -> Self {
        let folder = run.folder().path().display().to_string();
        let only_repeats = run.has_only_repeats();
        Self { folder, finished, only_repeats, ..Self::so_far(&run.setup().engines, run.totals()) }
    }

    /// Of a run that is under way, and with no folder.
    pub(crate) fn so_far(engines: &[Engine], totals: &Totals) -> Self {
        let engines = engines.iter().zip(&totals.engines).map(|(engine, totals)| EngineUse {
            name: engine.name.clone(),
            limit: engine.limit.to_string(),
            moves: totals.effort.moves,
            nodes_per_move: totals.effort.nodes_a_move(),
            seconds_per_move: totals.effort.seconds_a_move(),
            overruns: totals.effort.overruns,
            time_used: time_used(engine, totals.effort),
            forfeits: totals.forfeits.clone(),
        });
        let endings = totals.endings.clone();
        Self {
            engines: engines.collect(),
            endings,
            folder: String::new(),
            finished: false,
            only_repeats: false,
        }
    }
}

fn time_used(engine: &Engine, effort: Effort) -> Option<f64> {
    Some(effort.seconds_a_move()? / engine.limit.fixed_time()?.as_secs_f64())
}
