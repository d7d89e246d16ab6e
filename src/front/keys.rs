//! The names of a job's settings, and filling the settings from a table.

use clap::{Arg, Args, Command};
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::{Error, Result};

/// A name this like another, from 0 to 1, is taken for a misspelling of it.
const LIKENESS: f64 = 0.8;

/// The settings of one job, each with its [key](crate::settings#keys), its flag and its help.
pub struct Keys(Command);

impl Keys {
    /// Those of `T`.
    pub fn of<T: Args>() -> Self {
        Self(T::augment_args(Command::new("plymeter")))
    }

    /// The settings that have a name, as opposed to a place on the command line.
    pub fn named(&self) -> impl Iterator<Item = &Arg> {
        self.0.get_arguments().filter(|arg| !arg.is_positional())
    }

    /// The key that `name` stands for. It may also be the flag, in any letter case, with `-` or `_`,
    /// or in the plural.
    fn find(&self, name: &str, value: &Value) -> Option<&str> {
        let name = name.to_lowercase().replace('_', "-");
        let singulars = ["s", "es"].map(|ending| name.strip_suffix(ending));
        let singular = singulars.into_iter().flatten().find_map(|singular| self.exactly(singular));
        // A table is no file name, so `anchors = { a = 1800 }` holds the anchors themselves.
        if value.is_table() {
            singular.or(self.exactly(&name))
        } else {
            self.exactly(&name).or(singular)
        }
    }

    fn exactly(&self, name: &str) -> Option<&str> {
        for arg in self.named() {
            let (key, aliases) = (arg.get_id().as_str(), arg.get_all_aliases().unwrap_or_default());
            if arg.get_long() == Some(name)
                || aliases.contains(&name)
                || key.replace('_', "-") == name
            {
                return Some(key);
            }
        }
        None
    }

    /// `table` by key. Where two names stand for one setting, it gets the values of both. The error
    /// is a name that stands for none.
    pub fn by_key(&self, table: Table) -> Result<Table, String> {
        let mut by_key = Table::new();
        for (name, value) in table {
            let key = self.find(&name, &value).ok_or(name)?;
            let value = match by_key.remove(key) {
                Some(earlier) => Value::Array([items(earlier), items(value)].concat()),
                None => value,
            };
            by_key.insert(key.into(), value);
        }
        Ok(by_key)
    }

    /// The key that was probably meant by an unknown `name`.
    pub fn closest(&self, name: &str) -> Option<&str> {
        let keys = self.named().map(|arg| arg.get_id().as_str());
        let alike =
            keys.map(|key| (strsim::jaro_winkler(name, key), key)).filter(|it| it.0 > LIKENESS);
        alike.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, key)| key)
    }
}

fn items(value: Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items,
        one => vec![one],
    }
}

/// Settings with the values that `table` has by key, and the defaults for the rest.
pub fn fill<T: DeserializeOwned>(table: &Table) -> Result<T> {
    let error = match T::deserialize(table.clone()) {
        Ok(settings) => return Ok(settings),
        Err(error) => error,
    };
    // In nested structs serde forgets whose value was wrong, so each is tried alone.
    for (key, value) in table {
        if let Err(error) = T::deserialize(Table::from_iter([(key.clone(), value.clone())])) {
            return Err(Error::setting(key, error.message()));
        }
    }
    Err(Error::Usage(error.message().into()))
}
