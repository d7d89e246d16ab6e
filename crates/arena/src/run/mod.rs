//! The coordinator: it hands out jobs, and alone writes the run folder.
//!
//! A round goes through four steps. The [`Schedule`] names its engines; the [`Ledger`] numbers it;
//! an [`Executor`] plays it; and the run appends it to the journal and tells the ledger, which
//! passes the rounds on to the schedule in their order. Resuming is the last step alone, for each
//! saved round.

mod ledger;
mod setup;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use serde_json::Value;

use crate::executor::HEARTBEAT;
use crate::folder::{Entries, Existing, Folder, Journal, Order, seal};
use crate::health::Health;
use crate::{Done, Error, Executor, Played, Result, Round, Schedule, Totals};
use ledger::Ledger;
pub use setup::Setup;

/// The state of a run, after each round and several times a second.
pub struct Progress<'a, S> {
    /// It has been told of the rounds up to the first unfinished one.
    pub schedule: &'a S,
    /// Of the saved games.
    pub totals: &'a Totals,
    /// The round that has just come in, if one has. It is not yet counted.
    pub played: Option<&'a Played>,
}

/// A run folder, replayed through its schedule and ready to carry on.
pub struct Run<S> {
    setup: Setup,
    schedule: S,
    ledger: Ledger,
    /// Finished rounds that are not yet saved, since the schedule wants them in order.
    held: BTreeMap<u64, Played>,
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
    /// pairings; like the setup, they cannot change once a round is saved.
    pub fn open(path: &Path, setup: Setup, mut schedule: S, settings: &Value) -> Result<Self> {
        let format = setup.rules.game.record_format();
        let engines: Vec<_> = setup.engines.iter().collect();
        let (journal, settings) = (format.file_name(), setup.settings(settings));
        let order = if schedule.follows_saved_pairings() { Order::Any } else { Order::Kept };
        let mut folder = Folder::open(path, journal, &settings, &engines, order)?;
        // Built-in openings are equally long and all differ, so games repeat only if they run out.
        let games_can_repeat = !setup.openings.is_plentiful() && schedule.trials().is_none();
        let totals = Totals::new(&setup.names());
        let mut ledger = Ledger::new(totals, games_can_repeat, setup.single_games);
        schedule.stagger(&folder.joined());
        let journal = Journal::open(folder.journal(), format.seal_mark(), |entries| {
            replay(entries, &folder, &setup, &mut ledger, &mut schedule)
        })?;
        if folder.has_newcomers() {
            folder.admit_newcomers(ledger.end());
            schedule.stagger(&folder.joined());
        }
        if let Some(test) = schedule.test() {
            folder.remember_test(test)?;
        }
        Ok(Self { setup, schedule, ledger, held: BTreeMap::new(), journal, folder })
    }

    /// What the run is made from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The schedule, as the saved rounds have left it.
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

    /// Stores what the run was told, so that it can be resumed from the folder alone.
    pub fn remember_command(&mut self, command: Value) -> Result<()> {
        self.folder.remember_command(command)
    }

    /// Whether the run has ended because its games only repeat earlier ones.
    pub fn has_only_repeats(&self) -> bool {
        self.ledger.has_only_repeats()
    }

    /// Whether its schedule gives the engines other options in each round.
    pub fn has_trials(&mut self) -> bool {
        self.schedule.trials().is_some()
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
                Some(Ok(Done::Round(mut played))) if self.awaits(&played.round) => {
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
                let (mut ill_health, last) =
                    (health.check(&played), played.account.forfeits.last().cloned());
                self.accept(played)?;
                if let Some(trials) = self.schedule.trials() {
                    let cause = trials.cause_to_stop().zip(last);
                    ill_health =
                        cause.map(|(cause, last)| format!("{cause} Most recently, {last}"));
                }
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
            let options = self.schedule.trials().map(|trials| trials.options(pairing.number));
            match self.setup.job(pairing, options) {
                Ok(job) => {
                    executor.submit(job);
                    under_way.jobs += 1;
                }
                Err(error) => under_way.out_of_openings = Some(error),
            }
        }
    }

    /// False for a result that has come before.
    fn awaits(&self, round: &Round) -> bool {
        self.ledger.awaits(&round.pairing) && !self.held.contains_key(&round.pairing.number)
    }

    /// Saves a round, or holds it until those before it are saved if a result can end the run.
    fn accept(&mut self, played: Played) -> Result<()> {
        if !self.schedule.stops_early() {
            return self.save(&played);
        }
        self.held.insert(played.round.pairing.number, played);
        while !self.schedule.is_decided()
            && let Some(next) = self.held.remove(&self.ledger.first_open())
        {
            self.save(&next)?;
        }
        Ok(())
    }

    /// Saves the rounds that were waiting for an earlier one, if a resumed run can use them.
    fn save_held(&mut self) -> Result<()> {
        let held = std::mem::take(&mut self.held);
        if self.has_ended_early() || self.schedule.follows_saved_pairings() {
            return Ok(());
        }
        held.values().try_for_each(|played| self.save(played))
    }

    fn save(&mut self, Played { round, account }: &Played) -> Result<()> {
        self.folder.keep_newcomers()?;
        self.folder.review()?;
        for (engine, id_name) in round.pairing.engines.into_iter().zip(&account.id_names) {
            self.folder.remember_id_name(engine, id_name.as_deref())?;
        }
        let format = self.setup.rules.game.record_format();
        let separator = if self.journal.is_empty() { "" } else { format.separator() };
        if self.setup.game_files {
            self.folder.write_game_files(round, &account.record, format, Existing::Replace)?;
        }
        let note = self.schedule.trials().map(|trials| trials.note(round.pairing.number));
        let seal = seal::write(&self.folder.as_stored(*round), note);
        self.journal.append(&[separator, &account.record], &seal)?;
        self.ledger.add(*round, &mut self.schedule)
    }
}

/// Counts the saved rounds, as if they had just been played.
fn replay(
    entries: &mut Entries,
    folder: &Folder,
    setup: &Setup,
    ledger: &mut Ledger,
    schedule: &mut dyn Schedule,
) -> Result<()> {
    let format = setup.rules.game.record_format();
    while let Some((round, note)) = seal::next(entries, folder.engines_with_games())? {
        if schedule.trials().is_some_and(|trials| !trials.recall(round.pairing.number, &note)) {
            return Err(entries.damage());
        }
        if setup.game_files {
            folder.write_game_files(&round, &entries.text(), format, Existing::Keep)?;
        }
        ledger.add(folder.as_given(round), schedule)?;
    }
    // A torn round is dropped, but games that somebody has added must not be.
    if !seal::is_torn_round(entries.tail(), format) {
        return Err(entries.damage());
    }
    Ok(())
}
