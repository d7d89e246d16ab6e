//! Playing matches.
//!
//! [`Conditions`], [`EngineSpec`] and [`Running`] serve any job that plays games.

mod adjudication;
mod concurrency;
mod conditions;
mod engine;
pub(crate) mod games;
mod handshake;
mod limits;
mod names;
mod openings;
mod pace;
mod resolve;
mod result;
mod running;
mod timeouts;

use std::path::{Path, PathBuf};

pub use plymeter_arena::engine::TimeControl;
use plymeter_arena::folder::SavedRun;
use plymeter_arena::limits::MOST_GAMES;
pub use plymeter_arena::{
    DrawRule, Executor, Flaw, FlawKind, Forfeit, Game, ResignRule, Round, Termination,
};
use plymeter_arena::{Rotation, Sequential, Setup, Totals};
use plymeter_rating::Tally;
use plymeter_rating::sprt::{Sequence, Sprt};
use plymeter_records::Aliases;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::number::{count, counted};
use crate::rate::Model;
use crate::resume::Command;
#[cfg(feature = "clap")]
use crate::settings::Value;
use crate::settings::{Settings, read, refuse, within};
use crate::sprt::{Bounds, Hypotheses, SprtResult, test_of_run};
use crate::{Error, Event, Monitor, Result};
pub use conditions::Conditions;
pub use engine::{EngineOption, EngineSpec};
pub(crate) use handshake::game_of;
pub use limits::{Limits, Seconds};
pub use openings::{OpeningSettings, Order};
pub use pace::Pace;
use pace::Stopwatch;
pub(crate) use resolve::resolve;
pub use result::{EngineUse, MatchResult, Play};
pub use running::Running;
pub use timeouts::Timeouts;

/// For each two engines that meet, when the games are not given.
const DEFAULT_GAMES: u64 = 100;
/// So many openings are made or checked before the first game, and the rest as they are needed.
pub(crate) const OPENINGS_AHEAD: u64 = 10_000;

/// The settings of [`play`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct MatchSettings {
    /// A program, or settings such as cmd=./new,name=new,depth=4,option.Hash=64; two or more
    #[cfg_attr(feature = "clap", arg(long = "engine", value_name = "ENGINE", value_parser = EngineSpec::from_text, required = true))]
    #[serde(deserialize_with = "read")]
    pub engines: Vec<EngineSpec>,
    /// Games in the whole run [default: 100 for each pairing; with --sprt, until it decides]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub games: Option<u64>,
    /// Play the first engine against each of the others, instead of a round robin
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "read")]
    pub gauntlet: bool,
    /// Play each opening once, not twice, as for self-play data; a lone engine plays itself
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "read")]
    pub single_games: bool,
    /// The game, the limits, the openings and the run folder.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub conditions: Conditions,
    /// Stop when the first engine is shown to gain ELO1 on the second, or only ELO0
    #[cfg_attr(feature = "clap", arg(long, value_name = "ELO0,ELO1", value_parser = Bounds::from_text))]
    #[cfg_attr(
        feature = "clap",
        arg(allow_hyphen_values = true, help_heading = "Sequential test")
    )]
    #[serde(deserialize_with = "read")]
    pub sprt: Option<Bounds>,
    /// The rest of that test.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub hypotheses: Hypotheses,
    /// How the games become ratings.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub rating: Model,
}

impl Settings for MatchSettings {
    fn check(&self) -> Result<()> {
        if self.players().len() < 2 {
            let problem = "is needed at least twice in a match, or once with `single_games`";
            return Err(Error::setting("engines", problem));
        }
        if self.single_games && self.sprt.is_some() {
            return Err(Error::setting("sprt", "tests pairs of games; leave out `single_games`"));
        }
        if self.test()?.is_some() && self.engines.len() > 2 {
            return Err(Error::setting("sprt", "compares exactly two engines"));
        }
        let Hypotheses { require, stop, .. } = self.hypotheses;
        if self.sprt.is_none() {
            let of_a_test = [("require", require.is_some()), ("stop", stop.is_some())];
            refuse(&of_a_test, "needs a test: add `sprt`")?;
        }
        within("games", self.games, 1..=MOST_GAMES)?;
        self.conditions.check()?;
        self.rating.check()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        [self.conditions.paths(), self.rating.paths()].concat()
    }

    fn out(&self) -> Option<&Path> {
        self.conditions.running.out.as_deref()
    }
}

/// Plays a match on this machine, or carries one on. If `monitor` cancels it, the result is that
/// of the games so far.
pub fn play(settings: &MatchSettings, monitor: &dyn Monitor) -> Result<MatchResult> {
    play_on(settings, None, monitor)
}

/// Like [`play`], but `executor`, if there is one, plays the games.
pub fn play_on(
    settings: &MatchSettings,
    executor: Option<&mut dyn Executor>,
    monitor: &dyn Monitor,
) -> Result<MatchResult> {
    settings.check()?;
    let (MatchSettings { conditions, rating, single_games, .. }, test) =
        (settings, settings.test()?);
    let setup = conditions.setup(&settings.players(), monitor)?;
    let mut setup = Setup { single_games: *single_games, ..setup };
    check_anchors(rating, &setup)?;
    let rotation = settings.rotation(&mut setup, monitor)?;
    if let Some(most) = test.and_then(|test| test.most_games) {
        monitor.note(&format!("the test takes at most {} games", count(most)));
    }
    let is_open_ended = test.is_some() && settings.games.is_none();
    let last_game = setup.games_a_round() * rotation.rounds;
    let planned = if is_open_ended { 0 } else { last_game };
    let schedule = Sequential { rotation, test: test.map(Sequence::new) };
    let pairings =
        json!({"command": "match", "gauntlet": settings.gauntlet && setup.engines.len() > 2});
    let command = Command::Match(settings.pinned(&setup).into());
    let mut run = conditions.running.open(setup, schedule, &pairings, &command, monitor)?;

    let engines = run.setup().engines.clone();
    let stopwatch = Stopwatch::start(run.totals().games, last_game);
    let standings = |schedule: &Sequential, totals: &Totals| {
        let sprt = schedule.test.as_ref().map(|test| SprtResult::of_run(test, totals, 0));
        let pace = stopwatch.pace(totals.games, sprt.as_ref());
        let play = Play::so_far(&engines, totals);
        let so_far = MatchResult::new(settings, games::so_far(totals), sprt, play).ok()?;
        Some(Event::MatchStandings(Box::new(MatchResult { pace, ..so_far })))
    };
    let finished =
        conditions.running.play(&mut run, executor, monitor, &|_| planned, &standings)?;

    // From the folder, so that `sprt` gives the same for it.
    let sprt = match (test, SavedRun::open(run.folder().path())?) {
        (Some(test), Some(saved)) => Some(test_of_run(test, &saved.names(), &saved.rounds()?, 0)),
        _ => None,
    };
    MatchResult::new(settings, games::saved(&run)?, sprt, Play::new(&run, finished))
}

/// Finds a misspelt anchor before the match, and not after it.
pub(crate) fn check_anchors(rating: &Model, setup: &Setup) -> Result<plymeter_rating::Settings> {
    let settings = rating.settings(&Aliases::default(), 0)?;
    let mut players = Tally::default();
    for engine in &setup.engines {
        players.player(&engine.name);
    }
    // A file of anchors may name players who are absent, as long as one is present.
    let named = settings.anchors.iter().take(rating.anchor.len());
    let known = settings.anchors.iter().find(|anchor| players.find(&anchor.name).is_some());
    for anchor in named.chain(known.or(settings.anchors.first())) {
        players.require(&anchor.name)?;
    }
    Ok(settings)
}

impl MatchSettings {
    /// The engines, or a lone engine twice if it is to play itself.
    fn players(&self) -> Vec<EngineSpec> {
        match &self.engines[..] {
            [engine] if self.single_games => {
                let name = engine.name.as_ref().map(|name| format!("{name}-2"));
                vec![engine.clone(), EngineSpec { name, ..engine.clone() }]
            }
            engines => engines.to_vec(),
        }
    }

    /// How many two engines meet.
    pub(crate) fn pairings(&self) -> u64 {
        self.empty_rotation().pairings().count() as u64
    }

    fn empty_rotation(&self) -> Rotation {
        let engines = self.players().len();
        Rotation::new(engines, if self.gauntlet { 1 } else { engines })
    }

    /// These settings, made to hold from any working folder.
    fn pinned(&self, setup: &Setup) -> Self {
        let mut pinned = Self { engines: self.players(), ..self.clone() };
        for (spec, engine) in pinned.engines.iter_mut().zip(&setup.engines) {
            spec.pin_to(engine);
        }
        pinned.conditions.pin(setup.rules.game);
        pinned.rating.pin();
        pinned
    }

    fn test(&self) -> Result<Option<Sprt>> {
        self.sprt.map(|bounds| self.hypotheses.test(bounds, None)).transpose()
    }

    /// The pairings and their number, once it is known that the openings suffice.
    fn rotation(&self, setup: &mut Setup, monitor: &dyn Monitor) -> Result<Rotation> {
        let (mut rotation, pairings) = (self.empty_rotation(), self.pairings());
        let games_a_round = setup.games_a_round();
        let default = if self.sprt.is_some() { MOST_GAMES } else { DEFAULT_GAMES * pairings };
        let games = self.games.unwrap_or(default);
        rotation.rounds = games.div_ceil(games_a_round);
        if !games.is_multiple_of(games_a_round) {
            monitor
                .note(&format!("games are played in pairs, so there will be {}", count(games + 1)));
        }
        if rotation.rounds < pairings {
            monitor.note(&format!(
                "for every pairing to be played, `games` must be {} or more",
                games_a_round * pairings
            ));
        }
        let needed = rotation.rounds.div_ceil(pairings);
        let checked = match self.games {
            _ if setup.openings.is_plentiful() => 1,
            Some(_) if setup.openings.is_book() => needed,
            _ => needed.min(OPENINGS_AHEAD),
        };
        let available = setup.openings.available(checked)?;
        if available == checked {
            return Ok(rotation);
        }
        let openings = counted(available, "distinct opening");
        if !rotation.pairings().any(|pairing| setup.would_repeat(pairing)) {
            monitor.note(&format!(
                "there are only {openings}, so they may be reused; a repeated game counts once"
            ));
        } else if self.games.is_none() && available > 0 {
            rotation.rounds = available * pairings;
            monitor.note(&format!(
                "with {openings}, there can be at most {} games",
                count(games_a_round * rotation.rounds)
            ));
        } else {
            return Err(setup.too_few_openings(available, needed).into());
        }
        Ok(rotation)
    }
}
