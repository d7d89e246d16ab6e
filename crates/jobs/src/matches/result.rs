//! The result of a match.

use std::collections::BTreeMap;
use std::path::Path;

use plymeter_arena::engine::Engine;
use plymeter_arena::{Effort, Run, Schedule, Termination, Totals};
use plymeter_rating::{Estimate, HeadToHead, Tally};
use plymeter_records::Reading;
use serde::Serialize;

use super::{MatchSettings, Pace};
use crate::duel::Duel;
use crate::rate::RatingList;
use crate::sprt::SprtResult;
use crate::{Result, Silent};

/// A rating list, with how the games went.
#[derive(Clone, Debug, Serialize)]
pub struct MatchResult {
    /// What `rate` gives for the run folder.
    #[serde(flatten)]
    pub ratings: RatingList,
    /// In a duel, how far the first engine is above the second.
    pub difference: Option<Estimate>,
    /// In a duel, that and the other figures that testers quote.
    pub duel: Option<Duel>,
    /// The test, if the match had one.
    pub sprt: Option<SprtResult>,
    /// The book's file name. None for the built-in openings.
    pub book: Option<String>,
    /// Only in standings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    /// What the engines spent, and how the games ended.
    #[serde(flatten)]
    pub play: Play,
}

impl MatchResult {
    /// Rates the games of a `reading`.
    pub(super) fn new(
        settings: &MatchSettings,
        reading: Reading,
        sprt: Option<SprtResult>,
        play: Play,
    ) -> Result<Self> {
        let openings = &settings.conditions.openings;
        let record = head_to_head(&reading.tally, &play);
        let ratings = settings.rating.rate(reading, openings.seed, &Silent)?;
        let mut duel = record.map(|(names, record)| Duel::rated(&ratings.ratings, names, record));
        if let Some(test) = &sprt {
            duel = duel.map(|duel| duel.with_counts(test.counts));
        }
        let difference = duel.as_ref().and_then(|duel| duel.difference);
        let book = openings.openings.as_deref().and_then(Path::file_name);
        let book = book.map(|name| name.display().to_string());
        Ok(Self { ratings, difference, duel, sprt, book, pace: None, play })
    }
}

/// In a duel, the two names and the first one's record.
fn head_to_head<'a>(tally: &Tally, play: &'a Play) -> Option<([&'a str; 2], HeadToHead)> {
    let [first, second] = &play.engines[..] else { return None };
    let record = tally.head_to_head(tally.find(&first.name)?, tally.find(&second.name)?);
    Some(([&first.name, &second.name], record))
}

/// What one engine spent, and how it failed.
#[derive(Clone, Debug, Serialize)]
pub struct EngineUse {
    /// Its name in the results.
    pub name: String,
    /// In words, such as `depth=4`.
    pub limit: String,
    /// The threads that its options set. None leaves them to the engine.
    pub threads: Option<u64>,
    /// Likewise, the size of its hash table.
    pub hash_megabytes: Option<u64>,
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

impl EngineUse {
    /// The games that it lost by failing, whatever the cause.
    pub fn forfeited(&self) -> u64 {
        self.forfeits.values().sum()
    }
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
    /// Whether a duel's engines chose the same moves in all their games.
    pub same_moves: bool,
}

impl Play {
    /// The games that any engine lost by failing.
    pub fn forfeited(&self) -> u64 {
        self.engines.iter().map(EngineUse::forfeited).sum()
    }

    /// Whether this belongs to standings, and not to a run's result.
    pub fn is_under_way(&self) -> bool {
        self.folder.is_empty()
    }

    /// Whether the run ended before it was finished.
    pub fn was_interrupted(&self) -> bool {
        !self.finished && !self.is_under_way()
    }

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
            threads: engine.threads(),
            hash_megabytes: engine.hash_megabytes(),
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
            same_moves: totals.engines_play_alike(),
        }
    }
}

fn time_used(engine: &Engine, effort: Effort) -> Option<f64> {
    Some(effort.seconds_a_move()? / engine.limit.fixed_time()?.as_secs_f64())
}
