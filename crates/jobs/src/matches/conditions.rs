//! The settings of any job that plays games, apart from who plays whom.

use std::path::PathBuf;

use plymeter_arena::engine::find_files;
use plymeter_arena::{Convention, DrawRule, Game, ResignRule, Rules, Setup, Tablebases};
use serde::{Deserialize, Serialize};

use super::handshake::game_of;
use super::resolve::resolve;
use super::{EngineOption, EngineSpec, Limits, OpeningSettings, Running, Timeouts};
use crate::resume::pin;
use crate::settings::{Value, choice, read, within};
use crate::{Error, Monitor, Result};

const MOST_PLIES: u32 = 10_000;

/// The conditions under which games are played.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    /// End a game of chess once the Syzygy tables in this folder know its result
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "DIR", help_heading = "Ending games early")
    )]
    #[serde(deserialize_with = "read")]
    pub tablebases: Vec<PathBuf>,
    /// Also write each game to a file of its own, under games/ in the run folder
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Running"))]
    #[serde(deserialize_with = "read")]
    pub game_files: bool,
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
        let tablebases = self.open_tablebases(game)?;
        find_files(&mut engines, game, deadlines)?;
        let rules = Rules { game, max_plies, resign, draw, convention: Convention::Own };
        Ok(Setup {
            engines,
            rules,
            tablebases,
            deadlines,
            openings,
            allows_forfeits: self.allow_forfeits,
            affinity: self.affinity,
            single_games: false,
            game_files: self.game_files,
        })
    }

    /// Makes them hold from any working folder, for a run of this `game`.
    pub(crate) fn pin(&mut self, game: Game) {
        self.game = Some(game);
        self.tablebases = self.tablebase_folders();
        pin(self.tablebases.iter_mut().chain(&mut self.openings.openings));
    }

    /// One value may name several, as an engine's `SyzygyPath` does.
    fn tablebase_folders(&self) -> Vec<PathBuf> {
        self.tablebases.iter().flat_map(std::env::split_paths).collect()
    }

    fn open_tablebases(&self, game: Game) -> Result<Option<Tablebases>> {
        if self.tablebases.is_empty() {
            return Ok(None);
        }
        if !game.has_tablebases() {
            return Err(Error::setting("tablebases", format!("are of chess, and not of {game}")));
        }
        Ok(Some(Tablebases::open(&self.tablebase_folders())?))
    }
}
