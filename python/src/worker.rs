//! What a cluster's workers do. Jobs and their results travel as JSON.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use plymeter::arena::engine::Program;
use plymeter::arena::{Done, Executor, Failure, Job, ThreadOptions, Threads};
use plymeter::pathology;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::errors::RunError;
use crate::watch::lock;

const HEARTBEAT: Duration = Duration::from_millis(100);
/// A node that is shut down may lose its engines a moment before its worker. Holding a forfeit
/// back this long lets it die with the worker, and the pair is played again elsewhere.
const FORFEIT_DELAY: Duration = Duration::from_secs(2);

/// Games or positions for one worker.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    pub jobs: Vec<Job>,
    /// After this time no further job is begun.
    pub budget: Duration,
}

/// The results of the first jobs of a [`Batch`].
#[derive(Serialize, Deserialize)]
pub struct Results {
    pub done: Vec<Done>,
    pub time: Duration,
}

fn failed(error: impl ToString) -> PyErr {
    RunError::new_err(error.to_string())
}

/// One run's engines in this process, kept alive from batch to batch.
#[pyclass(frozen, module = "plymeter._core")]
pub struct Boards {
    options: ThreadOptions,
    /// Each is the one-thread executor of a local run.
    idle: Mutex<Vec<Threads>>,
    is_closed: AtomicBool,
}

#[pymethods]
impl Boards {
    /// The engines will not inherit the `hidden_variables` of this process's environment.
    #[new]
    fn new(hidden_variables: Vec<String>) -> Self {
        let options = ThreadOptions { hidden_variables, ..ThreadOptions::default() };
        Self { options, idle: Mutex::default(), is_closed: AtomicBool::new(false) }
    }

    /// Plays a batch on a board of its own. `None` if the boards are closed meanwhile.
    fn play(&self, py: Python, batch: &str) -> PyResult<Option<String>> {
        py.detach(|| {
            let Batch { jobs, budget } = serde_json::from_str(batch).map_err(failed)?;
            let board = lock(&self.idle).pop();
            let mut board =
                board.map_or_else(|| Threads::new(self.options.clone()), Ok).map_err(failed)?;
            let (start, mut done) = (Instant::now(), Vec::new());
            for job in jobs {
                let Some(result) = self.run(&mut board, job) else { return Ok(None) };
                done.push(result.map_err(failed)?);
                if start.elapsed() > budget {
                    break;
                }
            }
            let results = Results { done, time: start.elapsed() };
            if results.done.iter().any(|done| !done.forfeits().is_empty()) {
                std::thread::sleep(FORFEIT_DELAY);
            }
            let mut idle = lock(&self.idle);
            idle.extend((!self.is_closed.load(Ordering::Relaxed)).then_some(board));
            serde_json::to_string(&results).map(Some).map_err(failed)
        })
    }

    /// Ends the engines, and abandons the games that they are playing.
    fn close(&self, py: Python) {
        self.is_closed.store(true, Ordering::Relaxed);
        py.detach(|| lock(&self.idle).clear());
    }
}

impl Boards {
    fn run(&self, board: &mut Threads, job: Job) -> Option<Result<Done, Failure>> {
        board.submit(job);
        while !self.is_closed.load(Ordering::Relaxed) {
            if let Some(result) = board.receive(HEARTBEAT) {
                return Some(result);
            }
        }
        None
    }
}

/// Checks that this machine has the coordinator's programs.
#[pyfunction]
pub fn verify(py: Python, programs: &str) -> PyResult<()> {
    let programs: Vec<Program> = serde_json::from_str(programs).map_err(failed)?;
    py.detach(|| programs.iter().try_for_each(Program::verify)).map_err(failed)
}

/// Runs some jobs of a pathology sweep on this thread.
#[pyfunction]
pub fn search_trees(py: Python, jobs: &str) -> PyResult<String> {
    py.detach(|| {
        let jobs: Vec<pathology::Job> = serde_json::from_str(jobs).map_err(failed)?;
        let outcomes: Vec<_> = jobs.iter().map(pathology::Job::run).collect();
        serde_json::to_string(&outcomes).map_err(failed)
    })
}
