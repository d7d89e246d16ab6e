//! A run's engines, to which more may be added.
//!
//! `run.json` lists the engines in the order in which they joined, and seals count them so. A
//! ladder that has gained a rung gives them in another order, which its run then uses.

use serde_json::{Value, json};

use super::{Folder, ID_NAMES};
use crate::engine::Engine;
use crate::{Result, Round};

const JOINED: &str = "joined";

/// Where the engines that a folder has may stand among those of a resumed run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// First, and in their order.
    Kept,
    /// Anywhere. They are known by their names.
    Any,
}

#[derive(Debug, Default)]
pub(super) struct Lineup {
    /// For each engine as it is stored, its index as it is given, and the other way round.
    given: Vec<usize>,
    stored: Vec<usize>,
    /// The last so many are not in the file yet. They go there with the first round that is saved,
    /// so that an engine which cannot even start does not stay in the run for ever.
    pub newcomers: usize,
}

impl Lineup {
    /// Of `engines`, in a folder with these `stored` settings, or with none.
    pub fn new(stored: Option<&Value>, engines: &[&Engine], order: Order) -> Self {
        let known = stored.and_then(|settings| settings["engines"].as_array());
        let mut given: Vec<_> = (0..engines.len()).collect();
        if let Some(known) = known.filter(|_| order == Order::Any) {
            let place = |name: &str| known.iter().position(|engine| engine["name"] == name);
            given.sort_by_cached_key(|&index| place(&engines[index].name).unwrap_or(usize::MAX));
        }
        let mut stored = vec![0; given.len()];
        for (place, &index) in given.iter().enumerate() {
            stored[index] = place;
        }
        let newcomers = known.map_or(0, |known| engines.len().saturating_sub(known.len()));
        Self { given, stored, newcomers }
    }

    /// `settings`, with the engines in the stored order.
    pub fn reordered(&self, settings: &Value) -> Value {
        let mut reordered = settings.clone();
        reordered["engines"] =
            self.given.iter().map(|&it| settings["engines"][it].clone()).collect();
        reordered
    }

    /// Adds the newcomers to all of `run.json`. `settings` have been [reordered](Self::reordered).
    pub fn add_newcomers(&self, stored: &mut Value, settings: &Value, engines: &[&Engine]) {
        if self.newcomers == 0 {
            return;
        }
        let known = self.given.len() - self.newcomers;
        for (place, &index) in self.given.iter().enumerate().skip(known) {
            if let Some(Value::Array(identities)) = stored.pointer_mut("/settings/engines") {
                identities.push(settings["engines"][place].clone());
            }
            if let Some(Value::Array(programs)) = stored.pointer_mut("/about/programs") {
                programs.push(engines[index].program.path.to_string_lossy().into());
            }
        }
        // A ladder may gain rungs, and a duel is a gauntlet as much as a round robin.
        for (key, may_change) in [("/schedule/rungs", true), ("/schedule/gauntlet", known == 2)] {
            if let Some(before) = stored["settings"].pointer_mut(key)
                && let Some(now) = settings.pointer(key).filter(|_| may_change)
            {
                *before = now.clone();
            }
        }
    }

    /// Whether the engine with this given index is one of the newcomers.
    pub fn is_newcomer(&self, engine: usize) -> bool {
        self.stored[engine] >= self.engines_before()
    }

    fn engines_before(&self) -> usize {
        self.given.len() - self.newcomers
    }
}

impl Folder {
    /// Whether engines have been added, and no round has been saved since.
    pub fn has_newcomers(&self) -> bool {
        self.lineup.newcomers > 0
    }

    /// How many engines the saved rounds may name.
    pub(crate) fn engines_with_games(&self) -> usize {
        self.lineup.engines_before()
    }

    /// For each engine, the first round that it may play in. A newcomer has none until it is
    /// [admitted](Self::admit_newcomers).
    pub(crate) fn joined(&self) -> Vec<u64> {
        let round = |engine: usize| {
            let usual = if self.lineup.is_newcomer(engine) { u64::MAX } else { 0 };
            self.stored[JOINED][self.lineup.stored[engine]].as_u64().unwrap_or(usual)
        };
        (0..self.lineup.given.len()).map(round).collect()
    }

    /// Lets the newcomers play from this `round` on.
    pub(crate) fn admit_newcomers(&mut self, round: u64) {
        let joined = self.joined();
        let from =
            |&engine: &usize| if self.lineup.is_newcomer(engine) { round } else { joined[engine] };
        self.stored[JOINED] = json!(self.lineup.given.iter().map(from).collect::<Vec<_>>());
    }

    /// Writes the newcomers to the file. Call it before saving a round.
    pub(crate) fn keep_newcomers(&mut self) -> Result<()> {
        match std::mem::take(&mut self.lineup.newcomers) {
            0 => Ok(()),
            _ => self.store(),
        }
    }

    /// A round of the run, with its engines counted as in the file.
    pub(crate) fn as_stored(&self, round: Round) -> Round {
        round.renumbered(&self.lineup.stored)
    }

    /// The other way round.
    pub(crate) fn as_given(&self, round: Round) -> Round {
        round.renumbered(&self.lineup.given)
    }

    /// Stores what the engine with this index calls itself, the first time that it says so.
    pub(crate) fn remember_id_name(&mut self, engine: usize, id_name: Option<&str>) -> Result<()> {
        let place = self.lineup.stored[engine];
        if id_name.is_none() || self.stored[ID_NAMES][place].is_string() {
            return Ok(());
        }
        let mut names = self.stored[ID_NAMES].as_array().cloned().unwrap_or_default();
        names.resize(names.len().max(place + 1), Value::Null);
        names[place] = id_name.into();
        self.remember(ID_NAMES, names.into())
    }
}
