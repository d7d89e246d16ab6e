//! The library's errors as Python's exceptions.

use std::io;

use plymeter::Error;
use plymeter::arena::Error as Arena;
use plymeter::records::Error as Records;
use pyo3::{PyErr, import_exception};

import_exception!(plymeter.errors, InputError);
import_exception!(plymeter.errors, RunError);
import_exception!(plymeter.errors, UsageError);

/// The library names a setting by its key, which is also its keyword.
pub fn exception(error: Error) -> PyErr {
    let text = error.to_string();
    match error {
        Error::Setting { .. } | Error::Usage(_) => UsageError::new_err(text),
        Error::File { source, .. }
        | Error::Output(source)
        | Error::Records(Records::File { source, .. })
        | Error::Arena(Arena::File { source, .. }) => io::Error::new(source.kind(), text).into(),
        Error::Input(_)
        | Error::Rating(_)
        | Error::Records(_)
        | Error::Arena(Arena::Openings(_)) => InputError::new_err(text),
        Error::Verdict(_) | Error::Pathology(_) | Error::Arena(_) => RunError::new_err(text),
    }
}
