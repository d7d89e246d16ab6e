//! One call from Python: its options parsed, its table read, and its job watched.

use std::path::Path;

use clap::Args;
use plymeter::input::{Frame, Input, Reading};
use plymeter::options::parse;
use plymeter::output::{Illustrated, Pictures};
use plymeter::{Monitor, Result};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::cluster::Cluster;
use crate::errors::exception;
use crate::frame::Table;
use crate::keywords::Keywords;
use crate::outcome::Outcome;
use crate::watch::Watcher;

/// A job's options, with the files to draw its result into.
#[derive(Args)]
#[group(skip)]
pub struct Drawn<Options: Args> {
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub pictures: Pictures,
}

pub struct Call<'py> {
    pub job: String,
    pub keywords: Keywords,
    pub given: Bound<'py, PyDict>,
    pub operands: Vec<String>,
    pub table: Option<Table<'py>>,
    pub cluster: Option<Cluster>,
    pub watcher: Watcher<'py>,
}

impl Call<'_> {
    pub fn parse<T: Args>(&self) -> PyResult<T> {
        self.raise(parse(self.keywords.words(&self.job, &self.given, self.operands.clone())?))
    }

    /// The columns of the caller's table that `input` needs, if there is a table.
    pub fn frame(&self, input: &Input) -> PyResult<Option<Frame>> {
        let frame = |table: &Table| table.frame(&self.raise(input.columns_needed(&table.0))?);
        self.table.as_ref().map(frame).transpose()
    }

    /// Runs `job`, which will create the folder `out`, and draws its result.
    pub fn run<R: Illustrated + Send + Sync + 'static>(
        &self,
        pictures: &Pictures,
        out: Option<&Path>,
        job: impl FnOnce(&dyn Monitor) -> Result<R> + Send,
    ) -> PyResult<Outcome> {
        let draw = |monitor: &dyn Monitor| {
            pictures.check(out)?;
            let result = job(monitor)?;
            pictures.save(&result, None, monitor).map(|()| Outcome::new(result))
        };
        self.raise(self.watcher.watch(&self.keywords, draw)?)
    }

    fn raise<T>(&self, result: Result<T>) -> PyResult<T> {
        result.map_err(|error| exception(&error, &self.keywords))
    }
}

/// The games of `frame`, or else of the files.
pub fn read(input: &Input, frame: Option<Frame>, monitor: &dyn Monitor) -> Result<Reading> {
    frame.map_or_else(|| input.read(monitor), |frame| input.read_frame(&frame, monitor))
}
