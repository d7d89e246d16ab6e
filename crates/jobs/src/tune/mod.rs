//! Tuning an engine's parameters.

mod file;
mod parameters;
mod result;
mod schedule;
mod verify;

use std::path::{Path, PathBuf};

use plymeter_arena::limits::MOST_GAMES;
use plymeter_arena::{Executor, Setup, Totals};
use plymeter_tuning::Tuner;
pub use plymeter_tuning::{Interval, Narrowing, Point, Step, Tuned};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::matches::{Conditions, EngineSpec, Play};
use crate::resume::Command;
use crate::settings::{Settings, Value, choice, read, within};
use crate::sprt::{Bounds, Hypotheses};
use crate::{Error, Event, Monitor, Result};
pub use result::{TuneResult, TunedParameter};
use schedule::Tuning;

/// How the values to try are chosen: by a curve that is fitted to each parameter, or by SPSA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "a doc comment would become a line of `--help`")]
pub enum Method {
    Model,
    Spsa,
}

impl Value for Method {
    fn from_text(text: &str) -> Result<Self, String> {
        choice(text)
    }
}

/// The settings of [`tune`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct TuneSettings {
    /// A program, or settings such as cmd=./mine,option.Hash=64
    #[cfg_attr(feature = "clap", arg(long, value_name = "ENGINE", value_parser = EngineSpec::from_text, required = true))]
    #[serde(deserialize_with = "read")]
    pub engine: Option<EngineSpec>,
    /// The parameters: OpenBench's or fishtest's lines, weather-factory's JSON, or `name, start, min, max`
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    #[serde(deserialize_with = "read")]
    pub params: Option<PathBuf>,
    /// An option, with the engine's own default and range, or NAME,START,MIN,MAX; any number of times
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    #[serde(deserialize_with = "read")]
    pub param: Vec<String>,
    /// Games in the whole run; raise it later to carry on
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = TuneSettings::default().games))]
    #[serde(deserialize_with = "read")]
    pub games: u64,
    /// Fit a curve to each parameter, or use fishtest's SPSA
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t = TuneSettings::default().method, ignore_case = true))]
    #[serde(deserialize_with = "read")]
    pub method: Method,
    /// End with a sequential test of the tuned values against the start, on fresh openings
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "read")]
    pub verify: bool,
    /// That test's bounds, in normalized Elo [default: 0,5]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ELO0,ELO1", value_parser = Bounds::from_text, allow_hyphen_values = true))]
    #[serde(deserialize_with = "read")]
    pub sprt: Option<Bounds>,
    /// The game, the limits, the openings and the run folder.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub conditions: Conditions,
}

impl Default for TuneSettings {
    fn default() -> Self {
        Self {
            engine: None,
            params: None,
            param: Vec::new(),
            games: 40_000,
            method: Method::Model,
            verify: false,
            sprt: None,
            conditions: Conditions::default(),
        }
    }
}

impl Settings for TuneSettings {
    fn check(&self) -> Result<()> {
        EngineSpec::required(&self.engine)?;
        if self.params.is_none() && self.param.is_empty() {
            return Err(Error::Usage("say what to tune, with `params` or `param`".into()));
        }
        if let Some(bounds) = self.sprt {
            if !self.verify {
                return Err(Error::setting("sprt", "is for the last test: add `verify`"));
            }
            Hypotheses::default().test(bounds, None)?;
        }
        within("games", Some(self.games), 1..=MOST_GAMES)?;
        self.conditions.check()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.params.iter().cloned().chain(self.conditions.paths()).collect()
    }

    fn out(&self) -> Option<&Path> {
        self.conditions.running.out.as_deref()
    }
}

/// Tunes on this machine, or carries a run on. If `monitor` cancels it, the result is that of the
/// games so far.
pub fn tune(settings: &TuneSettings, monitor: &dyn Monitor) -> Result<TuneResult> {
    tune_on(settings, None, monitor)
}

/// Like [`tune`], but `executor`, if there is one, plays the games.
pub fn tune_on(
    settings: &TuneSettings,
    mut executor: Option<&mut dyn Executor>,
    monitor: &dyn Monitor,
) -> Result<TuneResult> {
    settings.check()?;
    let (spec, conditions) = (EngineSpec::required(&settings.engine)?, &settings.conditions);
    let wanted = parameters::wanted(settings)?;
    let stem = spec.name.as_deref().unwrap_or("tune");
    let players =
        ["a", "b"].map(|side| EngineSpec { name: Some(format!("{stem}-{side}")), ..spec.clone() });
    // A hang is a forfeit like any other here, and narrows a range.
    let setup = Setup { allows_forfeits: true, ..conditions.setup(&players, monitor)? };
    let parameters = parameters::resolve(wanted, &setup, monitor)?;

    // The file may be overwritten with the tuned values, so the folder keeps its lines.
    let param = parameters.iter().map(file::line_of).collect();
    let mut pinned = TuneSettings { params: None, param, ..settings.clone() };
    pinned.engine.iter_mut().for_each(|spec| spec.pin_to(&setup.engines[0]));
    pinned.conditions.pin(setup.rules.game);
    let fixed = json!({"command": "tune", "method": settings.method, "parameters": parameters});

    let pairs = settings.games.div_ceil(2);
    let method = match settings.method {
        Method::Model => plymeter_tuning::Method::Model,
        Method::Spsa => plymeter_tuning::Method::Spsa { pairs },
    };
    let schedule =
        Tuning::new(Tuner::new(parameters, method, conditions.openings.seed), pairs, monitor);
    let command = Command::Tune(pinned.clone().into());
    let mut run = conditions.running.open(setup, schedule, &fixed, &command, monitor)?;

    let engines = run.setup().engines.clone();
    let standings = |Tuning { tuner, .. }: &Tuning, totals: &Totals| {
        let play = Play::so_far(&engines, totals);
        let so_far = TuneResult::new(settings.method, tuner, tuner.last_estimate()?, play);
        Some(Event::TuneStandings(so_far.into()))
    };
    let tuning_executor = executor.as_mut().map(|executor| &mut **executor as &mut dyn Executor);
    let finished =
        conditions.running.play(&mut run, tuning_executor, monitor, &|_| 2 * pairs, &standings)?;

    let tuner = &run.schedule().tuner;
    let play = Play::new(&run, finished);
    let mut result = TuneResult::new(settings.method, tuner, tuner.estimate(), play);
    if settings.verify && finished {
        let play = Play::so_far(&engines, run.totals());
        monitor.observe(Event::TuneStandings(TuneResult { play, ..result.clone() }.into()));
        result.verification = verify::play(&pinned, &result, executor, monitor)?;
        result.play.finished = !monitor.is_cancelled();
    }
    Ok(result)
}
