//! From engines as a user describes them to engines that can be started.

use std::collections::HashSet;
use std::path::Path;

use plymeter_arena::Game;
use plymeter_arena::engine::{Engine, Program, Setting};
use plymeter_arena::limits::MOST_ENGINES;

use super::{EngineOption, EngineSpec, Limits, names};
use crate::{Error, Result};

/// Finds the programs, applies the shared `limits` and `options`, and gives each engine a name of
/// its own. A run folder at `out` lends its names to engines that were given none.
pub(crate) fn resolve(
    specs: &[EngineSpec],
    game: Game,
    limits: &Limits,
    options: &[EngineOption],
    out: Option<&Path>,
) -> Result<Vec<Engine>> {
    if specs.len() > MOST_ENGINES {
        return Err(Error::Usage(format!("a run has at most {MOST_ENGINES} engines")));
    }
    require_all_in_their_dirs(specs)?;
    let mut engines: Vec<Engine> = Vec::new();
    for spec in specs {
        if let Some(problem) = spec.problem() {
            return Err(Error::Usage(problem));
        }
        let limit = spec.limits.over(limits, game).map_err(|problem| {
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
        let (name, options) =
            (spec.name.clone().unwrap_or_default(), merge(options, &spec.options)?);
        engines.push(Engine { name, program, options, live_options: Vec::new(), limit });
    }
    names::assign(&mut engines, out)?;
    Ok(engines)
}

/// The `shared` options and then the engine's `own`. Of two with one name, the later stays.
fn merge(shared: &[EngineOption], own: &[EngineOption]) -> Result<Vec<Setting>> {
    let mut merged = Vec::<Setting>::new();
    for EngineOption { name, value } in shared.iter().chain(own) {
        // It would end the `setoption` command, and start another.
        if name.contains(char::is_control) || value.contains(char::is_control) {
            return Err(Error::Usage(
                "an option cannot hold a line break or another control character".into(),
            ));
        }
        merged.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
        merged.push((name.clone(), value.clone()));
    }
    Ok(merged)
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
