//! Names for engines that were given none.

use std::collections::HashSet;
use std::path::Path;

use plymeter_arena::engine::Engine;
use plymeter_arena::folder::Folder;

use crate::{Error, Result};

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
    // A binary that has been moved or renamed keeps its name in the run.
    let stored = out.map(Folder::stored).transpose()?.flatten().unwrap_or_default();
    let stems: Vec<_> = engines.iter().map(stem).collect();
    for index in 0..engines.len() {
        if !engines[index].name.is_empty() {
            continue;
        }
        let before = &stored["settings"]["engines"][index];
        let has_moved = stored["about"]["programs"][index]
            .as_str()
            .is_some_and(|path| Path::new(path) != engines[index].program.path);
        let namesakes: Vec<_> = engines
            .iter()
            .zip(&stems)
            .filter(|(_, stem)| **stem == stems[index])
            .map(|(engine, _)| engine)
            .collect();
        let kept = before["name"]
            .as_str()
            .filter(|_| has_moved || before["binary"] == engines[index].program.binary);
        let name = kept.map_or_else(|| distinguished(&engines[index], &namesakes), String::from);
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let name =
            [name.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.clone()));
        engines[index].name = name.expect("some number is free");
    }
    Ok(())
}

fn stem(engine: &Engine) -> String {
    let file = engine.program.path.file_name().unwrap_or_default().to_string_lossy();
    file.trim_end_matches(".exe").to_owned()
}

fn distinguished(engine: &Engine, namesakes: &[&Engine]) -> String {
    let traits = |engine: &Engine| {
        let folder = engine.program.path.parent().and_then(Path::file_name).unwrap_or_default();
        let limit =
            engine.limit.to_string().replace("depth=", "d").replace("nodes=", "n").replace('=', "");
        // By name, so that the order in which they are given changes no engine's name.
        let options =
            engine.identity().options.into_iter().map(|(name, value)| format!("{name}={value}"));
        let words = [folder.to_string_lossy().into_owned()].into_iter();
        words.chain(limit.split(' ').map(String::from)).chain(options).collect::<Vec<_>>()
    };
    let others: Vec<_> = namesakes.iter().map(|other| traits(other)).collect();
    let telling =
        traits(engine).into_iter().filter(|word| !others.iter().all(|other| other.contains(word)));
    let name = [stem(engine)].into_iter().chain(telling).collect::<Vec<_>>().join("-");
    name.replace(is_unfit, "_").chars().take(60).collect::<String>().trim().into()
}
