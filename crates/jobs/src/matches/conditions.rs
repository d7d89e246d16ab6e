//! The settings of any job that plays games, apart from who plays whom.

use std::path::PathBuf;

use plymeter_arena::engine::find_files;
use plymeter_arena::{DrawRule, Game, ResignRule, Rules, Setup};
use serde::Deserialize;

use super::handshake::game_of;
use super::resolve::resolve;
use super::{EngineOption, EngineSpec, Limits, OpeningSettings, Running, Timeouts};
use crate::settings::{Value, choice, read, within};
use crate::{Monitor, Result};

const MOST_PLIES: u32 = 10_000;

/// The conditions under which games are played.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct Conditions {
    /// The game [default: chess if the engines speak UCI, shogi if USI]
    #[cfg_attr(feature = "clap", arg(long, value_enum, ignore_case = true, help_heading = None))]
    #[serde(deserialize_with = "read")]
    pub game: Option<Game>,
    /// An option for every engine, such as Hash=64
    #[cfg_attr(feature = "clap", arg(long = "option", value_name = "NAME=VALUE", value_parser = EngineOption::from_text, help_heading = None))]
    #[serde(deserialize_with = "read")]
    pub options: Vec<EngineOption>,
    /// The limits of every engine that has none of its own.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub limits: Limits,
    /// Where the games start.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub openings: OpeningSettings,

    /// Draw a game of this length [default: 320 in shogi, none in chess]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Ending games early"))]
    #[serde(deserialize_with = "read")]
    pub max_plies: Option<u32>,
    /// Resign by score: movecount=3,score=600 and perhaps twosided=true
    #[cfg_attr(feature = "clap", arg(long, value_name = "RULE", value_parser = ResignRule::from_text, help_heading = "Ending games early"))]
    #[serde(deserialize_with = "read")]
    pub resign: Option<ResignRule>,
    /// Draw by score: movenumber=40,movecount=8,score=10
    #[cfg_attr(feature = "clap", arg(long, value_name = "RULE", value_parser = DrawRule::from_text, help_heading = "Ending games early"))]
    #[serde(deserialize_with = "read")]
    pub draw: Option<DrawRule>,
    /// Play on however often an engine loses on time or by an illegal move; score a hang as a loss
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Running"))]
    #[serde(deserialize_with = "read")]
    pub allow_forfeits: bool,
    /// Pin each game's engines to cores of their own (Linux)
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Running"))]
    #[serde(deserialize_with = "read")]
    pub affinity: bool,

    /// The run folder, and the games at once.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub running: Running,
    /// How long engines are waited for.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub timeouts: Timeouts,
}

impl Value for Game {
    fn from_text(text: &str) -> Result<Self, String> {
        choice(text)
    }
}

impl Conditions {
    pub(crate) fn check(&self) -> Result<()> {
        within("max_plies", self.max_plies, 1..=MOST_PLIES)?;
        self.limits.check()?;
        self.openings.check()?;
        self.running.check()?;
        self.timeouts.check()
    }

    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.openings.openings.iter().cloned().collect()
    }

    /// Finds the engines and reads the book. Nothing is played or written yet.
    pub(crate) fn setup(&self, engines: &[EngineSpec], monitor: &dyn Monitor) -> Result<Setup> {
        let Self { resign, draw, .. } = *self;
        let game = game_of(self.game, engines, &self.timeouts, monitor)?;
        let max_plies = self.max_plies.or(game.usual_max_plies());
        let out = self.running.out.as_deref();
        let mut engines = resolve(engines, game, &self.limits, &self.options, out)?;
        let deadlines = self.timeouts.deadlines_for(&engines);
        let openings = self.openings.open(game, max_plies, monitor)?;
        find_files(&mut engines, game, deadlines)?;
        let rules = Rules { game, max_plies, resign, draw };
        Ok(Setup {
            engines,
            rules,
            deadlines,
            openings,
            allows_forfeits: self.allow_forfeits,
            affinity: self.affinity,
        })
    }
}
