//! Playing matches.
//!
//! [`Conditions`], [`EngineSpec`] and [`Running`] serve any job that plays games.

mod adjudication;
mod concurrency;
mod conditions;
mod config;
mod engine;
pub(crate) mod games;
mod limits;
mod names;
mod openings;
mod running;
mod settings;

use clap::Args;
use plymeter_arena::folder::SavedRun;
use plymeter_arena::limits::MOST_GAMES;
use plymeter_arena::{Executor, Rotation, Sequential, Setup, Totals};
use plymeter_rating::sprt::Sequence;
use plymeter_rating::{Settings, Tally};
use plymeter_records::Aliases;
use plymeter_report::matches::{MatchResult, Play, SprtResult};
use plymeter_report::number::{count, counted};
use serde_json::json;

use crate::output::leave_report;
use crate::rate::Model;
use crate::sprt::{Bounds, Hypotheses, test_of_run};
use crate::{Error, Monitor, Result, Silent};
pub use conditions::Conditions;
pub use config::{Configured, flag_values};
pub use engine::{EngineSpec, Setting};
pub use limits::{Limits, Seconds};
pub use openings::OpeningOptions;
pub use running::{Running, Timeouts};

/// For each two engines that meet, when `--games` is not given.
const DEFAULT_GAMES: u64 = 100;
/// So many openings are made or checked before the first game, and the rest as they are needed.
const OPENINGS_AHEAD: u64 = 10_000;

#[derive(Args, Clone, Debug)]
#[group(skip)]
pub struct Options {
    /// A program, or settings such as cmd=./new,name=new,depth=4,option.Hash=64; two or more
    #[arg(long = "engine", value_name = "ENGINE", required = true)]
    pub engines: Vec<EngineSpec>,
    /// Games in the whole run [default: 100 for each pairing; with --sprt, until it decides]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    pub games: Option<u64>,
    /// Play the first engine against each of the others, instead of a round robin
    #[arg(long)]
    pub gauntlet: bool,
    #[command(flatten)]
    pub conditions: Conditions,
    /// Stop when the first engine is shown to gain ELO1 on the second, or only ELO0
    #[arg(
        long,
        value_name = "ELO0,ELO1",
        allow_hyphen_values = true,
        help_heading = "Sequential test"
    )]
    pub sprt: Option<Bounds>,
    #[command(flatten)]
    pub hypotheses: Hypotheses,
    #[command(flatten)]
    pub rating: Model,
}

/// Plays a match on this machine, or carries one on. If `monitor` cancels it, the result is that
/// of the games so far.
pub fn play(options: &Options, monitor: &dyn Monitor) -> Result<MatchResult> {
    play_on(options, None, monitor)
}

/// Like [`play`], but `executor`, if there is one, plays the games.
pub fn play_on(
    options: &Options,
    executor: Option<&mut dyn Executor>,
    monitor: &dyn Monitor,
) -> Result<MatchResult> {
    let Options { engines, conditions, rating, .. } = options;
    if engines.len() < 2 {
        return Err(Error::Usage("a match needs --engine at least twice".into()));
    }
    if options.sprt.is_some() && engines.len() > 2 {
        return Err(Error::Usage("--sprt compares exactly two engines".into()));
    }
    let test = options.sprt.map(|bounds| options.hypotheses.test(bounds, None)).transpose()?;
    let mut setup = conditions.setup(engines, monitor)?;
    check_anchors(rating, &setup)?;
    let rotation = options.rotation(&mut setup, monitor)?;
    let open_ended = test.is_some() && options.games.is_none();
    let planned = if open_ended { 0 } else { 2 * rotation.pairs };
    let schedule = Sequential { rotation, test: test.map(Sequence::new) };
    let settings = json!({"command": "match", "gauntlet": options.gauntlet && engines.len() > 2});
    let mut run = conditions.running.open(setup, schedule, &settings, monitor)?;

    let names = run.setup().names();
    let rate = |reading| rating.rate(reading, conditions.openings.seed, &Silent);
    let standings = |schedule: &Sequential, totals: &Totals| {
        let Ok(list) = rate(games::so_far(totals)) else { return Vec::new() };
        let sprt = schedule.test.as_ref().map(|test| SprtResult::of_run(test, totals, 0));
        MatchResult::standings(list, &names, sprt.as_ref())
    };
    let finished =
        conditions.running.play(&mut run, executor, monitor, &|_| planned, &standings)?;

    // From the folder, so that `sprt` gives the same for it.
    let sprt = match (test, SavedRun::open(run.folder().path())?) {
        (Some(test), Some(saved)) => Some(test_of_run(test, &saved.names(), &saved.pairs()?, 0)),
        _ => None,
    };
    let result = MatchResult::new(rate(games::saved(&run)?)?, sprt, Play::new(&run, finished));
    leave_report(run.folder().path(), &result, monitor);
    Ok(result)
}

/// Finds a misspelt anchor before the match, and not after it.
pub(crate) fn check_anchors(rating: &Model, setup: &Setup) -> Result<Settings> {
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

impl Options {
    /// The pairings and their number, once it is known that the openings suffice.
    fn rotation(&self, setup: &mut Setup, monitor: &dyn Monitor) -> Result<Rotation> {
        let engines = setup.engines.len();
        let mut rotation = Rotation::new(engines, if self.gauntlet { 1 } else { engines });
        let pairings = rotation.pairings().len() as u64;
        let default = if self.sprt.is_some() { MOST_GAMES } else { DEFAULT_GAMES * pairings };
        let games = self.games.unwrap_or(default);
        rotation.pairs = games.div_ceil(2);
        if games % 2 == 1 {
            monitor
                .note(&format!("games are played in pairs, so there will be {}", count(games + 1)));
        }
        if rotation.pairs < pairings {
            monitor.note(&format!(
                "for every pairing to be played, --games must be {} or more",
                2 * pairings
            ));
        }
        let needed = rotation.pairs.div_ceil(pairings);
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
        if !rotation.pairings().iter().any(|&pairing| setup.would_repeat(pairing)) {
            monitor.note(&format!(
                "there are only {openings}, so they may be reused; a repeated game counts once"
            ));
        } else if self.games.is_none() && available > 0 {
            rotation.pairs = available * pairings;
            monitor.note(&format!(
                "with {openings}, there can be at most {} games",
                count(2 * rotation.pairs)
            ));
        } else {
            return Err(setup.too_few_openings(available, needed).into());
        }
        Ok(rotation)
    }
}
