//! Keyword arguments as flags, and flags in messages as keywords.

use std::fmt::Write;

use clap::{Arg, ArgAction, Args, Command};
use plymeter::matches::flag_values;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyMapping, PyString};
use toml::Value;

use crate::errors::UsageError;

/// Deeper values hold themselves.
const DEEPEST_VALUE: usize = 8;

/// Placeholders of values that the help does not repeat.
const UNITS: [&str; 4] = ["SECONDS", "MILLISECONDS", "CENTIPAWNS", "PERCENT"];

/// The flags of one job. A flag's keyword is the name of its field.
pub struct Keywords(Command);

impl Keywords {
    pub fn of<T: Args>() -> Self {
        Self(T::augment_args(Command::new("plymeter")))
    }

    fn flags(&self) -> impl Iterator<Item = &Arg> {
        self.0.get_arguments().filter(|arg| !arg.is_positional())
    }

    /// Each keyword with its help.
    pub fn describe(&self) -> Vec<(String, String)> {
        let describe = |flag: &Arg| {
            let mut help = flag.get_help().map(ToString::to_string).unwrap_or_default();
            if let Some([unit]) = flag.get_value_names()
                && UNITS.contains(&unit.as_str())
            {
                let _ = write!(help, " ({})", unit.to_lowercase());
            }
            if let [default] = flag.get_default_values() {
                let _ = write!(help, " [default: {}]", default.display());
            }
            (flag.get_id().to_string(), self.reword(&help))
        };
        self.flags().filter(|flag| !flag.is_hide_set()).map(describe).collect()
    }

    /// The command line that a call stands for. `None` leaves a flag out.
    pub fn words(
        &self,
        job: &str,
        keywords: &Bound<PyDict>,
        operands: Vec<String>,
    ) -> PyResult<Vec<String>> {
        let mut words = Vec::new();
        for (keyword, value) in keywords {
            let keyword: String = keyword.extract()?;
            let flag = self.find(&keyword).ok_or_else(|| self.unknown(job, &keyword))?;
            let long = flag.get_long().unwrap_or_default();
            if value.is_none() {
                continue;
            }
            if !matches!(flag.get_action(), ArgAction::SetTrue) {
                let values = flag_values(flag, &nested(&value, DEEPEST_VALUE)?);
                words.extend(values.iter().map(|value| format!("--{long}={value}")));
            } else if value.is_instance_of::<PyString>() {
                return Err(UsageError::new_err(format!("`{keyword}` is True or False")));
            } else if value.is_truthy()? {
                words.push(format!("--{long}"));
            }
        }
        if !operands.is_empty() {
            words.push("--".into());
        }
        words.extend(operands);
        Ok(words)
    }

    /// The flag itself is accepted too, as in a TOML file: `engine` for `engines`.
    fn find(&self, keyword: &str) -> Option<&Arg> {
        let long = keyword.replace('_', "-");
        let is_long = |flag: &&Arg| {
            flag.get_long() == Some(&long)
                || flag.get_all_aliases().is_some_and(|aliases| aliases.contains(&&*long))
        };
        self.flags().find(|flag| flag.get_id() == keyword).or_else(|| self.flags().find(is_long))
    }

    fn unknown(&self, job: &str, keyword: &str) -> PyErr {
        let known = self.flags().map(|flag| flag.get_id().as_str());
        let closest = known
            .map(|known| (strsim::jaro_winkler(keyword, known), known))
            .filter(|(likeness, _)| *likeness > 0.8)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let hint =
            closest.map(|(_, known)| format!("; did you mean '{known}'?")).unwrap_or_default();
        PyTypeError::new_err(format!(
            "{job}() got an unexpected keyword argument '{keyword}'{hint}"
        ))
    }

    /// `text` with each flag of this job named as its keyword.
    pub fn reword(&self, text: &str) -> String {
        let text = text.trim_end_matches("For more information, try '--help'.").trim_end();
        let mut pieces = text.split("--");
        let mut reworded = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let end = piece.find(|c: char| !c.is_ascii_lowercase() && c != '-');
            let (long, rest) = piece.split_at(end.unwrap_or(piece.len()));
            let starts_word = reworded.chars().last().is_none_or(|c| " \n'([<|".contains(c));
            let flag = self.flags().find(|flag| starts_word && flag.get_long() == Some(long));
            let Some(keyword) = flag.map(Arg::get_id) else {
                reworded.extend(["--", piece]);
                continue;
            };
            // clap names a flag with its placeholder, as in '--top <N>'.
            let placeholder = rest.strip_prefix(" <").and_then(|rest| rest.split_once('>'));
            let rest = placeholder.map_or(rest, |(_, rest)| rest.trim_start_matches("..."));
            let is_number = |value: &&str| value.starts_with(|c: char| c.is_ascii_digit());
            let _ = match rest.strip_prefix(' ').filter(is_number) {
                Some(value) => write!(reworded, "{keyword}={value}"),
                None if reworded.ends_with('\'') => write!(reworded, "{keyword}{rest}"),
                None => write!(reworded, "`{keyword}`{rest}"),
            };
        }
        reworded
    }
}

/// A keyword's value as a TOML file would hold it, with every number and path spelt out.
fn nested(value: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    let deeper = depth.checked_sub(1).ok_or_else(|| UsageError::new_err("a value holds itself"))?;
    if let Ok(mapping) = value.cast::<PyMapping>() {
        let mut table = toml::Table::new();
        for item in mapping.items()? {
            let (key, value): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
            if !value.is_none() {
                table.insert(spelling(&key)?, nested(&value, deeper)?);
            }
        }
        return Ok(Value::Table(table));
    }
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    match value.try_iter() {
        Ok(items) if !is_text => {
            items.map(|item| nested(&item?, deeper)).collect::<PyResult<_>>().map(Value::Array)
        }
        _ => spelling(value).map(Value::String),
    }
}

/// One value as it would be typed: `1e4` as 10000, and `True` as true.
pub fn spelling(value: &Bound<PyAny>) -> PyResult<String> {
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
