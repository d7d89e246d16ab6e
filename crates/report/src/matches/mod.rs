//! Results of matches and of sequential tests.

mod forfeits;
mod play;
mod sprt;

use plymeter_rating::Estimate;
use serde::Serialize;
use serde_json::json;

use crate::number::{counted, signed};
use crate::rating::{Layout, decimals_for};
use crate::{Block, RatingList, Report, Row};
pub use forfeits::Forfeits;
pub use play::{EngineUse, Play};
pub use sprt::SprtResult;

/// Live standings must fit a terminal.
const STANDINGS_ROWS: usize = 16;

/// A rating list, with how the games went.
#[derive(Clone, Debug, Serialize)]
pub struct MatchResult {
    #[serde(flatten)]
    pub ratings: RatingList,
    /// In a duel, how far the first engine is above the second.
    pub difference: Option<Estimate>,
    pub sprt: Option<SprtResult>,
    #[serde(flatten)]
    pub play: Play,
}

impl MatchResult {
    pub fn new(ratings: RatingList, sprt: Option<SprtResult>, play: Play) -> Self {
        Self { difference: difference(&ratings, &play.names()), ratings, sprt, play }
    }

    /// The short form that is shown during a match between the engines with these `names`.
    pub fn standings(list: RatingList, names: &[String], sprt: Option<&SprtResult>) -> Vec<Block> {
        let games = format!("{} so far.", counted(list.ratings.games, "game"));
        let lines = [Some(games), lead(&list, names), sprt.map(SprtResult::ratio)];
        let mut blocks =
            list.with_layout(Layout { top: Some(STANDINGS_ROWS), ..Layout::default() }).standings();
        let forfeits = sprt.iter().flat_map(|sprt| sprt.forfeits());
        blocks.push(Block::Text(lines.into_iter().flatten().chain(forfeits).collect()));
        blocks
    }
}

fn difference(list: &RatingList, names: &[String]) -> Option<Estimate> {
    let [first, second] = names else { return None };
    let index = |name: &String| list.ratings.players.iter().position(|player| player.name == *name);
    list.ratings.difference(index(first)?, index(second)?)
}

/// The figure that a duel is played for, which a list centred on zero shows only by halves.
fn lead(list: &RatingList, names: &[String]) -> Option<String> {
    let estimate = difference(list, names)?;
    let show = |elo| signed(elo, decimals_for([estimate].into_iter()));
    let settings = &list.ratings.settings;
    let [low, high] =
        [estimate.low.unwrap_or(f64::NEG_INFINITY), estimate.high.unwrap_or(f64::INFINITY)]
            .map(show);
    let interval = (settings.samples > 0)
        .then(|| format!(" ({}% interval {low} to {high})", settings.confidence));
    Some(format!(
        "{} against {}: {} Elo{}.",
        names[0],
        names[1],
        show(estimate.elo?),
        interval.unwrap_or_default()
    ))
}

impl Report for MatchResult {
    fn blocks(&self) -> Vec<Block> {
        let mut blocks = self.ratings.blocks();
        blocks.extend(self.play.blocks());
        let mut outcome = Vec::from_iter(lead(&self.ratings, &self.play.names()));
        // A test has the forfeits beside its own verdict.
        if self.sprt.is_none() {
            outcome.extend(self.play.forfeits());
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
