//! The coordinator: it hands out jobs, and alone writes the run folder.

mod ledger;
mod setup;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use plymeter_records::write::CSA_SEPARATOR;
use serde_json::{Value, json};

use crate::folder::{Folder, Journal, seal};
use crate::health::Health;
use crate::{Error, Executor, Game, Job, Played, Result, Schedule, Totals};
use ledger::Ledger;
pub use setup::Setup;

/// The longest that a run goes without reporting its progress.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// The state of a run, after each pair and several times a second.
pub struct Progress<'a, S> {
    pub schedule: &'a S,
    pub totals: &'a Totals,
    /// How the games of the pair that has just come in were forfeited, if they were.
    pub forfeits: &'a [Option<String>],
    /// Whether one of its games was played again, because the runner had been paused in it.
    pub was_paused: bool,
}

/// A run folder, replayed through its schedule and ready to carry on.
pub struct Run<S> {
    setup: Setup,
    schedule: S,
    ledger: Ledger,
    /// Finished pairs that are not yet saved, since the schedule wants them in order.
    held: BTreeMap<u64, Played>,
    // Closed before the folder is unlocked.
    journal: Journal,
    folder: Folder,
}

impl<S: Schedule> Run<S> {
    /// Opens or makes the folder. `settings` are those of a fresh `schedule` that decide its
    /// pairings; like the setup, they cannot change once a pair is saved.
    pub fn open(path: &Path, setup: Setup, mut schedule: S, settings: &Value) -> Result<Self> {
        let (file, mark) = seal::layout(setup.rules.game);
        let paths: Vec<_> =
            setup.engines.iter().map(|engine| engine.program.path.to_string_lossy()).collect();
        let about = json!({"plymeter": env!("CARGO_PKG_VERSION"), "programs": paths});
        let engines: Vec<_> = setup.engines.iter().collect();
        let mut folder = Folder::open(path, file, &setup.settings(settings), &about, &engines)?;
        // Built-in openings are equally long and all differ, so games repeat only if they run out.
        let mut ledger = Ledger::new(Totals::new(&setup.names()), !setup.openings.is_plentiful());
        let journal = Journal::open(folder.journal(), mark, |entries| {
            while let Some(pair) = seal::next(entries, setup.engines.len())? {
                ledger.add(pair, &mut schedule)?;
            }
            // A torn pair is dropped, but games that somebody has added must not be.
            if seal::is_torn_pair(entries.tail(), setup.rules.game) {
                Ok(())
            } else {
                Err(entries.damage())
            }
        })?;
        if let Some(test) = schedule.test() {
            folder.remember_test(test)?;
        }
        Ok(Self { setup, schedule, ledger, held: BTreeMap::new(), journal, folder })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn schedule(&self) -> &S {
        &self.schedule
    }

    pub fn totals(&self) -> &Totals {
        &self.ledger.totals
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Whether the run has ended because its games only repeat earlier ones.
    pub fn has_only_repeats(&self) -> bool {
        self.ledger.has_only_repeats()
    }

    /// Whether there is nothing left to play.
    pub fn is_finished(&mut self) -> bool {
        self.has_ended_early() || !self.ledger.has_next(&mut self.schedule)
    }

    fn has_ended_early(&self) -> bool {
        self.schedule.is_decided() || self.has_only_repeats()
    }

    /// Plays until the schedule ends, and says whether it did: `watch` may break off before.
    pub fn play(
        &mut self,
        executor: &mut dyn Executor,
        mut watch: impl FnMut(Progress<S>) -> ControlFlow<()>,
    ) -> Result<bool> {
        let played = self.feed(executor, &mut watch);
        let saved = self.save_held();
        let synced = self.journal.sync();
        let cause = match (played, saved.and(synced)) {
            (Ok(finished), Ok(())) => return Ok(finished),
            // Whatever else went wrong, these games are not safe.
            (_, Err(displaced @ Error::Displaced(_))) => return Err(displaced),
            (Err(cause), _) | (_, Err(cause)) => cause,
        };
        Err(match self.totals().games {
            0 => cause,
            games => {
                Error::Stopped { cause: cause.into(), games, folder: self.folder.path().into() }
            }
        })
    }

    /// Saves the pairs that were waiting for an earlier one, if a resumed run can use them.
    fn save_held(&mut self) -> Result<()> {
        let held = std::mem::take(&mut self.held);
        if self.has_ended_early() || !self.schedule.allows_gaps() {
            return Ok(());
        }
        held.values().try_for_each(|played| self.save(played))
    }

    fn feed(
        &mut self,
        executor: &mut dyn Executor,
        watch: &mut dyn FnMut(Progress<S>) -> ControlFlow<()>,
    ) -> Result<bool> {
        let mut health = Health::new(self.setup.engines.len(), self.setup.allows_forfeits);
        let (mut unfinished, mut exhausted) = (0, None);
        while !self.has_ended_early() {
            while unfinished < executor.capacity() && exhausted.is_none() {
                // Openings that run out end the run only after the pairs that are under way.
                match self.job() {
                    Ok(Some(job)) => {
                        executor.submit(job);
                        unfinished += 1;
                    }
                    Ok(None) => break,
                    Err(error) => exhausted = Some(error),
                }
            }
            if unfinished == 0 {
                return exhausted.map_or(Ok(true), Err);
            }
            let result = executor.receive(HEARTBEAT);
            let played = match &result {
                Some(Ok(played)) if self.awaits(played) => Some(played),
                _ => None,
            };
            let flow = watch(Progress {
                schedule: &self.schedule,
                totals: &self.ledger.totals,
                forfeits: played.map_or(&[], |played| &played.forfeits),
                was_paused: played.is_some_and(|played| played.pauses > 0),
            });
            // The signal that stops a run may have killed an engine too, which is not its fault.
            if let Some(played) = played
                && (flow.is_continue() || played.forfeits == [None, None])
            {
                unfinished -= 1;
                self.accept(played)?;
                if let Some(cause) = health.check(played) {
                    return Err(Error::Engine(cause));
                }
            }
            if flow.is_break() {
                return Ok(false);
            }
            result.transpose().map_err(|failure| Error::Engine(failure.0))?;
            self.journal.sync_if_due()?;
        }
        Ok(true)
    }

    /// False for a result that has come before.
    fn awaits(&self, played: &Played) -> bool {
        let pairing = &played.pair.pairing;
        self.ledger.awaits(pairing) && !self.held.contains_key(&pairing.number)
    }

    fn job(&mut self) -> Result<Option<Job>> {
        let Some(pairing) = self.ledger.next(&mut self.schedule) else { return Ok(None) };
        let opening = self.setup.opening(pairing.engines, pairing.opening)?;
        let engines = pairing.engines.map(|engine| self.setup.engines[engine].clone());
        Ok(Some(Job {
            pairing,
            engines,
            opening,
            rules: self.setup.rules,
            deadlines: self.setup.deadlines,
        }))
    }

    fn accept(&mut self, played: &Played) -> Result<()> {
        let number = played.pair.pairing.number;
        if self.schedule.stops_early() && number != self.ledger.first_open() {
            self.held.insert(number, played.clone());
            return Ok(());
        }
        self.save(played)?;
        while !self.schedule.is_decided()
            && let Some(next) = self.held.remove(&self.ledger.first_open())
        {
            self.save(&next)?;
        }
        Ok(())
    }

    fn save(&mut self, played: &Played) -> Result<()> {
        let follows_csa = self.setup.rules.game == Game::Shogi && !self.journal.is_empty();
        let separator = if follows_csa { CSA_SEPARATOR } else { "" };
        self.folder.review()?;
        for (engine, id_name) in played.pair.pairing.engines.into_iter().zip(&played.id_names) {
            self.folder.remember_id_name(engine, id_name.as_deref())?;
        }
        self.journal.append(&[separator, &played.record], &seal::write(&played.pair))?;
        self.ledger.add(played.pair, &mut self.schedule)
    }
}
