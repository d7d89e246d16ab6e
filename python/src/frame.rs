//! A table in Python's memory as the library's frame.

use std::thread;

use foldhash::HashMap;
use plymeter::input::{Column, Frame};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyList, PyString};

use crate::errors::InputError;

/// Rows between two looks for Ctrl-C.
const BATCH: usize = 1 << 18;
/// The most keys that are remembered. A column in which each row has its own is read row by row.
const MOST_KEYS: usize = 1 << 17;

/// The headers of a table, and a function from a header's index to its cells.
#[derive(FromPyObject)]
pub struct PyTable<'py>(pub Vec<String>, Bound<'py, PyAny>);

#[derive(FromPyObject)]
enum Cells<'py> {
    Plain(Bound<'py, PyList>),
    /// Rows with equal keys have equal values, which the function gives for any rows.
    Keyed(PyBuffer<u64>, Bound<'py, PyAny>),
}

impl PyTable<'_> {
    pub fn frame(&self, needed: &[usize]) -> PyResult<Frame> {
        let Self(headers, cells_of) = self;
        let cells = needed.iter().map(|&index| cells_of.call1((index,))?.extract());
        let cells: Vec<Cells> = cells.collect::<PyResult<_>>()?;
        let keys = cells.iter().map(Cells::keys).collect::<PyResult<Vec<_>>>()?;
        let groups: Vec<_> = thread::scope(|scope| {
            let start = |keys: Option<_>| keys.map(|keys| scope.spawn(move || Groups::of(keys)));
            let threads: Vec<_> = keys.into_iter().map(start).collect();
            threads.into_iter().map(|thread| thread?.join().ok()).collect()
        });
        let column = |((&index, cells), groups): ((&usize, &Cells), Option<Groups>)| {
            let (values, codes) = match cells {
                Cells::Plain(cells) => encode(cells)?,
                Cells::Keyed(_, values_of) => {
                    groups.expect("each has a thread").encode(values_of)?
                }
            };
            Ok(Column { name: headers[index].clone(), values, codes })
        };
        let columns = needed.iter().zip(&cells).zip(groups).map(column);
        Ok(Frame { columns: columns.collect::<PyResult<_>>()? })
    }
}

impl Cells<'_> {
    fn keys(&self) -> PyResult<Option<&[u64]>> {
        let Self::Keyed(keys, _) = self else { return Ok(None) };
        let keys = keys.as_slice_ptr().filter(|keys| u32::try_from(keys.len()).is_ok());
        let keys = keys.ok_or_else(|| InputError::new_err("the table has too many rows"))?;
        // SAFETY: the buffer outlives the slice, which is only read while the GIL is held and no
        // Python code runs.
        Ok(Some(unsafe { keys.as_ref() }))
    }
}

/// The rows of a column, grouped by key.
struct Groups {
    /// The first row of each group, as native `u32`s.
    firsts: Vec<u8>,
    /// Each row's group.
    groups: Vec<u32>,
}

impl Groups {
    fn of(keys: &[u64]) -> Self {
        let (mut known, mut firsts) = (HashMap::<u64, u32>::default(), Vec::new());
        let group = |(row, key): (usize, &u64)| {
            if let Some(&group) = known.get(key) {
                return group;
            }
            if known.len() == MOST_KEYS {
                known.clear();
            }
            let group = (firsts.len() / size_of::<u32>()) as u32;
            firsts.extend((row as u32).to_ne_bytes());
            known.insert(*key, group);
            group
        };
        let groups = keys.iter().enumerate().map(group).collect();
        Self { firsts, groups }
    }

    fn encode(mut self, values_of: &Bound<PyAny>) -> PyResult<(Vec<String>, Vec<u32>)> {
        let firsts = values_of.call1((PyBytes::new(values_of.py(), &self.firsts),))?;
        let (values, codes) = encode(firsts.cast()?)?;
        self.groups.iter_mut().for_each(|group| *group = codes[*group as usize]);
        Ok((values, self.groups))
    }
}

/// The distinct values of `cells`, and each one's index among those.
fn encode(cells: &Bound<PyList>) -> PyResult<(Vec<String>, Vec<u32>)> {
    let mut known = HashMap::<String, u32>::default();
    let mut code_of = |text: &str| match known.get(text) {
        Some(&code) => code,
        None => {
            let code = known.len() as u32;
            known.insert(text.to_owned(), code);
            code
        }
    };
    let mut codes = Vec::with_capacity(cells.len());
    for value in cells {
        codes.push(match value.cast_exact::<PyString>() {
            Ok(text) => code_of(text.to_str()?),
            Err(_) => code_of(&cell(&value)?),
        });
        if codes.len() % BATCH == 0 {
            cells.py().check_signals()?;
        }
    }
    let mut values = vec![String::new(); known.len()];
    for (text, code) in known {
        values[code as usize] = text;
    }
    Ok((values, codes))
}

/// A value as a CSV file would spell it.
fn cell(value: &Bound<PyAny>) -> PyResult<String> {
    let is_missing = match value.cast::<PyFloat>() {
        Ok(number) => number.value().is_nan(),
        Err(_) => matches!(value.get_type().name()?.to_str()?, "NoneType" | "NAType" | "NaTType"),
    };
    if is_missing { Ok(String::new()) } else { spelling(value) }
}

/// One cell as it would be typed: `1e4` as 10000, and `True` as true.
fn spelling(value: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(text) = value.cast::<PyString>() {
        Ok(text.to_str()?.to_owned())
    } else if let Ok(number) = value.cast::<PyFloat>() {
        Ok(number.value().to_string())
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        Ok(String::from_utf8_lossy(bytes.as_bytes()).into_owned())
    } else if let Ok(flag) = value.extract::<bool>() {
        Ok(flag.to_string())
    } else if value.hasattr("__fspath__")? {
        spelling(&value.call_method0("__fspath__")?)
    } else {
        value.str()?.extract()
    }
}
