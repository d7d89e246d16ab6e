//! Opening a run's folder, and playing the run while a monitor watches.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use plymeter_arena::engine::{Engine, Machine};
use plymeter_arena::limits::MOST_CONCURRENCY;
use plymeter_arena::{
    Deadlines, Executor, Flaw, Game, Logs, Played, Run, Schedule, Setup, ThreadOptions, Threads,
    Totals, folder,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::concurrency;
use crate::number::counted;
use crate::resume::{Command, to_stored};
use crate::settings::{read, within};
use crate::{Error, Event, Monitor, Result};

/// Standings are renewed at most this often, and with all that a monitor does with them
/// they take at most one part in so many of the time.
const STANDINGS_EVERY: Duration = Duration::from_secs(1);
const STANDINGS_SHARE: u32 = 150;

/// Two engines that agree on every move for so many games are probably one.
const ALIKE_GAMES: u64 = 20;

/// Where a run is kept, and how much of the machine it takes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Running"))]
pub struct Running {
    /// The run folder; the same command carries on in it [default: under runs/, by the settings]
    #[cfg_attr(feature = "clap", arg(long, value_name = "DIR"))]
    #[serde(deserialize_with = "read")]
    pub out: Option<PathBuf>,
    /// Games played at once [default: 1 with a time limit, or else as many as the cores and memory hold]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub concurrency: Option<u16>,
    /// Write the engines' dialogue to the run folder
    #[cfg_attr(feature = "clap", arg(long, short))]
    #[serde(deserialize_with = "read")]
    pub verbose: bool,
}

impl Running {
    pub(crate) fn check(&self) -> Result<()> {
        within("concurrency", self.concurrency, 1..=MOST_CONCURRENCY)
    }

    /// The folder that was given, or a folder that only these engines and `settings` lead to.
    pub(crate) fn folder(&self, engines: &[Engine], settings: &Value) -> PathBuf {
        self.out.clone().unwrap_or_else(|| folder::default_path(&engines[0].name, settings))
    }

    /// Workers on this machine, as many as were asked for or as the machine holds of these
    /// engines. None if the monitor cancels while the first worker's engines start.
    pub(crate) fn threads(
        &self,
        folder: &Path,
        engines: &[Engine],
        game: Game,
        deadlines: Deadlines,
        monitor: &dyn Monitor,
    ) -> Result<Option<Threads>> {
        // Before the engines take their share of it.
        let machine = Machine::here();
        let logs = self.verbose.then(|| Logs::Folder(folder.to_owned()));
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

    /// Opens the run folder. `settings` are those that decide the schedule's pairings, and
    /// `command` carries the run on.
    pub(crate) fn open<S: Schedule>(
        &self,
        setup: Setup,
        schedule: S,
        settings: &Value,
        command: &Command,
        monitor: &dyn Monitor,
    ) -> Result<Run<S>> {
        let path = self.folder(&setup.engines, &setup.settings(settings));
        let mut run = Run::open(&path, setup, schedule, settings)?;
        if run.folder().has_newcomers() && run.is_finished() {
            return Err(Error::Usage(format!(
                "{} already holds {}, so those who have joined would play none; raise `games`",
                path.display(),
                counted(run.totals().games, "game")
            )));
        }
        run.remember_command(to_stored(command))?;
        monitor.observe(Event::Opened(path.clone()));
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
    pub(crate) fn play<S: Schedule>(
        &self,
        run: &mut Run<S>,
        executor: Option<&mut dyn Executor>,
        monitor: &dyn Monitor,
        planned: &dyn Fn(&S) -> u64,
        standings: &dyn Fn(&S, &Totals) -> Option<Event>,
    ) -> Result<bool> {
        let played = match executor {
            _ if run.is_finished() => Ok(true),
            Some(executor) => watch(run, executor, monitor, planned, standings),
            None => {
                let (folder, Setup { engines, rules, deadlines, .. }) =
                    (run.folder().path(), run.setup());
                match self.threads(folder, engines, rules.game, *deadlines, monitor) {
                    Ok(Some(mut threads)) => watch(run, &mut threads, monitor, planned, standings),
                    other => other.map(|_| false),
                }
            }
        };
        // There will be no result, so this is all that a report can show.
        if played.is_err()
            && run.totals().games > 0
            && let Some(last) = standings(run.schedule(), run.totals())
        {
            monitor.observe(last);
        }
        let finished = played?;
        match run.totals().games {
            0 => Err(Error::Input("stopped before the first round was finished".into())),
            _ => Ok(finished),
        }
    }
}

/// Plays the run, and tells `monitor` of its pairs, its standings and its progress.
fn watch<S: Schedule>(
    run: &mut Run<S>,
    executor: &mut dyn Executor,
    monitor: &dyn Monitor,
    planned: &dyn Fn(&S) -> u64,
    standings: &dyn Fn(&S, &Totals) -> Option<Event>,
) -> Result<bool> {
    let (mut due, mut shown) = (Instant::now() + STANDINGS_EVERY, 0);
    let (mut flaws, mut has_warned) = (Vec::new(), false);
    let advice = match run.has_trials() {
        true => "check that the engine uses these options",
        false => "check that they differ, or add `single_games` for self-play",
    };
    let finished = run.play(executor, |progress| {
        if let Some(played) = progress.played {
            announce(played, &mut flaws, monitor);
        }
        let (games, now) = (progress.totals.games, Instant::now());
        if !has_warned && games >= ALIKE_GAMES && progress.totals.engines_play_alike() {
            has_warned = true;
            monitor.observe(Event::Warning(format!(
                "both engines have played the same moves in all {games} games; {advice}"
            )));
        }
        if now > due && games > shown {
            if let Some(standings) = standings(progress.schedule, progress.totals) {
                monitor.observe(standings);
            }
            (due, shown) = (now + STANDINGS_EVERY.max(STANDINGS_SHARE * now.elapsed()), games);
        }
        monitor.progress("Playing", games, planned(progress.schedule))
    })?;
    Ok(finished)
}

/// Tells `monitor` of a pair and of what went wrong in it, but for flaws like those already `told`.
fn announce(played: &Played, told: &mut Vec<Flaw>, monitor: &dyn Monitor) {
    monitor.observe(Event::Played(played.round));
    for forfeit in &played.account.forfeits {
        monitor.observe(Event::Forfeit(forfeit.clone()));
    }
    for flaw in &played.account.flaws {
        if !told.iter().any(|earlier| earlier.is_like(flaw)) {
            told.push(flaw.clone());
            monitor.observe(Event::Flaw(flaw.clone()));
        }
    }
    if played.account.pauses > 0 {
        monitor.observe(Event::Replayed);
    }
}
