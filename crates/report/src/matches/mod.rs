//! Results of matches and of sequential tests.

pub(crate) mod forfeits;
pub(crate) mod play;
pub(crate) mod sprt;
pub(crate) mod summary;

use plymeter_jobs::matches::MatchResult;
use plymeter_jobs::rate::Layout;
use serde_json::json;

use crate::{Block, Report, Row, rating};

/// Live standings must fit a terminal.
const STANDINGS_ROWS: usize = 16;

/// The short form that is shown during a match.
pub(crate) fn standings(result: &MatchResult) -> Vec<Block> {
    if let Some(summary) = summary::of_match(result) {
        return vec![summary];
    }
    let layout = Layout { top: Some(STANDINGS_ROWS), ..Layout::default() };
    let mut blocks = rating::standings(&result.ratings.clone().with_layout(layout));
    let lines = [vec![summary::headline(result)], forfeits::of_run(&result.play)];
    blocks.push(Block::Text(lines.concat()));
    blocks
}

impl Report for MatchResult {
    fn blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::from_iter(summary::of_match(self));
        // A test has the forfeits beside its own verdict.
        let remarks =
            self.sprt.as_ref().map_or_else(|| forfeits::of_run(&self.play), sprt::remarks);
        if !remarks.is_empty() {
            blocks.push(Block::Text(remarks));
        }
        blocks.extend(self.ratings.blocks());
        blocks.extend(play::blocks(&self.play));
        blocks
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = self.ratings.rows();
        for row in &mut rows {
            let engine = self.play.engines.iter().find(|engine| row["name"] == engine.name);
            let forfeits = engine.map(|engine| engine.forfeited());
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
