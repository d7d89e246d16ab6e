//! An engine as a user describes it.

use std::path::{Path, PathBuf};

use plymeter_arena::engine::Engine;
use plymeter_arena::limits::LONGEST_NAME;
use serde::{Serialize, Serializer};

use super::{Limits, names};
use crate::settings::{Value, Written, items, key_and_value};

const KEYS: &str =
    "cmd, name, dir, arg, args, option.NAME, depth, depth-option, nodes, st, tc and byoyomi";

/// An engine option and its value: `Hash=64`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineOption {
    /// In any letter case.
    pub name: String,
    /// As the engine is to be told it.
    pub value: String,
}

impl EngineOption {
    /// The option `name` with this value.
    pub fn new(name: &str, value: impl ToString) -> Self {
        Self { name: name.trim().into(), value: value.to_string().trim().into() }
    }

    /// Adds the options of a table whose name is `prefix`. TOML makes a table of a name with a dot.
    fn gather(prefix: &str, written: &Written, options: &mut Vec<Self>) -> Result<(), String> {
        let Written::Table(entries) = written else {
            options.push(Self::new(prefix, written.text()?));
            return Ok(());
        };
        for (name, value) in entries {
            let dot = if prefix.is_empty() { "" } else { "." };
            Self::gather(&format!("{prefix}{dot}{name}"), value, options)?;
        }
        Ok(())
    }
}

impl Serialize for EngineOption {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map([(&self.name, &self.value)])
    }
}

/// `NAME=VALUE`, or a table of values by name.
impl Value for EngineOption {
    fn from_text(text: &str) -> Result<Self, String> {
        key_and_value(text).map(|(name, value)| Self::new(name, value))
    }

    fn several(written: &Written) -> Result<Vec<Self>, String> {
        let Written::Table(_) = written else { return Ok(vec![Self::from_written(written)?]) };
        let mut options = Vec::new();
        Self::gather("", written, &mut options)?;
        Ok(options)
    }
}

/// A program, and how it is to play.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct EngineSpec {
    /// A path, or a name on `PATH`.
    pub cmd: String,
    /// Its name in the results. The default is the program's, and what tells it from namesakes.
    pub name: Option<String>,
    /// Its working folder. The default is the program's own.
    pub dir: Option<PathBuf>,
    /// Passed as they are, with no shell.
    pub args: Vec<String>,
    /// Sent in this order, after those of every engine.
    pub options: Vec<EngineOption>,
    /// They override the run's.
    #[serde(flatten)]
    pub limits: Limits,
}

impl EngineSpec {
    /// The program `cmd`, with nothing of its own.
    pub fn new(cmd: impl Into<String>) -> Self {
        Self { cmd: cmd.into(), ..Self::default() }
    }

    /// The one engine of a job, which has no default.
    pub(crate) fn required(engine: &Option<Self>) -> crate::Result<&Self> {
        engine.as_ref().ok_or_else(|| crate::Error::setting("engine", "must be given"))
    }

    /// Names the program and its folder as they were found for `engine`, by their full paths.
    pub(crate) fn pin_to(&mut self, engine: &Engine) {
        self.cmd = engine.program.path.to_string_lossy().into_owned();
        self.dir = Some(engine.program.dir.clone());
    }

    /// What is wrong with its text, if anything is. It would break a record or the protocol.
    pub(super) fn problem(&self) -> Option<String> {
        let dir = self.dir.as_deref().and_then(Path::to_str).unwrap_or_default();
        let is_unfit_name = |name: &String| {
            matches!(&**name, "" | "?")
                || name.chars().count() > LONGEST_NAME
                || name.contains(names::is_unfit)
        };
        if self.cmd.is_empty() {
            Some("name the program with cmd=PATH".into())
        } else if self.cmd.contains(char::is_control) || dir.contains(char::is_control) {
            Some("cmd or dir holds a control character; in a TOML file, a path with backslashes needs 'single quotes'".into())
        } else if self.name.as_ref().is_some_and(is_unfit_name) {
            Some(format!(
                "a name has 1 to {LONGEST_NAME} characters, with no comma or control character, and is not '?'"
            ))
        } else {
            None
        }
    }

    fn set(&mut self, key: &str, value: &Written) -> Result<(), String> {
        let limits = &mut self.limits;
        match &*key.to_ascii_lowercase().replace('_', "-") {
            "cmd" => self.cmd = field(key, value)?,
            "name" => self.name = field(key, value)?,
            "dir" => self.dir = field(key, value)?,
            "args" if matches!(value, Written::Text(_)) => {
                self.args.extend(value.text()?.split_whitespace().map(String::from));
            }
            "arg" | "args" => self.args.extend(field::<Vec<String>>(key, value)?),
            "option" | "options" => self.options.extend(field::<Vec<EngineOption>>(key, value)?),
            "depth" | "plies" => limits.depth = field(key, value)?,
            "depth-option" => limits.depth_option = field(key, value)?,
            "nodes" => limits.nodes = field(key, value)?,
            "st" => limits.st = field(key, value)?,
            "tc" => limits.tc = field(key, value)?,
            "byoyomi" => limits.byoyomi = field(key, value)?,
            _ => match key.split_once('.') {
                Some((kind, name)) if kind.eq_ignore_ascii_case("option") => {
                    EngineOption::gather(name, value, &mut self.options)?;
                }
                _ => return Err(format!("an engine has no setting '{key}'; there are {KEYS}")),
            },
        }
        Ok(())
    }
}

fn field<T: Value>(key: &str, value: &Written) -> Result<T, String> {
    T::from_written(value)
        .map_err(|problem| format!("{key}={}: {problem}", value.text().unwrap_or_default()))
}

/// A program, items such as `./new,name=new,option.Hash=64`, or a table with the same keys.
impl Value for EngineSpec {
    fn from_text(text: &str) -> Result<Self, String> {
        // A file's name may have a comma or `=` in it.
        if Path::new(text).is_file() {
            return Ok(Self::new(text));
        }
        let mut entries = Vec::new();
        for (index, item) in items(text).iter().enumerate() {
            let is_program = index == 0 && !item.contains('=');
            let (key, value) =
                if is_program { ("cmd", item.as_str()) } else { key_and_value(item)? };
            entries.push((key.to_owned(), Written::Text(value.into())));
        }
        Self::from_written(&Written::Table(entries))
    }

    fn from_written(written: &Written) -> Result<Self, String> {
        let Written::Table(entries) = written else { return Self::from_text(&written.text()?) };
        let mut spec = Self::default();
        for (key, value) in entries {
            spec.set(key, value)?;
        }
        spec.problem().map_or(Ok(spec), Err)
    }
}
