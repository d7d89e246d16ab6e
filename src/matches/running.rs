//! Opening a run's folder, and playing the run while a monitor watches.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use plymeter_arena::engine::{Engine, Machine};
use plymeter_arena::limits::MOST_CONCURRENCY;
use plymeter_arena::{
    Deadlines, Executor, Game, Run, Schedule, Setup, ThreadOptions, Threads, Totals, folder,
};
use plymeter_report::Block;
use plymeter_report::number::counted;
use serde_json::Value;

use super::{Seconds, concurrency};
use crate::{Error, Monitor, Result};

/// Standings are renewed at most this often, and may take a hundredth of the time.
const STANDINGS_EVERY: Duration = Duration::from_secs(1);
/// Later forfeits are only counted.
const FORFEITS_SHOWN: usize = 10;

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Deadlines")]
pub struct Timeouts {
    /// With no clock, stop the run if a move takes this long
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = Seconds::positive)]
    pub move_timeout: Seconds,
    /// Stop the run if an engine takes this long to get ready
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = Seconds::positive)]
    pub start_timeout: Seconds,
    /// How far an engine may overstep its clock in a whole game [default: 100, or 1000 with byoyomi]
    #[arg(long, value_name = "MILLISECONDS")]
    pub timemargin: Option<u32>,
}

impl Timeouts {
    pub fn deadlines(&self) -> Deadlines {
        self.deadlines_for(&[])
    }

    pub(super) fn deadlines_for(&self, engines: &[Engine]) -> Deadlines {
        // Engines use their byoyomi to the end, counting on servers that drop parts of a second.
        let has_byoyomi = engines
            .iter()
            .filter_map(|engine| engine.limit.clock)
            .any(|clock| clock.byoyomi_ms > 0);
        let margin = self.timemargin.unwrap_or(if has_byoyomi { 1000 } else { 100 });
        let margin = Duration::from_millis(margin.into());
        Deadlines { start: self.start_timeout.0, search: self.move_timeout.0, margin }
    }
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// The run folder; the same command carries on in it [default: under runs/, by the settings]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Games played at once [default: 1 with a time limit, or else as many as the cores and memory hold]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_CONCURRENCY)))]
    pub concurrency: Option<u16>,
    /// Write the engines' dialogue to the run folder
    #[arg(long, short)]
    pub verbose: bool,
}

impl Running {
    /// `--out`, or a folder that only these engines and `settings` lead to.
    pub fn folder(&self, engines: &[Engine], settings: &Value) -> PathBuf {
        self.out.clone().unwrap_or_else(|| folder::default_path(&engines[0].name, settings))
    }

    /// Workers on this machine, as many as `--concurrency` says or as the machine holds of these
    /// engines. None if the monitor cancels while the first worker's engines start.
    pub fn threads(
        &self,
        folder: &Path,
        engines: &[Engine],
        game: Game,
        deadlines: Deadlines,
        monitor: &dyn Monitor,
    ) -> Result<Option<Threads>> {
        // Before the engines take their share of it.
        let machine = Machine::here();
        let logs = self.verbose.then(|| folder.to_owned());
        let mut threads = Threads::new(ThreadOptions { logs, ..ThreadOptions::default() })?;
        let watch = || monitor.progress("Starting engines", 0, 0);
        let Some(worker) = threads.introduce(engines, game, deadlines, &watch)? else {
            return Ok(None);
        };
        threads.grow_to(concurrency::choose(
            self.concurrency,
            engines,
            worker,
            machine,
            monitor,
        ))?;
        Ok(Some(threads))
    }

    /// Opens the run folder. `settings` are those that decide the schedule's pairings.
    pub fn open<S: Schedule>(
        &self,
        setup: Setup,
        schedule: S,
        settings: &Value,
        monitor: &dyn Monitor,
    ) -> Result<Run<S>> {
        let path = self.folder(&setup.engines, &setup.settings(settings));
        let run = Run::open(&path, setup, schedule, settings)?;
        match run.totals().games {
            0 if self.out.is_some() => {}
            0 => monitor.note(&format!("the games go to {}", path.display())),
            games => monitor.note(&format!(
                "{} already holds {}",
                path.display(),
                counted(games, "game")
            )),
        }
        Ok(run)
    }

    /// Plays on `executor`, or on threads here, and says whether the run reached its end.
    /// `planned` gives the games that it is expected to take, or 0 if that is unknown.
    pub fn play<S: Schedule>(
        &self,
        run: &mut Run<S>,
        executor: Option<&mut dyn Executor>,
        monitor: &dyn Monitor,
        planned: &dyn Fn(&S) -> u64,
        standings: &dyn Fn(&S, &Totals) -> Vec<Block>,
    ) -> Result<bool> {
        let finished = match executor {
            _ if run.is_finished() => true,
            Some(executor) => watch(run, executor, monitor, planned, standings)?,
            None => {
                let (folder, Setup { engines, rules, deadlines, .. }) =
                    (run.folder().path(), run.setup());
                match self.threads(folder, engines, rules.game, *deadlines, monitor)? {
                    Some(mut threads) => watch(run, &mut threads, monitor, planned, standings)?,
                    None => false,
                }
            }
        };
        match run.totals().games {
            0 => Err(Error::Input("stopped before the first game pair was finished".into())),
            _ => Ok(finished),
        }
    }
}

/// Plays the run, and tells `monitor` of its forfeits, its standings and its progress.
fn watch<S: Schedule>(
    run: &mut Run<S>,
    executor: &mut dyn Executor,
    monitor: &dyn Monitor,
    planned: &dyn Fn(&S) -> u64,
    standings: &dyn Fn(&S, &Totals) -> Vec<Block>,
) -> Result<bool> {
    let (mut due, mut shown, mut forfeits) = (Instant::now() + STANDINGS_EVERY, 0, 0);
    let finished = run.play(executor, |progress| {
        for forfeit in progress.played.iter().flat_map(|played| &played.account.forfeits) {
            forfeits += 1;
            match forfeits {
                ..FORFEITS_SHOWN => monitor.note(&forfeit.to_string()),
                FORFEITS_SHOWN => {
                    monitor.note(&format!("{forfeit}\nFurther forfeits are only counted."))
                }
                _ => {}
            }
        }
        if progress.played.is_some_and(|played| played.account.pauses > 0) {
            monitor.note("plymeter was paused during a timed game, so that game was played again");
        }
        let (games, now) = (progress.totals.games, Instant::now());
        if now > due && games > shown {
            monitor.standings(&standings(progress.schedule, progress.totals));
            (due, shown) = (now + STANDINGS_EVERY.max(100 * now.elapsed()), games);
        }
        monitor.progress("Playing", games, planned(progress.schedule))
    })?;
    Ok(finished)
}
