//! A match's or ladder's folder, read without its engines. A runner may be using it meanwhile.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use plymeter_rating::sprt::{Scale, Sprt};
use serde::{Deserialize, Serialize};

use super::watch::watch_label;
use super::{Entries, Folder, SETTINGS, seal};
use crate::engine::Identity;
use crate::repeats::Repeats;
use crate::{Error, Game, Pair, Result, Rules};

#[derive(Clone, Debug)]
pub struct SavedRun {
    pub game: Game,
    pub engines: Vec<SavedEngine>,
    /// The test that the run was last given.
    pub test: Option<Sprt>,
    games_file: PathBuf,
}

#[derive(Clone, Debug)]
pub struct SavedEngine {
    /// Its `files` include those that the run only watches.
    pub identity: Identity,
    /// What it calls itself in the handshake.
    pub id_name: Option<String>,
}

/// A test, as `run.json` holds it.
#[derive(Serialize, Deserialize)]
pub(super) struct Test {
    bounds: [f64; 2],
    model: Scale,
    alpha: f64,
    beta: f64,
}

impl From<Sprt> for Test {
    fn from(Sprt { bounds, model, alpha, beta, .. }: Sprt) -> Self {
        Self { bounds, model, alpha, beta }
    }
}

#[derive(Deserialize)]
struct Stored {
    settings: Settings,
    #[serde(default)]
    watched: BTreeMap<String, String>,
    #[serde(default)]
    id_names: Vec<Option<String>>,
    test: Option<Test>,
}

#[derive(Deserialize)]
struct Settings {
    rules: Rules,
    engines: Vec<Identity>,
}

impl SavedRun {
    /// The run whose games are in this file. It costs nothing to ask of a file with another name.
    pub fn of_games_file(path: &Path) -> Result<Option<Self>> {
        let is_named_so = [Game::Chess, Game::Shogi]
            .map(seal::layout)
            .iter()
            .any(|(name, _)| path.ends_with(name));
        match path.parent() {
            Some(folder) if is_named_so => {
                Ok(Self::open(folder)?.filter(|run| run.games_file == path))
            }
            _ => Ok(None),
        }
    }

    /// The run in this folder, if it has saved any games.
    pub fn open(folder: &Path) -> Result<Option<Self>> {
        // The folder of `pathology engine` has no rules, and no games.
        let stored =
            Folder::stored(folder)?.filter(|stored| stored["settings"]["rules"].is_object());
        let Some(stored) = stored else { return Ok(None) };
        let damaged = |cause: String| {
            Error::Folder(format!("{} is damaged: {cause}", folder.join(SETTINGS).display()))
        };
        let Stored { settings, watched, id_names, test } =
            Stored::deserialize(stored).map_err(|error| damaged(error.to_string()))?;
        let game = settings.rules.game;
        let games_file = folder.join(seal::layout(game).0);
        let test = test.map(|test| Sprt::new(test.bounds, test.model, test.alpha, test.beta));
        let test = test.transpose().map_err(|error| damaged(error.to_string()))?;
        let mut engines = Vec::new();
        for (index, mut identity) in settings.engines.into_iter().enumerate() {
            let prefix = watch_label(&identity.name, "");
            for (label, hash) in &watched {
                if let Some(label) = label.strip_prefix(&prefix) {
                    identity.files.insert(label.into(), hash.clone());
                }
            }
            engines.push(SavedEngine { identity, id_name: id_names.get(index).cloned().flatten() });
        }
        Ok(Some(Self { game, engines, test, games_file }))
    }

    pub fn names(&self) -> Vec<String> {
        self.engines.iter().map(|engine| engine.identity.name.clone()).collect()
    }

    /// The saved pairs in schedule order, with their repeats marked as the run marks them.
    pub fn pairs(&self) -> Result<Vec<Pair>> {
        let mut entries = Entries::read(&self.games_file, seal::layout(self.game).1)?;
        let (mut pairs, mut repeats) = (Vec::new(), Repeats::default());
        while let Some(mut pair) = seal::next(&mut entries, self.engines.len())? {
            repeats.mark(&mut pair);
            pairs.push(pair);
        }
        pairs.sort_unstable_by_key(|pair| pair.pairing.number);
        Ok(pairs)
    }
}
