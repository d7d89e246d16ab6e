//! How a run's games went, apart from who won them.

use plymeter_jobs::matches::{EngineUse, Play};

use super::forfeits::{self, listed};
use crate::number::{count, fixed, percent};
use crate::{Align, Block, Table};

/// A share of moves past the limit that a busy machine does not explain.
const MANY_OVERRUNS: f64 = 0.05;
/// An engine that uses less of a fixed time than this share is not playing at that time.
const LITTLE_TIME: f64 = 0.5;

/// What each engine spent, and the remarks. Forfeits are left to stand beside the result.
pub(crate) fn blocks(play: &Play) -> Vec<Block> {
    vec![efforts(play), Block::Text(account(play, doubts(play)))]
}

/// The same for a page, which has the doubts at its top.
pub(crate) fn page_blocks(play: &Play) -> Vec<Block> {
    vec![efforts(play), Block::Text(account(play, Vec::new()))]
}

fn efforts(play: &Play) -> Block {
    let (left, right) = (Align::Left, Align::Right);
    let mut table = Table::new([
        ("Engine", left),
        ("Limit", left),
        ("Nodes a move", right),
        ("ms a move", right),
    ]);
    for engine in &play.engines {
        let nodes = engine.nodes_per_move.map(|nodes| count(nodes.round() as u64));
        let time = engine.seconds_per_move.map(|seconds| fixed(1000.0 * seconds, 1));
        table.push([
            engine.name.clone(),
            engine.limit.clone(),
            nodes.unwrap_or_default(),
            time.unwrap_or_default(),
        ]);
    }
    Block::Table(table)
}

/// The forfeits, and the account of the games.
pub(crate) fn remarks(play: &Play) -> Block {
    Block::Text([forfeits::of_run(play), account(play, doubts(play))].concat())
}

/// The endings, the doubts, and where the games are.
fn account(play: &Play, doubts: Vec<String>) -> Vec<String> {
    let mut lines = [vec![format!("Endings: {}.", listed(&play.endings))], doubts].concat();
    let rest = match play.was_interrupted() {
        true => " The run was stopped early; the same command or plymeter resume carries on.",
        false => "",
    };
    if !play.is_under_way() {
        lines.push(format!("The games are in {}.{rest}", play.folder));
    }
    lines
}

/// Why the games may not measure what was meant, such as limits that were not kept.
pub(crate) fn doubts(play: &Play) -> Vec<String> {
    let mut lines = Vec::new();
    for EngineUse { name, limit, moves, overruns, time_used, .. } in &play.engines {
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
    if play.same_moves {
        lines.push("Both engines played the same moves in every game, so these games cannot tell them apart.".into());
    }
    if play.only_repeats {
        lines.push(
            "The run ended, because the engines only repeat their games; it needs more openings."
                .into(),
        );
    }
    lines
}
