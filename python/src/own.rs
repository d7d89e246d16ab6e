//! A problem or a game that is given as Python functions. Each is called once for each state.

use std::collections::VecDeque;
use std::thread;

use plymeter::pathology::{
    self, Estimates, GameBackup, GameSpace, Graph, Judged, Runner, Space, Studies, Study, Turn,
};
use plymeter::settings::{Compute, List, Value, choice};
use plymeter::{Error, Monitor};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::exception;
use crate::numbering::{Numbering, Object};
use crate::outcome::Outcome;
use crate::watch::Watcher;

/// States between two looks for Ctrl-C, which matter where the functions are not Python's own.
const BETWEEN_LOOKS: usize = 1 << 12;

/// Moves whose targets are numbered together.
const BATCH: usize = 64;

/// The states that have been found, and the moves of the first of them.
struct Exploration<'py> {
    py: Python<'py>,
    numbering: Numbering<'py>,
    graph: Graph,
    /// How many states have been handed out to have their moves listed.
    taken: usize,
    /// The moves that are not yet in the graph, and how many of them come before each end of a state.
    targets: Vec<Object<'py>>,
    costs: Vec<f64>,
    ends: VecDeque<usize>,
}

impl<'py> Exploration<'py> {
    fn new(starts: &Object<'py>) -> PyResult<Self> {
        let mut numbering = Numbering::new();
        for start in starts.try_iter()? {
            Graph::check_number(numbering.number_all(vec![start?])?[0]).map_err(refusal)?;
        }
        let (py, graph) = (starts.py(), Graph::default());
        let (targets, costs, ends) = Default::default();
        Ok(Self { py, numbering, graph, taken: 0, targets, costs, ends })
    }

    /// The first state whose moves are not yet listed.
    fn next(&mut self) -> PyResult<Option<Object<'py>>> {
        if self.taken.is_multiple_of(BETWEEN_LOOKS) {
            self.py.check_signals()?;
        }
        if self.taken == self.numbering.states.len() {
            self.add_batch()?;
        }
        self.taken += 1;
        Ok(self.numbering.states.get(self.taken - 1).cloned())
    }

    /// Lists that state's `moves`: states, or a dictionary of states and costs.
    fn list(&mut self, moves: &Object<'py>) -> PyResult<()> {
        match moves.cast::<PyDict>() {
            Ok(costs) => {
                costs.iter().try_for_each(|(target, cost)| self.add(target, cost.extract()?))?
            }
            Err(_) => moves.try_iter()?.try_for_each(|target| self.add(target?, 1.0))?,
        }
        self.end_state();
        Ok(())
    }

    fn add(&mut self, target: Object<'py>, cost: f64) -> PyResult<()> {
        self.targets.push(target);
        self.costs.push(cost);
        if self.targets.len() == BATCH { self.add_batch() } else { Ok(()) }
    }

    fn end_state(&mut self) {
        self.ends.push_back(self.targets.len());
    }

    fn add_batch(&mut self) -> PyResult<()> {
        let targets = std::mem::replace(&mut self.targets, Vec::with_capacity(BATCH));
        let numbers = self.numbering.number_all(targets)?;
        for (index, (number, cost)) in numbers.into_iter().zip(self.costs.drain(..)).enumerate() {
            while self.ends.pop_front_if(|end| *end == index).is_some() {
                self.graph.end_state();
            }
            self.graph.add_move(number, cost).map_err(refusal)?;
        }
        self.ends.drain(..).for_each(|_| self.graph.end_state());
        Ok(())
    }
}

/// Each heuristic's values. It is not asked about a state that `is_end`.
fn estimates<'py>(
    states: &[Object<'py>],
    heuristics: Vec<(String, Object<'py>)>,
    is_end: impl Fn(usize) -> bool,
) -> PyResult<Vec<Estimates>> {
    let mut all = Vec::new();
    for (name, heuristic) in heuristics {
        let mut values = Vec::with_capacity(states.len());
        for (number, state) in states.iter().enumerate() {
            values.push(if is_end(number) { 0.0 } else { heuristic.call1((state,))?.extract()? });
        }
        all.push((name, values));
    }
    Ok(all)
}

fn refusal(error: pathology::Error) -> PyErr {
    exception(Error::Usage(error.to_string()))
}

/// What both kinds of study are told. Lists are as their flags take them.
#[derive(FromPyObject)]
pub struct Asked<'py>(String, Object<'py>, Vec<(String, Object<'py>)>, String, Watcher<'py>);

fn setting<T>(key: &str, read: Result<T, String>) -> PyResult<T> {
    read.map_err(|problem| exception(Error::Usage(format!("{key}: {problem}"))))
}

fn run(
    watcher: &Watcher,
    study: impl FnOnce(u64, Runner) -> Result<Study, pathology::Error> + Send,
) -> PyResult<Outcome> {
    let job = |monitor: &dyn Monitor| {
        let compute = Compute::default();
        pathology::run(&compute, &pathology::Threads, monitor, |runner| study(compute.seed, runner))
    };
    Ok(Outcome::new(Studies { studies: vec![watcher.watch(job)?.map_err(exception)?] }))
}

/// Measures a problem with one player.
#[pyfunction]
pub fn study_problem<'py>(
    asked: Asked<'py>,
    moves: Object<'py>,
    is_goal: Object<'py>,
) -> PyResult<Outcome> {
    let Asked(name, starts, heuristics, depths, watcher) = asked;
    let List(depths) = setting("depths", List::from_text(&depths))?;
    let (mut found, mut goals) = (Exploration::new(&starts)?, Vec::new());
    while let Some(state) = found.next()? {
        goals.push(is_goal.call1((&state,))?.is_truthy()?);
        found.list(&moves.call1((state,))?)?;
    }
    // The true costs are found while Python works out the heuristics.
    let (graph, is_goal) = (found.graph, goals.clone());
    let (space, estimates) = thread::scope(|scope| {
        let solving = scope.spawn(|| Space::numbered(graph, goals));
        let estimates = estimates(&found.numbering.states, heuristics, |state| is_goal[state]);
        (solving.join().expect("solving does not panic"), estimates)
    });
    let estimates = estimates?;
    run(&watcher, |seed, runner| space.study(&name, &estimates, &depths, seed, runner))
}

/// Measures a game with two players.
#[pyfunction]
pub fn study_game<'py>(
    asked: Asked<'py>,
    functions: [Object<'py>; 3],
    backups: Vec<String>,
    judged: &str,
) -> PyResult<Outcome> {
    let (Asked(name, starts, heuristics, depths, watcher), [moves, result, first_to_move]) =
        (asked, functions);
    let List(depths) = setting("depths", List::from_text(&depths))?;
    let backups: Vec<GameBackup> =
        setting("backup", backups.iter().map(|it| choice(it)).collect())?;
    let judged: Judged = setting("judged", choice(judged))?;
    let (mut found, mut turns) = (Exploration::new(&starts)?, Vec::new());
    let starts = found.numbering.states.len();
    while let Some(state) = found.next()? {
        if let Some(result) = result.call1((&state,))?.extract()? {
            turns.push(Turn::Over(result));
            found.end_state();
            continue;
        }
        turns.push(if first_to_move.call1((&state,))?.is_truthy()? {
            Turn::First
        } else {
            Turn::Second
        });
        found.list(&moves.call1((state,))?)?;
    }
    let estimates = estimates(&found.numbering.states, heuristics, |state| {
        matches!(turns[state], Turn::Over(_))
    })?;
    let graph = found.graph;
    run(&watcher, |seed, runner| {
        GameSpace::solve(graph, turns, starts, judged)?.study(
            &name,
            (&estimates, &backups),
            &depths,
            seed,
            runner,
        )
    })
}
