//! Several names for one player.

use std::path::Path;

use foldhash::HashMap;

use crate::error::{Fault, quoted};
use crate::text::fold;
use crate::{Error, lists};

/// Another name for a player of one file, where two files use one name for different players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rename {
    pub from: String,
    pub to: String,
}

/// The renamed players of each file, by the file's place among those that are read.
pub type Renames = std::collections::BTreeMap<usize, Vec<Rename>>;

/// Other names under which players appear.
#[derive(Clone, Debug, Default)]
pub struct Aliases {
    /// From an alias to the name that it was given for, which may itself be an alias.
    given: HashMap<String, String>,
}

impl Aliases {
    /// Adds a file of lines `main,alias,…`.
    pub fn add_file(&mut self, path: &Path) -> Result<(), Error> {
        lists::with_text(path, |text| {
            let rows = lists::rows(text, |row| row.len() > 1);
            if !rows.is_empty() && rows.iter().all(|(_, names)| names.len() < 2) {
                return Err(Fault::File("no line has the form main,alias".into()));
            }
            let mut rows = rows.iter();
            rows.try_for_each(|(line, names)| self.add(names).map_err(|x| Fault::Line(*line, x)))
        })
    }

    /// Adds one line `main,alias,…`.
    pub fn add_line(&mut self, line: &str) -> Result<(), String> {
        match &lists::split(line, ',')[..] {
            [(_, names)] if names.len() > 1 => self.add(names),
            _ => Err("write the main name, a comma, then its aliases".into()),
        }
    }

    /// The name under which `name` is rated.
    pub fn main<'a>(&'a self, mut name: &'a str) -> &'a str {
        while let Some(main) = self.given.get(name) {
            name = main;
        }
        name
    }

    fn add(&mut self, names: &[String]) -> Result<(), String> {
        let Some((given, aliases)) = names.split_first() else { return Ok(()) };
        if given.is_empty() {
            return Err("the main name is missing".into());
        }
        let main = self.main(given).to_owned();
        for alias in aliases.iter().filter(|alias| !alias.is_empty() && *alias != given) {
            let [alias_text, given_text] = [alias, given].map(|name| quoted(name));
            match self.main(alias) {
                _ if *alias == main => {
                    return Err(format!("{alias_text} and {given_text} are aliases of each other"));
                }
                known if known == main => {}
                known if known == alias => drop(self.given.insert(alias.clone(), main.clone())),
                known => {
                    let known = quoted(known);
                    return Err(format!(
                        "{alias_text} is an alias of both {known} and {given_text}"
                    ));
                }
            }
        }
        Ok(())
    }
}

/// The line of an alias file that merges `names` into the first of them.
pub fn alias_line(names: &[String]) -> String {
    let cells: Vec<_> =
        names.iter().map(|name| format!("\"{}\"", name.replace('"', "\"\""))).collect();
    cells.join(",")
}

/// The groups of `names` that differ only in case, spacing or width.
pub(crate) fn similar(names: &[String]) -> Vec<Vec<String>> {
    let mut folded: Vec<_> = names.iter().map(|name| (fold(name), name)).collect();
    folded.sort_unstable();
    let groups = folded.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
    groups.map(|group| group.iter().map(|&(_, name)| name.clone()).collect()).collect()
}
