//! The settings of move error by depth, and the engines and positions that they stand for.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};

use plymeter_arena::engine::{Engine, find_files};
use plymeter_arena::limits::{MOST_DEPTHS, MOST_POSITIONS};
use plymeter_arena::probe::{Positions, Records, Setup, Standard};
use plymeter_arena::{Evaluation, Game};
use serde::{Deserialize, Serialize};

use crate::matches::{
    EngineOption, EngineSpec, Limits, OpeningSettings, Running, Timeouts, game_of, resolve,
};
use crate::number::counted;
use crate::rate::Percent;
use crate::resume::pin;
#[cfg(feature = "clap")]
use crate::settings::Value;
use crate::settings::{List, Settings, read, within};
use crate::{Error, Monitor, Result};

/// How much deeper than the deepest depth the judge searches, unless it is told.
const JUDGES_LEAD: u32 = 8;

/// The settings of [`measure`](super::measure).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(mut_arg("concurrency", |arg| arg.help("Positions examined at once [default: as many as the cores and memory hold]"))))]
#[cfg_attr(feature = "clap", command(mut_arg("seed", |arg| arg.help("Seed of the positions"))))]
#[cfg_attr(feature = "clap", command(mut_arg("timemargin", |arg| arg.hide(true))))]
pub struct EngineSettings {
    /// The game [default: chess if the engine speaks UCI, shogi if USI]
    #[cfg_attr(feature = "clap", arg(long, value_enum, ignore_case = true))]
    #[serde(deserialize_with = "read")]
    pub game: Option<Game>,
    /// A program, or settings such as cmd=./mine,name=mine,option.Hash=64
    #[cfg_attr(feature = "clap", arg(long, value_name = "ENGINE", value_parser = EngineSpec::from_text, required = true))]
    #[serde(deserialize_with = "read")]
    pub engine: Option<EngineSpec>,
    /// The depths at which it picks a move
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", default_value_t = EngineSettings::default().depths))]
    #[serde(deserialize_with = "read")]
    pub depths: List<u32>,
    /// An option for the engine and the judge, such as Hash=64
    #[cfg_attr(feature = "clap", arg(long = "option", value_name = "NAME=VALUE", value_parser = EngineOption::from_text))]
    #[serde(deserialize_with = "read")]
    pub options: Vec<EngineOption>,
    /// How many positions to examine
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = EngineSettings::default().positions))]
    #[serde(deserialize_with = "read")]
    pub positions: u64,
    /// Draw them from games: PGN, CSA, KIF or folders of those [default: the ends of the openings]
    #[cfg_attr(feature = "clap", arg(long, value_name = "PATH", num_args = 1..))]
    #[serde(deserialize_with = "read")]
    pub records: Vec<PathBuf>,
    /// Who scores the moves, and what counts as an error.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub judging: Judging,
    /// Where the positions come from, if there are no records.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub openings: OpeningSettings,
    /// The run folder, and the positions at once.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub running: Running,
    /// How long engines are waited for.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub timeouts: Timeouts,
}

impl Default for EngineSettings {
    fn default() -> Self {
        Self {
            game: None,
            engine: None,
            depths: (1..=5).collect(),
            options: Vec::new(),
            positions: 200,
            records: Vec::new(),
            judging: Judging::default(),
            openings: OpeningSettings::default(),
            running: Running::default(),
            timeouts: Timeouts::default(),
        }
    }
}

/// Who scores the moves, and what counts as an error.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Judging"))]
pub struct Judging {
    /// The engine that scores the moves [default: the same one]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ENGINE", value_parser = EngineSpec::from_text))]
    #[serde(deserialize_with = "read")]
    pub judge: Option<EngineSpec>,
    /// Plies of each of its searches [default: 8 more than the deepest of --depths]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub judge_depth: Option<NonZeroU32>,
    /// Or nodes of each of its searches
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub judge_nodes: Option<NonZeroU64>,
    /// A move is an error if it loses more than this
    #[cfg_attr(feature = "clap", arg(long, value_name = "CENTIPAWNS", default_value_t = Judging::default().margin))]
    #[serde(deserialize_with = "read")]
    pub margin: u16,
    /// Cut scores and mates to ± this, so that a slower win is no error
    #[cfg_attr(feature = "clap", arg(long, value_name = "CENTIPAWNS", default_value_t = Judging::default().cap))]
    #[serde(deserialize_with = "read")]
    pub cap: u32,
    /// Level of the intervals
    #[cfg_attr(feature = "clap", arg(long, value_name = "PERCENT", default_value_t = Percent::default()))]
    #[serde(deserialize_with = "read")]
    pub confidence: Percent,
}

impl Default for Judging {
    fn default() -> Self {
        let confidence = Percent::default();
        Self {
            judge: None,
            judge_depth: None,
            judge_nodes: None,
            margin: 50,
            cap: 1000,
            confidence,
        }
    }
}

impl Judging {
    fn check(&self) -> Result<()> {
        let Self { margin, cap, confidence: Percent(confidence), .. } = *self;
        plymeter_rating::Settings { confidence, samples: 0, ..Default::default() }.check()?;
        within("cap", cap, 1..=Evaluation::MATE as u32)?;
        if u32::from(margin) >= 2 * cap {
            return Err(Error::Usage(format!(
                "no move can lose over {margin} when scores are cut at ± {cap}; raise `cap`"
            )));
        }
        Ok(())
    }

    pub(super) fn standard(&self) -> Standard {
        Standard { margin: self.margin.into(), cap: self.cap, confidence: self.confidence.0 }
    }
}

impl Settings for EngineSettings {
    fn check(&self) -> Result<()> {
        if has_limit(EngineSpec::required(&self.engine)?) {
            return Err(Error::setting("depths", "sets the engine's limit; give it no other"));
        }
        match self.rising_depths()[..] {
            [] | [0, ..] => return Err(Error::setting("depths", "takes depths from 1 up")),
            ref depths if depths.len() > MOST_DEPTHS => {
                return Err(Error::setting(
                    "depths",
                    format!("takes at most {MOST_DEPTHS} depths"),
                ));
            }
            _ => {}
        }
        let has_openings =
            self.openings.openings.is_some() || self.openings.opening_plies.is_some();
        if has_openings && !self.records.is_empty() {
            return Err(Error::setting(
                "records",
                "cannot be used with `openings` or `opening_plies`",
            ));
        }
        within("positions", self.positions, 1..=MOST_POSITIONS)?;
        self.judging.check()?;
        self.openings.check()?;
        self.running.check()?;
        self.timeouts.check()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.records.iter().chain(&self.openings.openings).cloned().collect()
    }

    fn out(&self) -> Option<&Path> {
        self.running.out.as_deref()
    }
}

fn has_limit(engine: &EngineSpec) -> bool {
    Limits { depth_option: None, ..engine.limits.clone() } != Limits::default()
}

fn to_depth(depth: u32) -> Limits {
    Limits { depth: NonZeroU32::new(depth), ..Limits::default() }
}

impl EngineSettings {
    fn rising_depths(&self) -> Vec<u32> {
        let mut depths = self.depths.0.clone();
        depths.sort_unstable();
        depths.dedup();
        depths
    }

    /// Finds the engine and the judge. The settings must have been checked.
    pub(super) fn setup(&self, monitor: &dyn Monitor) -> Result<Setup> {
        let engines = self.engine.iter().chain(&self.judging.judge);
        let game = game_of(self.game, engines, &self.timeouts, monitor)?;
        let depths = self.rising_depths();
        let (spec, deepest) = (EngineSpec::required(&self.engine)?, depths[depths.len() - 1]);
        let engine = self.find(game, spec.clone(), &to_depth(depths[0]), self.out())?;

        let Judging { judge, judge_depth, judge_nodes, .. } = &self.judging;
        let spec =
            EngineSpec { name: Some("the judge".into()), ..judge.as_ref().unwrap_or(spec).clone() };
        let limits = match (*judge_depth, *judge_nodes) {
            (None, None) if !has_limit(&spec) => to_depth(deepest.saturating_add(JUDGES_LEAD)),
            (depth, nodes) => Limits { depth, nodes, ..Limits::default() },
        };
        let judge = self.find(game, spec, &limits, None)?;
        if judge.limit.clock.is_some() {
            return Err(Error::Usage(
                "the judge has no clock; give it a depth, nodes or st".into(),
            ));
        }
        if self.judging.judge.is_none() && judge.limit.depth.is_some_and(|depth| depth <= deepest) {
            return Err(Error::Usage(format!(
                "an engine cannot judge a search as deep as its own; raise `judge_depth` above {deepest}"
            )));
        }
        Ok(Setup { game, engine, depths, judge, deadlines: self.timeouts.deadlines_for(&[]) })
    }

    /// These settings, made to hold from any working folder.
    pub(super) fn pinned(&self, setup: &Setup) -> Self {
        let mut pinned = Self { game: Some(setup.game), ..self.clone() };
        for (spec, engine) in
            [(&mut pinned.engine, &setup.engine), (&mut pinned.judging.judge, &setup.judge)]
        {
            if let Some(spec) = spec {
                spec.pin_to(engine);
            }
        }
        pin(pinned.records.iter_mut().chain(&mut pinned.openings.openings));
        pinned
    }

    fn find(
        &self,
        game: Game,
        spec: EngineSpec,
        limits: &Limits,
        out: Option<&Path>,
    ) -> Result<Engine> {
        let mut engines = resolve(&[spec], game, limits, &self.options, out)?;
        find_files(&mut engines, game, self.timeouts.deadlines_for(&[]))?;
        Ok(engines.remove(0))
    }

    pub(super) fn positions(&self, game: Game, monitor: &dyn Monitor) -> Result<Positions> {
        let wanted = self.positions as usize;
        let (positions, unreadable) = if self.records.is_empty() {
            (
                Positions::from_openings(
                    game,
                    &mut self.openings.open(game, None, monitor)?,
                    wanted,
                )?,
                0,
            )
        } else {
            let records = Records::open(game, &self.records)?;
            (
                Positions::from_records(game, &records, self.openings.seed, wanted),
                records.unreadable,
            )
        };
        if let passed @ 1.. = unreadable + positions.illegal_games {
            monitor.note(&format!(
                "skipped {} that could not be replayed as {game}",
                counted(passed, "game")
            ));
        }
        match positions.list.len() as u64 {
            0 => {
                return Err(Error::Input(format!(
                    "found no {game} position with a choice of moves"
                )));
            }
            found if found < self.positions => monitor.note(&format!(
                "found only {} with a choice of moves",
                counted(found, "distinct position")
            )),
            _ => {}
        }
        Ok(positions)
    }
}
