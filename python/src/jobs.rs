//! Which function of the library each job calls.

use plymeter::matches::Configured;
use plymeter::pathology::{self, PuzzleOptions, ThesisOptions, ThresholdOptions, TreesOptions};
use plymeter::{compare, ladder, matches, rate, split, sprt};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{Call, Drawn, read};
use crate::cluster::{self, Cluster};
use crate::frame::Table;
use crate::keywords::Keywords;
use crate::outcome::Outcome;
use crate::watch::Watcher;

/// The keywords of `job`, each with its help.
#[pyfunction]
pub fn describe(job: &str) -> PyResult<Vec<(String, String)>> {
    Ok(find(job)?.0.describe())
}

/// Runs `job`. `operands` are its positional words, and `table` takes the place of its files.
#[pyfunction]
pub fn run<'py>(
    job: String,
    operands: Vec<String>,
    given: Bound<'py, PyDict>,
    table: Option<Table<'py>>,
    tasks: Option<Py<PyAny>>,
    watcher: Watcher<'py>,
) -> PyResult<Outcome> {
    let is_split = job == "rate" && given.contains("split_by")?;
    let (keywords, start) = find(if is_split { "split" } else { &job })?;
    start(&Call { job, keywords, given, operands, table, cluster: tasks.map(Cluster), watcher })
}

type Start = Box<dyn Fn(&Call) -> PyResult<Outcome>>;

fn find(job: &str) -> PyResult<(Keywords, Start)> {
    fn entry<T: clap::Args + 'static>(job: fn(&Call, T) -> PyResult<Outcome>) -> (Keywords, Start) {
        (Keywords::of::<T>(), Box::new(move |call| job(call, call.parse()?)))
    }
    Ok(match job {
        "rate" => entry(rate),
        "split" => entry(rate_each),
        "compare" => entry(compare),
        "sprt" => entry(sprt),
        "match" => entry(play_match),
        "ladder" => entry(play_ladder),
        "trees" => entry(trees),
        "threshold" => entry(threshold),
        "puzzle" => entry(puzzle),
        "thesis" => entry(thesis),
        "engine" => entry(engine),
        _ => return Err(PyKeyError::new_err(job.to_owned())),
    })
}

fn rate(call: &Call, Drawn { options, pictures }: Drawn<rate::Options>) -> PyResult<Outcome> {
    let frame = call.frame(&options.input)?;
    call.run(&pictures, None, |monitor| {
        rate::rate_with(&options, monitor, || read(&options.input, frame, monitor))
    })
}

#[derive(clap::Args)]
#[group(skip)]
struct SplitOptions {
    #[command(flatten)]
    rate: rate::Options,
    #[arg(long)]
    split_by: String,
}

fn rate_each(call: &Call, Drawn { options, pictures }: Drawn<SplitOptions>) -> PyResult<Outcome> {
    let SplitOptions { rate, split_by } = &options;
    let frame = call.frame(&split::input(rate, split_by))?;
    call.run(&pictures, None, |monitor| {
        split::rate_each_with(rate, split_by, monitor, |input| read(input, frame, monitor))
    })
}

fn compare(call: &Call, Drawn { options, pictures }: Drawn<compare::Options>) -> PyResult<Outcome> {
    let frame = call.frame(&options.input)?;
    call.run(&pictures, None, |monitor| {
        compare::compare_with(&options, monitor, || read(&options.input, frame, monitor))
    })
}

fn sprt(call: &Call, Drawn { options, pictures }: Drawn<sprt::Options>) -> PyResult<Outcome> {
    let frame = call.frame(&options.input)?;
    call.run(&pictures, None, |monitor| {
        sprt::sprt_with(&options, || read(&options.input, frame, monitor))
    })
}

fn play_match(call: &Call, flags: Configured<Drawn<matches::Options>>) -> PyResult<Outcome> {
    let (Drawn { options, pictures }, cluster) = (flags.0, call.cluster.as_ref());
    let running = &options.conditions.running;
    call.run(&pictures, running.out.as_deref(), |monitor| {
        cluster::play(cluster, running, monitor, |games| matches::play_on(&options, games, monitor))
    })
}

fn play_ladder(call: &Call, flags: Configured<Drawn<ladder::Options>>) -> PyResult<Outcome> {
    let (Drawn { options, pictures }, cluster) = (flags.0, call.cluster.as_ref());
    let running = &options.conditions.running;
    call.run(&pictures, running.out.as_deref(), |monitor| {
        cluster::play(cluster, running, monitor, |games| ladder::play_on(&options, games, monitor))
    })
}

fn trees(call: &Call, Drawn { options, pictures }: Drawn<TreesOptions>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    call.run(&pictures, None, |monitor| {
        cluster::sweep(cluster, monitor, |on| pathology::trees_on(&options, on, monitor))
    })
}

fn threshold(call: &Call, flags: Drawn<ThresholdOptions>) -> PyResult<Outcome> {
    let (Drawn { options, pictures }, cluster) = (flags, call.cluster.as_ref());
    call.run(&pictures, None, |monitor| {
        cluster::sweep(cluster, monitor, |on| pathology::threshold_on(&options, on, monitor))
    })
}

fn thesis(call: &Call, Drawn { options, pictures }: Drawn<ThesisOptions>) -> PyResult<Outcome> {
    let cluster = call.cluster.as_ref();
    call.run(&pictures, options.out.as_deref(), |monitor| {
        cluster::sweep(cluster, monitor, |on| pathology::thesis_on(&options, on, monitor))
    })
}

fn puzzle(call: &Call, Drawn { options, pictures }: Drawn<PuzzleOptions>) -> PyResult<Outcome> {
    call.run(&pictures, None, |monitor| pathology::puzzle(&options, monitor))
}

fn engine(call: &Call, flags: Configured<Drawn<pathology::engine::Options>>) -> PyResult<Outcome> {
    let Drawn { options, pictures } = flags.0;
    let out = options.running.out.as_deref();
    call.run(&pictures, out, |monitor| pathology::engine::measure(&options, monitor))
}
