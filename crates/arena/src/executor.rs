//! Where jobs are played.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::engine::{Appetite, Context, Engine};
use crate::{Deadlines, Error, Failure, Game, Job, Played, Result, Worker};

/// How often a caller that waits for engines to start is asked whether to go on.
const HEARTBEAT: Duration = Duration::from_millis(100);
const DIED: &str = "a worker thread has died";

/// Plays jobs, here or elsewhere. Dropping it abandons those that are unfinished.
pub trait Executor {
    /// How many unfinished jobs keep it busy.
    fn capacity(&self) -> usize;

    fn submit(&mut self, job: Job);

    /// A result, if one comes within `wait`. They may come in any order, and more than once.
    fn receive(&mut self, wait: Duration) -> Option<Result<Played, Failure>>;
}

enum Task {
    Play(Box<Job>),
    Introduce {
        engines: Vec<Engine>,
        game: Game,
        deadlines: Deadlines,
        reply: Sender<Result<Appetite>>,
    },
}

/// A [`Worker`] on each of some threads of this process.
pub struct Threads {
    tasks: Option<Sender<Task>>,
    queue: Arc<Mutex<Receiver<Task>>>,
    finished: Sender<Result<Played, Failure>>,
    results: Receiver<Result<Played, Failure>>,
    context: Context,
    logs: Option<PathBuf>,
    threads: Vec<JoinHandle<()>>,
}

impl Threads {
    /// With `logs`, each thread writes its engines' dialogue to a file in that folder.
    pub fn new(concurrency: usize, logs: Option<&Path>) -> Result<Self> {
        let ((tasks, queue), (finished, results)) = (mpsc::channel(), mpsc::channel());
        let mut threads = Self {
            tasks: Some(tasks),
            queue: Arc::new(Mutex::new(queue)),
            finished,
            results,
            context: Context::default(),
            logs: logs.map(PathBuf::from),
            threads: Vec::new(),
        };
        threads.grow_to(concurrency)?;
        Ok(threads)
    }

    /// Adds threads until there are `concurrency`.
    pub fn grow_to(&mut self, concurrency: usize) -> Result<()> {
        for number in self.threads.len() + 1..=concurrency {
            let context = self.context.for_thread(number, self.logs.as_deref())?;
            let (queue, finished) = (self.queue.clone(), self.finished.clone());
            let thread = thread::Builder::new().spawn(move || work(&context, &queue, &finished));
            self.threads.push(
                thread.map_err(|error| Error::Engine(format!("cannot start a thread: {error}")))?,
            );
        }
        Ok(())
    }

    /// Has a worker start each kind of engine, so that a wrong option is found before the first
    /// game, and says what one worker takes. `watch` is called meanwhile. If it breaks off there
    /// is no answer, and these threads play nothing more.
    pub fn introduce(
        &self,
        engines: &[Engine],
        game: Game,
        deadlines: Deadlines,
        watch: &dyn Fn() -> ControlFlow<()>,
    ) -> Result<Option<Appetite>> {
        let (reply, answer) = mpsc::channel();
        self.send(Task::Introduce { engines: engines.to_vec(), game, deadlines, reply });
        loop {
            match answer.recv_timeout(HEARTBEAT) {
                Ok(appetite) => return appetite.map(Some),
                Err(RecvTimeoutError::Timeout) if watch().is_continue() => {}
                Err(RecvTimeoutError::Timeout) => {
                    self.context.cancel();
                    return Ok(None);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(Error::Engine(DIED.into())),
            }
        }
    }

    fn send(&self, task: Task) {
        if let Some(tasks) = &self.tasks {
            let _ = tasks.send(task);
        }
    }
}

/// One thread's life, until the queue closes or the context is cancelled.
fn work(
    context: &Context,
    queue: &Mutex<Receiver<Task>>,
    finished: &Sender<Result<Played, Failure>>,
) {
    let mut worker = Worker::new(context.clone());
    let next = || queue.lock().ok()?.recv().ok().filter(|_| !context.is_cancelled());
    while let Some(task) = next() {
        // Sending fails only when nobody waits for the answer any more.
        match task {
            Task::Play(job) => drop(finished.send(worker.play(&job))),
            Task::Introduce { engines, game, deadlines, reply } => {
                drop(reply.send(worker.introduce(&engines, game, deadlines)));
            }
        }
    }
}

impl Executor for Threads {
    fn capacity(&self) -> usize {
        // With a job in hand for each, no thread waits while the run saves or rates.
        2 * self.threads.len()
    }

    fn submit(&mut self, job: Job) {
        self.send(Task::Play(Box::new(job)));
    }

    fn receive(&mut self, wait: Duration) -> Option<Result<Played, Failure>> {
        let result = self.results.recv_timeout(wait).ok();
        // Only a panic ends a thread early, and its job would be waited for in vain.
        let lost = || self.threads.iter().any(JoinHandle::is_finished);
        result.or_else(|| lost().then(|| Err(Failure(DIED.into()))))
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.context.cancel();
        self.tasks = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}
