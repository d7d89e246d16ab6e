//! Choosing each cell's solver, and cutting the work into jobs.
//!
//! Costs are rough nanoseconds. They come from the parameters alone, never from a clock or a count
//! of cores, so the jobs and their merged sums are the same everywhere.

use super::job::{Job, Solver, Task};
use super::{Method, Sampling};
use crate::trees::forest::Order;
use crate::trees::{Backup, Tree, Values};

const JOB_COST: f64 = 2e8;
/// A sweep shorter than this many jobs gets smaller ones, down to `LEAST_JOB_COST`, to fill the cores.
const FEWEST_JOBS: f64 = 32.0;
const LEAST_JOB_COST: f64 = 1e7;
/// A longer run of trees gets longer jobs rather than more of them.
const MOST_SLICES: f64 = 1024.0;
/// What one job's tables may hold: Σ g² for integrating the noise, or else Σ g, and the leaves'
/// chances of being copied. Either sum keeps the number of bins within 15 bits.
const TABLE_SQUARES: f64 = 1.5e6;
const TABLE_CLASSES: f64 = 6000.0;
const TABLE_CHANCES: f64 = 4e6;

/// About how many trees with drawn noise one integrated tree is worth. The errors at two depths
/// rise and fall together from tree to tree, so their ratio gains the most.
pub(super) fn integrated_worth(only_pathology: bool) -> f64 {
    if only_pathology { 10.0 } else { 3.0 }
}

pub(super) fn solver(
    tree: &Tree,
    granularity: u32,
    similarity: f64,
    method: Method,
    only_pathology: bool,
) -> Solver {
    let cost = |solver| cell_cost(tree, Task::Errors(solver), granularity);
    if method == Method::Sample {
        Solver::Literal
    } else if similarity == 0.0 && tree.model.values == Values::Uniform {
        Solver::Exact
    } else if tree.model.backup == Backup::Minimin
        && cost(Solver::Integrated) < integrated_worth(only_pathology) * cost(Solver::Drawn)
    {
        Solver::Integrated
    } else {
        Solver::Drawn
    }
}

/// What one cell adds to the cost of a tree.
fn cell_cost(tree: &Tree, task: Task, granularity: u32) -> f64 {
    let (branching, classes) = (f64::from(tree.branching), f64::from(granularity));
    let leaves = tree.span(tree.model.height);
    let depths = tree.model.depths.iter();
    match task {
        Task::Errors(Solver::Exact) => classes * classes * (15.0 + 10.0 * depths.len() as f64),
        Task::Errors(Solver::Literal) => 20.0 * leaves + 100.0,
        Task::Errors(Solver::Drawn) => depths.map(|&d| 0.6 * tree.span(d) + 8.0 * branching).sum(),
        Task::Errors(Solver::Integrated) => {
            let blocks = 1.0 + classes / 12.0;
            let each_move = classes + blocks * (10.0 + 0.25 * classes + 1.5 * branching);
            depths.map(|&depth| if depth == 1 { 0.2 } else { 1.0 } * branching * each_move).sum()
        }
        Task::Similarity => leaves + 50.0,
    }
}

/// The cost of `orders`, in which equal similarities stand together.
pub(super) fn cost<'a>(tree: &Tree, task: Task, orders: impl Iterator<Item = &'a Order>) -> f64 {
    let (mut cells, mut mixes, mut most) = (0.0, 0.0, 0.0f64);
    let mut mix = (f64::NAN, 0.0f64);
    for order in orders {
        let trees = (order.trees.end - order.trees.start) as f64;
        cells += trees * cell_cost(tree, task, order.granularity);
        if order.similarity != mix.0 {
            mix = (order.similarity, 0.0);
        }
        mixes += (trees - mix.1).max(0.0);
        mix.1 = mix.1.max(trees);
        most = most.max(trees);
    }
    let shared = !matches!(task, Task::Errors(Solver::Exact | Solver::Literal));
    cells
        + if shared {
            (tree.span(tree.model.height) + 20.0) * (2.0 * most + 0.6 * mixes)
        } else {
            0.0
        }
}

/// An order, and the number by which its cell is known.
pub(super) type Numbered = (usize, Order);

/// Cuts one tree's `orders` into jobs, each with the numbers of its cells. `whole` is the cost of
/// all the work that runs along with them.
pub(super) fn jobs(
    tree: &Tree,
    task: Task,
    orders: Vec<Numbered>,
    sampling: Sampling,
    whole: f64,
) -> Vec<(Job, Vec<usize>)> {
    let job_cost = (whole / FEWEST_JOBS).clamp(LEAST_JOB_COST, JOB_COST);
    let mut jobs = Vec::new();
    for batch in batches(tree, task, orders, job_cost) {
        let orders = || batch.iter().map(|(_, order)| order);
        let first = orders().map(|order| order.trees.start).min().unwrap_or(0);
        let count = orders().map(|order| order.trees.end).max().unwrap_or(0) - first;
        // Each job works out its own tables, which should stay a small part of it.
        let least = 20.0 * setup_cost(tree, task, &batch);
        let slices = (cost(tree, task, orders()) / job_cost.max(least)).ceil();
        let slices = (slices.clamp(1.0, MOST_SLICES) as u64).min(count);
        for slice in 0..slices {
            let [start, end] = [slice, slice + 1].map(|slice| first + count * slice / slices);
            let clip = |(number, order): &Numbered| {
                let trees = order.trees.start.max(start)..order.trees.end.min(end);
                (!trees.is_empty()).then(|| (*number, Order { trees, ..order.clone() }))
            };
            let (numbers, orders): (Vec<_>, Vec<_>) = batch.iter().filter_map(clip).unzip();
            if !orders.is_empty() {
                let cost = cost(tree, task, orders.iter()) as u64;
                jobs.push((
                    Job { tree: tree.clone(), task, orders, seed: sampling.seed, cost },
                    numbers,
                ));
            }
        }
    }
    jobs
}

fn setup_cost(tree: &Tree, task: Task, batch: &[Numbered]) -> f64 {
    let mixes = batch.chunk_by(|a, b| a.1.similarity == b.1.similarity);
    let leaves = mixes.clone().count() as f64 * tree.span(tree.model.height);
    let squares =
        |mix: &[Numbered]| mix.iter().map(|(_, o)| f64::from(o.granularity).powi(2)).sum();
    match task {
        Task::Errors(Solver::Integrated) => {
            15.0 * (leaves + mixes.map(squares).fold(0.0, f64::max))
        }
        _ => 15.0 * leaves,
    }
}

/// Groups the orders that can share trees and tables, with equal similarities together.
fn batches(
    tree: &Tree,
    task: Task,
    mut orders: Vec<Numbered>,
    job_cost: f64,
) -> Vec<Vec<Numbered>> {
    match task {
        Task::Errors(Solver::Literal) => orders.into_iter().map(|order| vec![order]).collect(),
        Task::Errors(Solver::Exact) => {
            pack(orders.chunks(1), job_cost, |order| cell_cost(tree, task, order.granularity))
        }
        _ => {
            orders.sort_by_key(|(_, order)| order.granularity);
            let granularities = orders.chunk_by(|a, b| a.1.granularity == b.1.granularity);
            let size = |order: &Order| match f64::from(order.granularity) {
                classes if task == Task::Errors(Solver::Integrated) => {
                    classes * classes / TABLE_SQUARES
                }
                classes => classes / TABLE_CLASSES,
            };
            let by_similarity = |mut batch: Vec<Numbered>| {
                batch.sort_by(|a, b| a.1.similarity.total_cmp(&b.1.similarity));
                let mixes = batch.chunk_by(|a, b| a.1.similarity == b.1.similarity);
                pack(mixes, TABLE_CHANCES, |_| tree.span(tree.model.height))
            };
            pack(granularities, 1.0, size).into_iter().flat_map(by_similarity).collect()
        }
    }
}

/// Joins consecutive `groups` while the sizes of their first orders add up to at most `room`.
fn pack<'a>(
    groups: impl Iterator<Item = &'a [Numbered]>,
    room: f64,
    size: impl Fn(&Order) -> f64,
) -> Vec<Vec<Numbered>> {
    let (mut packs, mut used) = (Vec::<Vec<Numbered>>::new(), 0.0);
    for group in groups {
        let size = size(&group[0].1);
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
