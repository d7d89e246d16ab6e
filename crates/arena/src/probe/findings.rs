//! What the examined positions add up to.

use std::cmp::Reverse;

use serde::Serialize;

use super::{Examined, intervals};
use crate::Effort;

/// What counts as an error, and how sure the intervals are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Standard {
    /// A move is an error if it loses more centipawns than this.
    pub margin: u32,
    /// Scores beyond this many centipawns, either way, count as this many.
    pub cap: u32,
    /// In percent.
    pub confidence: f64,
}

/// The moves of one depth.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AtDepth {
    pub depth: u32,
    /// The positions at which its move was an error.
    pub errors: u64,
    /// E(d): their share of all the positions.
    pub error: f64,
    pub error_low: f64,
    pub error_high: f64,
    /// The mean loss in centipawns. It has no interval where no move lost anything.
    pub loss: f64,
    pub loss_low: Option<f64>,
    pub loss_high: Option<f64>,
    pub nodes_per_move: Option<f64>,
    pub seconds_per_move: Option<f64>,
    /// Searches that went past the depth.
    pub overruns: u64,
}

/// Two depths compared on the same positions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ratio {
    pub from: u32,
    pub to: u32,
    /// p = E(to)/E(from). It and its upper limit are `None` where E(from) is 0.
    pub pathology: Option<f64>,
    pub low: f64,
    pub high: Option<f64>,
    /// Positions with an error only at the shallower depth.
    pub better: u64,
    /// Positions with an error only at the deeper one.
    pub worse: u64,
}

/// One depth's move at one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Judged {
    pub depth: u32,
    #[serde(rename = "move")]
    pub spoken: String,
    /// Centipawns below the best move that was scored.
    pub loss: u32,
}

/// A position at which a deeper search lost over the margin more than a shallower one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Regression {
    /// Counted from 1.
    pub number: usize,
    pub position: String,
    /// The best of the shallower searches.
    pub shallow: Judged,
    /// The deepest search that did so much worse.
    pub deep: Judged,
    /// The move with the highest score.
    pub best: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Findings {
    pub positions: u64,
    #[serde(flatten)]
    pub standard: Standard,
    pub depths: Vec<AtDepth>,
    /// Each depth against the one before.
    pub steps: Vec<Ratio>,
    /// The last depth against the first.
    pub overall: Option<Ratio>,
    /// The deepest first, and then the worst.
    pub worse: Vec<Regression>,
}

impl Findings {
    /// There must be a position.
    pub fn new<'a>(
        examined: impl Iterator<Item = &'a Examined>,
        depths: &[u32],
        standard: Standard,
    ) -> Self {
        let judged: Vec<_> = examined.map(|entry| (entry, losses(entry, standard.cap))).collect();
        let (z, count) = (intervals::quantile(standard.confidence), judged.len() as f64);
        let is_error = |losses: &[u32], index: usize| losses[index] > standard.margin;
        let at_depth = |(index, &depth): (usize, &u32)| {
            let errors = judged.iter().filter(|(_, losses)| is_error(losses, index)).count();
            let [error_low, error_high] = intervals::rate(errors as f64, count, z);
            let losses: Vec<_> =
                judged.iter().map(|(_, losses)| f64::from(losses[index])).collect();
            let loss_limits = intervals::skewed_mean(&losses, z);
            let mut effort = Effort::default();
            for choice in judged.iter().map(|(entry, _)| &entry.choices[index]) {
                effort += Effort {
                    moves: 1,
                    nodes: choice.nodes.unwrap_or(0),
                    microseconds: choice.microseconds,
                    overruns: choice.overrun.into(),
                };
            }
            AtDepth {
                depth,
                errors: errors as u64,
                error: errors as f64 / count,
                error_low,
                error_high,
                loss: losses.iter().sum::<f64>() / count,
                loss_low: loss_limits.map(|[low, _]| low),
                loss_high: loss_limits.map(|[_, high]| high),
                nodes_per_move: effort.nodes_a_move(),
                seconds_per_move: effort.seconds_a_move(),
                overruns: effort.overruns,
            }
        };
        let ratio = |from: usize, to: usize| {
            let [both, worse, better] = [[true, true], [false, true], [true, false]].map(|case| {
                let fits = |losses: &[u32]| [from, to].map(|at| is_error(losses, at)) == case;
                judged.iter().filter(|(_, losses)| fits(losses)).count() as f64
            });
            let [low, high] = intervals::paired_ratio(both, worse, better, z);
            let finite = |value: f64| value.is_finite().then_some(value);
            Ratio {
                from: depths[from],
                to: depths[to],
                pathology: finite((both + worse) / (both + better)),
                low,
                high: finite(high),
                better: better as u64,
                worse: worse as u64,
            }
        };
        let regression =
            |(entry, losses): &(&Examined, Vec<u32>)| regression(entry, losses, depths, standard);
        let mut worse: Vec<_> = judged.iter().filter_map(regression).collect();
        worse.sort_by_key(|case| Reverse((case.deep.depth, case.deep.loss - case.shallow.loss)));
        Self {
            positions: judged.len() as u64,
            standard,
            depths: depths.iter().enumerate().map(at_depth).collect(),
            steps: (1..depths.len()).map(|to| ratio(to - 1, to)).collect(),
            overall: (depths.len() > 1).then(|| ratio(0, depths.len() - 1)),
            worse,
        }
    }
}

/// What each depth's move loses against the best that was scored.
fn losses(entry: &Examined, cap: u32) -> Vec<u32> {
    let capped = |score: &i32| (*score).clamp(-(cap as i32), cap as i32);
    let best = entry.scores.values().map(capped).max().unwrap_or(0);
    let loss = |spoken| entry.scores.get(spoken).map_or(0, |score| best.abs_diff(capped(score)));
    entry.choices.iter().map(|choice| loss(&choice.spoken)).collect()
}

fn regression(
    entry: &Examined,
    losses: &[u32],
    depths: &[u32],
    standard: Standard,
) -> Option<Regression> {
    let (shallow, deep) = (1..depths.len()).rev().find_map(|deep| {
        let shallow = (0..deep).min_by_key(|&index| (losses[index], Reverse(index)))?;
        (losses[deep] > losses[shallow] + standard.margin).then_some((shallow, deep))
    })?;
    let judged = |index: usize| Judged {
        depth: depths[index],
        spoken: entry.choices[index].spoken.clone(),
        loss: losses[index],
    };
    Some(Regression {
        number: entry.number + 1,
        position: entry.position.clone(),
        shallow: judged(shallow),
        deep: judged(deep),
        best: entry.scores.iter().max_by_key(|(_, score)| **score)?.0.clone(),
    })
}
