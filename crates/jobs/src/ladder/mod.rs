//! Ladders: one engine at rising depths, node counts or times, and challengers placed among them.

mod axis;
mod result;
mod rungs;

use std::path::{Path, PathBuf};

use plymeter_arena::folder::SavedRun;
use plymeter_arena::limits::MOST_GAMES;
use plymeter_arena::{Executor, Setup, Totals};
use plymeter_rating::allocation::{Allocator, Goal};
pub use plymeter_rating::ladder::Verdict;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::matches::{Conditions, EngineSpec, OPENINGS_AHEAD, Play, check_anchors, games};
use crate::number::{count, counted};
use crate::rate::Model;
use crate::resume::Command;
use crate::settings::{Settings, Value, read, within};
use crate::{Error, Event, Monitor, Result, Silent};
pub use axis::Axis;
pub use result::{Challenger, Entrant, LadderResult, Position, Precision, Rung, Step};
pub use rungs::Rungs;

/// For each step and challenger, when neither the games nor a precision is given.
const DEFAULT_GAMES: u64 = 200;
/// One step takes half of [`MOST_GAMES`] to reach this.
const FINEST_PRECISION: f64 = 0.1;
const SAMPLES: usize = 10_000;

/// The settings of [`play`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(mut_arg("samples", |arg| arg.help(format!("Samples behind the intervals [default: {SAMPLES}]")))))]
pub struct LadderSettings {
    /// The ladder's program, or settings such as cmd=./gikou,name=Gikou,option.Hash=64
    #[cfg_attr(feature = "clap", arg(long, value_name = "ENGINE", value_parser = EngineSpec::from_text, required = true))]
    #[serde(deserialize_with = "read")]
    pub engine: Option<EngineSpec>,
    /// Its levels.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub rungs: Rungs,
    /// An engine to place on the ladder, such as ./mine,depth=4; any number of times
    #[cfg_attr(feature = "clap", arg(long = "challenger", value_name = "ENGINE", value_parser = EngineSpec::from_text))]
    #[serde(deserialize_with = "read")]
    pub challengers: Vec<EngineSpec>,
    /// Play until the challengers' ratings, or else the steps, are known within ± ELO
    #[cfg_attr(feature = "clap", arg(long, value_name = "ELO", value_parser = PlusOrMinus::from_text))]
    #[serde(deserialize_with = "read")]
    pub precision: Option<PlusOrMinus>,
    /// The most games in the whole run [default: 200 a step and challenger, or no limit with --precision]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub games: Option<u64>,
    /// The game, the openings and the run folder.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub conditions: Conditions,
    /// How the games become ratings.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub rating: Model,
}

/// So many Elo on either side of a figure. It may be written with `±`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PlusOrMinus(pub f64);

impl Value for PlusOrMinus {
    fn from_text(text: &str) -> Result<Self, String> {
        let elo = text.trim_start_matches(['±', ' ']).parse();
        elo.map(Self).map_err(|_| "write a number of Elo, such as 30".into())
    }
}

impl Settings for LadderSettings {
    fn check(&self) -> Result<()> {
        EngineSpec::required(&self.engine)?;
        self.rungs.levels()?;
        if self.precision.is_some_and(|elo| !(FINEST_PRECISION..f64::INFINITY).contains(&elo.0)) {
            let problem = format!("must be a number of Elo from {FINEST_PRECISION} up, such as 30");
            return Err(Error::setting("precision", problem));
        }
        within("games", self.games, 1..=MOST_GAMES)?;
        self.conditions.check()?;
        self.model().check()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        [self.conditions.paths(), self.rating.paths()].concat()
    }

    fn out(&self) -> Option<&Path> {
        self.conditions.running.out.as_deref()
    }
}

/// Plays a ladder on this machine, or carries one on. If `monitor` cancels it, the result is that
/// of the games so far.
pub fn play(settings: &LadderSettings, monitor: &dyn Monitor) -> Result<LadderResult> {
    play_on(settings, None, monitor)
}

/// Like [`play`], but `executor`, if there is one, plays the games.
pub fn play_on(
    settings: &LadderSettings,
    executor: Option<&mut dyn Executor>,
    monitor: &dyn Monitor,
) -> Result<LadderResult> {
    settings.check()?;
    let (conditions, model) = (&settings.conditions, settings.model());
    let (axis, levels) = settings.rungs.levels()?;
    let (mut setup, challengers) = rungs::setup(settings, axis, &levels, monitor)?;
    let names = setup.names();
    let mut allocator = Allocator::new(&names, settings.goal(levels.len(), &mut setup, monitor)?)?;

    let pairings = json!({"command": "ladder", "axis": axis, "rungs": levels.len()});
    let path = conditions.running.folder(&setup.engines, &setup.settings(&pairings));
    // If the folder holds another run, opening it says so.
    allocator.resume(saved_pairings(&path, &names).unwrap_or_default());
    let command = Command::Ladder(settings.pinned(&setup, challengers).into());
    let mut run = conditions.running.open(setup, allocator, &pairings, &command, monitor)?;

    let (engines, seed) = (run.setup().engines.clone(), conditions.openings.seed);
    let standings = |_: &Allocator, totals: &Totals| {
        let list = model.rate(games::so_far(totals), seed, &Silent).ok()?;
        let so_far = LadderResult::new(list, axis, &levels, Play::so_far(&engines, totals));
        Some(Event::LadderStandings(Box::new(so_far)))
    };
    let planned = |allocator: &Allocator| 2 * allocator.expected_pairs().unwrap_or(0);
    let finished = conditions.running.play(&mut run, executor, monitor, &planned, &standings)?;

    let list = model.rate(games::saved(&run)?, seed, &Silent)?;
    let reached = run.schedule().is_precise();
    Ok(LadderResult {
        precision: settings.precision.map(|elo| Precision { elo: elo.0, reached }),
        ..LadderResult::new(list, axis, &levels, Play::new(&run, finished))
    })
}

/// Who met in each of the rounds in `folder`, by their places among `names`.
fn saved_pairings(folder: &Path, names: &[String]) -> Option<Vec<[usize; 2]>> {
    let saved = SavedRun::open(folder).ok()??;
    let mut places = Vec::new();
    for saved_name in saved.names() {
        places.push(names.iter().position(|name| *name == saved_name)?);
    }
    let rounds = saved.rounds().ok()?;
    Some(rounds.iter().map(|round| round.pairing.engines.map(|engine| places[engine])).collect())
}

impl LadderSettings {
    /// How many steps and challengers there are, or 0 if the rungs are not valid.
    pub(crate) fn links(&self) -> u64 {
        self.rungs.levels().map_or(0, |(_, levels)| levels.len() - 1 + self.challengers.len())
            as u64
    }

    /// These settings, made to hold from any working folder and under higher rungs. The
    /// `challengers` have the limits that they play at.
    fn pinned(&self, setup: &Setup, challengers: Vec<EngineSpec>) -> Self {
        let mut pinned = Self { challengers, ..self.clone() };
        if let Some(spec) = &mut pinned.engine {
            spec.pin_to(&setup.engines[0]);
        }
        for (spec, engine) in pinned.challengers.iter_mut().rev().zip(setup.engines.iter().rev()) {
            spec.pin_to(engine);
        }
        pinned.conditions.pin(setup.rules.game);
        pinned.rating.pin();
        pinned
    }

    /// Verdicts lie far out in the tails, and the noise of few samples would cost games.
    fn model(&self) -> Model {
        Model { samples: self.rating.samples.or(Some(SAMPLES)), ..self.rating.clone() }
    }

    fn goal(&self, rungs: usize, setup: &mut Setup, monitor: &dyn Monitor) -> Result<Goal> {
        let mut settings = check_anchors(&self.model(), setup)?;
        settings.seed = self.conditions.openings.seed;
        let fewest = (200.0 * (rungs - 1) as f64 / (100.0 - settings.confidence)).round() as usize;
        if settings.samples < fewest {
            return Err(Error::Usage(format!(
                "the verdicts on {} need `samples={fewest}` or more",
                counted(rungs as u64 - 1, "step")
            )));
        }
        let links = setup.engines.len() as u64 - 1;
        let default = if self.precision.is_some() { MOST_GAMES } else { DEFAULT_GAMES * links };
        let games = self.games.unwrap_or(default);
        let most_pairs = games.div_ceil(2);
        if most_pairs < links {
            let least = 2 * links;
            return Err(Error::Usage(format!(
                "for everyone to play, `games` must be {least} or more"
            )));
        }
        if games % 2 == 1 {
            let games = count(games + 1);
            monitor.note(&format!("games are played in pairs, so there may be {games}"));
        }
        let openings = self.openings_a_pairing(setup, most_pairs.div_ceil(links), monitor)?;
        Ok(Goal {
            rungs,
            precision: self.precision.map(|elo| elo.0),
            most_pairs,
            openings,
            settings,
        })
    }

    /// How many pairs two players can have. Each link is expected to need about `needed`.
    fn openings_a_pairing(
        &self,
        setup: &mut Setup,
        needed: u64,
        monitor: &dyn Monitor,
    ) -> Result<u64> {
        if setup.openings.is_plentiful() {
            return Ok(u64::MAX);
        }
        let available = setup.openings.available(OPENINGS_AHEAD)?;
        let openings = counted(available, "distinct opening");
        if available == OPENINGS_AHEAD {
            Ok(u64::MAX)
        } else if !(0..setup.engines.len()).any(|a| (0..a).any(|b| setup.would_repeat([a, b]))) {
            monitor.note(&format!(
                "there are {openings}, which may be reused; a repeated game counts once"
            ));
            Ok(u64::MAX)
        } else if available == 0
            || (available < needed && self.games.is_some() && self.precision.is_none())
        {
            Err(setup.too_few_openings(available, needed).into())
        } else {
            if available < 2 * needed {
                monitor.note(&format!(
                    "with {openings}, any two players can have at most {} games",
                    count(2 * available)
                ));
            }
            Ok(available)
        }
    }
}
