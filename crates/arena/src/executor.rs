//! Where jobs are played.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::engine::{Context, Log, Pool};
use crate::{Error, Failure, Job, Played, Result, Setup, Worker};

/// Plays jobs, here or elsewhere. Dropping it abandons those that are unfinished.
pub trait Executor {
    /// How many unfinished jobs keep it busy.
    fn capacity(&self) -> usize;

    fn submit(&mut self, job: Job);

    /// A result, if one comes within `wait`. They may come in any order, and more than once.
    fn receive(&mut self, wait: Duration) -> Option<Result<Played, Failure>>;
}

/// A [`Worker`] on each of some threads of this process.
pub struct Threads {
    jobs: Option<Sender<Job>>,
    results: Receiver<Result<Played, Failure>>,
    context: Context,
    threads: Vec<JoinHandle<()>>,
}

impl Threads {
    /// With `logs`, each thread writes its engines' dialogue to a file in that folder.
    pub fn new(concurrency: usize, logs: Option<&Path>) -> Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let (finished, results) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        let mut all =
            Self { jobs: Some(jobs), results, context: Context::default(), threads: Vec::new() };
        for number in 1..=concurrency {
            let log =
                logs.map(|folder| Log::append_to(&folder.join(format!("dialogue-{number}.log"))));
            let context =
                log.transpose()?.map_or(all.context.clone(), |log| all.context.with_log(log));
            let (queue, finished) = (queue.clone(), finished.clone());
            let work = move || {
                let mut worker = Worker::new(context.clone());
                let next = || queue.lock().ok()?.recv().ok().filter(|_| !context.is_cancelled());
                while let Some(job) = next() {
                    let _ = finished.send(worker.play(&job));
                }
            };
            let thread = thread::Builder::new().spawn(work);
            all.threads.push(
                thread.map_err(|error| Error::Engine(format!("cannot start a thread: {error}")))?,
            );
        }
        Ok(all)
    }

    /// Starts each engine once, so that a wrong option is found before the first game. `watch` is
    /// called meanwhile, and may cancel.
    pub fn try_engines(&self, setup: &Setup, watch: &dyn Fn() -> ControlFlow<()>) -> Result<()> {
        let engines = &setup.engines;
        // A worker starts both engines of a duel before their first game anyway.
        if engines.len() <= 2 {
            return Ok(());
        }
        let is_new = |&index: &usize| {
            !engines[..index].iter().any(|earlier| earlier.launches_like(&engines[index]))
        };
        let context = &self.context;
        let start = |index: usize| {
            Pool::new(context.clone())
                .ready([&engines[index]], setup.rules.game, setup.deadlines)
                .map(drop)
        };
        let (done, result) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(move || done.send((0..engines.len()).filter(is_new).try_for_each(start)));
            loop {
                match result.recv_timeout(Duration::from_millis(100)) {
                    Err(RecvTimeoutError::Timeout) if watch().is_break() => context.cancel(),
                    Err(RecvTimeoutError::Timeout) => {}
                    result => return result.unwrap_or(Ok(())),
                }
            }
        })
    }
}

impl Executor for Threads {
    fn capacity(&self) -> usize {
        // With a job in hand for each, no thread waits while the run saves or rates.
        2 * self.threads.len()
    }

    fn submit(&mut self, job: Job) {
        if let Some(jobs) = &self.jobs {
            let _ = jobs.send(job);
        }
    }

    fn receive(&mut self, wait: Duration) -> Option<Result<Played, Failure>> {
        let result = self.results.recv_timeout(wait).ok();
        // Only a panic ends a thread early, and its job would be waited for in vain.
        let lost = || self.threads.iter().any(JoinHandle::is_finished);
        result.or_else(|| lost().then(|| Err(Failure("a worker thread has died".into()))))
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.context.cancel();
        self.jobs = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}
