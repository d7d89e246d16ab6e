//! Move error by depth on a real engine.
//!
//! At each position the engine picks a move at each depth, and a judge scores those moves and its
//! own. What is [`Examined`] there is saved as it was said, so [`Findings`] can be drawn from a
//! finished [`Probe`] at any margin.

mod examine;
mod findings;
mod intervals;
mod positions;
mod records;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use serde_json::{Value, json};

use crate::executor::HEARTBEAT;
use crate::folder::{Entries, Folder, Journal, Order};
use crate::{Done, Error, Executor, Job, Result};
pub use examine::{Choice, Examined, PositionJob, Setup};
pub use findings::{AtDepth, Findings, Judged, Ratio, Regression, Standard};
pub use positions::Positions;
pub use records::Records;

const JOURNAL: &str = "positions.log";
const MARK: &str = "position";

impl Setup {
    /// All that would alter what is examined.
    pub fn settings(&self, positions: &Positions) -> Value {
        json!({
            "command": "pathology engine",
            "game": self.game,
            "engines": [self.engine.identity(), self.judge.identity()],
            "depths": self.depths,
            "positions": positions.settings,
        })
    }
}

/// A run folder of examined positions, ready to carry on.
pub struct Probe {
    setup: Setup,
    positions: Vec<String>,
    /// By number.
    examined: BTreeMap<usize, Examined>,
    // Closed before the folder is unlocked.
    journal: Journal,
    folder: Folder,
}

impl Probe {
    /// Opens or makes the folder.
    pub fn open(path: &Path, setup: Setup, positions: Positions) -> Result<Self> {
        let engines = [&setup.engine, &setup.judge];
        let folder =
            Folder::open(path, JOURNAL, &setup.settings(&positions), &engines, Order::Kept)?;
        let (positions, mut examined) = (positions.list, BTreeMap::new());
        let journal = Journal::open(folder.journal(), MARK, |entries| {
            examined = replay(entries, &setup, &positions)?;
            Ok(())
        })?;
        Ok(Self { setup, positions, examined, journal, folder })
    }

    /// Stores what the probe was told, so that it can be resumed from the folder alone.
    pub fn remember_command(&mut self, command: serde_json::Value) -> Result<()> {
        self.folder.remember_command(command)
    }

    /// Who searches, and how deep.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether every position has been examined.
    pub fn is_finished(&self) -> bool {
        self.examined.len() == self.positions.len()
    }

    /// In the order of the positions.
    pub fn examined(&self) -> impl ExactSizeIterator<Item = &Examined> + Clone {
        self.examined.values()
    }

    /// Has `executor` examine the positions that are left, and says whether it got through them.
    /// `watch` is told how many are done, of how many, and may break off.
    pub fn run(
        &mut self,
        executor: &mut dyn Executor,
        watch: &dyn Fn(u64, u64) -> ControlFlow<()>,
    ) -> Result<bool> {
        let outcome = self.coordinate(executor, watch);
        let synced = self.journal.sync();
        outcome.and_then(|is_finished| synced.map(|()| is_finished)).map_err(|cause| {
            cause.after_saving(self.examined.len() as u64, "positions", self.folder.path())
        })
    }

    fn coordinate(
        &mut self,
        executor: &mut dyn Executor,
        watch: &dyn Fn(u64, u64) -> ControlFlow<()>,
    ) -> Result<bool> {
        let left: Vec<_> =
            (0..self.positions.len()).filter(|at| !self.examined.contains_key(at)).collect();
        let (mut left, mut under_way) = (left.into_iter(), 0);
        while !self.is_finished() {
            while under_way < executor.capacity()
                && let Some(number) = left.next()
            {
                let (position, setup) = (self.positions[number].clone(), self.setup.clone());
                executor.submit(Job::Position(PositionJob { number, position, setup }));
                under_way += 1;
            }
            let mut failure = None;
            match executor.receive(HEARTBEAT) {
                Some(Ok(Done::Position(entry))) if !self.examined.contains_key(&entry.number) => {
                    under_way -= 1;
                    self.save(entry)?;
                }
                Some(Err(cause)) => failure = Some(cause),
                Some(Ok(_)) | None => {}
            }
            // The signal that stops a run may have killed an engine too, so it comes first.
            if watch(self.examined.len() as u64, self.positions.len() as u64).is_break() {
                return Ok(self.is_finished());
            }
            if let Some(failure) = failure {
                return Err(Error::Engine(failure.0));
            }
            self.journal.sync_if_due()?;
        }
        Ok(true)
    }

    fn save(&mut self, entry: Examined) -> Result<()> {
        self.folder.review()?;
        self.journal.append(&[], &json!(entry).to_string())?;
        self.examined.insert(entry.number, entry);
        Ok(())
    }
}

/// The saved entries of `positions`, by number. A folder may hold more than are asked for.
fn replay(
    entries: &mut Entries,
    setup: &Setup,
    positions: &[String],
) -> Result<BTreeMap<usize, Examined>> {
    let mut examined = BTreeMap::new();
    while let Some(line) = entries.next().transpose()? {
        let entry = match serde_json::from_str::<Examined>(&line) {
            Ok(entry) if entry.choices.len() == setup.depths.len() => entry,
            _ => return Err(entries.damage()),
        };
        let Some(position) = positions.get(entry.number) else { continue };
        if *position != entry.position {
            return Err(Error::Folder(format!(
                "the saved position {} is not the one that these settings give",
                entry.number + 1
            )));
        }
        examined.insert(entry.number, entry);
    }
    // Every entry is one line, so only the start of one can be left over.
    if entries.tail().contains(&b'\n') { Err(entries.damage()) } else { Ok(examined) }
}
