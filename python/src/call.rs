//! One call from Python: its settings filled, its table read, and its job watched.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use plymeter::front::Request;
use plymeter::input::Input;
use plymeter::output::LeavesFiles;
use plymeter::pathology::{Several, Varying, each};
use plymeter::settings::Settings;
use plymeter::{Monitor, Result};
use pyo3::prelude::*;
use pythonize::depythonize;

use crate::cluster::Cluster;
use crate::errors::exception;
use crate::frame::PyTable;
use crate::keywords;
use crate::outcome::Outcome;
use crate::watch::Watcher;

pub struct Call<'py> {
    pub job: String,
    /// Dictionaries of plain values: text, numbers, lists and other such dictionaries.
    pub keywords: Bound<'py, PyAny>,
    pub operands: Bound<'py, PyAny>,
    pub config: Option<PathBuf>,
    pub table: Option<PyTable<'py>>,
    pub cluster: Option<Cluster>,
    pub watcher: Watcher<'py>,
}

impl Call<'_> {
    pub fn request<T: Settings + Args>(&self) -> PyResult<Request<T>> {
        let (keywords, operands) = (depythonize(&self.keywords)?, depythonize(&self.operands)?);
        keywords::request(&self.job, keywords, operands, self.config.as_deref())
    }

    /// Gives `input` the columns that it needs of the caller's table, if there is a table.
    pub fn hand_over_table(
        &self,
        input: &mut Input,
        split_by: Option<&str>,
        needs_dates: bool,
    ) -> PyResult<()> {
        if let Some(table) = &self.table {
            let needed =
                input.columns_needed(&table.0, split_by, needs_dates).map_err(exception)?;
            input.table = Some(Arc::new(table.frame(&needed)?));
        }
        Ok(())
    }

    /// Runs `job`, and writes the files that were asked for.
    pub fn run<T: Settings + Args + Sync, R: LeavesFiles + Send + Sync + 'static>(
        &self,
        request: &Request<T>,
        job: impl FnOnce(&T, &dyn Monitor) -> Result<R> + Send,
    ) -> PyResult<Outcome> {
        self.result(request, job).map(Outcome::new)
    }

    /// The same, once for each value of the settings that take a run each.
    pub fn run_each<T: Settings + Args + Sync + Varying, R: LeavesFiles + Send + Sync + 'static>(
        &self,
        request: &Request<T>,
        job: impl Fn(&T, &dyn Monitor) -> Result<R> + Send + Sync,
    ) -> PyResult<Outcome>
    where
        Several<R>: LeavesFiles,
    {
        match request.settings.varies() {
            true => self.run(request, |settings, monitor| each(settings, |one| job(one, monitor))),
            false => self.run(request, job),
        }
    }

    /// Like [`Self::run`], for a caller that looks at the result before Python does.
    pub fn result<T: Settings + Args + Sync, R: LeavesFiles + Send>(
        &self,
        request: &Request<T>,
        job: impl FnOnce(&T, &dyn Monitor) -> Result<R> + Send,
    ) -> PyResult<R> {
        let watched = |monitor: &dyn Monitor| request.run(None, monitor, job, |_| Ok(()));
        self.watcher.watch(watched)?.map_err(exception)
    }
}
