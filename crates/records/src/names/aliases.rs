//! Several names for one player.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::Pattern;
use crate::error::{Fault, quoted};
use crate::limits::MOST_PATTERNS;
use crate::{Error, lists};

/// Other names under which players appear. An alias may be a pattern, such as `Stockfish*`.
#[derive(Clone, Debug, Default)]
pub struct Aliases {
    /// From an alias to the name that it was given for, which may itself be an alias.
    given: HashMap<String, String>,
    /// Patterns, each with the name that it was given for.
    patterns: Vec<(Pattern, String)>,
    /// The names that aliases were given for. No pattern applies to them.
    mains: HashSet<String>,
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

    /// The name under which `name` is rated. Of several patterns that fit it, the one that spells
    /// out the most applies, or else the first.
    pub fn main<'a>(&'a self, name: &'a str) -> &'a str {
        let name = self.by_exact_aliases(name);
        let fitting = self.patterns.iter().rev().filter(|(pattern, _)| pattern.matches(name));
        match fitting.max_by_key(|(pattern, _)| pattern.precision()) {
            Some((_, main)) if !self.mains.contains(name) => self.by_exact_aliases(main),
            _ => name,
        }
    }

    fn by_exact_aliases<'a>(&'a self, mut name: &'a str) -> &'a str {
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
        // The main name is never a pattern, but may be written as one would be.
        let given = &given.replace(r"\*", "*");
        self.mains.insert(given.clone());
        for alias in aliases.iter().filter(|alias| !alias.is_empty()) {
            let pattern = Pattern::new(alias);
            match pattern.literal() {
                Some(alias) if alias == given => {}
                Some(alias) => self.add_exact(alias, given)?,
                None => self.add_pattern(pattern, given)?,
            }
        }
        Ok(())
    }

    fn add_exact(&mut self, alias: &str, given: &str) -> Result<(), String> {
        let main = self.by_exact_aliases(given).to_owned();
        match self.by_exact_aliases(alias) {
            _ if alias == main => {
                return Err(format!(
                    "{} and {} are aliases of each other",
                    quoted(alias),
                    quoted(given)
                ));
            }
            known if known == main => {}
            known if known == alias => drop(self.given.insert(alias.to_owned(), main)),
            known => return Err(alias_of_both(alias, known, given)),
        }
        Ok(())
    }

    fn add_pattern(&mut self, pattern: Pattern, given: &str) -> Result<(), String> {
        match self.patterns.iter().find(|(known, _)| *known == pattern) {
            Some((_, known)) if self.main(known) != self.main(given) => {
                return Err(alias_of_both(&pattern.to_string(), known, given));
            }
            Some(_) => {}
            None if self.patterns.len() == MOST_PATTERNS => {
                return Err(format!("at most {MOST_PATTERNS} aliases may be patterns"));
            }
            None => self.patterns.push((pattern, given.to_owned())),
        }
        Ok(())
    }
}

fn alias_of_both(alias: &str, one: &str, other: &str) -> String {
    format!("{} is an alias of both {} and {}", quoted(alias), quoted(one), quoted(other))
}

/// The line of an alias file that merges `names` into the first of them.
pub fn alias_line(names: &[String]) -> String {
    let cells: Vec<_> = names
        .iter()
        .map(|name| format!("\"{}\"", name.replace('"', "\"\"").replace('*', r"\*")))
        .collect();
    cells.join(",")
}
