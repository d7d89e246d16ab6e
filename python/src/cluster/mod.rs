//! The coordinator's side of a cluster: jobs go out in batches, as Dask tasks.
//!
//! Dask places the tasks, and runs those of a lost worker again. The run counts each pair once.

mod arena;
mod trees;

use std::time::Duration;

use plymeter::arena::Executor;
use plymeter::matches::Running;
use plymeter::{Monitor, pathology};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A thread has one task to run, and one to go on with.
const TASKS_A_THREAD: usize = 2;
/// An adaptive cluster aims to finish its waiting tasks in five seconds. With twice that waiting for
/// each thread, it keeps growing for as long as there is work.
const BACKLOG_SECONDS: f64 = 10.0;
/// A task costs Dask a few milliseconds, which is little beside this.
const SHORTEST_TASK: Duration = Duration::from_millis(500);
/// Tasks grow with the cluster, so that one scheduler sees no more than this many a second.
const TASKS_A_SECOND: f64 = 50.0;

/// A `plymeter._cluster.Tasks`. Its errors are the text of its exceptions.
pub struct Cluster(pub Py<PyAny>);

impl Cluster {
    fn call<T>(&self, method: &str, args: impl for<'py> PyCallArgs<'py>) -> Result<T, String>
    where
        T: for<'a, 'py> FromPyObject<'a, 'py>,
    {
        Python::attach(|py| {
            let answer = self.0.bind(py).call_method1(method, args);
            let answer = answer.and_then(|answer| answer.extract().map_err(Into::into));
            answer.map_err(|error| error.value(py).to_string())
        })
    }

    /// The workers' threads. An empty cluster counts as one, so that tasks are there to wake it.
    fn threads(&self) -> Result<usize, String> {
        self.call("threads", ()).map(|threads: usize| threads.max(1))
    }

    /// Has some worker call the function `work` on `input`.
    fn submit(&self, work: &str, number: usize, input: &impl Serialize) -> Result<(), String> {
        self.call::<Py<PyAny>>("submit", (work, number, to_json(input)?)).map(drop)
    }

    /// Has every worker check that it has `programs`.
    fn verify(&self, programs: &impl Serialize) -> Result<(), String> {
        self.call::<Py<PyAny>>("verify", (to_json(programs)?,)).map(drop)
    }

    /// The number and result of a task, if one ends within `wait`.
    fn receive<T: DeserializeOwned>(&self, wait: Duration) -> Result<Option<(usize, T)>, String> {
        let answer: Option<(usize, String)> = self.call("receive", (wait.as_secs_f64(),))?;
        let parse = |(number, json): (_, String)| Ok((number, serde_json::from_str(&json)?));
        answer.map(parse).transpose().map_err(|error: serde_json::Error| error.to_string())
    }
}

fn to_json(value: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(value).map_err(|error| error.to_string())
}

/// How long a task should take on a cluster with so many threads.
fn task_time(threads: usize) -> Duration {
    SHORTEST_TASK.max(Duration::from_secs_f64(threads as f64 / TASKS_A_SECOND))
}

/// How many unfinished tasks to keep on a cluster, if each takes so many seconds.
fn most_tasks(threads: usize, seconds: f64) -> usize {
    let backlog = BACKLOG_SECONDS / seconds.max(SHORTEST_TASK.as_secs_f64() / 2.0);
    threads * TASKS_A_THREAD.max(backlog.ceil() as usize)
}

/// Calls `job` with the executor that plays on `cluster`, if there is one.
pub fn play<T>(
    cluster: Option<&Cluster>,
    running: &Running,
    monitor: &dyn Monitor,
    job: impl FnOnce(Option<&mut dyn Executor>) -> T,
) -> T {
    let Some(cluster) = cluster else { return job(None) };
    if running.concurrency.is_some() {
        monitor.note("`concurrency` is ignored: a cluster plays one game on each thread");
    }
    if running.verbose {
        monitor.note("`verbose` is ignored: a cluster keeps no log of the engines' dialogue");
    }
    job(Some(&mut arena::Batches::new(cluster)))
}

/// Calls `job` with the executor that searches trees on `cluster`, or else here.
pub fn sweep<T>(
    cluster: Option<&Cluster>,
    monitor: &dyn Monitor,
    job: impl FnOnce(&dyn pathology::Executor) -> T,
) -> T {
    match cluster {
        Some(cluster) => job(&trees::Trees { cluster, monitor }),
        None => job(&pathology::Threads),
    }
}
