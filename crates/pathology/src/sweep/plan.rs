//! Cutting one round's work into jobs.
//!
//! Requests are first grouped into batches, whose cells can share trees and tables. A batch that
//! is too long for one job is then sliced by the numbers of its trees.

use super::cost;
use super::grid::Grid;
use super::job::{Solver, Task, TreeJob};
use crate::trees::{Request, mixes, sort_by_similarity, tree_numbers};

/// The usual cost of a job.
const JOB_COST: f64 = 2e8;
/// A round of fewer jobs than this gets smaller ones, down to `LEAST_JOB_COST`, to fill the cores.
const FEWEST_JOBS: f64 = 32.0;
const LEAST_JOB_COST: f64 = 1e7;
/// A longer run of trees gets longer jobs rather than more of them.
const MOST_SLICES: f64 = 1024.0;
/// What one job's tables may hold: Σ g² for integrating the noise, or else Σ g, and the leaves'
/// chances of being copied. Either sum keeps the number of bins within 15 bits.
const TABLE_SQUARES: f64 = 1.5e6;
const TABLE_CLASSES: f64 = 6000.0;
const TABLE_CHANCES: f64 = 4e6;

/// The requests of one grid for one task.
pub(super) struct Work<'a> {
    pub grid: &'a Grid,
    pub task: Task,
    /// At least one, with equal similarities together.
    pub requests: Vec<Request>,
}

/// The jobs that do all the `work`.
pub(super) fn jobs(work: &[Work], seed: u64) -> Vec<TreeJob> {
    let total: f64 = work.iter().map(Work::cost).sum();
    let job_cost = (total / FEWEST_JOBS).clamp(LEAST_JOB_COST, JOB_COST);
    let mut jobs = Vec::new();
    for work in work {
        let (tree, task) = (&work.grid.tree, work.task);
        for batch in work.batches(job_cost) {
            for requests in work.slices(&batch, job_cost) {
                let cost = cost::of_requests(tree, task, &requests) as u64;
                jobs.push(TreeJob { tree: tree.clone(), task, requests, seed, cost });
            }
        }
    }
    jobs
}

impl<'a> Work<'a> {
    pub fn new(grid: &'a Grid, task: Task, mut requests: Vec<Request>) -> Self {
        sort_by_similarity(&mut requests);
        Self { grid, task, requests }
    }

    pub fn cost(&self) -> f64 {
        cost::of_requests(&self.grid.tree, self.task, &self.requests)
    }

    /// Groups the requests that can share a job, with equal similarities together.
    fn batches(&self, job_cost: f64) -> Vec<Vec<Request>> {
        let each_alone = self.requests.chunks(1);
        match self.task {
            Task::Errors(Solver::Literal) => each_alone.map(<[Request]>::to_vec).collect(),
            Task::Errors(Solver::Exact) => pack(each_alone, job_cost, |request| {
                cost::of_cell(&self.grid.tree, self.task, request.granularity)
            }),
            _ => self.batches_that_share_trees(),
        }
    }

    /// As many granularities, and then as many similarities, as a job's tables can hold.
    fn batches_that_share_trees(&self) -> Vec<Vec<Request>> {
        let leaves = self.grid.tree.span(self.grid.tree.model.height);
        let mut requests = self.requests.clone();
        requests.sort_by_key(|request| request.granularity);
        let granularities = requests.chunk_by(|a, b| a.granularity == b.granularity);
        let mut batches = Vec::new();
        for mut batch in pack(granularities, 1.0, |request| self.table_share(request)) {
            sort_by_similarity(&mut batch);
            batches.extend(pack(mixes(&batch), TABLE_CHANCES, |_| leaves));
        }
        batches
    }

    /// The share of a job's tables that a request's granularity fills.
    fn table_share(&self, request: &Request) -> f64 {
        let classes = f64::from(request.granularity);
        if self.task == Task::Errors(Solver::Integrated) {
            classes * classes / TABLE_SQUARES
        } else {
            classes / TABLE_CLASSES
        }
    }

    /// Cuts a batch into equal runs of trees, which each cost about `job_cost`.
    fn slices(&self, batch: &[Request], job_cost: f64) -> Vec<Vec<Request>> {
        let tree = &self.grid.tree;
        // Each job works out its own tables, which should stay a small part of it.
        let job_cost = job_cost.max(20.0 * cost::of_tables(tree, self.task, batch));
        let wanted = (cost::of_requests(tree, self.task, batch) / job_cost).ceil();
        let numbers = tree_numbers(batch);
        let trees = numbers.end - numbers.start;
        let count = (wanted.clamp(1.0, MOST_SLICES) as u64).min(trees);

        let mut slices = Vec::new();
        for index in 0..count {
            let start = numbers.start + trees * index / count;
            let end = numbers.start + trees * (index + 1) / count;
            let slice: Vec<_> =
                batch.iter().filter_map(|request| request.part(start..end)).collect();
            if !slice.is_empty() {
                slices.push(slice);
            }
        }
        slices
    }
}

/// Joins consecutive `groups` while the sizes of their first requests add up to at most `room`.
fn pack<'a>(
    groups: impl Iterator<Item = &'a [Request]>,
    room: f64,
    size_of: impl Fn(&Request) -> f64,
) -> Vec<Vec<Request>> {
    let mut packs: Vec<Vec<Request>> = Vec::new();
    let mut used = 0.0;
    for group in groups {
        let size = size_of(&group[0]);
        used += size;
        match packs.last_mut() {
            Some(pack) if used <= room => pack.extend_from_slice(group),
            _ => {
                packs.push(group.to_vec());
                used = size;
            }
        }
    }
    packs
}
