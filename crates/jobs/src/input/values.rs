//! The values of the settings that say how games are read and chosen.

use std::path::PathBuf;

use plymeter_records::{
    self as records, Aliases, ColumnName, Condition, Format, Names, Period, ResultCodes,
};

use crate::settings::{Value, Written, parsed};

/// Names that are rated as one player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias(pub(super) String);

impl Alias {
    /// The `others` are rated as `main`. In them, `*` stands for any text.
    pub fn new(main: &str, others: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names: Vec<_> =
            [main.into()].into_iter().chain(others.into_iter().map(Into::into)).collect();
        Self(records::alias_line(&names))
    }
}

/// A line `MAIN,ALIAS,…`, or a table of each main name's aliases.
impl Value for Alias {
    fn from_text(line: &str) -> Result<Self, String> {
        Ok(Self(line.into()))
    }

    fn several(written: &Written) -> Result<Vec<Self>, String> {
        let Written::Table(entries) = written else {
            return Ok(vec![Self::from_written(written)?]);
        };
        let mut aliases = Vec::new();
        for (main, others) in entries {
            aliases.push(Self::new(main, Vec::<String>::from_written(others)?));
        }
        Ok(aliases)
    }
}

/// Players to keep or to leave out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Players {
    /// A name, in which `*` stands for any text.
    Name(String),
    /// A file with such a name on each line.
    File(PathBuf),
}

impl Players {
    /// As on the command line, where `@FILE` is a file.
    pub fn from_flag(text: &str) -> Result<Self, String> {
        Ok(text.strip_prefix('@').map_or(Self::Name(text.into()), |path| Self::File(path.into())))
    }

    pub(super) fn names(all: &[Self], aliases: &Aliases) -> crate::Result<Names> {
        let mut names = Names::default();
        for players in all {
            match players {
                Self::Name(name) => names.add(name, aliases),
                Self::File(path) => {
                    for name in records::read_names(path)? {
                        names.add(&name, aliases);
                    }
                }
            }
        }
        Ok(names)
    }
}

/// Text is a name, whatever it starts with. A file is the table `{ file = PATH }`.
impl Value for Players {
    fn from_text(name: &str) -> Result<Self, String> {
        Ok(Self::Name(name.into()))
    }

    fn from_written(written: &Written) -> Result<Self, String> {
        match written {
            Written::Table(entries) => match &entries[..] {
                [(key, path)] if key == "file" => Ok(Self::File(path.text()?.into())),
                _ => Err("give names, or a file of them".into()),
            },
            _ => Self::from_text(&written.text()?),
        }
    }
}

/// An answer that may also be written `true` or `false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct YesOrNo(pub bool);

impl Value for YesOrNo {
    fn from_text(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "yes" | "y" | "true" | "on" | "1" => Ok(Self(true)),
            "no" | "n" | "false" | "off" | "0" => Ok(Self(false)),
            _ => Err("write yes or no".into()),
        }
    }
}

impl Value for ColumnName {
    fn from_text(text: &str) -> Result<Self, String> {
        parsed(text)
    }

    fn several(written: &Written) -> Result<Vec<Self>, String> {
        from_entries(written)
    }
}

impl Value for Condition {
    fn from_text(text: &str) -> Result<Self, String> {
        parsed(text)
    }

    fn several(written: &Written) -> Result<Vec<Self>, String> {
        from_entries(written)
    }
}

/// One `KEY=VALUE`, or one for each value of each key of a table.
fn from_entries<T: Value>(written: &Written) -> Result<Vec<T>, String> {
    let Written::Table(entries) = written else { return Ok(vec![T::from_written(written)?]) };
    let mut all = Vec::new();
    for (key, values) in entries {
        for value in values.items() {
            all.push(T::from_text(&format!("{key}={}", value.text()?))?);
        }
    }
    Ok(all)
}

impl Value for Format {
    fn from_text(text: &str) -> Result<Self, String> {
        parsed(text)
    }
}

impl Value for Period {
    fn from_text(text: &str) -> Result<Self, String> {
        parsed(text)
    }
}

impl Value for ResultCodes {
    fn from_text(text: &str) -> Result<Self, String> {
        parsed(text)
    }
}
