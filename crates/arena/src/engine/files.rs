//! The files that an engine's options and arguments name. A new network makes a new player.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::time::Instant;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::declared::{Declared, value_of};
use super::naming::{self, Role};
use super::{Context, Engine, Session, fingerprint};
use crate::{Deadlines, Error, Game, Result};

/// A file that an engine is told of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedFile {
    /// As the engine is given it, so relative to the engine's folder.
    pub path: PathBuf,
    /// Of its content.
    pub hash: String,
    /// False for a file that the engine may just as well write.
    pub is_input: bool,
}

/// Fills in the `files` of each engine's program. A program with a network or book beside it is
/// started for a moment, to learn whether it uses one by default.
pub fn find_files(engines: &mut [Engine], game: Game, deadlines: Deadlines) -> Result<()> {
    let (mut declared_bytes, mut hashes) =
        (HashMap::default(), HashMap::<PathBuf, String>::default());
    for engine in engines {
        let program = &engine.program;
        let launch = (program.path.clone(), program.dir.clone(), program.args.clone());
        let defaults = match declared_bytes.entry(launch) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(defaults(engine, game, deadlines)?),
        };
        let mut files = BTreeMap::new();
        for Mention { label, name, path, is_default } in mentions(engine, defaults) {
            let (role, full) = (naming::role(name, &path), program.dir.join(&path));
            if !is_default && !full.exists() && is_meant_from_here(name, &path, role) {
                return Err(not_in_folder(engine, &label, &path));
            }
            let is_input = role == Role::Input;
            let is_network_folder = is_input && naming::is_network(name) && full.is_dir();
            if matches!(role, Role::Log | Role::Tablebases)
                || !(full.is_file() || is_network_folder)
            {
                continue;
            }
            let hash = match hashes.entry(full) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => match fingerprint::of(new.key()) {
                    Ok(hash) => new.insert(hash).clone(),
                    Err(error) if is_input => return Err(Error::at(new.key())(error)),
                    Err(_) => continue,
                },
            };
            files.insert(label, NamedFile { path, hash, is_input });
        }
        engine.program.files = files;
    }
    Ok(())
}

/// Whether a `path` that the engine will not find was surely meant as one in the runner's folder.
fn is_meant_from_here(name: &str, path: &Path, role: Role) -> bool {
    // A folder called `1` does not make `EvalScale=1` a path.
    if path.to_str().is_some_and(|text| text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok())
    {
        return false;
    }
    match role {
        Role::Input | Role::Tablebases => path.exists(),
        Role::Unknown => !naming::is_output(name) && path.is_file(),
        Role::Log => false,
    }
}

/// Engines that miss a file often play on without it, and say nothing.
fn not_in_folder(engine: &Engine, label: &str, path: &Path) -> Error {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    Error::Engine(format!(
        "{} would not find its {label}, {}: that is in this folder, but the engine runs in {}. \
         Write {}, or give the engine dir=.",
        engine.name,
        path.display(),
        engine.program.dir.display(),
        whole.display()
    ))
}

/// A text that may be a path.
struct Mention<'a> {
    /// What the run folder calls it.
    label: String,
    /// The option or flag whose value it is.
    name: &'a str,
    path: PathBuf,
    /// Whether it is the engine's own default, and not the user's word.
    is_default: bool,
}

fn mentions<'a>(engine: &'a Engine, defaults: &'a [(String, String)]) -> Vec<Mention<'a>> {
    let is_set = |name: &str| value_of(&engine.options, name).is_some();
    let unset = defaults.iter().filter(|(name, _)| !is_set(name));
    let options: Vec<_> = engine.options.iter().chain(unset).collect();
    let mut found = Vec::new();
    for &(name, value) in options.iter().filter(|(_, value)| !value.is_empty()) {
        // YaneuraOu and its kin look for `BookFile` within `BookDir`.
        let folder = name.to_ascii_lowercase().strip_suffix("file").and_then(|stem| {
            options.iter().find(|(other, _)| other.eq_ignore_ascii_case(&format!("{stem}dir")))
        });
        let within = folder.map(|(_, folder)| Path::new(folder).join(value));
        let path = within.filter(|path| engine.program.dir.join(path).exists());
        // Lc0 chooses among the networks in its folder.
        let value = if value == "<autodiscover>" { "." } else { value };
        let path = path.unwrap_or_else(|| value.into());
        found.push(Mention { label: name.clone(), name, path, is_default: !is_set(name) });
    }
    let mut flag = "";
    for (number, arg) in (1..).zip(&engine.program.args) {
        let is_joined = !engine.program.dir.join(arg).exists();
        let (name, value) = arg.split_once('=').filter(|_| is_joined).unwrap_or((flag, arg));
        if !value.is_empty() {
            let label = format!("argument {number}");
            found.push(Mention { label, name, path: value.into(), is_default: false });
        }
        flag = if arg.starts_with('-') && !arg.contains('=') { arg } else { "" };
    }
    found
}

/// The options whose defaults name a network or book in the engine's folder.
fn defaults(engine: &Engine, game: Game, deadlines: Deadlines) -> Result<Vec<(String, String)>> {
    if naming::data_in(&engine.program.dir).unwrap_or_default().is_empty() {
        return Ok(Vec::new());
    }
    let deadline = Instant::now() + deadlines.start;
    // An engine that cannot run here may yet run where the games are played.
    let declared = Session::launch(engine, game, deadlines, &Context::default())
        .and_then(|mut session| session.handshake())
        .or_else(
            |error| if Instant::now() < deadline { Ok(Declared::default()) } else { Err(error) },
        )?;
    let names_data = |(name, value): &(String, String)| {
        let first = value.trim_start_matches(['.', '/', '\\']).split(['/', '\\']).next();
        naming::role(name, Path::new(value)) == Role::Input
            && (value == "<autodiscover>" || first.is_some_and(naming::is_data))
    };
    let with_default = declared.0.into_iter().map(|option| (option.name.clone(), option.default()));
    Ok(with_default.filter(names_data).collect())
}
