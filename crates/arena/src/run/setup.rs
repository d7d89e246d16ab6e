//! Everything that a run is made from.

use serde_json::{Value, json};

use crate::engine::{Engine, Setting};
use crate::{
    Deadlines, Error, GameJob, Job, Minutes, Opening, Openings, Pairing, Result, Rules, Tablebases,
};

/// Who plays, and under which conditions.
pub struct Setup {
    /// With distinct names.
    pub engines: Vec<Engine>,
    /// What ends a game.
    pub rules: Rules,
    /// They end a game of chess as soon as they know its result.
    pub tablebases: Option<Tablebases>,
    /// How long the engines are waited for.
    pub deadlines: Deadlines,
    /// Every pairing goes through the same ones.
    pub openings: Openings,
    /// Whether the run goes on however often an engine loses on time or by an illegal move, and
    /// whether a hang with no clock is a loss.
    pub allows_forfeits: bool,
    /// Whether each game's engines get cores of their own.
    pub affinity: bool,
    /// Whether an opening is played once, instead of again with the sides swapped.
    pub single_games: bool,
    /// Whether the folder also gets a file for each game.
    pub game_files: bool,
}

impl Setup {
    /// The engines' names, by index.
    pub fn names(&self) -> Vec<String> {
        self.engines.iter().map(|engine| engine.name.clone()).collect()
    }

    /// All that would alter the games, given what the caller's schedule depends on.
    pub fn settings(&self, schedule: &Value) -> Value {
        let engines: Vec<_> = self.engines.iter().map(Engine::identity).collect();
        let mut settings = json!({"rules": self.rules, "engines": engines, "openings": self.openings.settings(), "schedule": schedule});
        // Left out unless they are used, since a folder's default name is a hash of all this.
        if let Some(tablebases) = &self.tablebases {
            settings["tablebases"] = tablebases.identity();
        }
        if self.single_games {
            settings["single_games"] = true.into();
        }
        settings
    }

    /// The games in each round.
    pub fn games_a_round(&self) -> u64 {
        if self.single_games { 1 } else { 2 }
    }

    /// The work of playing the round of this `pairing`, perhaps with live `options`.
    pub(super) fn job(
        &mut self,
        pairing: Pairing,
        options: Option<[Vec<Setting>; 2]>,
    ) -> Result<Job> {
        let opening = match options {
            Some(_) => self.openings.get(pairing.opening)?,
            None => self.opening(pairing.engines, pairing.opening)?,
        };
        let mut engines = pairing.engines.map(|engine| self.engines[engine].clone());
        for (engine, options) in engines.iter_mut().zip(options.into_iter().flatten()) {
            engine.live_options = options;
        }
        let games = GameJob {
            pairing,
            engines,
            opening,
            rules: self.rules,
            tablebases: self.tablebases.clone(),
            deadlines: self.deadlines,
            hangs_lose: self.allows_forfeits,
            affinity: self.affinity,
            minutes: Minutes::Record,
        };
        Ok(if self.single_games { Job::Game(games) } else { Job::Pair(games) })
    }

    /// Whether two engines would only replay their games if they were given an opening again.
    pub fn would_repeat(&self, pairing: [usize; 2]) -> bool {
        pairing.iter().all(|&engine| self.engines[engine].limit.is_repeatable())
    }

    /// The error for a pairing that needs more than the `available` openings.
    pub fn too_few_openings(&self, available: u64, needed: u64) -> Error {
        let fix = if self.openings.is_book() {
            "use a longer book or none"
        } else {
            "raise `opening_plies`"
        };
        Error::Openings(format!(
            "two engines need {needed} openings, but there are only {available} distinct ones, and at a fixed \
             depth or node count they would replay the same games; lower `games`, or {fix}"
        ))
    }

    fn opening(&mut self, engines: [usize; 2], number: u64) -> Result<Opening> {
        let opening = self.openings.get(number)?;
        match self.openings.available(number + 1)? {
            available if available <= number && self.would_repeat(engines) => {
                Err(self.too_few_openings(available, number + 1))
            }
            _ => Ok(opening),
        }
    }
}
