//! A table in Python's memory as the library's frame.

use std::array::from_fn;
use std::thread::{self, Scope, ScopedJoinHandle};

use foldhash::HashMap;
use plymeter::input::{Column, Frame};
use pyo3::buffer::{Element, PyBuffer};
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
    /// Arrow's strings. Each chunk has the offset of each string and of the end, and the bytes.
    Texts {
        chunks: Vec<(PyBuffer<u64>, PyBuffer<u8>)>,
    },
}

/// A column's distinct values, and each row's index among those.
type Encoded = (Vec<String>, Vec<u32>);

/// What a thread can do for a column without Python.
enum Prepared {
    Groups(Groups),
    Encoded(Encoded),
}

impl PyTable<'_> {
    pub fn frame(&self, needed: &[usize]) -> PyResult<Frame> {
        let Self(headers, cells_of) = self;
        let cells = needed.iter().map(|&index| cells_of.call1((index,))?.extract());
        let cells: Vec<Cells> = cells.collect::<PyResult<_>>()?;
        let prepared = thread::scope(|scope| {
            let mut threads = Vec::new();
            for cells in &cells {
                threads.push(cells.prepare(scope)?);
            }
            PyResult::Ok(Vec::from_iter(threads.into_iter().map(|thread| thread?.join().ok())))
        })?;
        let mut columns = Vec::new();
        for ((&index, cells), prepared) in needed.iter().zip(&cells).zip(prepared) {
            let (values, codes) = match (cells, prepared) {
                (Cells::Plain(cells), _) => encode(cells)?,
                (Cells::Keyed(_, values_of), Some(Prepared::Groups(groups))) => {
                    groups.encode(values_of)?
                }
                (_, Some(Prepared::Encoded(encoded))) => encoded,
                _ => return Err(InputError::new_err("a column of the table is damaged")),
            };
            columns.push(Column { name: headers[index].clone(), values, codes });
        }
        Ok(Frame { columns })
    }
}

impl Cells<'_> {
    /// Starts the column's thread, if it needs one.
    fn prepare<'a>(
        &'a self,
        scope: &'a Scope<'a, '_>,
    ) -> PyResult<Option<ScopedJoinHandle<'a, Prepared>>> {
        Ok(match self {
            Self::Plain(_) => None,
            Self::Keyed(keys, _) => {
                let keys = slice(keys);
                check_rows(keys.len())?;
                Some(scope.spawn(move || Prepared::Groups(Groups::of(keys))))
            }
            Self::Texts { chunks } => {
                let chunks: Vec<_> =
                    chunks.iter().map(|(offsets, bytes)| (slice(offsets), slice(bytes))).collect();
                check_rows(chunks.iter().map(|(offsets, _)| offsets.len() - 1).sum())?;
                Some(scope.spawn(move || Prepared::Encoded(encode_texts(&chunks))))
            }
        })
    }
}

fn check_rows(rows: usize) -> PyResult<()> {
    u32::try_from(rows).is_ok().ok_or_else(|| InputError::new_err("the table has too many rows"))
}

fn slice<T: Element>(buffer: &PyBuffer<T>) -> &[T] {
    let items = buffer.as_slice_ptr().expect("our Python code hands over contiguous arrays");
    // SAFETY: the buffer outlives the slice, which is only read while the GIL is held and no
    // Python code runs.
    unsafe { items.as_ref() }
}

fn encode_texts(chunks: &[(&[u64], &[u8])]) -> Encoded {
    let (mut short, mut long) = (HashMap::<u128, u32>::default(), HashMap::<&[u8], u32>::default());
    let mut values = Vec::new();
    let mut codes = Vec::with_capacity(chunks.iter().map(|(offsets, _)| offsets.len()).sum());
    for (offsets, bytes) in chunks {
        for &[start, end] in offsets.array_windows() {
            let (rest, length) = (&bytes[start as usize..], (end - start) as usize);
            let add_value = || {
                values.push(String::from_utf8_lossy(&rest[..length]).into_owned());
                values.len() as u32 - 1
            };
            codes.push(match length {
                ..16 => *short.entry(packed(rest, length)).or_insert_with(add_value),
                _ => *long.entry(&rest[..length]).or_insert_with(add_value),
            });
        }
    }
    (values, codes)
}

/// The first `length` bytes, under 16, as one number, which is far quicker to hash and compare.
#[inline]
fn packed(bytes: &[u8], length: usize) -> u128 {
    let sixteen = bytes.first_chunk().copied();
    let sixteen =
        sixteen.unwrap_or_else(|| from_fn(|index| bytes.get(index).copied().unwrap_or(0)));
    // The bit above the text marks its end.
    let end = 1 << (8 * length);
    u128::from_le_bytes(sixteen) & (end - 1) | end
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

    fn encode(mut self, values_of: &Bound<PyAny>) -> PyResult<Encoded> {
        let firsts = values_of.call1((PyBytes::new(values_of.py(), &self.firsts),))?;
        let (values, codes) = encode(firsts.cast()?)?;
        self.groups.iter_mut().for_each(|group| *group = codes[*group as usize]);
        Ok((values, self.groups))
    }
}

fn encode(cells: &Bound<PyList>) -> PyResult<Encoded> {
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
