//! Move error by depth on a real engine.

use plymeter_jobs::pathology::engine::{AtDepth, EnginePathology, Findings, Ratio, Regression};
use serde::Serialize;

use super::tables::effort;
use crate::Align::{Left, Right};
use crate::number::{count, counted, fixed, percent};
use crate::{Block, Report, Row, Table, rows};

/// The rest are in the file and in JSON.
const REGRESSIONS_SHOWN: usize = 5;

/// Each depth, with its comparison to the one before.
fn depths_and_steps(result: &EnginePathology) -> impl Iterator<Item = (&AtDepth, Option<&Ratio>)> {
    let steps = [None].into_iter().chain(result.findings.steps.iter().map(Some));
    result.findings.depths.iter().zip(steps)
}

fn errors(result: &EnginePathology) -> Table {
    let interval = format!("{}% interval", result.findings.standard.confidence);
    let titles = ["Depth", "Error", &interval, "Loss", &interval, "p", &interval, "Nodes", "ms"];
    let mut table = Table::new(titles.map(|title| (title, Right)));
    for (at, step) in depths_and_steps(result) {
        let loss = at.loss_low.zip(at.loss_high);
        let cells = [
            at.depth.to_string(),
            percent(at.error, 1),
            format!("{} to {}", fixed(100.0 * at.error_low, 1), percent(at.error_high, 1)),
            fixed(at.loss, 1),
            loss.map_or(String::new(), |(low, high)| span(low, Some(high), 1)),
            step.map_or(String::new(), pathology),
            step.map_or(String::new(), |step| span(step.low, step.high, 2)),
        ];
        table.push(cells.into_iter().chain(effort(at.nodes_per_move, at.seconds_per_move)));
    }
    table
}

pub(crate) fn conclusion(result: &EnginePathology) -> Option<String> {
    let ratio @ Ratio { from, to, low, high, better, worse, .. } = result.findings.overall?;
    let verdict = match high {
        Some(..1.0) => "deeper search errs less",
        _ if low > 1.0 => "deeper search errs more",
        _ => "no difference is shown",
    };
    Some(format!(
        "From depth {from} to {to}, {verdict}: p = {} ({}), with {} fixed and {} made.",
        pathology(&ratio),
        span(low, high, 2),
        counted(better, "error"),
        count(worse),
    ))
}

fn method(result: &EnginePathology) -> Vec<String> {
    let Findings { positions, standard, depths, .. } = &result.findings;
    let mut lines = vec![
            format!("{} at {}, judged by {}.", result.engine, counted(*positions, "position"), result.judge),
            format!(
                "An error is a move that loses over {} centipawns; scores are cut at ± {}.",
                standard.margin,
                count(standard.cap.into())
            ),
            "Loss is the mean over all moves. p is the error over that of the depth before.".into(),
            match result.judges_itself {
                true => "The judge is not the truth, and an engine's own judgement favours its deeper searches.",
                false => "The judge is not the truth: these are disagreements with it.",
            }
            .into(),
        ];
    for AtDepth { depth, overruns, .. } in depths.iter().filter(|at| 20 * at.overruns > *positions)
    {
        let share = percent(*overruns as f64 / *positions as f64, 0);
        lines.push(format!("{} searched past depth {depth} at {share} of them.", result.engine));
    }
    let rest = " The run was stopped early; the same command carries on.";
    let rest = if result.finished { "" } else { rest };
    lines.push(format!("The searches are in {}.{rest}", result.folder));
    lines
}

fn regressions(result: &EnginePathology) -> Vec<Block> {
    let worse = &result.findings.worse;
    if worse.is_empty() {
        return Vec::new();
    }
    let mut table =
        Table::new([("Shallower", Left), ("Deeper", Left), ("Loses", Right), ("Position", Left)]);
    for Regression { position, shallow, deep, .. } in worse.iter().take(REGRESSIONS_SHOWN) {
        let moves = [shallow, deep].map(|at| format!("{}: {}", at.depth, at.best_move));
        let loses = count((deep.loss - shallow.loss).into());
        table.push(moves.into_iter().chain([loses, position.clone()]));
    }
    let (positions, file) = (counted(worse.len() as u64, "position"), &result.worse_file);
    let title = format!("A deeper search chose worse at {positions}, all listed in {file}");
    vec![Block::Heading(title), Block::Table(table)]
}

fn pathology(ratio: &Ratio) -> String {
    ratio.pathology.map_or("–".into(), |pathology| fixed(pathology, 2))
}

fn span(low: f64, high: Option<f64>, decimals: usize) -> String {
    format!("{} to {}", fixed(low, decimals), fixed(high.unwrap_or(f64::INFINITY), decimals))
}

impl Report for EnginePathology {
    fn blocks(&self) -> Vec<Block> {
        let mut blocks = vec![Block::Table(errors(self))];
        blocks.extend(conclusion(self).map(|line| Block::Text(vec![line])));
        blocks.extend(regressions(self));
        blocks.push(Block::Text(method(self)));
        blocks
    }

    /// Each depth, with p against the one before.
    fn rows(&self) -> Vec<Row> {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            at: &'a AtDepth,
            pathology: Option<f64>,
            pathology_low: Option<f64>,
            pathology_high: Option<f64>,
        }
        rows(depths_and_steps(self).map(|(at, step)| Line {
            at,
            pathology: step.and_then(|step| step.pathology),
            pathology_low: step.map(|step| step.low),
            pathology_high: step.and_then(|step| step.high),
        }))
    }
}
