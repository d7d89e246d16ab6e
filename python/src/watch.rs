//! Running a job on other threads, while Python's own thread heeds Ctrl-C and shows its progress.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use plymeter::cli::Terminal;
use plymeter::report::{Block, Commentary, Remark, to_text};
use plymeter::{Event, Monitor};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::RunError;

const HEARTBEAT: Duration = Duration::from_millis(100);

/// Thread pools that no job is using, each with the id of the process that started it. Rayon's
/// global pool would hang in a forked child, and let one long job hold up the others.
static IDLE_POOLS: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The Python side of a job: `plymeter._watcher.Watcher`.
#[derive(FromPyObject)]
pub struct Watcher<'py> {
    note: Bound<'py, PyAny>,
    /// Takes the stage, the steps done, the steps in all and the standings.
    show: Option<Bound<'py, PyAny>>,
    draws_bar: bool,
}

/// What a job has reported and Python has yet to hear.
#[derive(Default)]
struct News {
    stage: String,
    steps: (u64, u64),
    notes: Vec<String>,
    standings: Option<Vec<Block>>,
    is_over: bool,
}

#[derive(Default)]
struct Relay {
    news: Mutex<News>,
    commentary: Commentary,
    ended: Condvar,
    is_cancelled: AtomicBool,
}

impl Monitor for Relay {
    fn observe(&self, event: Event) {
        if let Event::Progress { stage, done, total } = event {
            // Another report is never far off, so no thread waits to make this one.
            if let Ok(mut news) = self.news.try_lock() {
                (news.stage, news.steps) = (stage, (done, total));
            }
            return;
        }
        match self.commentary.remark(event) {
            Some(Remark::Note(text) | Remark::Warning(text)) => lock(&self.news).notes.push(text),
            Some(Remark::Standings { blocks, .. }) => lock(&self.news).standings = Some(blocks),
            None => {}
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Relay {
    /// Waits for the end of the job, or a heartbeat.
    fn wait(&self) -> News {
        let waited =
            self.ended.wait_timeout_while(lock(&self.news), HEARTBEAT, |news| !news.is_over);
        let mut news = waited.unwrap_or_else(PoisonError::into_inner).0;
        let (notes, standings) = (std::mem::take(&mut news.notes), news.standings.take());
        News { stage: news.stage.clone(), notes, standings, ..*news }
    }
}

/// Ends the wait even if the job panics.
struct Running<'a>(&'a Relay);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        lock(&self.0.news).is_over = true;
        self.0.ended.notify_one();
    }
}

impl Watcher<'_> {
    /// Runs `job` without the GIL. If a signal handler or a callback raises, the job is cancelled,
    /// and the exception is passed on once it has stopped.
    pub fn watch<T: Send>(&self, job: impl FnOnce(&dyn Monitor) -> T + Send) -> PyResult<T> {
        let py = self.note.py();
        let (pool, relay) = (idle_pool()?, Relay::default());
        let (mut result, mut raised, mut terminal) = (None, None, Terminal::new());
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let running = Running(&relay);
                result = Some(job(running.0));
            });
            loop {
                let news = py.detach(|| relay.wait());
                if raised.is_none() {
                    raised = self.pass_on(&news, &mut terminal).err();
                    relay.is_cancelled.store(raised.is_some(), Ordering::Relaxed);
                }
                if news.is_over {
                    break;
                }
            }
        });
        terminal.clear();
        lock(&IDLE_POOLS).push((std::process::id(), pool));
        raised.map_or_else(|| Ok(result.expect("a panic would have been passed on")), Err)
    }

    fn pass_on(&self, news: &News, terminal: &mut Terminal) -> PyResult<()> {
        self.note.py().check_signals()?;
        for note in &news.notes {
            // A note is written by Python, and the bar starts again below it.
            std::mem::replace(terminal, Terminal::new()).clear();
            self.note.call1((note,))?;
        }
        let (done, total) = news.steps;
        if news.is_over || news.stage.is_empty() {
            return Ok(());
        }
        if self.draws_bar {
            if let Some(blocks) = &news.standings {
                terminal.show_standings(blocks);
            }
            terminal.show_progress(&news.stage, done, total);
        }
        if let Some(show) = &self.show {
            show.call1((&news.stage, done, total, news.standings.as_deref().map(to_text)))?;
        }
        Ok(())
    }
}

/// The list is only locked by a thread that holds the GIL, and so never during a fork.
fn idle_pool() -> PyResult<ThreadPool> {
    while let Some((process, pool)) = lock(&IDLE_POOLS).pop() {
        if process == std::process::id() {
            return Ok(pool);
        }
        std::mem::forget(pool);
    }
    let pool = ThreadPoolBuilder::new().build();
    pool.map_err(|error| RunError::new_err(format!("cannot start threads: {error}")))
}
