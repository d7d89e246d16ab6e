//! Measuring cells in rounds, until each is precise enough.
//!
//! Most cells know from the start how many trees they need, and are done after one round. An
//! integrated cell does not: it must be as precise as [`Sampling::trees`] trees with drawn noise,
//! and only its first trees show how many of its own that takes. So each round
//!
//! 1. gathers the trees that are still wanted, as [`Work`] that can share trees;
//! 2. cuts that into jobs (`plan`), and has the executor run them;
//! 3. merges the jobs' sums in their order, and asks each cell whether it wants more trees.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use super::cell::Cell;
use super::cost;
use super::executor::Runner;
use super::grid::Grid;
use super::job::{Outcome, Solver, Task, TreeJob};
use super::plan::{self, Work};
use super::sampling::Sampling;
use crate::error::{Error, Result, require};
use crate::estimate::{Sums, Target};
use crate::limits::{self, within};
use crate::trees::{Request, exact, mixes};

/// The most trees on which similarity is measured.
const SIMILARITY_TREES: u64 = 2000;
/// An integrated cell starts with one in so many of the trees that drawn noise would need.
const FIRST_SHARE: u64 = 20;
/// It starts with no fewer than these, which are enough to judge its variance.
const FEWEST_TREES: u64 = 500;
/// The variances are estimates, so a cell needs this many times the trees that they call for.
const MARGIN: f64 = 1.1;
/// It asks for a little more than it needs, or the next estimate would want more half the time.
const OVERSHOOT: f64 = 1.04;

/// The cells of each grid. The progress is reported under the name of this `stage`.
pub(crate) fn measure(
    grids: &[Grid],
    sampling: Sampling,
    runner: Runner,
    stage: &str,
) -> Result<Vec<Vec<Cell>>> {
    within("the number of trees", sampling.trees, limits::TREES)?;
    let mut study = Study::new(grids, sampling)?;
    let done = AtomicU64::new(0);
    loop {
        let work = study.wanted_work();
        if work.is_empty() {
            return Ok(study.cells());
        }
        check_leaves(&work, sampling)?;
        let jobs = plan::jobs(&work, sampling.seed);
        // Progress counts cost. The total has a guess at later rounds, so that it seldom grows.
        let planned =
            jobs.iter().map(|job| job.cost).fold(later_cost(&work, sampling), u64::saturating_add);
        let total = planned.saturating_add(done.load(Ordering::Relaxed));
        let sent: Vec<_> = jobs.iter().map(TreeJob::to_job).collect();
        let outcomes = runner.executor.execute(&sent, &|index| {
            let cost = jobs[index].cost;
            (runner.progress)(stage, done.fetch_add(cost, Ordering::Relaxed) + cost, total)
        })?;
        study.merge(&jobs, &outcomes)?;
        study.request_more_trees();
    }
}

/// One thing that is measured in one cell: its errors, or its similarity.
struct Measurement {
    /// The index of the cell's grid.
    grid: usize,
    task: Task,
    /// The trees that it wants next; none once it is done.
    request: Request,
    /// Over the trees so far.
    sums: Sums,
}

/// The state of all cells between two rounds.
struct Study<'a> {
    grids: &'a [Grid],
    sampling: Sampling,
    /// In the order of the cells. A cell's similarity follows its errors.
    measurements: Vec<Measurement>,
}

impl<'a> Study<'a> {
    /// Checks the grids, and requests each cell's first trees.
    fn new(grids: &'a [Grid], sampling: Sampling) -> Result<Self> {
        let mut measurements = Vec::new();
        for (index, grid) in grids.iter().enumerate() {
            grid.check()?;
            let start = measurements.len();
            for &(granularity, similarity) in &grid.points {
                let solver = cost::best_solver(grid, granularity, similarity, sampling.method);
                let is_measured = grid.measure_similarity_at.binary_search(&granularity).is_ok();
                let tasks = [Some(Task::Errors(solver)), is_measured.then_some(Task::Similarity)];
                for task in tasks.into_iter().flatten() {
                    let (number, trees) = (measurements.len(), 0..first_trees(task, sampling));
                    let request = Request { number, granularity, similarity, trees };
                    let sums = Sums::default();
                    measurements.push(Measurement { grid: index, task, request, sums });
                }
            }
            check_solvable(grid, &measurements[start..])?;
        }
        Ok(Self { grids, sampling, measurements })
    }

    /// The trees that are still wanted, by grid and then by task.
    fn wanted_work(&self) -> Vec<Work<'a>> {
        let mut wanted: BTreeMap<(usize, Task), Vec<Request>> = BTreeMap::new();
        for Measurement { grid, task, request, .. } in &self.measurements {
            if !request.trees.is_empty() {
                wanted.entry((*grid, *task)).or_default().push(request.clone());
            }
        }
        let mut work = Vec::new();
        for ((grid, task), requests) in wanted {
            work.push(Work::new(&self.grids[grid], task, requests));
        }
        work
    }

    /// Adds what the jobs found to the measurements that requested it.
    fn merge(&mut self, jobs: &[TreeJob], outcomes: &[Outcome]) -> Result<()> {
        for (index, job) in jobs.iter().enumerate() {
            // An executor is another's code, and may run on other machines.
            let Some(outcome) = outcomes.get(index).filter(|outcome| outcome.answers(job)) else {
                return Err(Error::strange_outcomes());
            };
            for (request, sums) in job.requests.iter().zip(outcome.sums()) {
                self.measurements[request.number].sums.merge(sums);
            }
        }
        Ok(())
    }

    /// Sets every request to the trees that are still needed, which for most is none.
    fn request_more_trees(&mut self) {
        for Measurement { grid, task, request, sums } in &mut self.measurements {
            let end = if *task == Task::Errors(Solver::Integrated) {
                integrated_trees(sums, self.grids[*grid].target, self.sampling)
            } else {
                sums.trees
            };
            request.trees = sums.trees..end;
        }
    }

    fn cells(&self) -> Vec<Vec<Cell>> {
        let mut cells: Vec<Vec<Cell>> = vec![Vec::new(); self.grids.len()];
        for Measurement { grid, task, request, sums } in &self.measurements {
            let tree = &self.grids[*grid].tree;
            match *task {
                Task::Errors(solver) => cells[*grid].push(Cell {
                    branching: tree.branching,
                    granularity: request.granularity,
                    similarity: request.similarity,
                    errors: sums.errors(&tree.model.depths),
                    measured: None,
                    solver,
                    trees: if solver == Solver::Exact { 0 } else { sums.trees },
                }),
                Task::Similarity => {
                    let cell = cells[*grid].last_mut().expect("a cell's errors come first");
                    cell.measured = Some(sums.similarity());
                }
            }
        }
        cells
    }
}

/// The trees for a measurement's first round.
fn first_trees(task: Task, sampling: Sampling) -> u64 {
    match task {
        // The exact errors are kept as those of a single tree.
        Task::Errors(Solver::Exact) => 1,
        Task::Errors(Solver::Integrated) => {
            (sampling.trees / FIRST_SHARE).max(FEWEST_TREES).min(sampling.trees)
        }
        Task::Errors(Solver::Drawn | Solver::Literal) => sampling.trees,
        Task::Similarity => sampling.trees.min(SIMILARITY_TREES),
    }
}

/// The trees that an integrated cell should have in all, judged by its `sums` so far.
fn integrated_trees(sums: &Sums, target: Target, sampling: Sampling) -> u64 {
    let needed = MARGIN * sums.trees_per_drawn_tree(target) * sampling.trees as f64;
    if needed > sums.trees as f64 {
        // An integrated tree is never worth less than one with drawn noise.
        ((OVERSHOOT * needed).ceil() as u64).min(sampling.trees)
    } else {
        sums.trees
    }
}

/// A guess at what the rounds after the first will cost. It is 0 once they have begun.
fn later_cost(work: &[Work], sampling: Sampling) -> u64 {
    let mut cost = 0.0;
    for work in work {
        let trees = &work.requests[0].trees;
        if work.task == Task::Errors(Solver::Integrated) && trees.start == 0 {
            let expected = sampling.trees as f64 / cost::integrated_worth(work.grid.target);
            cost += work.cost() * (expected / trees.end as f64 - 1.0).max(0.0);
        }
    }
    cost as u64
}

/// Refuses a tree that is too large to build, or too tall to solve, for these `measurements`.
fn check_solvable(grid: &Grid, measurements: &[Measurement]) -> Result<()> {
    let exact = measurements.iter().filter(|m| m.task == Task::Errors(Solver::Exact)).count();
    let tree = &grid.tree;
    let (branching, height) = (tree.branching, tree.model.height);
    require(exact == measurements.len() || tree.span(height) <= limits::LEAVES, || {
        format!(
            "a tree of branching {branching} and height {height} has {:.1e} leaves, and a \
             sampled tree may have {:.0e}; lower one of them. Only the errors of independent \
             trees need no sampling",
            tree.span(height),
            limits::LEAVES
        )
    })?;
    if exact > 0 { exact::check(tree) } else { Ok(()) }
}

/// Refuses work that could come to too many leaves, with the rounds that follow it.
fn check_leaves(work: &[Work], sampling: Sampling) -> Result<()> {
    let mut leaves = 0.0;
    for Work { grid, task, requests } in work {
        let trees = match task {
            Task::Errors(Solver::Exact) => continue,
            Task::Errors(Solver::Integrated) => mixes(requests).count() as u64 * sampling.trees,
            _ => requests.iter().map(|request| request.trees.end).sum(),
        };
        leaves += trees as f64 * grid.tree.span(grid.tree.model.height);
    }
    require(leaves <= limits::SWEEP_LEAVES, || {
        format!(
            "this sweep would build up to {leaves:.1e} leaves, and the limit is {:.0e}; \
             ask for fewer trees or cells",
            limits::SWEEP_LEAVES
        )
    })
}
