//! An engine as `--engine` describes it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use plymeter_arena::Game;
use plymeter_arena::engine::{Engine, Program, find_files};
use plymeter_arena::limits::{LONGEST_NAME, MOST_ENGINES};

use super::limits::{Limits, Seconds, time_control};
use super::settings::{self, BACKSLASHES};
use super::{Timeouts, names};
use crate::options::parse;
use crate::{Error, Result};

const OPTION: &str = "option.";
const KEYS: &str =
    "cmd, name, dir, arg, args, option.NAME, depth, depth-option, nodes, st, tc and byoyomi";

/// An engine option and its value: `Hash=64`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting(pub String, pub String);

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains(char::is_control) {
            return Err("an option cannot hold a line break or another control character".into());
        }
        settings::split(text).map(|(name, value)| Self(name.into(), value.into()))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EngineSpec {
    pub cmd: String,
    pub name: Option<String>,
    pub dir: Option<PathBuf>,
    pub args: Vec<String>,
    pub options: Vec<Setting>,
    pub limits: Limits,
}

impl FromStr for EngineSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if Path::new(text).is_file() {
            return Ok(Self { cmd: text.into(), ..Self::default() });
        }
        let mut spec = Self::default();
        for (index, item) in settings::items(text).iter().enumerate() {
            let program = (index == 0 && !item.contains('=')).then_some(("cmd", item.as_str()));
            let (key, value) = program.map_or_else(|| settings::split(item), Ok)?;
            let limits = &mut spec.limits;
            match &*key.to_ascii_lowercase() {
                "cmd" | "dir" if value.contains(char::is_control) => {
                    return Err(format!("{key} holds a control character; {BACKSLASHES}"));
                }
                "cmd" => spec.cmd = value.into(),
                "name" => spec.name = Some(name(value)?),
                "dir" => spec.dir = Some(value.into()),
                "arg" => spec.args.push(value.into()),
                "args" => spec.args.extend(value.split_whitespace().map(String::from)),
                "depth" | "plies" => limits.depth = Some(settings::value(key, value)?),
                "depth-option" | "depth_option" => limits.depth_option = Some(value.into()),
                "nodes" => limits.nodes = Some(settings::value(key, value)?),
                "st" => limits.st = Some(Seconds::positive(value)?),
                "tc" => limits.tc = Some(time_control(value)?),
                "byoyomi" => limits.byoyomi = Some(Seconds::positive(value)?),
                key if key.starts_with(OPTION) => spec.options.push(item[OPTION.len()..].parse()?),
                _ => return Err(format!("an engine has no setting '{key}'; there are {KEYS}")),
            }
        }
        if spec.cmd.is_empty() { Err("name the program with cmd=PATH".into()) } else { Ok(spec) }
    }
}

fn name(text: &str) -> Result<String, String> {
    if matches!(text, "" | "?")
        || text.chars().count() > LONGEST_NAME
        || text.contains(names::is_unfit)
    {
        return Err(format!(
            "a name has 1 to {LONGEST_NAME} characters, with no comma or control character, and is not '?'"
        ));
    }
    Ok(text.into())
}

/// Where one `cmd` is meant in several folders, a folder that lacks it must not get another's.
fn require_all_in_their_dirs(specs: &[EngineSpec]) -> Result<()> {
    let (mut found, mut lacking) = (HashSet::new(), Vec::new());
    for EngineSpec { cmd, dir, .. } in specs {
        match dir {
            Some(dir) if Program::within(dir, cmd).is_some() => _ = found.insert(cmd),
            Some(dir) => lacking.push((cmd, dir)),
            None => {}
        }
    }
    match lacking.iter().find(|(cmd, _)| found.contains(cmd)) {
        None => Ok(()),
        Some((cmd, dir)) => Err(Error::Input(format!(
            "cannot find the engine '{cmd}' in {}, though it is in another engine's dir",
            dir.display()
        ))),
    }
}

impl EngineSpec {
    /// Finds the programs and their files, applies the shared `limits` and `options`, and gives each engine a name
    /// of its own. A run folder at `out` lends its names to engines that were given none.
    pub fn resolve(
        specs: &[Self],
        game: Game,
        limits: &Limits,
        options: &[Setting],
        out: Option<&Path>,
    ) -> Result<Vec<Engine>> {
        let mut engines = Self::without_files(specs, game, limits, options, out)?;
        let usual = parse::<Timeouts>([""; 0])?.deadlines();
        find_files(&mut engines, game, usual)?;
        Ok(engines)
    }

    pub(super) fn without_files(
        specs: &[Self],
        game: Game,
        limits: &Limits,
        options: &[Setting],
        out: Option<&Path>,
    ) -> Result<Vec<Engine>> {
        if specs.len() > MOST_ENGINES {
            return Err(Error::Usage(format!("a run has at most {MOST_ENGINES} engines")));
        }
        require_all_in_their_dirs(specs)?;
        let mut engines: Vec<Engine> = Vec::new();
        for spec in specs {
            let limit = spec.limits.over(limits, game);
            let limit = limit.map_err(|problem| {
                Error::Usage(format!("{} {problem}", spec.name.as_ref().unwrap_or(&spec.cmd)))
            })?;
            // Hashing a binary takes a while, and a ladder names one many times.
            let same = specs
                .iter()
                .zip(&engines)
                .find(|(other, _)| (&other.cmd, &other.dir) == (&spec.cmd, &spec.dir));
            let program = match same {
                Some((_, engine)) => Program { args: spec.args.clone(), ..engine.program.clone() },
                None => Program::find(&spec.cmd, spec.dir.as_deref(), spec.args.clone())?,
            };
            let mut merged = Vec::<(String, String)>::new();
            for Setting(name, value) in options.iter().chain(&spec.options) {
                merged.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
                merged.push((name.clone(), value.clone()));
            }
            engines.push(Engine {
                name: spec.name.clone().unwrap_or_default(),
                program,
                options: merged,
                live_options: Vec::new(),
                limit,
            });
        }
        names::assign(&mut engines, out)?;
        Ok(engines)
    }
}
