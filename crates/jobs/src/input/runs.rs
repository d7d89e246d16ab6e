//! Keeping apart the different engines that have one name in several run folders.
//!
//! An author tests one build of `./new` after another, at one time control after another. Each is a
//! player of its own, and is named after whatever tells it from its namesakes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use plymeter_arena::Game;
use plymeter_arena::folder::{SavedEngine, SavedRun, original_of};
use plymeter_records::{Rename, Renames};

use crate::Monitor;

/// Digits of a file's hash that are shown.
const HASH_DIGITS: usize = 8;
/// Characters of a trait that are shown, so that a name stays within the limit on names.
const LONGEST_TRAITS: usize = 100;
/// Names that a note lists.
const SHOWN: usize = 4;

/// One engine, and the files that it plays in.
struct Player {
    game: Game,
    engine: SavedEngine,
    files: Vec<usize>,
}

/// Drops a run's files of single games, if the games file that they were copied from is read too.
pub fn drop_copies(files: &mut Vec<PathBuf>) {
    let is_runs = |file: &&PathBuf| matches!(SavedRun::of_games_file(file), Ok(Some(_)));
    let originals: BTreeSet<_> = files.iter().filter(is_runs).cloned().collect();
    if !originals.is_empty() {
        files.retain(|file| original_of(file).is_none_or(|it| !originals.contains(&it)));
    }
}

/// New names for the namesakes among the engines of those `files` that are a run's games.
pub fn tell_engines_apart(files: &[PathBuf], monitor: &dyn Monitor) -> Renames {
    let mut renames = Renames::new();
    for (name, players) in players_by_name(files) {
        if players.len() < 2 {
            continue;
        }
        let new_names = distinct_names(&name, &players);
        for (player, to) in players.iter().zip(&new_names) {
            for &file in &player.files {
                renames
                    .entry(file)
                    .or_default()
                    .push(Rename { from: name.clone(), to: to.clone() });
            }
        }
        let more = if new_names.len() > SHOWN { ", …" } else { "" };
        monitor.note(&format!(
            "{} different engines are called {name} in these runs, and are rated apart: {}{more}",
            players.len(),
            new_names[..new_names.len().min(SHOWN)].join(", ")
        ));
    }
    renames
}

fn players_by_name(files: &[PathBuf]) -> BTreeMap<String, Vec<Player>> {
    let mut by_name = BTreeMap::<String, Vec<Player>>::new();
    for (file, path) in files.iter().enumerate() {
        // Games beside somebody else's `run.json` are read like any others.
        let Ok(Some(run)) = SavedRun::of_games_file(path) else { continue };
        for engine in run.engines {
            let namesakes = by_name.entry(engine.identity.name.clone()).or_default();
            let is_same = |known: &&mut Player| {
                known.game == run.game && known.engine.identity == engine.identity
            };
            match namesakes.iter_mut().find(is_same) {
                Some(known) => {
                    known.files.push(file);
                    // A folder of format 1 has none.
                    known.engine.id_name = known.engine.id_name.take().or(engine.id_name);
                }
                None => namesakes.push(Player { game: run.game, engine, files: vec![file] }),
            }
        }
    }
    by_name
}

/// `name`, with those of each player's traits that not all of them share.
fn distinct_names(name: &str, players: &[Player]) -> Vec<String> {
    let traits: Vec<_> = players.iter().map(|player| traits(player, players)).collect();
    let (mut names, mut taken) = (Vec::new(), BTreeSet::new());
    for own in &traits {
        let telling = own.iter().filter(|word| !traits.iter().all(|other| other.contains(word)));
        let words = telling.cloned().collect::<Vec<_>>().join(" ");
        let words: String = if words.is_empty() {
            "default".into()
        } else {
            words.chars().take(LONGEST_TRAITS).collect()
        };
        let mut candidate = format!("{name} ({words})");
        for number in 2.. {
            if taken.insert(candidate.clone()) {
                break;
            }
            candidate = format!("{name} ({words} #{number})");
        }
        names.push(candidate);
    }
    names
}

/// All that makes a player, in words.
fn traits(player: &Player, namesakes: &[Player]) -> Vec<String> {
    let identity = &player.engine.identity;
    let mut traits =
        vec![build(&player.engine, namesakes), player.game.to_string(), identity.limit.to_string()];
    traits
        .extend(identity.limit.depth_option.iter().map(|option| format!("depth-option={option}")));
    traits.extend(identity.options.iter().map(|(name, value)| format!("{name}={value}")));
    traits.extend((!identity.args.is_empty()).then(|| identity.args.join(" ")));
    traits
        .extend(identity.files.iter().map(|(label, hash)| format!("{label} {hash:.HASH_DIGITS$}")));
    traits
}

/// What the binary calls itself, or its hash if another build says the same.
fn build(engine: &SavedEngine, namesakes: &[Player]) -> String {
    let binary = &engine.identity.binary;
    let all = || namesakes.iter().map(|other| &other.engine);
    let id_name = all()
        .filter(|other| other.identity.binary == *binary)
        .find_map(|same| same.id_name.as_ref());
    let is_shared =
        all().any(|other| other.identity.binary != *binary && other.id_name.as_ref() == id_name);
    match id_name {
        Some(id_name) if !is_shared => id_name.clone(),
        _ => format!("build {binary:.HASH_DIGITS$}"),
    }
}
