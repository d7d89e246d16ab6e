//! What work costs, and so which solver a cell gets.
//!
//! Costs are rough nanoseconds. They come from the parameters alone, never from a clock or a count
//! of cores, so the jobs and their merged sums are the same everywhere. For the same reason, a
//! change to any number here changes the results that a seed gives.

use super::grid::Grid;
use super::job::{Solver, Task};
use super::sampling::Method;
use crate::estimate::Target;
use crate::trees::{Backup, Request, Tree, Values, mixes};

/// The solver that reaches a cell's precision soonest, among those that the `method` allows.
pub(super) fn best_solver(
    grid: &Grid,
    granularity: u32,
    similarity: f64,
    method: Method,
) -> Solver {
    let tree = &grid.tree;
    if method == Method::Sample {
        return Solver::Literal;
    }
    if similarity == 0.0 && tree.model.values == Values::Uniform {
        return Solver::Exact;
    }
    let integrated = of_cell(tree, Task::Errors(Solver::Integrated), granularity);
    let drawn = of_cell(tree, Task::Errors(Solver::Drawn), granularity);
    if tree.model.backup == Backup::Minimin && integrated < integrated_worth(grid.target) * drawn {
        Solver::Integrated
    } else {
        Solver::Drawn
    }
}

/// About how many trees with drawn noise one integrated tree is worth. The errors at two depths
/// rise and fall together from tree to tree, so their ratio gains the most.
pub(super) fn integrated_worth(target: Target) -> f64 {
    match target {
        Target::ErrorsAndPathology => 3.0,
        Target::Pathology => 10.0,
    }
}

/// What one cell adds to the cost of a tree.
pub(super) fn of_cell(tree: &Tree, task: Task, granularity: u32) -> f64 {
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
            // The error at depth 1 is most often remembered from an earlier tree.
            depths.map(|&depth| if depth == 1 { 0.2 } else { 1.0 } * branching * each_move).sum()
        }
        Task::Similarity => leaves + 50.0,
    }
}

/// The cost of `requests`, in which equal similarities stand together.
pub(super) fn of_requests(tree: &Tree, task: Task, requests: &[Request]) -> f64 {
    let mut cells = 0.0;
    for request in requests {
        cells += request.tree_count() as f64 * of_cell(tree, task, request.granularity);
    }
    if matches!(task, Task::Errors(Solver::Exact | Solver::Literal)) {
        return cells;
    }
    // Shared trees are grown once for all cells, and mixed once for each similarity.
    let grown = most_trees(requests);
    let mixed: f64 = mixes(requests).map(most_trees).sum();
    cells + (tree.span(tree.model.height) + 20.0) * (2.0 * grown + 0.6 * mixed)
}

/// The cost of the tables that a job works out before its first tree.
pub(super) fn of_tables(tree: &Tree, task: Task, requests: &[Request]) -> f64 {
    let copy_chances = mixes(requests).count() as f64 * tree.span(tree.model.height);
    let mut noise_chances = 0.0f64;
    if task == Task::Errors(Solver::Integrated) {
        for mix in mixes(requests) {
            let squares = mix.iter().map(|request| f64::from(request.granularity).powi(2));
            noise_chances = noise_chances.max(squares.sum());
        }
    }
    15.0 * (copy_chances + noise_chances)
}

fn most_trees(requests: &[Request]) -> f64 {
    requests.iter().map(Request::tree_count).max().unwrap_or(0) as f64
}
