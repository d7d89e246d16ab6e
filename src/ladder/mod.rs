//! Ladders: one engine at rising depths, node counts or times, and challengers placed among them.

mod rungs;

use clap::Args;
use plymeter_arena::folder::SavedRun;
use plymeter_arena::limits::MOST_GAMES;
use plymeter_arena::{Executor, Setup, Totals};
use plymeter_rating::allocation::{Allocator, Goal};
use plymeter_report::ladder::Precision;
pub use plymeter_report::ladder::{Axis, LadderResult};
use plymeter_report::matches::Play;
use plymeter_report::number::{count, counted};
use serde_json::json;

use crate::matches::{Conditions, EngineSpec, check_anchors, games};
use crate::output::leave_report;
use crate::rate::Model;
use crate::{Error, Monitor, Result, Silent};
pub use rungs::Rungs;

/// For each step and challenger, when neither `--games` nor `--precision` is given.
const DEFAULT_GAMES: u64 = 200;
/// A book with this many openings is taken to be long enough until it runs out.
const OPENINGS_AHEAD: u64 = 10_000;
/// One step takes half of [`MOST_GAMES`] to reach this.
const FINEST_PRECISION: f64 = 0.1;

// Verdicts lie far out in the tails, and the noise of few samples would cost games.
#[derive(Args, Clone, Debug)]
#[command(mut_arg("samples", |arg| arg.default_value("10000").help("Samples behind the intervals")))]
#[group(skip)]
pub struct Options {
    /// The ladder's program, or settings such as cmd=./gikou,name=Gikou,option.Hash=64
    #[arg(long, value_name = "ENGINE")]
    pub engine: EngineSpec,
    #[command(flatten)]
    pub rungs: Rungs,
    /// An engine to place on the ladder, such as ./mine,depth=4; any number of times
    #[arg(long = "challenger", value_name = "ENGINE")]
    pub challengers: Vec<EngineSpec>,
    /// Play until the challengers' ratings, or else the steps, are known within ± ELO
    #[arg(long, value_name = "ELO", value_parser = precision)]
    pub precision: Option<f64>,
    /// The most games in the whole run [default: 200 a step and challenger, or no limit with --precision]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    pub games: Option<u64>,
    #[command(flatten)]
    pub conditions: Conditions,
    #[command(flatten)]
    pub rating: Model,
}

fn precision(text: &str) -> Result<f64, String> {
    let elo = text.trim_start_matches(['±', ' ']).parse::<f64>().ok();
    let elo = elo.filter(|&elo| elo >= FINEST_PRECISION && elo.is_finite());
    elo.ok_or(format!("write a number of Elo from {FINEST_PRECISION} up, such as 30"))
}

/// Plays a ladder on this machine, or carries one on. If `monitor` cancels it, the result is that
/// of the games so far.
pub fn play(options: &Options, monitor: &dyn Monitor) -> Result<LadderResult> {
    play_on(options, None, monitor)
}

/// Like [`play`], but `executor`, if there is one, plays the games.
pub fn play_on(
    options: &Options,
    executor: Option<&mut dyn Executor>,
    monitor: &dyn Monitor,
) -> Result<LadderResult> {
    let Options { conditions, rating, .. } = options;
    let (axis, levels) = options.rungs.levels()?;
    let mut setup = rungs::setup(options, axis, &levels, monitor)?;
    let names = setup.names();
    let mut allocator = Allocator::new(&names, options.goal(levels.len(), &mut setup, monitor)?)?;

    let settings = json!({"command": "ladder", "axis": axis, "rungs": levels.len()});
    let path = conditions.running.folder(&setup.engines, &setup.settings(&settings));
    // If the folder holds another run, opening it says so.
    if let Ok(Some(saved)) = SavedRun::open(&path)
        && saved.names() == names
        && let Ok(pairs) = saved.pairs()
    {
        allocator.resume(pairs.iter().map(|pair| pair.pairing.engines));
    }
    let mut run = conditions.running.open(setup, allocator, &settings, monitor)?;

    let rate = |reading| rating.rate(reading, conditions.openings.seed, &Silent);
    let engines = run.setup().engines.clone();
    let standings = |_: &Allocator, totals: &Totals| {
        let list = rate(games::so_far(totals));
        let play = Play::so_far(&engines, totals);
        list.map(|list| LadderResult::new(list, axis, &levels, play).standings())
            .unwrap_or_default()
    };
    let planned = |allocator: &Allocator| 2 * allocator.expected_pairs().unwrap_or(0);
    let finished = conditions.running.play(&mut run, executor, monitor, &planned, &standings)?;

    let result =
        LadderResult::new(rate(games::saved(&run)?)?, axis, &levels, Play::new(&run, finished));
    let reached = run.schedule().is_precise();
    let result = LadderResult {
        precision: options.precision.map(|elo| Precision { elo, reached }),
        ..result
    };
    leave_report(run.folder().path(), &result, monitor);
    Ok(result)
}

impl Options {
    fn goal(&self, rungs: usize, setup: &mut Setup, monitor: &dyn Monitor) -> Result<Goal> {
        let mut settings = check_anchors(&self.rating, setup)?;
        settings.seed = self.conditions.openings.seed;
        let fewest = (200.0 * (rungs - 1) as f64 / (100.0 - settings.confidence)).round() as usize;
        if settings.samples < fewest {
            return Err(Error::Usage(format!(
                "the verdicts on {} need --samples {fewest} or more",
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
                "for everyone to play, --games must be {least} or more"
            )));
        }
        if games % 2 == 1 {
            let games = count(games + 1);
            monitor.note(&format!("games are played in pairs, so there may be {games}"));
        }
        let openings = self.openings_a_pairing(setup, most_pairs.div_ceil(links), monitor)?;
        Ok(Goal { rungs, precision: self.precision, most_pairs, openings, settings })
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
