//! The executor of a local run.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::engine::{Context, Engine, Resources};
use crate::executor::HEARTBEAT;
use crate::worker::Worker;
use crate::{Deadlines, Done, Error, Executor, Failure, Game, Job, Result};

const DIED: &str = "a worker thread has died";

/// How [`Threads`] run their engines.
#[derive(Clone, Debug, Default)]
pub struct ThreadOptions {
    /// Where the engines' dialogue is logged.
    pub logs: Option<Logs>,
    /// Environment variables that the engines must not inherit.
    pub hidden_variables: Vec<String>,
    /// Whether an engine is sent only the options that it was given, and one that it cannot take
    /// is skipped instead of being an error.
    pub literal_options: bool,
    /// Whether every job gets new processes.
    pub restarts_engines: bool,
}

/// Where [`Threads`] log their engines' dialogue.
#[derive(Clone, Debug)]
pub enum Logs {
    /// In a file for each thread.
    Folder(PathBuf),
    /// All at the end of one file.
    File(PathBuf),
}

impl Logs {
    fn of_thread(&self, number: usize) -> PathBuf {
        match self {
            Self::Folder(folder) => folder.join(format!("dialogue-{number}.log")),
            Self::File(file) => file.clone(),
        }
    }
}

enum Task {
    Job(Box<Job>),
    Introduce {
        engines: Vec<Engine>,
        game: Game,
        deadlines: Deadlines,
        reply: Sender<Result<Resources>>,
    },
}

/// Does jobs on threads of this process, each with engines of its own.
pub struct Threads {
    /// Dropped to tell the threads that no more will come.
    tasks: Option<Sender<Task>>,
    queue: Arc<Mutex<Receiver<Task>>>,
    finished: Sender<Result<Done, Failure>>,
    results: Receiver<Result<Done, Failure>>,
    context: Context,
    logs: Option<Logs>,
    restarts_engines: bool,
    threads: Vec<JoinHandle<()>>,
}

impl Threads {
    /// Starts one thread. [`Self::grow_to`] adds more.
    pub fn new(options: ThreadOptions) -> Result<Self> {
        let ((tasks, queue), (finished, results)) = (mpsc::channel(), mpsc::channel());
        let mut threads = Self {
            tasks: Some(tasks),
            queue: Arc::new(Mutex::new(queue)),
            finished,
            results,
            context: Context::new(options.hidden_variables, options.literal_options),
            restarts_engines: options.restarts_engines,
            logs: options.logs,
            threads: Vec::new(),
        };
        threads.grow_to(1)?;
        Ok(threads)
    }

    /// Adds threads until there are `concurrency`.
    pub fn grow_to(&mut self, concurrency: usize) -> Result<()> {
        for number in self.threads.len() + 1..=concurrency {
            let context =
                self.context.logging_to(self.logs.as_ref().map(|logs| logs.of_thread(number)))?;
            let restarts = self.restarts_engines;
            let (queue, finished) = (self.queue.clone(), self.finished.clone());
            let thread =
                thread::Builder::new().spawn(move || work(&context, restarts, &queue, &finished));
            self.threads.push(
                thread.map_err(|error| Error::Engine(format!("cannot start a thread: {error}")))?,
            );
        }
        Ok(())
    }

    /// Has a thread start each kind of engine, so that a wrong option is found before the first
    /// job, and says what one thread's engines take. `watch` is called meanwhile. If it breaks off
    /// there is no answer, and these threads do nothing more.
    pub fn introduce(
        &self,
        engines: &[Engine],
        game: Game,
        deadlines: Deadlines,
        watch: &dyn Fn() -> ControlFlow<()>,
    ) -> Result<Option<Resources>> {
        let (reply, answer) = mpsc::channel();
        self.send(Task::Introduce { engines: engines.to_vec(), game, deadlines, reply });
        loop {
            match answer.recv_timeout(HEARTBEAT) {
                Ok(resources) => return resources.map(Some),
                Err(RecvTimeoutError::Disconnected) => return Err(Error::Engine(DIED.into())),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if watch().is_break() {
                self.context.cancel();
                return Ok(None);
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
    restarts_engines: bool,
    queue: &Mutex<Receiver<Task>>,
    finished: &Sender<Result<Done, Failure>>,
) {
    let mut worker = Worker::new(context.clone());
    while let Some(task) = next_task(queue)
        && !context.is_cancelled()
    {
        // Sending fails only when nobody waits for the answer any more.
        match task {
            Task::Job(job) => {
                let _ = finished.send(worker.run(&job).map_err(|error| Failure(error.to_string())));
                if restarts_engines {
                    worker.pool.clear();
                }
            }
            Task::Introduce { engines, game, deadlines, reply } => {
                let _ = reply.send(worker.pool.introduce(&engines, game, deadlines));
            }
        }
    }
}

/// A function of its own, so that the lock is released before the task is done.
fn next_task(queue: &Mutex<Receiver<Task>>) -> Option<Task> {
    queue.lock().ok()?.recv().ok()
}

impl Executor for Threads {
    fn capacity(&self) -> usize {
        // With a job in hand for each, no thread waits while the run saves or rates.
        2 * self.threads.len()
    }

    fn submit(&mut self, job: Job) {
        self.send(Task::Job(Box::new(job)));
    }

    fn receive(&mut self, wait: Duration) -> Option<Result<Done, Failure>> {
        if let Ok(result) = self.results.recv_timeout(wait) {
            return Some(result);
        }
        // Only a panic ends a thread early, and its job would be waited for in vain.
        self.threads.iter().any(JoinHandle::is_finished).then(|| Err(Failure(DIED.into())))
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
