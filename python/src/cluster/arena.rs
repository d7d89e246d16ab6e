//! Games and positions on a cluster.

use std::collections::VecDeque;
use std::time::Duration;

use foldhash::HashMap;
use plymeter::arena::engine::Program;
use plymeter::arena::{Done, Executor, Failure, Job};

use super::{Cluster, TASKS_A_THREAD, most_tasks, task_time};
use crate::worker::{Batch, Results};

const LARGEST_BATCH: usize = 1000;
/// The share of the latest batch in the estimate of a job's time.
const LATEST_WEIGHT: f64 = 0.3;

/// Sends the arena's jobs to the workers, in batches.
pub struct Batches<'a> {
    cluster: &'a Cluster,
    threads: usize,
    /// None until a batch has come back.
    seconds_a_job: Option<f64>,
    /// Programs that every worker had when it was asked. One that joins later checks by itself.
    verified: Vec<Program>,
    unverified: Vec<Program>,
    waiting: VecDeque<Job>,
    /// By the number of their task.
    sent: HashMap<usize, Vec<Job>>,
    tasks: usize,
    results: VecDeque<Done>,
}

impl<'a> Batches<'a> {
    pub fn new(cluster: &'a Cluster) -> Self {
        Self {
            cluster,
            threads: 1,
            seconds_a_job: None,
            verified: Vec::new(),
            unverified: Vec::new(),
            waiting: VecDeque::new(),
            sent: HashMap::default(),
            tasks: 0,
            results: VecDeque::new(),
        }
    }

    fn batch_size(&self) -> usize {
        let Some(seconds) = self.seconds_a_job else { return 1 };
        ((task_time(self.threads).as_secs_f64() / seconds) as usize).clamp(1, LARGEST_BATCH)
    }

    fn most_tasks(&self) -> usize {
        match self.seconds_a_job {
            Some(seconds) => most_tasks(self.threads, seconds * self.batch_size() as f64),
            None => TASKS_A_THREAD * self.threads,
        }
    }

    fn send(&mut self) -> Result<(), String> {
        self.threads = self.cluster.threads()?;
        if !self.unverified.is_empty() {
            self.cluster.verify(&self.unverified)?;
            self.verified.append(&mut self.unverified);
        }
        while self.sent.len() < self.most_tasks() && !self.waiting.is_empty() {
            // Batches shrink as the jobs run out, so that the workers finish together.
            let share = self.waiting.len().div_ceil(TASKS_A_THREAD * self.threads);
            let jobs = self.waiting.drain(..self.batch_size().min(share)).collect();
            let batch = Batch { jobs, budget: 2 * task_time(self.threads) };
            self.cluster.submit("play", self.tasks, &batch)?;
            self.sent.insert(self.tasks, batch.jobs);
            self.tasks += 1;
        }
        Ok(())
    }

    fn collect(&mut self, wait: Duration) -> Result<(), String> {
        let Some((task, Results { done, time })) = self.cluster.receive(wait)? else {
            return Ok(());
        };
        // Jobs that the batch had no time for go out again, before all others.
        let jobs = self.sent.remove(&task).unwrap_or_default();
        for job in jobs.into_iter().skip(done.len()).rev() {
            self.waiting.push_front(job);
        }
        let latest = time.as_secs_f64() / done.len() as f64;
        self.seconds_a_job = Some(match self.seconds_a_job {
            Some(before) if before < 2.0 * latest => before + LATEST_WEIGHT * (latest - before),
            // The first batches also start the engines, so a much quicker one is believed at once.
            _ => latest,
        });
        self.results.extend(done);
        Ok(())
    }
}

impl Executor for Batches<'_> {
    fn capacity(&self) -> usize {
        // Some more wait here, so that a full batch is at hand when a task ends.
        (self.most_tasks() + TASKS_A_THREAD * self.threads) * self.batch_size()
    }

    fn submit(&mut self, job: Job) {
        for engine in job.engines() {
            let mut known = self.verified.iter().chain(&self.unverified);
            if !known.any(|known| known.path == engine.program.path) {
                self.unverified.push(engine.program.clone());
            }
        }
        self.waiting.push_back(job);
    }

    fn receive(&mut self, wait: Duration) -> Option<Result<Done, Failure>> {
        if self.results.is_empty()
            && let Err(cause) = self.send().and_then(|()| self.collect(wait))
        {
            return Some(Err(Failure(cause)));
        }
        self.results.pop_front().map(Ok)
    }
}
