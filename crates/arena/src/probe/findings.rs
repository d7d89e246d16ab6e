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
    /// In plies.
    pub depth: u32,
    /// The positions at which its move was an error.
    pub errors: u64,
    /// E(d): their share of all the positions.
    pub error: f64,
    /// The lower limit of its interval.
    pub error_low: f64,
    /// The upper limit.
    pub error_high: f64,
    /// The mean loss in centipawns. It has no interval where no move lost anything.
    pub loss: f64,
    /// The lower limit of its interval.
    pub loss_low: Option<f64>,
    /// The upper limit.
    pub loss_high: Option<f64>,
    /// The mean of a search, if the engine reports nodes.
    pub nodes_per_move: Option<f64>,
    /// The mean of a search.
    pub seconds_per_move: Option<f64>,
    /// Searches that went past the depth.
    pub overruns: u64,
}

/// Two depths compared on the same positions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ratio {
    /// The shallower depth.
    pub from: u32,
    /// The deeper one.
    pub to: u32,
    /// p = E(to)/E(from). It and its upper limit are `None` where E(from) is 0.
    pub pathology: Option<f64>,
    /// The lower limit of its interval.
    pub low: f64,
    /// The upper limit.
    pub high: Option<f64>,
    /// Positions with an error only at the shallower depth.
    pub better: u64,
    /// Positions with an error only at the deeper one.
    pub worse: u64,
}

/// One depth's move at one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Judged {
    /// In plies.
    pub depth: u32,
    /// As the engine said it.
    #[serde(rename = "move")]
    pub best_move: String,
    /// Centipawns below the best move that was scored.
    pub loss: u32,
}

/// A position at which a deeper search lost over the margin more than a shallower one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Regression {
    /// Counted from 1.
    pub number: usize,
    /// A FEN or SFEN.
    pub position: String,
    /// The best of the shallower searches.
    pub shallow: Judged,
    /// The deepest search that did so much worse.
    pub deep: Judged,
    /// The move with the highest score.
    pub best: String,
}

/// Move error by depth, over all the examined positions.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Findings {
    /// How many were examined.
    pub positions: u64,
    /// What counted as an error.
    #[serde(flatten)]
    pub standard: Standard,
    /// The shallowest first.
    pub depths: Vec<AtDepth>,
    /// Each depth against the one before.
    pub steps: Vec<Ratio>,
    /// The last depth against the first.
    pub overall: Option<Ratio>,
    /// The deepest first, and then the worst.
    pub worse: Vec<Regression>,
}

impl Findings {
    /// None if there is no position, or if one does not have a choice for each of the `depths`.
    /// `sources` are those of the [`Positions`](super::Positions).
    pub fn new<'a>(
        examined: impl Iterator<Item = &'a Examined>,
        sources: &[usize],
        depths: &[u32],
        standard: Standard,
    ) -> Option<Self> {
        let positions: Vec<_> =
            examined.map(|entry| (entry, losses(entry, standard.cap))).collect();
        if positions.is_empty() || positions.iter().any(|(_, losses)| losses.len() != depths.len())
        {
            return None;
        }
        let mut worse = Vec::new();
        for (entry, losses) in &positions {
            worse.extend(regression(entry, losses, depths, standard));
        }
        worse.sort_by_key(|case| Reverse((case.deep.depth, case.deep.loss - case.shallow.loss)));
        let z = intervals::quantile(standard.confidence);
        let games = positions.iter().map(|(entry, _)| sources[entry.number]).collect();
        let sample = Sample { positions, games, depths, margin: standard.margin, z };
        Some(Self {
            positions: sample.positions.len() as u64,
            standard,
            depths: (0..depths.len()).map(|index| sample.at_depth(index)).collect(),
            steps: (1..depths.len()).map(|to| sample.ratio(to - 1, to)).collect(),
            overall: (depths.len() > 1).then(|| sample.ratio(0, depths.len() - 1)),
            worse,
        })
    }
}

/// The examined positions, each with the loss of each depth's move.
struct Sample<'a> {
    positions: Vec<(&'a Examined, Vec<u32>)>,
    /// The game that each is from.
    games: Vec<usize>,
    depths: &'a [u32],
    margin: u32,
    /// The normal quantile of the intervals.
    z: f64,
}

impl Sample<'_> {
    /// For each position, 1 if the depth with this index errs, and otherwise 0.
    fn errors(&self, index: usize) -> Vec<f64> {
        self.positions.iter().map(|(_, losses)| f64::from(losses[index] > self.margin)).collect()
    }

    /// The quantile for the mean of these `values`, one for each position.
    fn z_for(&self, values: &[f64]) -> f64 {
        intervals::widened(self.z, values, &self.games)
    }

    /// The figures of the depth with this index.
    fn at_depth(&self, index: usize) -> AtDepth {
        let (mut errors, mut losses, mut effort) = (0, Vec::new(), Effort::default());
        for (entry, all_losses) in &self.positions {
            let (choice, loss) = (&entry.choices[index], all_losses[index]);
            errors += u64::from(loss > self.margin);
            losses.push(f64::from(loss));
            effort += Effort {
                moves: 1,
                nodes: choice.nodes.unwrap_or(0),
                microseconds: choice.microseconds,
                overruns: choice.overrun.into(),
            };
        }
        let count = self.positions.len() as f64;
        let [error_low, error_high] =
            intervals::rate(errors as f64, count, self.z_for(&self.errors(index)));
        let loss_limits = intervals::skewed_mean(&losses, self.z_for(&losses));
        AtDepth {
            depth: self.depths[index],
            errors,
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
    }

    /// The depths with these indexes, compared position by position.
    fn ratio(&self, from: usize, to: usize) -> Ratio {
        let (mut both, mut worse, mut better) = (0.0, 0.0, 0.0);
        for (_, losses) in &self.positions {
            match (losses[from] > self.margin, losses[to] > self.margin) {
                (true, true) => both += 1.0,
                (false, true) => worse += 1.0,
                (true, false) => better += 1.0,
                (false, false) => {}
            }
        }
        // The ratio scatters as the mean of these does.
        let mut residuals = self.errors(to);
        for (deep, shallow) in residuals.iter_mut().zip(self.errors(from)) {
            *deep = *deep * (both + better) - shallow * (both + worse);
        }
        let [low, high] = intervals::paired_ratio(both, worse, better, self.z_for(&residuals));
        Ratio {
            from: self.depths[from],
            to: self.depths[to],
            pathology: finite((both + worse) / (both + better)),
            low,
            high: finite(high),
            better: better as u64,
            worse: worse as u64,
        }
    }
}

fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

/// What each depth's move loses against the best that was scored.
fn losses(entry: &Examined, cap: u32) -> Vec<u32> {
    let capped = |score: &i32| (*score).clamp(-(cap as i32), cap as i32);
    let best = entry.scores.values().map(capped).max().unwrap_or(0);
    let loss =
        |best_move| entry.scores.get(best_move).map_or(0, |score| best.abs_diff(capped(score)));
    entry.choices.iter().map(|choice| loss(&choice.best_move)).collect()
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
        best_move: entry.choices[index].best_move.clone(),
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
