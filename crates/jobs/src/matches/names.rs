//! Names for engines that were given none.

use std::collections::HashSet;
use std::path::Path;

use plymeter_arena::engine::{Engine, Identity};
use plymeter_arena::folder::{SavedEngine, saved_engines};

use crate::{Error, Result};

/// Characters in a name that is made here.
const LONGEST_MADE_NAME: usize = 60;

/// Whether a character would break a name in a game record. CSA parts statements by commas.
pub fn is_unfit(character: char) -> bool {
    character.is_control() || character == ','
}

/// Fills in each empty name with the program's, plus whatever tells it from its namesakes.
pub fn assign(engines: &mut [Engine], out: Option<&Path>) -> Result<()> {
    let mut taken = HashSet::new();
    for Engine { name, .. } in engines.iter().filter(|engine| !engine.name.is_empty()) {
        if !taken.insert(name.clone()) {
            return Err(Error::Usage(format!("two engines are called '{name}'")));
        }
    }
    let stored = out.map(saved_engines).transpose()?.unwrap_or_default();
    let stems: Vec<_> = engines.iter().map(stem).collect();
    keep_stored_names(engines, &stored, &mut taken);
    for index in 0..engines.len() {
        if !engines[index].name.is_empty() {
            continue;
        }
        let namesakes: Vec<_> = engines
            .iter()
            .zip(&stems)
            .filter(|(_, stem)| **stem == stems[index])
            .map(|(engine, _)| engine)
            .collect();
        let name = distinguished(&engines[index], &namesakes);
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let name =
            [name.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.clone()));
        engines[index].name = name.expect("some number is free");
    }
    Ok(())
}

/// An engine keeps its name in a run, though its binary has moved or namesakes have joined it.
fn keep_stored_names(engines: &mut [Engine], stored: &[SavedEngine], taken: &mut HashSet<String>) {
    for engine in engines.iter_mut().filter(|engine| engine.name.is_empty()) {
        let now = engine.identity();
        for Identity { name, binary, args, options, limit, .. } in
            stored.iter().map(|it| &it.identity)
        {
            let is_same = (binary, args, options, limit)
                == (&now.binary, &now.args, &now.options, &now.limit);
            if is_same && taken.insert(name.clone()) {
                engine.name.clone_from(name);
                break;
            }
        }
    }
    // One that has changed takes the name of its place, so that the refusal can say what differs.
    for (engine, before) in engines.iter_mut().zip(stored) {
        let has_moved = before.program.as_ref().is_some_and(|path| *path != engine.program.path);
        let is_akin = has_moved || before.identity.binary == engine.program.binary;
        if engine.name.is_empty() && is_akin && taken.insert(before.identity.name.clone()) {
            engine.name.clone_from(&before.identity.name);
        }
    }
}

fn stem(engine: &Engine) -> String {
    let file = engine.program.path.file_name().unwrap_or_default().to_string_lossy();
    file.trim_end_matches(".exe").to_owned()
}

/// The program's name, with those of the engine's traits that not all its `namesakes` share.
fn distinguished(engine: &Engine, namesakes: &[&Engine]) -> String {
    let others: Vec<_> = namesakes.iter().map(|other| traits(other)).collect();
    let mut name = stem(engine);
    for word in traits(engine) {
        if !others.iter().all(|other| other.contains(&word)) {
            name = format!("{name}-{word}");
        }
    }
    name.replace(is_unfit, "_").chars().take(LONGEST_MADE_NAME).collect::<String>().trim().into()
}

/// The program's folder, the limits and the options, each as a short word.
fn traits(engine: &Engine) -> Vec<String> {
    let folder = engine.program.path.parent().and_then(Path::file_name).unwrap_or_default();
    let mut traits = vec![folder.to_string_lossy().into_owned()];
    for (key, value) in engine.limit.terms() {
        traits.push(match key {
            "depth" => format!("d{value}"),
            "nodes" => format!("n{value}"),
            _ => format!("{key}{value}"),
        });
    }
    // By name, so that the order in which they are given changes no engine's name.
    for (name, value) in engine.identity().options {
        traits.push(format!("{name}={value}"));
    }
    traits
}
