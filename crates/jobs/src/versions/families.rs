//! Which players are versions of one another, and in which order.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use plymeter_rating::history::{Day, Encounter};
use plymeter_records::{Aliases, Pattern, read_rows};

use super::eras::eras;
use super::names::{are_alike, are_numbered, family_of, key, natural_order};
use crate::{Error, Result};

/// Each is tried on each player.
const MOST_NAMES: usize = 10_000;

/// The versions of one player, oldest first.
#[derive(Clone, Debug)]
pub struct Lineage {
    pub name: String,
    pub members: Vec<usize>,
}

/// The user's corrections, and the families that names have shown so far.
#[derive(Clone, Debug, Default)]
pub struct Families {
    /// A pattern of names in lower case, and its family, in the order of the file.
    given: Vec<(Pattern, String)>,
    /// The keys of the families whose names stand before a version, as `Lc0` does in `Lc0 v0.30`.
    known: HashSet<String>,
}

impl Families {
    /// From a file of lines `FAMILY,NAME,…`, if there is one.
    pub fn read(path: Option<&Path>, aliases: &Aliases) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let mut given = Vec::new();
        for row in read_rows(path)? {
            let names =
                row[1..].iter().map(|name| Pattern::new(&aliases.main(name).to_lowercase()));
            given.extend(names.map(|pattern| (pattern, row[0].clone())));
        }
        let problem = match given.len() {
            0 => "no line has the form FAMILY,NAME,…".to_owned(),
            1..=MOST_NAMES => return Ok(Self { given, known: HashSet::new() }),
            _ => format!("such a file holds at most {MOST_NAMES} names"),
        };
        Err(Error::Input(format!("{}: {problem}", path.display())))
    }

    /// Its place in the file, if it has one.
    fn place(&self, name: &str) -> Option<usize> {
        let lowercase = name.to_lowercase();
        let matching = self.given.iter().enumerate().filter(|(_, it)| it.0.matches(&lowercase));
        matching.min_by_key(|(_, it)| std::cmp::Reverse(it.0.precision())).map(|(place, _)| place)
    }

    /// The names in the file that are no player's, in lower case.
    pub fn unknown(&self, names: &[String]) -> Vec<&str> {
        let known: HashSet<_> = names.iter().map(|name| name.to_lowercase()).collect();
        let literals = self.given.iter().filter_map(|(pattern, _)| pattern.literal());
        literals.filter(|&name| !known.contains(name)).collect()
    }

    /// The name of a player's family.
    pub fn of<'a>(&'a self, name: &'a str) -> &'a str {
        match self.place(name) {
            Some(place) => &self.given[place].1,
            None if self.known.contains(&key(name)) => name,
            None => family_of(name),
        }
    }

    /// The families of all these players, by their keys. Versions are in the order of the file, if
    /// that names them all. Else it is by their numbers, their first games, or their names.
    pub fn sort(&mut self, names: &[String], history: &[Encounter]) -> BTreeMap<String, Lineage> {
        let families = names.iter().map(|name| (family_of(name), name));
        self.known = families.filter(|(family, name)| family != name).map(|it| key(it.0)).collect();
        let mut debuts: Vec<Option<Day>> = vec![None; names.len()];
        for Encounter { day, players, .. } in history.iter().rev().filter(|it| it.day.is_some()) {
            players.iter().for_each(|&player| debuts[player as usize] = *day);
        }
        let mut lineages = BTreeMap::new();
        for (player, name) in names.iter().enumerate() {
            let family = self.of(name);
            let blank = || Lineage { name: family.into(), members: Vec::new() };
            lineages.entry(key(family)).or_insert_with(blank).members.push(player);
        }
        let mut places = vec![0.0; names.len()];
        for Lineage { members, .. } in lineages.values_mut() {
            members.sort_by(|&a, &b| natural_order(&names[a], &names[b]));
            for (place, &player) in members.iter().enumerate() {
                places[player] = (2 * place + 1) as f64 / members.len() as f64 - 1.0;
            }
        }
        let eras = LazyCell::new(|| eras(&places, history));
        for Lineage { members, .. } in lineages.values_mut() {
            let named = |&player: &usize| {
                self.place(&names[player]).filter(|&it| self.given[it].0.literal().is_some())
            };
            let versions = || members.iter().map(|&it| &names[it][family_of(&names[it]).len()..]);
            if members.iter().all(|player| named(player).is_some()) {
                members.sort_by_cached_key(named);
            } else if members.len() == 1 || are_numbered(versions()) {
                continue;
            } else if members.iter().all(|&player| debuts[player].is_some()) {
                members.sort_by_key(|&player| debuts[player]);
            } else if !are_alike(versions()) {
                members.sort_by(|&a, &b| eras[a].total_cmp(&eras[b]));
            }
        }
        lineages
    }

    /// The key under which [`Self::sort`] has, or would have, a player's family.
    pub fn key_of(&self, name: &str) -> String {
        key(self.of(name))
    }
}
