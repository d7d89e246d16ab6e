//! The coordinator: it hands out jobs, and alone writes the run folder.
//!
//! A pair goes through four steps. The [`Schedule`] names its engines; the [`Ledger`] numbers it;
//! an [`Executor`] plays it; and the run appends it to the journal and tells the ledger, which
//! passes the pairs on to the schedule in their order. Resuming is the last step alone, for each
//! saved pair.

mod ledger;
mod setup;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use serde_json::Value;

use crate::executor::HEARTBEAT;
use crate::folder::{Entries, Folder, Journal, seal};
use crate::health::Health;
use crate::{Done, Error, Executor, GameJob, Job, Pair, Played, Result, Schedule, Totals};
use ledger::Ledger;
pub use setup::Setup;

/// The state of a run, after each pair and several times a second.
pub struct Progress<'a, S> {
    /// It has been told of the pairs up to the first unfinished one.
    pub schedule: &'a S,
    /// Of the saved games.
    pub totals: &'a Totals,
    /// The pair that has just come in, if one has. It is not yet counted.
    pub played: Option<&'a Played<Pair>>,
}

/// A run folder, replayed through its schedule and ready to carry on.
pub struct Run<S> {
    setup: Setup,
    schedule: S,
    ledger: Ledger,
    /// Finished pairs that are not yet saved, since the schedule wants them in order.
    held: BTreeMap<u64, Played<Pair>>,
    // Closed before the folder is unlocked.
    journal: Journal,
    folder: Folder,
}

/// The jobs that are with the executor.
#[derive(Default)]
struct UnderWay {
    jobs: usize,
    /// Why no more can be made. It ends the run only after those that are under way.
    out_of_openings: Option<Error>,
}

impl<S: Schedule> Run<S> {
    /// Opens or makes the folder. `settings` are those of a fresh `schedule` that decide its
    /// pairings; like the setup, they cannot change once a pair is saved.
    pub fn open(path: &Path, setup: Setup, mut schedule: S, settings: &Value) -> Result<Self> {
        let format = setup.rules.game.record_format();
        let engines: Vec<_> = setup.engines.iter().collect();
        let mut folder =
            Folder::open(path, format.file_name(), &setup.settings(settings), &engines)?;
        // Built-in openings are equally long and all differ, so games repeat only if they run out.
        let mut ledger = Ledger::new(Totals::new(&setup.names()), !setup.openings.is_plentiful());
        let journal = Journal::open(folder.journal(), format.seal_mark(), |entries| {
            replay(entries, &setup, &mut ledger, &mut schedule)
        })?;
        if let Some(test) = schedule.test() {
            folder.remember_test(test)?;
        }
        Ok(Self { setup, schedule, ledger, held: BTreeMap::new(), journal, folder })
    }

    /// What the run is made from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The schedule, as the saved pairs have left it.
    pub fn schedule(&self) -> &S {
        &self.schedule
    }

    /// What the saved games add up to.
    pub fn totals(&self) -> &Totals {
        &self.ledger.totals
    }

    /// The folder, which stays locked until the run is dropped.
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
        let played = self.coordinate(executor, &mut watch);
        // However the play ended, what is finished goes to the disk.
        let saved = self.save_held();
        let synced = self.journal.sync();
        let cause = match (played, saved.and(synced)) {
            (Ok(is_finished), Ok(())) => return Ok(is_finished),
            // Whatever else went wrong, these games are not safe.
            (_, Err(displaced @ Error::Displaced(_))) => return Err(displaced),
            (Err(cause), _) | (_, Err(cause)) => cause,
        };
        Err(cause.after_saving(self.totals().games, "games", self.folder.path()))
    }

    fn coordinate(
        &mut self,
        executor: &mut dyn Executor,
        watch: &mut dyn FnMut(Progress<S>) -> ControlFlow<()>,
    ) -> Result<bool> {
        let mut health = Health::new(self.setup.engines.len(), self.setup.allows_forfeits);
        let mut under_way = UnderWay::default();
        while !self.has_ended_early() {
            self.hand_out(executor, &mut under_way);
            if under_way.jobs == 0 {
                return under_way.out_of_openings.map_or(Ok(true), Err);
            }
            let (played, failure) = match executor.receive(HEARTBEAT) {
                Some(Ok(Done::Pair(mut played))) if self.awaits(&played.summary) => {
                    for forfeit in &mut played.account.forfeits {
                        forfeit.file = Some(self.folder.replay_file(forfeit));
                    }
                    (Some(*played), None)
                }
                Some(Ok(Done::Stuck(mut forfeit))) => {
                    self.folder.save_replay(&forfeit)?;
                    forfeit.file = Some(self.folder.replay_file(&forfeit));
                    (None, Some(Error::Stuck(forfeit)))
                }
                Some(Err(failure)) => (None, Some(Error::Engine(failure.0))),
                Some(Ok(_)) | None => (None, None),
            };
            let (schedule, totals) = (&self.schedule, &self.ledger.totals);
            let is_stopped =
                watch(Progress { schedule, totals, played: played.as_ref() }).is_break();
            // The signal that stops a run may have killed an engine too. So neither a forfeit nor a
            // failure counts once the run is stopped.
            if let Some(played) = played
                && (!is_stopped || played.account.forfeits.is_empty())
            {
                under_way.jobs -= 1;
                for forfeit in &played.account.forfeits {
                    self.folder.save_replay(forfeit)?;
                }
                let ill_health = health.check(&played);
                self.accept(played)?;
                if let Some(cause) = ill_health {
                    return Err(Error::Engine(cause));
                }
            }
            if is_stopped {
                return Ok(false);
            }
            if let Some(failure) = failure {
                return Err(failure);
            }
            self.journal.sync_if_due()?;
        }
        Ok(true)
    }

    /// Submits jobs until the executor is busy, or the schedule must wait for results.
    fn hand_out(&mut self, executor: &mut dyn Executor, under_way: &mut UnderWay) {
        while under_way.jobs < executor.capacity() && under_way.out_of_openings.is_none() {
            let Some(pairing) = self.ledger.next(&mut self.schedule) else { return };
            match self.setup.opening(pairing.engines, pairing.opening) {
                Ok(opening) => {
                    let Setup { rules, deadlines, .. } = self.setup;
                    let engines = pairing.engines.map(|engine| self.setup.engines[engine].clone());
                    executor.submit(Job::Pair(GameJob {
                        pairing,
                        engines,
                        opening,
                        rules,
                        deadlines,
                        hangs_lose: self.setup.allows_forfeits,
                        affinity: self.setup.affinity,
                    }));
                    under_way.jobs += 1;
                }
                Err(error) => under_way.out_of_openings = Some(error),
            }
        }
    }

    /// False for a result that has come before.
    fn awaits(&self, pair: &Pair) -> bool {
        self.ledger.awaits(&pair.pairing) && !self.held.contains_key(&pair.pairing.number)
    }

    /// Saves a pair, or holds it until those before it are saved if a result can end the run.
    fn accept(&mut self, played: Played<Pair>) -> Result<()> {
        if !self.schedule.stops_early() {
            return self.save(&played);
        }
        self.held.insert(played.summary.pairing.number, played);
        while !self.schedule.is_decided()
            && let Some(next) = self.held.remove(&self.ledger.first_open())
        {
            self.save(&next)?;
        }
        Ok(())
    }

    /// Saves the pairs that were waiting for an earlier one, if a resumed run can use them.
    fn save_held(&mut self) -> Result<()> {
        let held = std::mem::take(&mut self.held);
        if self.has_ended_early() || !self.schedule.allows_gaps() {
            return Ok(());
        }
        held.values().try_for_each(|played| self.save(played))
    }

    fn save(&mut self, Played { summary: pair, account }: &Played<Pair>) -> Result<()> {
        self.folder.review()?;
        for (engine, id_name) in pair.pairing.engines.into_iter().zip(&account.id_names) {
            self.folder.remember_id_name(engine, id_name.as_deref())?;
        }
        let format = self.setup.rules.game.record_format();
        let separator = if self.journal.is_empty() { "" } else { format.separator() };
        self.journal.append(&[separator, &account.record], &seal::write(pair))?;
        self.ledger.add(*pair, &mut self.schedule)
    }
}

/// Counts the saved pairs, as if they had just been played.
fn replay(
    entries: &mut Entries,
    setup: &Setup,
    ledger: &mut Ledger,
    schedule: &mut dyn Schedule,
) -> Result<()> {
    while let Some(pair) = seal::next(entries, setup.engines.len())? {
        ledger.add(pair, schedule)?;
    }
    // A torn pair is dropped, but games that somebody has added must not be.
    if !seal::is_torn_pair(entries.tail(), setup.rules.game.record_format()) {
        return Err(entries.damage());
    }
    Ok(())
}
