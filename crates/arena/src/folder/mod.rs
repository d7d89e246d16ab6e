//! The run folder: settings that cannot change, and append-only journals, for one runner at a time.

mod difference;
mod failures;
mod game_files;
mod journal;
mod lineup;
mod migration;
mod saved;
pub(crate) mod seal;
mod watch;
mod written;

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use plymeter_rating::sprt::Sprt;
use serde_json::{Value, json};

use crate::engine::Engine;
use crate::{Error, Result};
pub(crate) use game_files::Existing;
pub use game_files::original_of;
pub use journal::{Entries, Journal};
use lineup::Lineup;
pub(crate) use lineup::Order;
pub use saved::{SavedEngine, SavedRun, saved_command, saved_engines};
use watch::Watch;
pub use written::claim;

/// The version of the folder's layout.
pub const FORMAT: u64 = 2;

const SETTINGS: &str = "run.json";
const LOCK: &str = "run.lock";
const WATCHED: &str = "watched";
const COMMAND: &str = "command";
const ID_NAMES: &str = "id_names";

/// A locked run folder. One whose journal is still empty is cleared away on drop.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    journal: PathBuf,
    lock: Option<File>,
    /// All of `run.json`.
    stored: Value,
    lineup: Lineup,
    watch: Watch,
}

impl Folder {
    /// Opens or makes the folder of a run whose results go to the file named `journal`. Once that
    /// holds a result, `settings` must be those that are stored, but for more engines.
    /// The files that `engines` may read or write are watched from then on.
    pub(crate) fn open(
        path: &Path,
        journal: &str,
        settings: &Value,
        engines: &[&Engine],
        order: Order,
    ) -> Result<Self> {
        fs::create_dir_all(path).map_err(Error::at(path))?;
        let lock = lock(&path.join(LOCK))?;
        let (shown, file) = (path.display(), path.join(journal));
        let stored = Self::stored(path)?;
        let lineup = Lineup::new(stored.as_ref().map(|it| &it["settings"]), engines, order);
        let stored = match stored {
            Some(mut stored) => {
                let is_old = stored["format"] != FORMAT;
                if is_old {
                    migration::settings_from_format_1(path, &mut stored, engines);
                }
                let (mut grown, settings) = (stored.clone(), lineup.reordered(settings));
                lineup.add_newcomers(&mut grown, &settings, engines);
                require_same(path, &grown["settings"], &settings)?;
                if is_old {
                    migration::files_from_format_1(path)?;
                    store(path, &stored)?;
                }
                grown
            }
            None if has_content(&file) => {
                let _ = fs::remove_file(path.join(LOCK));
                return Err(Error::Folder(format!(
                    "{shown} has a {journal} that belongs to no run of plymeter's; use another `out`"
                )));
            }
            None => {
                // Stored only to be read.
                let programs: Vec<_> =
                    engines.iter().map(|engine| engine.program.path.to_string_lossy()).collect();
                let about = json!({"plymeter": env!("CARGO_PKG_VERSION"), "programs": programs});
                let stored = json!({"format": FORMAT, "journal": journal, "settings": settings, "about": about});
                store(path, &stored)?;
                stored
            }
        };
        let watch = Watch::default();
        let mut folder =
            Self { path: path.into(), journal: file, lock: Some(lock), stored, lineup, watch };
        folder.watch(engines)?;
        Ok(folder)
    }

    /// Watches the files that these engines may read or write, and refuses one that has changed
    /// since the run last played.
    fn watch(&mut self, engines: &[&Engine]) -> Result<()> {
        let mut watch = Watch::new(engines);
        if has_content(&self.journal) {
            for (index, engine) in engines.iter().enumerate() {
                if self.lineup.is_newcomer(index) {
                    Watch::new(&[engine]).add_to(&mut self.stored, WATCHED);
                }
            }
            watch.confine_to(&self.stored[WATCHED]);
            if self.stored[WATCHED].is_object() {
                require_same(&self.path, &self.stored[WATCHED], &watch.hashes())?;
            }
        } else if watch.hashes() != json!({}) {
            self.remember(WATCHED, watch.hashes())?;
        }
        self.watch = watch;
        Ok(())
    }

    /// Stops watching the files that the engines have written. Call it before saving a result.
    pub fn review(&mut self) -> Result<()> {
        if !self.watch.forget_written() {
            return Ok(());
        }
        self.remember(WATCHED, self.watch.hashes())
    }

    /// Stores the run's sequential test, in place of any earlier one.
    pub(crate) fn remember_test(&mut self, test: Sprt) -> Result<()> {
        self.remember("test", json!(saved::Test::from(test)))
    }

    /// Stores what the run was last told, for [`saved_command`].
    pub(crate) fn remember_command(&mut self, command: Value) -> Result<()> {
        self.remember(COMMAND, command)
    }

    fn remember(&mut self, key: &str, value: Value) -> Result<()> {
        if self.stored[key] == value {
            return Ok(());
        }
        self.stored[key] = value;
        self.store()
    }

    fn store(&self) -> Result<()> {
        if self.has_newcomers() { Ok(()) } else { store(&self.path, &self.stored) }
    }

    /// All of `run.json`, if `path` is the folder of a run that has saved a result.
    fn stored(path: &Path) -> Result<Option<Value>> {
        let file = path.join(SETTINGS);
        let bytes = match fs::read(&file) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            bytes => bytes.map_err(Error::at(&file))?,
        };
        let stored: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let problem = match stored["format"].as_u64() {
            Some(1..=FORMAT) => {
                let journal = path.join(stored["journal"].as_str().unwrap_or_default());
                return Ok(has_content(&journal).then_some(stored));
            }
            Some(_) => "was written by a newer plymeter",
            None => "does not hold the settings of a plymeter run",
        };
        Err(Error::Folder(format!("{} {problem}", file.display())))
    }

    /// As it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file of results.
    pub fn journal(&self) -> &Path {
        &self.journal
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Some engines write only as they quit.
        let _ = self.review();
        if !has_content(&self.journal) {
            for file in [self.journal.clone(), self.path.join(SETTINGS), self.path.join(LOCK)] {
                let _ = fs::remove_file(file);
            }
            self.lock = None;
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// A folder under `runs` that the same settings always lead to, and others never.
pub fn default_path(title: &str, settings: &Value) -> PathBuf {
    let title: String =
        title.chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).take(30).collect();
    let hash = xxhash_rust::xxh3::xxh3_64(settings.to_string().as_bytes()) as u32;
    Path::new("runs").join(format!("{title}-{hash:08x}"))
}

fn require_same(path: &Path, stored: &Value, now: &Value) -> Result<()> {
    let changes = difference::between(stored, now);
    if changes.is_empty() {
        return Ok(());
    }
    Err(Error::Folder(format!(
        "{} holds a run with other settings; use another `out`, or undo these changes:\n  {}",
        path.display(),
        changes.join("\n  ")
    )))
}

fn store(folder: &Path, stored: &Value) -> Result<()> {
    let target = folder.join(SETTINGS);
    replace(&target, format!("{stored:#}\n").as_bytes()).map_err(Error::at(&target))
}

fn has_content(file: &Path) -> bool {
    fs::metadata(file)
        .map_or_else(|error| error.kind() != ErrorKind::NotFound, |file| file.len() > 0)
}

/// The system holds the lock, so it ends with the runner however that dies.
fn lock(path: &Path) -> Result<File> {
    let file = File::options().create(true).append(true).open(path).map_err(Error::at(path))?;
    // A runner that has just been killed may take a moment to let go.
    for _ in 0..50 {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
            Err(TryLockError::Error(error)) => return Err(Error::at(path)(error)),
        }
    }
    Err(Error::Folder(format!(
        "another plymeter is using {}",
        path.parent().unwrap_or(path).display()
    )))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_extension("draft");
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(draft, path)
}
