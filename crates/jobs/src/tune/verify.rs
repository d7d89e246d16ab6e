//! The test of the tuned values against the start.

use std::path::Path;

use plymeter_arena::Executor;

use super::{TuneResult, TuneSettings, Tuned};
use crate::matches::{self, EngineOption, EngineSpec, MatchResult, MatchSettings, OpeningSettings};
use crate::sprt::Bounds;
use crate::{Monitor, Result, Silent};

const USUAL_BOUNDS: Bounds = Bounds([0.0, 5.0]);
/// A book with fewer unused openings gives way to the built-in ones.
const LEAST_FRESH: u64 = 2_000;

/// Plays it as a match in a folder within the run's. None if there is nothing to test, or if
/// `monitor` cancels it before the first pair.
pub fn play(
    settings: &TuneSettings,
    result: &TuneResult,
    executor: Option<&mut dyn Executor>,
    monitor: &dyn Monitor,
) -> Result<Option<MatchResult>> {
    if result.changed().next().is_none() {
        monitor.note("no value has changed, so there is nothing to verify");
        return Ok(None);
    }
    let spec = EngineSpec::required(&settings.engine)?;
    let player = |name: &str, value: fn(&Tuned) -> f64| {
        let mut player = EngineSpec { name: Some(name.into()), ..spec.clone() };
        for tuned in result.parameters.iter().map(|parameter| &parameter.tuned) {
            player.options.push(EngineOption::new(&tuned.name, value(tuned)));
        }
        player
    };
    let engines = vec![player("tuned", |it| it.value), player("start", |it| it.start)];
    let mut conditions = settings.conditions.clone();
    conditions.openings = fresh_openings(settings, result.games / 2, monitor)?;
    // A longer run has other values, which need a test of their own.
    let folder = Path::new(&result.play.folder).join(format!("verify-{}", result.games));
    monitor.note(&format!("testing the tuned values against the start, in {}", folder.display()));
    conditions.running.out = Some(folder);
    let sprt = Some(settings.sprt.unwrap_or(USUAL_BOUNDS));
    let test = MatchSettings { engines, conditions, sprt, ..MatchSettings::default() };
    match matches::play_on(&test, executor, monitor) {
        Err(_) if monitor.is_cancelled() => Ok(None),
        played => played.map(Some),
    }
}

/// Openings that none of so many `pairs` of tuning has used.
fn fresh_openings(
    settings: &TuneSettings,
    pairs: u64,
    monitor: &dyn Monitor,
) -> Result<OpeningSettings> {
    let (given, game) = (&settings.conditions.openings, settings.conditions.game.expect("pinned"));
    if given.openings.is_some() {
        let max_plies = settings.conditions.max_plies.or(game.usual_max_plies());
        let wanted = pairs + LEAST_FRESH;
        if given.open(game, max_plies, &Silent)?.available(wanted)? == wanted {
            let skip_openings = Some(given.skip_openings.unwrap_or(0) + pairs);
            return Ok(OpeningSettings { skip_openings, ..given.clone() });
        }
        monitor
            .note("the tuning has used nearly all of the book, so the test has built-in openings");
    }
    Ok(OpeningSettings { seed: given.seed.wrapping_add(1), ..OpeningSettings::default() })
}
