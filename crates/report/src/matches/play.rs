//! How a run's games went, apart from who won them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use plymeter_arena::engine::Engine;
use plymeter_arena::{Run, Schedule, Termination, Totals};
use serde::Serialize;

use crate::number::{count, fixed, percent};
use crate::{Align, Block, Table};

/// A share of moves past the limit that a busy machine does not explain.
const MANY_OVERRUNS: f64 = 0.05;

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
    pub forfeits: BTreeMap<Termination, u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Play {
    pub engines: Vec<EngineUse>,
    pub endings: BTreeMap<Termination, u64>,
    pub folder: String,
    /// False if the run was interrupted.
    pub finished: bool,
}

impl Play {
    pub fn new<S: Schedule>(run: &Run<S>, finished: bool) -> Self {
        let folder = run.folder().path().display().to_string();
        Self { folder, finished, ..Self::so_far(&run.setup().engines, run.totals()) }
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
            forfeits: totals.forfeits.clone(),
        });
        let endings = totals.endings.clone();
        Self { engines: engines.collect(), endings, folder: String::new(), finished: false }
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.engines.iter().map(|engine| engine.name.clone()).collect()
    }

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
        vec![Block::Table(table), self.remarks()]
    }

    /// The endings, each engine's faults, and where the games are.
    pub fn remarks(&self) -> Block {
        let mut lines = vec![format!("Endings: {}.", listed(&self.endings))];
        for EngineUse { name, limit, moves, overruns, forfeits, .. } in &self.engines {
            if !forfeits.is_empty() {
                lines.push(format!("Forfeits by {name}: {}.", listed(forfeits)));
            }
            let share = *overruns as f64 / *moves as f64;
            if share > MANY_OVERRUNS {
                lines.push(format!(
                    "{name} ignored its limit ({limit}) on {} of its moves.",
                    percent(share, 0)
                ));
            }
        }
        let rest = if self.finished {
            ""
        } else {
            " The run was stopped early; the same command carries on."
        };
        lines.push(format!("The games are in {}.{rest}", self.folder));
        Block::Text(lines)
    }
}

/// The commonest first.
fn listed(endings: &BTreeMap<Termination, u64>) -> String {
    let mut endings: Vec<_> = endings.iter().collect();
    endings.sort_by_key(|&(_, games)| Reverse(games));
    let words =
        endings.into_iter().map(|(ending, &games)| format!("{} {}", ending.words(), count(games)));
    words.collect::<Vec<_>>().join(", ")
}
