//! A TOML file of settings.

use std::path::{Path, PathBuf};

use toml::Table;

use super::Keys;
use crate::{Error, Result};

/// The settings in a TOML file.
pub struct Config {
    path: PathBuf,
    /// By key.
    pub values: Table,
}

impl Config {
    /// Reads a file whose names are those of `keys`.
    pub fn read(path: &Path, keys: &Keys) -> Result<Self> {
        let text =
            plymeter_records::read_text(path).map_err(|error| Error::Usage(error.to_string()))?;
        let in_file = |problem| Error::Usage(format!("{}: {problem}", path.display()));
        let values = keys.by_key(parse(&text).map_err(in_file)?).map_err(|name| {
            let hint = match keys.closest(&name) {
                Some(key) => format!("did you mean '{key}'?"),
                None => "the keys are the flags of --help".into(),
            };
            in_file(format!("there is no setting '{name}'; {hint}"))
        })?;
        Ok(Self { path: path.into(), values })
    }

    /// Makes an error about one of the file's values name the file, and the key as it is there.
    pub fn blame(&self, error: Error) -> Error {
        match error {
            Error::Setting { key, problem } if self.values.contains_key(&key) => {
                Error::Usage(format!("{}: '{key}' {problem}", self.path.display()))
            }
            other => other,
        }
    }
}

fn parse(text: &str) -> Result<Table, String> {
    // TOML forbids these spaces, which web pages and Japanese keyboards leave, and nobody can see.
    let tidy =
        || text.replace(['\u{a0}', '\u{3000}'], " ").replace("\r\n", "\n").replace('\r', "\n");
    text.parse().or_else(|_| tidy().parse()).map_err(|error: toml::de::Error| {
        let before = text.get(..error.span().map_or(0, |span| span.end)).unwrap_or(text);
        let is_in_path = before.lines().last().is_some_and(|line| line.contains('\\'));
        let advice = "in a TOML file, a path with backslashes needs 'single quotes'";
        format!("{error}{}", if is_in_path { advice } else { "" })
    })
}
