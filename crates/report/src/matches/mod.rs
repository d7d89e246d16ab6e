//! Results of matches and of sequential tests.

pub(crate) mod forfeits;
pub(crate) mod play;
mod sprt;

use plymeter_jobs::matches::MatchResult;
use plymeter_jobs::rate::Layout;
use serde_json::json;

use crate::number::{counted, signed};
use crate::rating::{self, decimals_for};
use crate::{Block, Report, Row};

/// Live standings must fit a terminal.
const STANDINGS_ROWS: usize = 16;

/// The short form that is shown during a match.
pub(crate) fn standings(result: &MatchResult) -> Vec<Block> {
    let mut lines = vec![format!("{} so far.", counted(result.ratings.ratings.games, "game"))];
    lines.extend(lead(result));
    lines.extend(result.sprt.as_ref().map(sprt::ratio));
    lines.extend(forfeits::of_run(&result.play));
    let layout = Layout { top: Some(STANDINGS_ROWS), ..Layout::default() };
    let mut blocks = rating::standings(&result.ratings.clone().with_layout(layout));
    blocks.push(Block::Text(lines));
    blocks
}

/// The figure that a duel is played for, which a list centred on zero shows only by halves.
fn lead(result: &MatchResult) -> Option<String> {
    let (estimate, [first, second]) = (result.difference?, &result.play.engines[..]) else {
        return None;
    };
    let show = |elo| signed(elo, decimals_for([estimate].into_iter()));
    let settings = &result.ratings.ratings.settings;
    let [low, high] =
        [estimate.low.unwrap_or(f64::NEG_INFINITY), estimate.high.unwrap_or(f64::INFINITY)]
            .map(show);
    let interval = (settings.samples > 0)
        .then(|| format!(" ({}% interval {low} to {high})", settings.confidence));
    Some(format!(
        "{} against {}: {} Elo{}.",
        first.name,
        second.name,
        show(estimate.elo?),
        interval.unwrap_or_default()
    ))
}

impl Report for MatchResult {
    fn blocks(&self) -> Vec<Block> {
        let mut blocks = self.ratings.blocks();
        blocks.extend(play::blocks(&self.play));
        let mut outcome = Vec::from_iter(lead(self));
        // A test has the forfeits beside its own verdict.
        if self.sprt.is_none() {
            outcome.extend(forfeits::of_run(&self.play));
        }
        if !outcome.is_empty() {
            blocks.push(Block::Text(outcome));
        }
        blocks.extend(self.sprt.iter().flat_map(Report::blocks));
        blocks
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = self.ratings.rows();
        for row in &mut rows {
            let engine = self.play.engines.iter().find(|engine| row["name"] == engine.name);
            let forfeits = engine.map(|engine| engine.forfeits.values().sum::<u64>());
            row.insert("forfeits".into(), forfeits.into());
            if let Some(sprt) = &self.sprt {
                // The verdict is on the candidate alone.
                let is_candidate = row["name"].as_str() == sprt.candidate.as_deref();
                row.insert("llr".into(), json!(is_candidate.then_some(sprt.llr)));
                row.insert("verdict".into(), json!(is_candidate.then_some(sprt.verdict)));
            }
        }
        rows
    }
}
