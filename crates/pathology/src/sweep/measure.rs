//! Running cells in rounds until each is precise enough.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use super::job::{Runner, Solver, Task};
use super::plan::{self, Numbered};
use super::{Cell, Sampling};
use crate::estimate::Sums;
use crate::limits::{self, within};
use crate::trees::forest::Order;
use crate::trees::{Tree, Values, exact};
use crate::{Error, Result, require};

/// The most trees on which similarity is measured.
const SIMILARITY_TREES: u64 = 2000;
/// An integrated cell starts with this share of the literal trees, and no fewer than
/// `FEWEST_TREES`, which is enough to judge its variance.
const FIRST_SHARE: u64 = 20;
const FEWEST_TREES: u64 = 500;
/// The variances are estimates, so a cell draws this many times the trees that they call for.
const MARGIN: f64 = 1.1;

/// Cells of one kind of tree.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub tree: Tree,
    /// Granularity and similarity.
    pub points: Vec<(u32, f64)>,
    /// The granularities, rising, at which to measure similarity too.
    pub measured: Vec<u32>,
    /// Whether p is all that will be shown, so that the errors themselves may be less precise.
    pub only_pathology: bool,
}

impl Grid {
    /// Every combination, with the similarity varying fastest.
    pub fn new(tree: Tree, granularities: &[u32], similarities: &[f64]) -> Self {
        // Adding 0 turns −0 into 0.
        let row = |&granularity| similarities.iter().map(move |&s| (granularity, s + 0.0));
        let points = granularities.iter().flat_map(row).collect();
        Self { tree, points, measured: Vec::new(), only_pathology: false }
    }

    fn accounts(&self, sampling: Sampling) -> Result<Vec<Account>> {
        let tree = &self.tree;
        tree.check()?;
        let mut accounts = Vec::new();
        for &(granularity, similarity) in &self.points {
            within("the granularity", granularity, limits::GRANULARITY)?;
            within("the similarity", similarity, 0.0..=1.0)?;
            require(similarity == 0.0 || tree.model.values == Values::Uniform, || {
                "a walk has no similarity to set; give a similarity only with uniform leaves".into()
            })?;
            let mut open = |task, trees| {
                let order = Order { granularity, similarity, trees: 0..trees };
                accounts.push(Account { task, order, sums: Sums::default() });
            };
            let solver =
                plan::solver(tree, granularity, similarity, sampling.method, self.only_pathology);
            let first = (sampling.trees / FIRST_SHARE).max(FEWEST_TREES).min(sampling.trees);
            match solver {
                Solver::Exact => open(Task::Errors(solver), 1),
                Solver::Integrated => open(Task::Errors(solver), first),
                Solver::Drawn | Solver::Literal => open(Task::Errors(solver), sampling.trees),
            }
            if self.measured.binary_search(&granularity).is_ok() {
                open(Task::Similarity, sampling.trees.min(SIMILARITY_TREES));
            }
        }
        let is_exact = |account: &Account| account.task == Task::Errors(Solver::Exact);
        let (branching, height) = (tree.branching, tree.model.height);
        require(accounts.iter().all(is_exact) || tree.span(height) <= limits::LEAVES, || {
            format!(
                "a tree of branching {branching} and height {height} has {:.1e} leaves, and a \
                 sampled tree may have {:.0e}; lower one of them. Only the errors of independent \
                 trees need no sampling",
                tree.span(height),
                limits::LEAVES
            )
        })?;
        if accounts.iter().any(is_exact) {
            exact::check(tree)?;
        }
        Ok(accounts)
    }

    fn cells(&self, accounts: &[Account]) -> Vec<Cell> {
        let cell = |accounts: &[Account]| {
            let Account { task, order, sums } = &accounts[0];
            let Task::Errors(solver) = *task else { unreachable!("a cell's errors come first") };
            Cell {
                branching: self.tree.branching,
                granularity: order.granularity,
                similarity: order.similarity,
                errors: sums.errors(&self.tree.model.depths),
                measured: accounts.get(1).map(|account| account.sums.similarity()),
                solver,
                trees: if solver == Solver::Exact { 0 } else { sums.trees },
            }
        };
        accounts.chunk_by(|_, next| next.task == Task::Similarity).map(cell).collect()
    }
}

/// One task of one cell: its sums so far, and the trees that it wants next.
struct Account {
    task: Task,
    order: Order,
    sums: Sums,
}

impl Account {
    /// Orders the trees that are still needed to match `trees` literal ones.
    fn reorder(&mut self, trees: u64, only_pathology: bool) {
        let done = self.sums.trees;
        let mut end = done;
        if self.task == Task::Errors(Solver::Integrated) {
            let needed = MARGIN * self.sums.trees_per_drawn_tree(only_pathology) * trees as f64;
            if needed > done as f64 {
                // A little over, or the next estimate would ask for a few more half the time.
                end = ((1.04 * needed).ceil() as u64).min(trees);
            }
        }
        self.order.trees = done..end;
    }
}

/// The open orders of one grid, by task, with equal similarities together.
fn open_orders(accounts: &[Account]) -> BTreeMap<Task, Vec<Numbered>> {
    let mut open = BTreeMap::<_, Vec<Numbered>>::new();
    for (number, account) in accounts.iter().enumerate() {
        if !account.order.trees.is_empty() {
            open.entry(account.task).or_default().push((number, account.order.clone()));
        }
    }
    for orders in open.values_mut() {
        orders.sort_by(|a, b| a.1.similarity.total_cmp(&b.1.similarity));
    }
    open
}

/// The cells of each grid.
pub(crate) fn measure(
    grids: &[Grid],
    sampling: Sampling,
    runner: Runner,
    stage: &str,
) -> Result<Vec<Vec<Cell>>> {
    within("the number of trees", sampling.trees, limits::TREES)?;
    let books = grids.iter().map(|grid| grid.accounts(sampling));
    let mut books = books.collect::<Result<Vec<_>>>()?;
    let done = AtomicU64::new(0);
    for round in 0.. {
        let mut work = Vec::new();
        let (mut whole, mut later, mut leaves) = (0.0, 0.0, 0.0);
        for (index, (Grid { tree, .. }, accounts)) in grids.iter().zip(&books).enumerate() {
            for (task, orders) in open_orders(accounts) {
                let cost = plan::cost(tree, task, orders.iter().map(|(_, order)| order));
                whole += cost;
                if round == 0 && task == Task::Errors(Solver::Integrated) {
                    let expected =
                        sampling.trees as f64 / plan::integrated_worth(grids[index].only_pathology);
                    later += cost * (expected / orders[0].1.trees.end as f64 - 1.0).max(0.0);
                }
                leaves += built_leaves(tree, task, &orders, sampling);
                work.push((index, task, orders));
            }
        }
        if work.is_empty() {
            break;
        }
        require(leaves <= limits::SWEEP_LEAVES, || {
            format!(
                "this sweep would build up to {leaves:.1e} leaves, and the limit is {:.0e}; \
                 ask for fewer trees or cells",
                limits::SWEEP_LEAVES
            )
        })?;
        let (mut jobs, mut owners) = (Vec::new(), Vec::new());
        for (index, task, orders) in work {
            for (job, numbers) in plan::jobs(&grids[index].tree, task, orders, sampling, whole) {
                jobs.push(job);
                owners.push((index, numbers));
            }
        }
        let planned = jobs.iter().map(|job| job.cost).sum::<u64>() + later as u64;
        let total = done.load(Ordering::Relaxed) + planned;
        let outcomes = runner.executor.execute(&jobs, &|index| {
            let cost = jobs[index].cost;
            (runner.progress)(stage, done.fetch_add(cost, Ordering::Relaxed) + cost, total)
        })?;
        let mut outcomes = outcomes.into_iter();
        for (job, (index, numbers)) in jobs.iter().zip(owners) {
            let found = outcomes.next().map_or(Vec::new(), |outcome| outcome.0);
            let ordered = job.orders.iter().map(|order| order.trees.end - order.trees.start);
            if !ordered.eq(found.iter().map(|sums| sums.trees)) {
                return Err(Error::Executor("an outcome is missing or not its job's".into()));
            }
            numbers.iter().zip(&found).for_each(|(&n, sums)| books[index][n].sums.merge(sums));
        }
        for (grid, accounts) in grids.iter().zip(&mut books) {
            for account in accounts {
                account.reorder(sampling.trees, grid.only_pathology);
            }
        }
    }
    Ok(grids.iter().zip(&books).map(|(grid, accounts)| grid.cells(accounts)).collect())
}

/// The most leaves that `orders` can come to.
fn built_leaves(tree: &Tree, task: Task, orders: &[Numbered], sampling: Sampling) -> f64 {
    let mixes = || orders.chunk_by(|a, b| a.1.similarity == b.1.similarity).count() as u64;
    let trees = match task {
        Task::Errors(Solver::Exact) => return 0.0,
        Task::Errors(Solver::Integrated) => mixes() * sampling.trees,
        _ => orders.iter().map(|(_, order)| order.trees.end).sum(),
    };
    trees as f64 * tree.span(tree.model.height)
}
