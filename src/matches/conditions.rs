//! The options of any job that plays games, apart from who plays whom.

use clap::Args;
use plymeter_arena::engine::find_files;
use plymeter_arena::{DrawRule, Game, ResignRule, Rules, Setup};

use super::{EngineSpec, Limits, OpeningOptions, Running, Setting, Timeouts, adjudication};
use crate::{Monitor, Result};

#[derive(Args, Clone, Debug)]
#[group(skip)]
pub struct Conditions {
    /// Chess engines speak UCI, and shogi engines USI
    #[arg(long, value_enum, ignore_case = true, help_heading = None)]
    pub game: Game,
    /// An option for every engine, such as Hash=64
    #[arg(long = "option", value_name = "NAME=VALUE", help_heading = None)]
    pub options: Vec<Setting>,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    pub openings: OpeningOptions,

    /// Draw a game of this length [default: 320 in shogi, none in chess]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000), help_heading = "Ending games early")]
    pub max_plies: Option<u32>,
    /// Resign by score: movecount=3,score=600 and perhaps twosided=true
    #[arg(long, value_name = "RULE", value_parser = adjudication::resign, help_heading = "Ending games early")]
    pub resign: Option<ResignRule>,
    /// Draw by score: movenumber=40,movecount=8,score=10
    #[arg(long, value_name = "RULE", value_parser = adjudication::draw, help_heading = "Ending games early")]
    pub draw: Option<DrawRule>,
    /// Play on however often an engine loses on time or by an illegal move
    #[arg(long, help_heading = "Running")]
    pub allow_forfeits: bool,

    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub timeouts: Timeouts,
}

impl Conditions {
    /// Finds the engines and reads the book. Nothing is played or written yet.
    pub fn setup(&self, engines: &[EngineSpec], monitor: &dyn Monitor) -> Result<Setup> {
        let Self { game, resign, draw, .. } = *self;
        let max_plies = self.max_plies.or(game.usual_max_plies());
        let out = self.running.out.as_deref();
        let mut engines =
            EngineSpec::without_files(engines, game, &self.limits, &self.options, out)?;
        let deadlines = self.timeouts.deadlines_for(&engines);
        let openings = self.openings.open(game, max_plies, monitor)?;
        find_files(&mut engines, game, deadlines)?;
        let rules = Rules { game, max_plies, resign, draw };
        Ok(Setup { engines, rules, deadlines, openings, allows_forfeits: self.allow_forfeits })
    }
}
