//! How a run's games went, apart from who won them.

use std::collections::BTreeMap;

use plymeter_arena::engine::Engine;
use plymeter_arena::{Effort, Run, Schedule, Termination, Totals};
use serde::Serialize;

use super::forfeits::{listed, sentence};
use crate::number::{count, fixed, percent};
use crate::{Align, Block, Table};

/// A share of moves past the limit that a busy machine does not explain.
const MANY_OVERRUNS: f64 = 0.05;
/// An engine that uses less of a fixed time than this share is not playing at that time.
const LITTLE_TIME: f64 = 0.5;

/// What one engine spent, and how it failed.
#[derive(Clone, Debug, Serialize)]
pub struct EngineUse {
    pub name: String,
    pub limit: String,
    pub moves: u64,
    pub nodes_per_move: Option<f64>,
    pub seconds_per_move: Option<f64>,
    /// Moves that went well past the limit.
    pub overruns: u64,
    /// The share of a fixed time a move that it used, on average.
    pub time_used: Option<f64>,
    pub forfeits: BTreeMap<Termination, u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Play {
    pub engines: Vec<EngineUse>,
    pub endings: BTreeMap<Termination, u64>,
    pub folder: String,
    /// False if the run was interrupted.
    pub finished: bool,
    /// Whether the run ended because its games only repeated earlier ones.
    pub only_repeats: bool,
}

impl Play {
    pub fn new<S: Schedule>(run: &Run<S>, finished: bool) -> Self {
        let folder = run.folder().path().display().to_string();
        let only_repeats = run.has_only_repeats();
        Self { folder, finished, only_repeats, ..Self::so_far(&run.setup().engines, run.totals()) }
    }

    /// Of a run that is under way, and with no folder.
    pub fn so_far(engines: &[Engine], totals: &Totals) -> Self {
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

    pub(super) fn names(&self) -> Vec<String> {
        self.engines.iter().map(|engine| engine.name.clone()).collect()
    }

    /// A sentence for each engine that has forfeited.
    pub fn forfeits(&self) -> Vec<String> {
        self.engines.iter().filter_map(|engine| sentence(&engine.name, &engine.forfeits)).collect()
    }

    /// What each engine spent, and the remarks. Forfeits are left to stand beside the result.
    pub fn blocks(&self) -> Vec<Block> {
        let (left, right) = (Align::Left, Align::Right);
        let mut table = Table::new([
            ("Engine", left),
            ("Limit", left),
            ("Nodes a move", right),
            ("ms a move", right),
        ]);
        for engine in &self.engines {
            let nodes = engine.nodes_per_move.map(|nodes| count(nodes.round() as u64));
            let time = engine.seconds_per_move.map(|seconds| fixed(1000.0 * seconds, 1));
            table.push([
                engine.name.clone(),
                engine.limit.clone(),
                nodes.unwrap_or_default(),
                time.unwrap_or_default(),
            ]);
        }
        vec![Block::Table(table), Block::Text(self.account())]
    }

    /// The forfeits, and the account of the games.
    pub fn remarks(&self) -> Block {
        Block::Text([self.forfeits(), self.account()].concat())
    }

    /// The endings, the limits that were not kept, and where the games are.
    fn account(&self) -> Vec<String> {
        let mut lines = vec![format!("Endings: {}.", listed(&self.endings))];
        for EngineUse { name, limit, moves, overruns, time_used, .. } in &self.engines {
            if let Some(share) = time_used.filter(|&share| share < LITTLE_TIME) {
                lines.push(format!(
                    "{name} used only {} of its time ({limit}); one of its options may hold some back.",
                    percent(share, 0)
                ));
            }
            let share = *overruns as f64 / *moves as f64;
            if share > MANY_OVERRUNS {
                lines.push(format!(
                    "{name} ignored its limit ({limit}) on {} of its moves.",
                    percent(share, 0)
                ));
            }
        }
        if self.only_repeats {
            lines.push(
                "The run ended, because the engines only repeat their games; it needs more openings.".into(),
            );
        }
        let rest = if self.finished {
            ""
        } else {
            " The run was stopped early; the same command carries on."
        };
        lines.push(format!("The games are in {}.{rest}", self.folder));
        lines
    }
}

fn time_used(engine: &Engine, effort: Effort) -> Option<f64> {
    Some(effort.seconds_a_move()? / engine.limit.fixed_time()?.as_secs_f64())
}
