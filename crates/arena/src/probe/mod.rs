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
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::engine::{Context, Engine, Pool};
use crate::folder::{Folder, Journal};
use crate::{Deadlines, Error, Game, Result};
pub use examine::{Choice, Examined};
pub use findings::{AtDepth, Findings, Judged, Ratio, Regression, Standard};
pub use positions::Positions;
pub use records::Records;

const JOURNAL: &str = "positions.log";
const MARK: &str = "position";
/// The longest that a probe goes without reporting its progress.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// Who searches, and how deep.
pub struct Setup {
    pub game: Game,
    /// Its limit's depth is replaced by each of the depths in turn.
    pub engine: Engine,
    /// Rising.
    pub depths: Vec<u32>,
    pub judge: Engine,
    pub deadlines: Deadlines,
}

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
    /// By number. A folder may hold more than are asked for.
    examined: BTreeMap<usize, Examined>,
    // Closed before the folder is unlocked.
    journal: Journal,
    folder: Folder,
}

impl Probe {
    /// Opens or makes the folder.
    pub fn open(path: &Path, setup: Setup, positions: Positions) -> Result<Self> {
        let programs = [&setup.engine, &setup.judge].map(|engine| engine.program.path.display());
        let programs = programs.map(|path| path.to_string());
        let about = json!({"plymeter": env!("CARGO_PKG_VERSION"), "programs": programs});
        let (settings, engines) = (setup.settings(&positions), [&setup.engine, &setup.judge]);
        let folder = Folder::open(path, JOURNAL, &settings, &about, &engines)?;
        let positions = positions.list;
        let mut examined = BTreeMap::new();
        let journal = Journal::open(folder.journal(), MARK, |entries| {
            while let Some(line) = entries.next().transpose()? {
                let entry = serde_json::from_str::<Examined>(&line).ok();
                let entry = entry.filter(|entry| entry.choices.len() == setup.depths.len());
                let entry = entry.ok_or_else(|| entries.damage())?;
                match positions.get(entry.number) {
                    Some(position) if *position == entry.position => {
                        examined.insert(entry.number, entry);
                    }
                    Some(_) => {
                        return Err(Error::Folder(format!(
                            "the saved position {} is not the one that these settings give",
                            entry.number + 1
                        )));
                    }
                    None => {}
                }
            }
            // Every entry is one line, so only the start of one can be left over.
            if entries.tail().contains(&b'\n') { Err(entries.damage()) } else { Ok(()) }
        })?;
        Ok(Self { setup, positions, examined, journal, folder })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn is_finished(&self) -> bool {
        self.examined.len() == self.positions.len()
    }

    /// In the order of the positions.
    pub fn examined(&self) -> impl ExactSizeIterator<Item = &Examined> + Clone {
        self.examined.values()
    }

    /// Examines the positions that are left, so many at once, and says whether it got through
    /// them. `watch` is told how many are done, of how many, and may break off. With `verbose`,
    /// the engines' dialogue goes to the folder.
    pub fn run(
        &mut self,
        concurrency: usize,
        verbose: bool,
        watch: &dyn Fn(u64, u64) -> ControlFlow<()>,
    ) -> Result<bool> {
        let Self { setup, positions, examined, journal, folder } = self;
        let left: Vec<_> = (0..positions.len()).filter(|at| !examined.contains_key(at)).collect();
        let (setup, positions, left) = (&*setup, &*positions, &left);
        let (switch, taken) = (Context::default(), &AtomicUsize::new(0));
        let outcome = thread::scope(|scope| {
            let mut coordinate = || {
                let (finished, results) = mpsc::channel();
                for thread in 1..=concurrency.min(left.len()) {
                    let context = switch.for_thread(thread, verbose.then_some(folder.path()))?;
                    let finished = finished.clone();
                    let work = move || {
                        let mut pool = Pool::new(context);
                        while let Some(&at) = left.get(taken.fetch_add(1, Ordering::Relaxed)) {
                            let result = setup.examine(&mut pool, at, &positions[at]);
                            if result.is_err() | finished.send(result).is_err() {
                                break;
                            }
                        }
                    };
                    thread::Builder::new().spawn_scoped(scope, work).map_err(|error| {
                        Error::Engine(format!("cannot start a thread: {error}"))
                    })?;
                }
                drop(finished);
                loop {
                    let result = results.recv_timeout(HEARTBEAT);
                    if let Ok(Ok(entry)) = &result {
                        folder.review()?;
                        journal.append(&[], &json!(entry).to_string())?;
                        examined.insert(entry.number, entry.clone());
                    }
                    // The signal that stops a run may have killed an engine too.
                    let flow = watch(examined.len() as u64, positions.len() as u64);
                    match result {
                        _ if examined.len() == positions.len() => return Ok(true),
                        _ if flow.is_break() => return Ok(false),
                        Ok(Err(error)) => return Err(error),
                        Err(RecvTimeoutError::Disconnected) => return Ok(false),
                        _ => journal.sync_if_due()?,
                    }
                }
            };
            let outcome = coordinate();
            switch.cancel();
            outcome
        });
        let synced = journal.sync();
        outcome.and_then(|finished| synced.map(|()| finished)).map_err(|cause| match examined.len() {
            0 => cause,
            _ if matches!(cause, Error::Displaced(_)) => cause,
            count => Error::Engine(format!(
                "{cause}\nThe {count} finished positions are safe in {}, and the same command carries on.",
                folder.path().display()
            )),
        })
    }
}
