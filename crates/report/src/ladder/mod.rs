//! Results of ladders, and of move error by depth on real engines.

pub(crate) mod axis;
pub(crate) mod probe;
pub(crate) mod sentences;
pub(crate) mod tables;

use plymeter_jobs::ladder::{Entrant, LadderResult, Step, Verdict};
use serde::Serialize;

use crate::matches::play;
use crate::number::counted;
use crate::rating::method;
use crate::{Block, Report, Row, rows};

/// The short form that is shown during a run.
pub(crate) fn standings(ladder: &LadderResult) -> Vec<Block> {
    let games = format!("{} so far.", counted(ladder.ratings.ratings.games, "game"));
    tables::tables(ladder).into_iter().chain([Block::Text(vec![games])]).collect()
}

impl Report for LadderResult {
    fn blocks(&self) -> Vec<Block> {
        let mut blocks = tables::tables(self);
        let (pays, others) = sentences::payoff(self);
        let paragraphs = [
            [vec![pays + "."], others, sentences::findings(self)].concat(),
            [method::method(&self.ratings), sentences::method(self)].concat(),
        ];
        blocks.extend(paragraphs.into_iter().filter(|lines| !lines.is_empty()).map(Block::Text));
        blocks.push(play::remarks(&self.play));
        blocks
    }

    /// The rungs, each with the step up to it, and then the challengers.
    fn rows(&self) -> Vec<Row> {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            entrant: &'a Entrant,
            role: &'static str,
            level: Option<f64>,
            level_low: Option<f64>,
            level_high: Option<f64>,
            gain: Option<f64>,
            gain_low: Option<f64>,
            gain_high: Option<f64>,
            verdict: Option<Verdict>,
            gain_per_doubling: Option<f64>,
            forfeits: u64,
        }
        let forfeits = |entrant: &Entrant| {
            let engines = self.play.engines.iter().filter(|engine| engine.name == entrant.name);
            engines.map(|engine| engine.forfeited()).sum()
        };
        let line =
            |entrant, role, [level, level_low, level_high]: [_; 3], step: Option<&Step>| Line {
                entrant,
                role,
                level,
                level_low,
                level_high,
                gain: step.and_then(|step| step.gain),
                gain_low: step.and_then(|step| step.low),
                gain_high: step.and_then(|step| step.high),
                verdict: step.map(|step| step.verdict),
                gain_per_doubling: step.and_then(|step| step.gain_per_doubling),
                forfeits: forfeits(entrant),
            };
        let rungs = self
            .rungs_and_steps()
            .map(|(rung, step)| line(&rung.entrant, "rung", [Some(rung.level), None, None], step));
        let challengers = self.challengers.iter().map(|one| {
            line(&one.entrant, "challenger", [one.level, one.level_low, one.level_high], None)
        });
        rows(rungs.chain(challengers))
    }
}
