//! A job's result, in each form that Python may ask for.

use std::path::PathBuf;

use plymeter::number::counted;
use plymeter::output::{Illustrated, Pictures};
use plymeter::rate::RatingList;
use plymeter::report::{Align, Block, Row, printable, to_text};
use plymeter::split::{List, RatingLists};
use plymeter::{Format, Monitor};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde_json::Value;

use crate::errors::exception;
use crate::watch::Watcher;

/// A table shows this many rows at a prompt or in a notebook.
const PREVIEW_ROWS: usize = 60;

/// [`Illustrated`] as a trait object.
trait Shown: std::any::Any + Send + Sync {
    fn type_name(&self) -> &'static str;
    fn blocks(&self) -> Vec<Block>;
    fn rows(&self) -> Vec<Row>;
    fn printed(&self, format: Format) -> std::io::Result<String>;
    fn svg(&self) -> String;
    fn page(&self) -> String;
    fn save(&self, pictures: &Pictures, monitor: &dyn Monitor) -> plymeter::Result<()>;
}

impl<T: Illustrated + Send + Sync + 'static> Shown for T {
    fn type_name(&self) -> &'static str {
        std::any::type_name::<T>()
    }

    fn blocks(&self) -> Vec<Block> {
        plymeter::Report::blocks(self)
    }

    fn rows(&self) -> Vec<Row> {
        plymeter::Report::rows(self)
    }

    fn printed(&self, format: Format) -> std::io::Result<String> {
        let mut bytes = Vec::new();
        plymeter::report::write(self, format, &mut bytes)?;
        String::from_utf8(bytes).map_err(std::io::Error::other)
    }

    fn svg(&self) -> String {
        self.picture().svg()
    }

    fn page(&self) -> String {
        Illustrated::page(self).html(None)
    }

    fn save(&self, pictures: &Pictures, monitor: &dyn Monitor) -> plymeter::Result<()> {
        pictures.save(self, None, monitor)
    }
}

#[pyclass(frozen, module = "plymeter._core")]
pub struct Outcome(Box<dyn Shown>);

impl Outcome {
    pub fn new(result: impl Illustrated + Send + Sync + 'static) -> Self {
        Self(Box::new(result))
    }

    fn preview_blocks(&self) -> Vec<Block> {
        let shorten = |block| match block {
            Block::Table(mut table) if table.rows.len() > PREVIEW_ROWS => {
                let rest = counted(table.rows.drain(PREVIEW_ROWS..).len() as u64, "more row");
                vec![Block::Table(table), Block::Text(vec![format!("… and {rest}.")])]
            }
            block => vec![block],
        };
        self.0.blocks().into_iter().flat_map(shorten).collect()
    }
}

#[pymethods]
impl Outcome {
    /// The name of the result's type, which its class in Python has too.
    fn kind(&self) -> &'static str {
        let without_parameters = self.0.type_name().split('<').next().unwrap_or_default();
        without_parameters.rsplit("::").next().unwrap_or_default()
    }

    fn json(&self, py: Python) -> PyResult<String> {
        Ok(py.detach(|| self.0.printed(Format::Json))?)
    }

    /// The JSON of a rating list's players, which is far shorter than that of its matchups.
    fn players(&self) -> Option<String> {
        let list = (&*self.0 as &dyn std::any::Any).downcast_ref::<RatingList>()?;
        let players: Vec<_> = list.shown().iter().map(|(_, player)| player).collect();
        serde_json::to_string(&players).ok()
    }

    /// Where the games were divided by a tag, each value with its rating list.
    fn lists(&self) -> Vec<(String, Self)> {
        let all = (&*self.0 as &dyn std::any::Any).downcast_ref::<RatingLists>();
        let lists = all.into_iter().flat_map(|all| &all.lists);
        lists.map(|List { value, list }| (value.clone(), Self::new(list.clone()))).collect()
    }

    /// The columns of the result's CSV.
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (rows, columns) = (py.detach(|| self.0.rows()), PyDict::new(py));
        let mut cells: Vec<_> = rows.iter().map(Row::values).collect();
        for name in rows.first().into_iter().flat_map(Row::keys) {
            let column = cells.iter_mut().map(|row| scalar(py, row.next().unwrap_or(&Value::Null)));
            columns.set_item(name, PyList::new(py, column.collect::<PyResult<Vec<_>>>()?)?)?;
        }
        Ok(columns)
    }

    fn text(&self, py: Python) -> String {
        py.detach(|| to_text(&self.0.blocks()))
    }

    fn markdown(&self, py: Python) -> PyResult<String> {
        Ok(py.detach(|| self.0.printed(Format::Markdown))?)
    }

    fn preview(&self, py: Python) -> String {
        py.detach(|| to_text(&self.preview_blocks()))
    }

    /// The preview: a heading as a string, a paragraph as a list, and a table as a tuple of its
    /// titles, whether each column is aligned left, and its rows.
    fn blocks<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let shown = |texts: &[String]| -> Vec<_> {
            texts.iter().map(|text| printable(text).into_owned()).collect()
        };
        let convert = |block| match block {
            Block::Heading(title) => printable(&title).into_bound_py_any(py),
            Block::Text(lines) | Block::Verbatim(lines) => shown(&lines).into_bound_py_any(py),
            Block::Table(table) => {
                let (titles, aligns): (Vec<_>, Vec<_>) = table.columns.into_iter().unzip();
                let lefts: Vec<_> = aligns.into_iter().map(|align| align == Align::Left).collect();
                let rows: Vec<_> = table.rows.iter().map(|row| shown(row)).collect();
                (shown(&titles), lefts, rows).into_bound_py_any(py)
            }
        };
        py.detach(|| self.preview_blocks()).into_iter().map(convert).collect()
    }

    fn svg(&self, py: Python) -> String {
        py.detach(|| self.0.svg())
    }

    fn page(&self, py: Python) -> String {
        py.detach(|| self.0.page())
    }

    fn save(
        &self,
        plot: Option<PathBuf>,
        report: Option<PathBuf>,
        style: (Option<Vec<u32>>, Option<String>, bool),
        watcher: Watcher,
    ) -> PyResult<()> {
        let (size, title, no_caption) = style;
        let pictures = Pictures {
            plot,
            report,
            plot_size: size.map(plymeter::settings::List),
            plot_title: title.clone(),
            title,
            no_caption,
        };
        let save = |monitor: &dyn Monitor| {
            pictures.check(&[], None).and_then(|()| self.0.save(&pictures, monitor))
        };
        watcher.watch(save)?.map_err(exception)
    }
}

fn scalar<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) if number.is_f64() => number.as_f64().into_bound_py_any(py),
        Value::Number(number) => number.as_i128().into_bound_py_any(py),
        Value::String(text) => text.into_bound_py_any(py),
        nested => nested.to_string().into_bound_py_any(py),
    }
}
