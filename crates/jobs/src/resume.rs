//! Carrying a run on from its folder alone.
//!
//! A job that has a run folder stores its settings there, with full paths. [`restore`] gives them
//! back with some changes, and the job's own function does the rest.

use std::path::{Path, PathBuf};

use plymeter_arena::folder::saved_command;
use plymeter_rating::sprt::Verdict;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::ladder::{LadderSettings, PlusOrMinus, Rungs};
use crate::matches::{Conditions, EngineSpec, MatchSettings, Running};
use crate::pathology::engine::EngineSettings;
#[cfg(feature = "clap")]
use crate::settings::Value;
use crate::settings::{Settings, read};
use crate::tune::TuneSettings;
use crate::{Error, Result};

/// A run folder, and what is to change in its run.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(mut_arg("depths", |arg| arg.help("Add a rung at each of these depths, such as 7-8"))))]
pub struct ResumeSettings {
    /// The run folder
    #[cfg_attr(feature = "clap", arg(value_name = "DIR"))]
    #[serde(deserialize_with = "read")]
    pub folder: PathBuf,
    /// Games in the whole run, the saved ones included [default: as many for each pairing as before]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub games: Option<u64>,
    /// Positions in the whole run, for `pathology engine`
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub positions: Option<u64>,
    /// Games played at once [default: as before]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub concurrency: Option<u16>,
    /// Play on however often an engine loses on time or by an illegal move; score a hang as a loss
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "read")]
    pub allow_forfeits: bool,
    /// Write each game, the saved ones too, to a file of its own
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "read")]
    pub game_files: bool,

    /// Add this engine; any number of times
    #[cfg_attr(feature = "clap", arg(long = "engine", value_name = "ENGINE", value_parser = EngineSpec::from_text, help_heading = "A match"))]
    #[serde(deserialize_with = "read")]
    pub engines: Vec<EngineSpec>,
    /// Make a duel that gains engines a gauntlet, instead of a round robin
    #[cfg_attr(feature = "clap", arg(long, help_heading = "A match"))]
    #[serde(deserialize_with = "read")]
    pub gauntlet: bool,
    /// Give the result, and then fail with status 3 unless the test has this verdict
    #[cfg_attr(feature = "clap", arg(long, value_name = "pass|fail", value_parser = Verdict::from_text, help_heading = "A match"))]
    #[serde(deserialize_with = "read")]
    pub require: Option<Verdict>,

    /// Rungs to add.
    #[cfg_attr(feature = "clap", command(flatten, next_help_heading = "A ladder"))]
    #[serde(flatten)]
    pub rungs: Rungs,
    /// Add this challenger; any number of times
    #[cfg_attr(feature = "clap", arg(long = "challenger", value_name = "ENGINE", value_parser = EngineSpec::from_text, help_heading = "A ladder"))]
    #[serde(deserialize_with = "read")]
    pub challengers: Vec<EngineSpec>,
    /// Play until the challengers' ratings, or else the steps, are known within ± ELO
    #[cfg_attr(feature = "clap", arg(long, value_name = "ELO", value_parser = PlusOrMinus::from_text, help_heading = "A ladder"))]
    #[serde(deserialize_with = "read")]
    pub precision: Option<PlusOrMinus>,

    /// End with a sequential test of the tuned values against the start
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Tuning"))]
    #[serde(deserialize_with = "read")]
    pub verify: bool,
}

impl Settings for ResumeSettings {
    fn check(&self) -> Result<()> {
        if self.folder.is_empty() {
            return Err(Error::Usage("name the folder of a run".into()));
        }
        Ok(())
    }
}

/// The settings of a job that has a run folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// For [`matches::play`](crate::matches::play).
    Match(Box<MatchSettings>),
    /// For [`ladder::play`](crate::ladder::play).
    Ladder(Box<LadderSettings>),
    /// For [`tune::tune`](crate::tune::tune).
    Tune(Box<TuneSettings>),
    /// For [`pathology::engine::measure`](crate::pathology::engine::measure).
    Engine(Box<EngineSettings>),
}

impl Command {
    /// What the run in `folder` was last told.
    pub(crate) fn saved(folder: &Path) -> Result<Self> {
        Self::deserialize(saved_command(folder)?).map_err(|error| {
            Error::Input(format!(
                "the command in {}'s run.json is damaged: {error}",
                folder.display()
            ))
        })
    }
}

/// Settings as `run.json` holds them. They are null if a path is not Unicode, and so cannot be written.
pub fn to_stored(settings: &impl Serialize) -> Json {
    let mut stored = serde_json::to_value(settings).unwrap_or_default();
    drop_unset(&mut stored);
    stored
}

fn drop_unset(value: &mut Json) {
    match value {
        Json::Object(entries) => {
            entries.retain(|_, value| {
                !value.is_null() && value.as_array().is_none_or(|it| !it.is_empty())
            });
            entries.values_mut().for_each(drop_unset);
        }
        Json::Array(items) => items.iter_mut().for_each(drop_unset),
        _ => {}
    }
}

/// Makes `paths` hold from any working folder.
pub(crate) fn pin<'a>(paths: impl IntoIterator<Item = &'a mut PathBuf>) {
    for path in paths {
        if let Ok(absolute) = std::path::absolute(&path) {
            *path = absolute;
        }
    }
}

/// The settings that carry the run on.
pub fn restore(settings: &ResumeSettings) -> Result<Command> {
    settings.check()?;
    let mut command = Command::saved(&settings.folder)?;
    settings.refuse_unfit(&command)?;
    match &mut command {
        Command::Match(run) => {
            let before = run.pairings();
            run.engines.extend_from_slice(&settings.engines);
            run.gauntlet |= settings.gauntlet;
            run.games = settings.games.or(scaled(run.games, before, run.pairings()));
            run.hypotheses.require = settings.require.or(run.hypotheses.require);
            settings.change_conditions(&mut run.conditions);
        }
        Command::Ladder(run) => {
            let before = run.links();
            run.rungs.add(&settings.rungs);
            run.challengers.extend_from_slice(&settings.challengers);
            // As in a new ladder, a precision with no number of games has no limit.
            let games =
                scaled(run.games, before, run.links()).filter(|_| settings.precision.is_none());
            run.precision = settings.precision.or(run.precision);
            run.games = settings.games.or(games);
            settings.change_conditions(&mut run.conditions);
        }
        Command::Tune(run) => {
            run.games = settings.games.unwrap_or(run.games);
            run.verify |= settings.verify;
            settings.change_conditions(&mut run.conditions);
        }
        Command::Engine(run) => {
            run.positions = settings.positions.unwrap_or(run.positions);
            settings.change_running(&mut run.running);
        }
    }
    Ok(command)
}

/// The `games` of a run that has grown from so many pairings to more, at as many for each.
fn scaled(games: Option<u64>, before: u64, after: u64) -> Option<u64> {
    let each = games?.div_ceil(2 * before.max(1)) * 2;
    if after > before { Some(each.saturating_mul(after)) } else { games }
}

impl ResumeSettings {
    fn change_conditions(&self, conditions: &mut Conditions) {
        conditions.allow_forfeits |= self.allow_forfeits;
        conditions.game_files |= self.game_files;
        self.change_running(&mut conditions.running);
    }

    fn change_running(&self, running: &mut Running) {
        running.out = Some(self.folder.clone());
        running.concurrency = self.concurrency.or(running.concurrency);
    }

    /// Refuses a setting that is for another kind of run.
    fn refuse_unfit(&self, command: &Command) -> Result<()> {
        let (kind, is_match, is_ladder) = match command {
            Command::Match(_) => ("a match", true, false),
            Command::Ladder(_) => ("a ladder", false, true),
            Command::Tune(_) => ("a tuning run", false, false),
            Command::Engine(_) => ("move errors by depth", false, false),
        };
        let is_tune = matches!(command, Command::Tune(_));
        let plays_games = is_match || is_ladder || is_tune;
        let own =
            if let Command::Ladder(ladder) = command { &ladder.rungs } else { &Rungs::default() };
        let settings = [
            ("games", self.games.is_some(), plays_games),
            ("positions", self.positions.is_some(), !plays_games),
            ("allow_forfeits", self.allow_forfeits, plays_games),
            ("game_files", self.game_files, plays_games),
            ("engines", !self.engines.is_empty(), is_match),
            ("gauntlet", self.gauntlet, is_match),
            ("require", self.require.is_some(), is_match),
            ("depths", self.rungs.depths.is_some(), own.depths.is_some()),
            ("node_counts", self.rungs.node_counts.is_some(), own.node_counts.is_some()),
            ("times", self.rungs.times.is_some(), own.times.is_some()),
            ("challengers", !self.challengers.is_empty(), is_ladder),
            ("precision", self.precision.is_some(), is_ladder),
            ("verify", self.verify, is_tune),
        ];
        match settings.into_iter().find(|&(_, is_given, fits)| is_given && !fits) {
            None => Ok(()),
            Some((key, ..)) => {
                let folder = self.folder.display();
                Err(Error::setting(
                    key,
                    format!("does not fit the run in {folder}, which is {kind}"),
                ))
            }
        }
    }
}
