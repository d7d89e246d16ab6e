//! A problem or a game that is given as Python functions. Each is called once for each state.

use plymeter::pathology::{
    self, Estimates, GameBackup, GameSpace, Graph, Judged, Runner, Space, Studies, Study, Turn,
};
use plymeter::settings::{Compute, List, Value, choice};
use plymeter::{Error, Monitor};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};

use crate::errors::exception;
use crate::outcome::Outcome;
use crate::watch::Watcher;

type Object<'py> = Bound<'py, PyAny>;

/// States between two looks for Ctrl-C, which matter where the functions are not Python's own.
const BETWEEN_LOOKS: usize = 1 << 12;

/// States, numbered in the order in which they are found. Python hashes and compares them.
struct Exploration<'py> {
    states: Vec<Object<'py>>,
    numbers: Bound<'py, PyDict>,
    graph: Graph,
}

impl<'py> Exploration<'py> {
    fn new(starts: &Object<'py>) -> PyResult<Self> {
        let mut found =
            Self { states: Vec::new(), numbers: PyDict::new(starts.py()), graph: Graph::default() };
        for start in starts.try_iter()? {
            Graph::check_number(found.number(start?)?).map_err(refusal)?;
        }
        Ok(found)
    }

    fn number(&mut self, state: Object<'py>) -> PyResult<u32> {
        if let Some(number) = self.numbers.get_item(&state)? {
            return number.cast::<PyInt>()?.extract();
        }
        self.numbers.set_item(&state, self.states.len())?;
        self.states.push(state);
        Ok(self.states.len() as u32 - 1)
    }

    /// The first state whose moves are not yet listed.
    fn next(&self) -> PyResult<Option<Object<'py>>> {
        if self.graph.states().is_multiple_of(BETWEEN_LOOKS) {
            self.numbers.py().check_signals()?;
        }
        Ok(self.states.get(self.graph.states()).cloned())
    }

    /// Lists that state's `moves`: states, or a dictionary of states and costs.
    fn list(&mut self, moves: &Object<'py>) -> PyResult<()> {
        let mut add = |target, cost| {
            let target = self.number(target)?;
            self.graph.add_move(target, cost).map_err(refusal)
        };
        match moves.cast::<PyDict>() {
            Ok(costs) => {
                costs.iter().try_for_each(|(target, cost)| add(target, cost.extract()?))?
            }
            Err(_) => moves.try_iter()?.try_for_each(|target| add(target?, 1.0))?,
        }
        self.graph.end_state();
        Ok(())
    }

    /// Each heuristic's values. It is not asked about a state that `is_end`.
    fn estimates(
        &self,
        heuristics: Vec<(String, Object<'py>)>,
        is_end: impl Fn(usize) -> bool,
    ) -> PyResult<Vec<Estimates>> {
        let mut all = Vec::new();
        for (name, heuristic) in heuristics {
            let mut values = Vec::with_capacity(self.states.len());
            for (number, state) in self.states.iter().enumerate() {
                values.push(if is_end(number) {
                    0.0
                } else {
                    heuristic.call1((state,))?.extract()?
                });
            }
            all.push((name, values));
        }
        Ok(all)
    }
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
    let estimates = found.estimates(heuristics, |state| goals[state])?;
    let graph = found.graph;
    run(&watcher, |seed, runner| {
        Space::numbered(graph, goals).study(&name, &estimates, &depths, seed, runner)
    })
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
    let starts = found.states.len();
    while let Some(state) = found.next()? {
        if let Some(result) = result.call1((&state,))?.extract()? {
            turns.push(Turn::Over(result));
            found.graph.end_state();
            continue;
        }
        turns.push(if first_to_move.call1((&state,))?.is_truthy()? {
            Turn::First
        } else {
            Turn::Second
        });
        found.list(&moves.call1((state,))?)?;
    }
    let estimates = found.estimates(heuristics, |state| matches!(turns[state], Turn::Over(_)))?;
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
