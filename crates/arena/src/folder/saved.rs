//! A match's or ladder's folder, read without its engines. A runner may be using it meanwhile.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use plymeter_rating::sprt::{InvalidSprt, Scale, Sprt, Stop};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::watch::watch_label;
use super::{COMMAND, Entries, Folder, SETTINGS, seal};
use crate::engine::Identity;
use crate::repeats::Repeats;
use crate::{Error, Game, RecordFormat, Result, Round, Rules};

/// What `run.json` says of a run that plays games.
#[derive(Clone, Debug)]
pub struct SavedRun {
    /// What is played.
    pub game: Game,
    /// In the order in which pairings count them.
    pub engines: Vec<SavedEngine>,
    /// The test that the run was last given.
    pub test: Option<Sprt>,
    games_file: PathBuf,
}

/// One of a saved run's engines.
#[derive(Clone, Debug)]
pub struct SavedEngine {
    /// Its `files` include those that the run only watches.
    pub identity: Identity,
    /// What it calls itself in the handshake.
    pub id_name: Option<String>,
    /// Where its program was when the run began.
    pub program: Option<PathBuf>,
}

/// A test, as `run.json` holds it.
#[derive(Serialize, Deserialize)]
pub(super) struct Test {
    bounds: [f64; 2],
    model: Scale,
    alpha: f64,
    beta: f64,
    #[serde(default)]
    stop: Stop,
}

impl Test {
    fn restored(&self) -> Result<Sprt, InvalidSprt> {
        Sprt::new(self.bounds, self.model, self.alpha, self.beta)?.stopping(self.stop)
    }
}

impl From<Sprt> for Test {
    fn from(Sprt { bounds, model, alpha, beta, stop, .. }: Sprt) -> Self {
        Self { bounds, model, alpha, beta, stop }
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
    #[serde(default)]
    about: About,
}

#[derive(Default, Deserialize)]
struct About {
    programs: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Settings {
    /// A probe plays no games, and has none.
    rules: Option<Rules>,
    engines: Vec<Identity>,
}

impl Stored {
    fn read(folder: &Path) -> Result<Option<Self>> {
        let stored = Folder::stored(folder)?.map(Self::deserialize);
        stored.transpose().map_err(|error| damaged(folder, error))
    }

    fn engines(self) -> Vec<SavedEngine> {
        let mut engines = Vec::new();
        for (index, mut identity) in self.settings.engines.into_iter().enumerate() {
            let prefix = watch_label(&identity.name, "");
            for (label, hash) in &self.watched {
                if let Some(label) = label.strip_prefix(&prefix) {
                    identity.files.insert(label.into(), hash.clone());
                }
            }
            let id_name = self.id_names.get(index).cloned().flatten();
            let program = self.about.programs.get(index).cloned();
            engines.push(SavedEngine { identity, id_name, program });
        }
        engines
    }
}

fn damaged(folder: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Folder(format!("{} is damaged: {cause}", folder.join(SETTINGS).display()))
}

/// The engines of the match, ladder or probe in `folder`. There are none until it has a result.
pub fn saved_engines(folder: &Path) -> Result<Vec<SavedEngine>> {
    Ok(Stored::read(folder)?.map(Stored::engines).unwrap_or_default())
}

/// What the run in `folder` was last told. The error says why there is nothing to carry on.
pub fn saved_command(folder: &Path) -> Result<Value> {
    let problem = match Folder::stored(folder)? {
        Some(mut stored) if stored[COMMAND].is_object() => return Ok(stored[COMMAND].take()),
        Some(_) => {
            "does not say how its engines are started, since an earlier version made it; run its \
             own command once more, and from then on it will"
        }
        None if folder.is_dir() => "holds no run that has saved a result",
        None => "is no folder",
    };
    Err(Error::Folder(format!("{} {problem}", folder.display())))
}

impl SavedRun {
    /// The run whose games are in this file. It costs nothing to ask of a file with another name.
    pub fn of_games_file(path: &Path) -> Result<Option<Self>> {
        let is_named_so = RecordFormat::ALL.iter().any(|format| path.ends_with(format.file_name()));
        match path.parent() {
            Some(folder) if is_named_so => {
                Ok(Self::open(folder)?.filter(|run| run.games_file == path))
            }
            _ => Ok(None),
        }
    }

    /// The run in this folder, if it has saved any games.
    pub fn open(folder: &Path) -> Result<Option<Self>> {
        let Some(stored) = Stored::read(folder)? else { return Ok(None) };
        let Some(Rules { game, .. }) = stored.settings.rules else { return Ok(None) };
        let test = stored.test.as_ref().map(Test::restored);
        let test = test.transpose().map_err(|error| damaged(folder, error))?;
        let games_file = folder.join(game.record_format().file_name());
        Ok(Some(Self { game, engines: stored.engines(), test, games_file }))
    }

    /// The engines' names in the results.
    pub fn names(&self) -> Vec<String> {
        self.engines.iter().map(|engine| engine.identity.name.clone()).collect()
    }

    /// The saved rounds in schedule order, with their repeats marked as the run marks them.
    pub fn rounds(&self) -> Result<Vec<Round>> {
        let mut entries = Entries::read(&self.games_file, self.game.record_format().seal_mark())?;
        let (mut rounds, mut repeats) = (Vec::new(), Repeats::default());
        while let Some((mut round, _)) = seal::next(&mut entries, self.engines.len())? {
            repeats.mark(&mut round);
            rounds.push(round);
        }
        rounds.sort_unstable_by_key(|round| round.pairing.number);
        Ok(rounds)
    }
}
