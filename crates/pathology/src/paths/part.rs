//! Solving a study's problems: all on this machine's threads, or in parts on other machines.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::agent::walk;
use super::first_move::{Start, Surveyor};
use super::frontier::Frontiers;
use super::{Map, PathStudy, Spot};
use crate::error::{Error, Result};
use crate::sweep::{Job, Runner};

/// A part must read the map and find its frontiers anew, which so many problems pay for.
const PROBLEMS_A_PART: usize = 250;

/// What is found of some problems, in their order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub starts: Vec<Start>,
    /// For each depth, the cost of each walk.
    pub costs: Vec<Vec<u64>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Task {
    /// The shortest paths, and the first moves at these depths.
    Survey(Vec<u32>),
    /// The walks at this depth.
    Walk(u32),
}

/// One task for some problems.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// As a file has it.
    map: Arc<str>,
    problems: Vec<[Spot; 2]>,
    task: Task,
}

impl Part {
    /// A guess at its nanoseconds, which is large enough for it to be sent alone.
    pub fn cost(&self) -> u64 {
        20 * (self.map.len() * self.problems.len()) as u64
    }

    /// Does the task on this thread.
    pub fn run(&self) -> Result<Found> {
        let (map, mut found) = (Map::parse(&self.map)?, Found::default());
        match &self.task {
            Task::Survey(depths) => {
                let mut surveyor = Surveyor::new(&map);
                for &problem in &self.problems {
                    found.starts.push(surveyor.survey(problem, depths));
                }
            }
            &Task::Walk(depth) => {
                let (frontiers, mut room) = (Frontiers::new(&map, depth), Vec::new());
                let mut costs = Vec::new();
                for &problem in &self.problems {
                    costs.push(walk(&frontiers, problem, &mut room, |_| {}, || Ok(()))?);
                }
                found.costs.push(costs);
            }
        }
        Ok(found)
    }
}

/// Surveys every problem, and walks it at each depth.
pub fn solve(study: &PathStudy, runner: Runner) -> Result<Found> {
    match runner.executor.is_local() {
        true => Ok(Found { starts: survey(study, runner)?, costs: walk_all(study, runner)? }),
        false => solve_in_parts(study, runner),
    }
}

fn survey(study: &PathStudy, runner: Runner) -> Result<Vec<Start>> {
    let (done, total) = (AtomicU64::new(0), study.problems.len() as u64);
    let survey = |surveyor: &mut Surveyor, &problem| {
        runner.report("Finding shortest paths", done.fetch_add(1, Ordering::Relaxed), total)?;
        Ok(surveyor.survey(problem, &study.depths))
    };
    study.problems.par_iter().map_init(|| Surveyor::new(&study.map), survey).collect()
}

/// Depth by depth, so that only one depth's frontiers are in memory. All threads share them.
fn walk_all(study: &PathStudy, runner: Runner) -> Result<Vec<Vec<u64>>> {
    let (done, total) = (AtomicU64::new(0), (study.problems.len() * study.depths.len()) as u64);
    let go_on = || runner.report("Walking", done.load(Ordering::Relaxed), total);
    let mut costs = Vec::new();
    for &depth in &study.depths {
        let frontiers = Frontiers::new(&study.map, depth);
        let cost = |room: &mut Vec<u32>, &problem| {
            go_on()?;
            done.fetch_add(1, Ordering::Relaxed);
            walk(&frontiers, problem, room, |_| {}, go_on)
        };
        let problems = study.problems.par_iter().with_max_len(8);
        costs.push(problems.map_init(Vec::new, cost).collect::<Result<_>>()?);
    }
    Ok(costs)
}

fn solve_in_parts(study: &PathStudy, runner: Runner) -> Result<Found> {
    let map: Arc<str> = study.map.to_string().into();
    let mut tasks = vec![Task::Survey(study.depths.clone())];
    tasks.extend(study.depths.iter().copied().map(Task::Walk));
    let mut jobs = Vec::new();
    for problems in study.problems.chunks(PROBLEMS_A_PART) {
        for task in &tasks {
            let part = Part { map: map.clone(), problems: problems.to_vec(), task: task.clone() };
            jobs.push(Job::of_paths(part));
        }
    }
    let done = AtomicU64::new(0);
    let outcomes = runner.executor.execute(&jobs, &|_| {
        (runner.progress)("Walking", done.fetch_add(1, Ordering::Relaxed) + 1, jobs.len() as u64)
    })?;

    let mut all = Found { starts: Vec::new(), costs: vec![Vec::new(); study.depths.len()] };
    for (outcome, task) in outcomes.into_iter().zip((0..tasks.len()).cycle()) {
        let found = outcome.into_paths()?;
        match task.checked_sub(1) {
            None => all.starts.extend(found.starts),
            Some(depth) => all.costs[depth].extend(found.costs.concat()),
        }
    }
    let count = study.problems.len();
    let is_whole = all.starts.len() == count && all.costs.iter().all(|costs| costs.len() == count);
    is_whole.then_some(all).ok_or_else(Error::strange_outcomes)
}
