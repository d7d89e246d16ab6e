//! The tables of rungs and of challengers.

use plymeter_jobs::ladder::{Challenger, Entrant, LadderResult, Position, Verdict};
use plymeter_rating::Estimate;

use super::axis::{exact, rough, span, with_unit};
use crate::Align::{Left, Right};
use crate::number::{count, fixed, margins, signed};
use crate::rating::decimals;
use crate::{Block, Table};

/// A figure, or the one limit that is known of it, and its interval.
fn cells(estimate: Estimate, decimals: usize, show: fn(f64, usize) -> String) -> [String; 2] {
    match estimate {
        Estimate { elo: Some(elo), low, high } => {
            [show(elo, decimals), margins(elo, low, high, decimals)]
        }
        Estimate { low: Some(low), .. } => [format!("> {}", show(low, decimals)), String::new()],
        Estimate { high: Some(high), .. } => [format!("< {}", show(high, decimals)), String::new()],
        _ => ["?".into(), String::new()],
    }
}

/// The nodes and the milliseconds of a move.
pub(super) fn effort(nodes: Option<f64>, seconds: Option<f64>) -> [String; 2] {
    let nodes = nodes.map(|nodes| count(nodes.round() as u64));
    [nodes, seconds.map(|seconds| fixed(1000.0 * seconds, 1))].map(Option::unwrap_or_default)
}

pub(crate) fn tables(ladder: &LadderResult) -> Vec<Block> {
    let decimals = decimals(&ladder.ratings);
    let interval = format!("{}% interval", ladder.ratings.ratings.settings.confidence);
    let shared = |title| {
        let titles = ["Elo", &interval, "Games", "Nodes", "ms"].map(|title| (title, Right));
        [(title, Left)].into_iter().chain(titles)
    };
    let entrant = |entrant: &Entrant| {
        let [elo, interval] = cells(entrant.rating, decimals, fixed);
        let interval = if entrant.fixed { "fixed".into() } else { interval };
        let cells = [entrant.name.clone(), elo, interval, count(entrant.games)];
        cells.into_iter().chain(effort(entrant.nodes_per_move, entrant.seconds_per_move))
    };

    let of_step = [("Gain", Right), (&interval, Right), ("Verdict", Left)];
    let mut rungs = Table::new(shared("Rung").chain(of_step));
    for (rung, step) in ladder.rungs_and_steps() {
        let step = step.map(|step| {
            let [gain, interval] = cells(step.estimate(), decimals, signed);
            [gain, interval, verdict(step.verdict).into()]
        });
        rungs.push(entrant(&rung.entrant).chain(step.unwrap_or_default()));
    }
    let mut challengers = Table::new(shared("Challenger").chain([("Place", Left)]));
    for challenger in &ladder.challengers {
        challengers.push(entrant(&challenger.entrant).chain([place(ladder, challenger)]));
    }
    let tables = [rungs, challengers].into_iter().filter(|table| !table.rows.is_empty());
    tables.map(Block::Table).collect()
}

/// The steps alone, which is narrow enough for a phone.
pub(crate) fn steps(ladder: &LadderResult) -> Table {
    let decimals = decimals(&ladder.ratings);
    let interval = format!("{}% interval", ladder.ratings.ratings.settings.confidence);
    let mut table =
        Table::new([("Step", Left), ("Gain", Right), (&interval, Right), ("Verdict", Left)]);
    for (rungs, step) in ladder.rungs.windows(2).zip(&ladder.steps) {
        let [gain, interval] = cells(step.estimate(), decimals, signed);
        let span = span(ladder.axis, rungs[0].level, rungs[1].level);
        table.push([span, gain, interval, verdict(step.verdict).into()]);
    }
    table
}

/// In words, such as `about depth 4.3 (3.9 to 4.8)`.
pub(crate) fn place(ladder: &LadderResult, challenger: &Challenger) -> String {
    let axis = ladder.axis;
    let [bottom, top] = [0, ladder.rungs.len() - 1].map(|at| exact(axis, ladder.rungs[at].level));
    let Challenger { level, level_low, level_high, .. } = *challenger;
    let show = |at| if level.is_some() { rough(axis, at) } else { exact(axis, at) };
    let low = level_low.map_or(format!("under {bottom}"), show);
    let high = level_high.map_or(format!("over {top}"), show);
    match (challenger.position, level) {
        (Position::Unknown, _) => "?".into(),
        (Position::Within, Some(level)) => {
            format!("about {} ({low} to {high})", with_unit(axis, &rough(axis, level)))
        }
        (Position::Within, None) => {
            format!("somewhere in {}", with_unit(axis, &format!("{low} to {high}")))
        }
        (Position::Above, _) => {
            let doubt = level_low.map(|low| format!(" (at least {})", rough(axis, low)));
            format!("above {}{}", with_unit(axis, &top), doubt.unwrap_or_default())
        }
        (Position::Below, _) => {
            let doubt = level_high.map(|high| format!(" (at most {})", rough(axis, high)));
            format!("below {}{}", with_unit(axis, &bottom), doubt.unwrap_or_default())
        }
    }
}

fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Gains => "gains",
        Verdict::Loses => "loses",
        Verdict::NotShown => "unclear",
    }
}
