//! Game pairs on a cluster.

use std::collections::VecDeque;
use std::time::Duration;

use foldhash::HashMap;
use plymeter_arena::engine::Program;
use plymeter_arena::{Executor, Failure, Job, Played};

use super::{Cluster, TASKS_A_THREAD, task_time};
use crate::worker::{Batch, Results};

const LARGEST_BATCH: usize = 1000;
/// The share of the latest batch in the estimate of a pair's time.
const LATEST_WEIGHT: f64 = 0.3;

pub struct Games<'a> {
    cluster: &'a Cluster,
    threads: usize,
    /// None until a batch has come back.
    seconds_a_pair: Option<f64>,
    /// Programs that every worker had when it was asked. One that joins later checks by itself.
    verified: Vec<Program>,
    unverified: Vec<Program>,
    waiting: VecDeque<Job>,
    sent: HashMap<usize, Vec<Job>>,
    batches: usize,
    results: VecDeque<Played>,
}

impl<'a> Games<'a> {
    pub fn new(cluster: &'a Cluster) -> Self {
        let (verified, unverified, waiting, sent, results) = Default::default();
        let (threads, seconds_a_pair, batches) = (1, None, 0);
        Self {
            cluster,
            threads,
            seconds_a_pair,
            verified,
            unverified,
            waiting,
            sent,
            batches,
            results,
        }
    }

    fn batch_size(&self) -> usize {
        let fitting = |seconds| (task_time(self.threads).as_secs_f64() / seconds) as usize;
        self.seconds_a_pair.map_or(1, fitting).clamp(1, LARGEST_BATCH)
    }

    fn most_tasks(&self) -> usize {
        TASKS_A_THREAD * self.threads
    }

    fn send(&mut self) -> Result<(), String> {
        self.threads = self.cluster.threads()?;
        if !self.unverified.is_empty() {
            self.cluster.verify(&self.unverified)?;
            self.verified.append(&mut self.unverified);
        }
        while self.sent.len() < self.most_tasks() && !self.waiting.is_empty() {
            // Batches shrink as the jobs run out, so that the workers finish together.
            let size = self.batch_size().min(self.waiting.len().div_ceil(self.most_tasks()));
            let jobs = self.waiting.drain(..size).collect();
            let batch = Batch { jobs, budget: 2 * task_time(self.threads) };
            self.cluster.submit("play", self.batches, &batch)?;
            self.sent.insert(self.batches, batch.jobs);
            self.batches += 1;
        }
        Ok(())
    }

    fn collect(&mut self, wait: Duration) -> Result<(), String> {
        let Some((number, Results { played, time })) = self.cluster.receive(wait)? else {
            return Ok(());
        };
        let unplayed = self.sent.remove(&number).into_iter().flatten().skip(played.len());
        for job in unplayed.collect::<Vec<_>>().into_iter().rev() {
            self.waiting.push_front(job);
        }
        // The first batches also start the engines, so a quicker one is believed at once.
        let latest = time.as_secs_f64() / played.len() as f64;
        let blend = |before: f64| before + LATEST_WEIGHT * (latest - before);
        let before = self.seconds_a_pair.filter(|&before| before < 2.0 * latest);
        self.seconds_a_pair = Some(before.map_or(latest, blend));
        self.results.extend(played);
        Ok(())
    }
}

impl Executor for Games<'_> {
    fn capacity(&self) -> usize {
        // As many again wait here, so that a full batch is at hand when a task ends.
        2 * self.most_tasks() * self.batch_size()
    }

    fn submit(&mut self, job: Job) {
        for program in job.engines.iter().map(|engine| &engine.program) {
            if !self.verified.iter().chain(&self.unverified).any(|known| known.path == program.path)
            {
                self.unverified.push(program.clone());
            }
        }
        self.waiting.push_back(job);
    }

    fn receive(&mut self, wait: Duration) -> Option<Result<Played, Failure>> {
        if self.results.is_empty()
            && let Err(cause) = self.send().and_then(|()| self.collect(wait))
        {
            return Some(Err(Failure(cause)));
        }
        self.results.pop_front().map(Ok)
    }
}
