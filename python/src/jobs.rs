//! Which function of the library each job calls.

use std::path::PathBuf;

use clap::Args;
use plymeter::compare::{self, CompareSettings};
use plymeter::front::{Request, ThesisFiles};
use plymeter::ladder::{self, LadderSettings};
use plymeter::matches::{self, MatchSettings};
use plymeter::over_time::rate_over_time;
use plymeter::pathology::engine::{self, EngineSettings};
use plymeter::pathology::{
    self, GameSettings, MctsSettings, PathsSettings, PuzzleSettings, ThresholdSettings,
    TreesSettings,
};
use plymeter::predict::{self, PredictSettings};
use plymeter::rate;
use plymeter::resume::{self, Command, ResumeSettings};
use plymeter::settings::Settings;
use plymeter::split::{self, SplitSettings};
use plymeter::sprt::{self, SprtSettings};
use plymeter::tune::{self, TuneSettings};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use crate::call::Call;
use crate::cluster::{self, Cluster};
use crate::errors::exception;
use crate::frame::PyTable;
use crate::keywords;
use crate::outcome::Outcome;
use crate::watch::Watcher;

/// The keywords of `job`, each with its help.
#[pyfunction]
pub fn describe(job: &str) -> PyResult<Vec<(String, String)>> {
    Ok((find(job)?.describe)())
}

/// Runs `job`. `operands` are its positional arguments by key, and `table` takes the place of files.
#[pyfunction]
pub fn run<'py>(
    job: String,
    keywords: Bound<'py, PyAny>,
    operands: Bound<'py, PyAny>,
    config: Option<PathBuf>,
    table: Option<PyTable<'py>>,
    tasks: Option<Py<PyAny>>,
    watcher: Watcher<'py>,
) -> PyResult<Outcome> {
    let start = find(&job)?.start;
    start(&Call { job, keywords, operands, config, table, cluster: tasks.map(Cluster), watcher })
}

type Start = Box<dyn Fn(&Call) -> PyResult<Outcome>>;

struct Job {
    describe: fn() -> Vec<(String, String)>,
    start: Start,
}

impl Job {
    fn new<T: Settings + Args + 'static>(job: fn(&Call, Request<T>) -> PyResult<Outcome>) -> Self {
        Self {
            describe: keywords::describe::<T>,
            start: Box::new(move |call| job(call, call.request()?)),
        }
    }
}

fn find(job: &str) -> PyResult<Job> {
    Ok(match job {
        "rate" => Job::new(rate),
        "compare" => Job::new(compare),
        "predict" => Job::new(predict),
        "sprt" => Job::new(sprt),
        "match" => Job::new(play_match),
        "ladder" => Job::new(play_ladder),
        "tune" => Job::new(tune),
        "resume" => Job::new(carry_on),
        "trees" => Job::new(trees),
        "threshold" => Job::new(threshold),
        "puzzle" => Job::new(puzzle),
        "paths" => Job::new(paths),
        "mcts" => Job::new(mcts),
        "game" => Job::new(game),
        "thesis" => Job::new(thesis),
        "engine" => Job::new(engine),
        _ => return Err(PyKeyError::new_err(job.to_owned())),
    })
}

fn rate(call: &Call, mut request: Request<SplitSettings>) -> PyResult<Outcome> {
    request.read_dates_for_report();
    let SplitSettings { rate, split_by, time, .. } = &mut request.settings;
    let needs_dates = time.over_time || rate.needs_families();
    call.hand_over_table(&mut rate.input, split_by.as_deref(), needs_dates)?;
    match split_by {
        _ if time.over_time => call.run(&request, rate_over_time),
        Some(_) => call.run(&request, split::rate_each),
        None => call.run(&request, |settings, monitor| rate::rate(&settings.rate, monitor)),
    }
}

fn predict(call: &Call, mut request: Request<PredictSettings>) -> PyResult<Outcome> {
    let needs_dates = request.settings.needs_dates();
    call.hand_over_table(&mut request.settings.input, None, needs_dates)?;
    match request.settings.test_from {
        Some(_) => call.run(&request, predict::score),
        None => call.run(&request, predict::predict),
    }
}

fn compare(call: &Call, mut request: Request<CompareSettings>) -> PyResult<Outcome> {
    call.hand_over_table(&mut request.settings.input, None, false)?;
    call.run(&request, compare::compare)
}

fn sprt(call: &Call, mut request: Request<SprtSettings>) -> PyResult<Outcome> {
    call.hand_over_table(&mut request.settings.input, None, false)?;
    let result = call.result(&request, sprt::sprt)?;
    request.settings.hypotheses.judge(Some(&result)).map_err(exception)?;
    Ok(Outcome::new(result))
}

fn play_match(call: &Call, request: Request<MatchSettings>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    let result = call.result(&request, |settings, monitor| {
        let running = &settings.conditions.running;
        cluster::play(cluster, running, monitor, |on| matches::play_on(settings, on, monitor))
    })?;
    request.settings.hypotheses.judge(result.sprt.as_ref()).map_err(exception)?;
    Ok(Outcome::new(result))
}

fn play_ladder(call: &Call, request: Request<LadderSettings>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    call.run(&request, |settings, monitor| {
        let running = &settings.conditions.running;
        cluster::play(cluster, running, monitor, |on| ladder::play_on(settings, on, monitor))
    })
}

fn tune(call: &Call, request: Request<TuneSettings>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    call.run(&request, |settings, monitor| {
        let running = &settings.conditions.running;
        cluster::play(cluster, running, monitor, |on| tune::tune_on(settings, on, monitor))
    })
}

fn carry_on(call: &Call, request: Request<ResumeSettings>) -> PyResult<Outcome> {
    match resume::restore(&request.settings).map_err(exception)? {
        Command::Match(run) => play_match(call, request.with(*run)),
        Command::Ladder(run) => play_ladder(call, request.with(*run)),
        Command::Tune(run) => tune(call, request.with(*run)),
        Command::Engine(run) => engine(call, request.with(*run)),
    }
}

fn engine(call: &Call, request: Request<EngineSettings>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    call.run(&request, |settings, monitor| {
        cluster::play(cluster, &settings.running, monitor, |on| {
            engine::measure_on(settings, on, monitor)
        })
    })
}

fn trees(call: &Call, request: Request<TreesSettings>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    call.run_each(&request, |settings, monitor| {
        cluster::sweep(cluster, monitor, |on| pathology::trees_on(settings, on, monitor))
    })
}

fn threshold(call: &Call, request: Request<ThresholdSettings>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    call.run_each(&request, |settings, monitor| {
        cluster::sweep(cluster, monitor, |on| pathology::threshold_on(settings, on, monitor))
    })
}

fn thesis(call: &Call, request: Request<ThesisFiles>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    call.run(&request, |files, monitor| {
        cluster::sweep(cluster, monitor, |on| pathology::thesis_on(&files.thesis, on, monitor))
    })
}

fn puzzle(call: &Call, request: Request<PuzzleSettings>) -> PyResult<Outcome> {
    call.run_each(&request, pathology::puzzle)
}

fn paths(call: &Call, request: Request<PathsSettings>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    call.run(&request, |settings, monitor| {
        cluster::sweep(cluster, monitor, |on| pathology::paths_on(settings, on, monitor))
    })
}

fn mcts(call: &Call, request: Request<MctsSettings>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    call.run(&request, |settings, monitor| {
        cluster::sweep(cluster, monitor, |on| pathology::mcts_on(settings, on, monitor))
    })
}

fn game(call: &Call, request: Request<GameSettings>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    call.run(&request, |settings, monitor| {
        cluster::sweep(cluster, monitor, |on| pathology::game_on(settings, on, monitor))
    })
}
