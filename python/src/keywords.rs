//! A job's keywords: their help, and the settings that they fill.

use std::fmt::Write;
use std::path::Path;

use clap::{Arg, Args};
use plymeter::front::{Config, Keys, Request, fill};
use plymeter::settings::Settings;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use toml::Table;

use crate::errors::exception;

/// Placeholders of values that the help does not repeat.
const UNITS: [&str; 4] = ["SECONDS", "MILLISECONDS", "CENTIPAWNS", "PERCENT"];
/// Only a file may have it, so that one file serves the command line too.
const NOT_A_KEYWORD: &str = "format";

/// Each keyword with its help.
pub fn describe<T: Settings + Args>() -> Vec<(String, String)> {
    let keys = Keys::of::<Request<T>>();
    let shown = keys.named().filter(|arg| !arg.is_hide_set() && arg.get_id() != NOT_A_KEYWORD);
    shown.map(|arg| (arg.get_id().to_string(), help(arg, &keys))).collect()
}

fn help(arg: &Arg, keys: &Keys) -> String {
    let mut help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    // The longest first, so that `--depths` is not taken for `--depth`.
    let mut flags: Vec<_> =
        keys.named().filter_map(|it| Some((it.get_long()?, it.get_id()))).collect();
    flags.sort_by_key(|(flag, _)| std::cmp::Reverse(flag.len()));
    for (flag, keyword) in flags {
        help = help.replace(&format!("--{flag}"), &format!("`{keyword}`"));
    }
    if let Some([unit]) = arg.get_value_names()
        && UNITS.contains(&unit.as_str())
    {
        let _ = write!(help, " ({})", unit.to_lowercase());
    }
    if let [default] = arg.get_default_values() {
        let _ = write!(help, " [default: {}]", default.display());
    }
    help
}

/// The request of a call of `job`. Its `keywords` replace the values of the TOML file `config`.
/// `operands` are its positional arguments, by key.
pub fn request<T: Settings + Args>(
    job: &str,
    keywords: Table,
    operands: Table,
    config: Option<&Path>,
) -> PyResult<Request<T>> {
    let keys = Keys::of::<Request<T>>();
    let mut values = match keys.by_key(keywords) {
        Ok(values) if values.contains_key(NOT_A_KEYWORD) => {
            return Err(unknown(job, NOT_A_KEYWORD, None));
        }
        Ok(values) => values,
        Err(name) => return Err(unknown(job, &name, keys.closest(&name))),
    };
    values.extend(operands);
    let Some(path) = config else { return fill(&values).map_err(exception) };
    let mut file = Config::read(path, &keys).map_err(exception)?;
    file.values.retain(|key, _| !values.contains_key(key));
    values.extend(file.values.clone());
    let request: Request<T> = fill(&values).map_err(|error| exception(file.blame(error)))?;
    request.settings.check().map_err(|error| exception(file.blame(error)))?;
    Ok(Request { config: Some(path.into()), ..request })
}

fn unknown(job: &str, keyword: &str, closest: Option<&str>) -> PyErr {
    let hint = closest.map(|known| format!("; did you mean '{known}'?")).unwrap_or_default();
    PyTypeError::new_err(format!("{job}() got an unexpected keyword argument '{keyword}'{hint}"))
}
