//! Reading result files.

mod notes;
mod runs;
mod values;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use plymeter_records::{self as records, Settings};
pub use plymeter_records::{
    Aliases, Column, ColumnName, Condition, Format, Frame, Period, Reading, ResultCodes,
};
use serde::Deserialize;

#[cfg(feature = "clap")]
use crate::settings::Value;
use crate::settings::read;
use crate::{Error, Monitor, Result};
pub use values::{Alias, Players, YesOrNo};

const STAGE: &str = "Reading";

/// Which files to read, how, and which of their games to keep.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct Input {
    /// PGN, CSA, KIF, KI2, JKF, tables, or folders of games; plain, compressed or zipped; - is standard input
    #[cfg_attr(feature = "clap", arg(value_name = "FILE", help_heading = None))]
    #[serde(deserialize_with = "read")]
    pub files: Vec<PathBuf>,

    /// pgn, csa, kif, jkf, csv, jsonl or xlsx, where the file name does not tell
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT", help_heading = "Input"))]
    #[serde(deserialize_with = "read")]
    pub input_format: Option<Format>,
    /// Column for first, second, winner, loser, first-score, second-score, wins, draws, losses,
    /// games, count, neutral or date; or one to ignore
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROLE=HEADER", help_heading = "Input"))]
    #[serde(deserialize_with = "read")]
    pub input_column: Vec<ColumnName>,
    /// How a table writes the first name's results, such as 1,0,-1 [default: by its first rows]
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "WIN,DRAW,LOSS",
            help_heading = "Input",
            allow_hyphen_values = true
        )
    )]
    #[serde(deserialize_with = "read")]
    pub input_results: Option<ResultCodes>,
    /// Whether a number after a shogi name, as in Aoi(1510), is a rating [default: by the games]
    #[cfg_attr(feature = "clap", arg(long, value_name = "yes|no", help_heading = "Input"))]
    #[cfg_attr(feature = "clap", arg(value_parser = YesOrNo::from_text))]
    #[serde(deserialize_with = "read")]
    pub ratings_in_names: Option<YesOrNo>,
    /// Rate these names as one player; * in an alias stands for any text
    #[cfg_attr(feature = "clap", arg(long, value_name = "MAIN,ALIAS", value_parser = Alias::from_text, help_heading = "Input"))]
    #[serde(deserialize_with = "read")]
    pub alias: Vec<Alias>,
    /// File of MAIN,ALIAS,… lines, as for Ordo
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = "Input"))]
    #[serde(deserialize_with = "read")]
    pub aliases: Vec<PathBuf>,
    /// List every skipped game and every repeat
    #[cfg_attr(feature = "clap", arg(long, short, help_heading = "Input"))]
    #[serde(deserialize_with = "read")]
    pub verbose: bool,

    /// Keep only games among these players; * stands for any text; @FILE has a name on each line
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", value_parser = Players::from_flag, help_heading = "Selection"))]
    #[serde(deserialize_with = "read")]
    pub include: Vec<Players>,
    /// Leave out this player's games; * and @FILE work as for --include
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", value_parser = Players::from_flag, help_heading = "Selection"))]
    #[serde(deserialize_with = "read")]
    pub exclude: Vec<Players>,
    /// Keep games with this value of a tag, header or column; TAG!=VALUE leaves them out; * stands
    /// for any text
    #[cfg_attr(
        feature = "clap",
        arg(id = "where", long, value_name = "TAG=VALUE", help_heading = "Selection")
    )]
    #[serde(deserialize_with = "read")]
    #[serde(rename = "where")]
    pub conditions: Vec<Condition>,
    /// Keep games from this day, month or year on
    #[cfg_attr(feature = "clap", arg(long, value_name = "DATE", help_heading = "Selection"))]
    #[serde(deserialize_with = "read")]
    pub since: Option<Period>,
    /// Keep games up to the end of this day, month or year
    #[cfg_attr(feature = "clap", arg(long, value_name = "DATE", help_heading = "Selection"))]
    #[serde(deserialize_with = "read")]
    pub until: Option<Period>,
    /// Leave out drawn games
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Selection"))]
    #[serde(deserialize_with = "read")]
    pub ignore_draws: bool,
    /// Count games that repeat another move for move
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Selection"))]
    #[serde(deserialize_with = "read")]
    pub keep_repeats: bool,
    /// Count shogi games played with a handicap
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Selection"))]
    #[serde(deserialize_with = "read")]
    pub keep_handicap: bool,
    /// Games in memory, such as those of a data frame, to read in place of the files.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub table: Option<Arc<Frame>>,
    /// Whether to read the games' dates even if the job does not need them, as for a report's title.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub read_dates: bool,
}

impl Input {
    /// The games of these files and folders, read in the usual way.
    pub fn files(files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { files: files.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub(crate) fn has_games(&self) -> bool {
        !self.files.is_empty() || self.table.is_some()
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.since.zip(self.until).is_some_and(|(since, until)| since.is_after(until)) {
            return Err(Error::setting("since", "is later than `until`"));
        }
        Ok(())
    }

    /// Reads the games, and tells `monitor` of every one that is not counted.
    /// Input with no game to rate is an error.
    pub fn read(&self, monitor: &dyn Monitor) -> Result<Reading> {
        self.read_split(None, monitor)
    }

    /// The same, with [`Reading::history`].
    pub(crate) fn read_history(
        &self,
        split_by: Option<&str>,
        monitor: &dyn Monitor,
    ) -> Result<Reading> {
        self.read_with(Settings { keep_history: true, ..self.settings(split_by)? }, monitor)
    }

    /// With a tag, the games are divided by its values into [`Reading::lists`].
    pub(crate) fn read_split(
        &self,
        split_by: Option<&str>,
        monitor: &dyn Monitor,
    ) -> Result<Reading> {
        self.read_with(self.settings(split_by)?, monitor)
    }

    /// The files in words, without the folders that they are in. None if there are none.
    pub(crate) fn short_source(&self) -> Option<String> {
        self.source(|file| file.file_name().map_or(file, Path::new))
    }

    fn source(&self, shown: fn(&Path) -> &Path) -> Option<String> {
        Some(match self.files.split_first()? {
            (file, []) if file == "-" => "standard input".to_owned(),
            (file, []) => shown(file).display().to_string(),
            (file, rest) => format!("{} and {} more", shown(file).display(), rest.len()),
        })
    }

    fn read_with(&self, settings: Settings, monitor: &dyn Monitor) -> Result<Reading> {
        let progress = |done, total| monitor.progress(STAGE, done, total);
        if let Some(table) = &self.table {
            return self.account(
                records::read_frame(table, &settings, &progress)?,
                "the table",
                monitor,
            );
        }
        let Some(source) = self.source(|file| file) else {
            return Err(Error::Usage("name a file or folder of games, or - for stdin".into()));
        };
        let rename = |files: &mut Vec<PathBuf>| {
            runs::drop_copies(files);
            runs::tell_engines_apart(files, monitor)
        };
        let reading = records::read_renaming(&self.files, &settings, rename, &progress)?;
        self.account(reading, &source, monitor)
    }

    /// The indices of the `headers` whose columns a [`table`](Self::table) must have, if its games
    /// are to be split by the column `split_by` or not at all, and if their dates are needed.
    pub fn columns_needed(
        &self,
        headers: &[String],
        split_by: Option<&str>,
        keep_history: bool,
    ) -> Result<Vec<usize>> {
        Ok(records::columns_needed(
            headers,
            &Settings { keep_history, ..self.settings(split_by)? },
        )?)
    }

    /// The files and folders that are read by name: games, aliases and lists of players.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let mut paths = [&self.files[..], &self.aliases].concat();
        for players in self.include.iter().chain(&self.exclude) {
            if let Players::File(path) = players {
                paths.push(path.clone());
            }
        }
        paths
    }

    /// All the aliases, for names that the user gives elsewhere.
    pub(crate) fn all_aliases(&self) -> Result<Aliases> {
        let mut aliases = Aliases::default();
        for path in &self.aliases {
            aliases.add_file(path)?;
        }
        for Alias(line) in &self.alias {
            aliases
                .add_line(line)
                .map_err(|problem| Error::setting("alias", format!("{line}: {problem}")))?;
        }
        Ok(aliases)
    }

    fn settings(&self, split_by: Option<&str>) -> Result<Settings> {
        let aliases = self.all_aliases()?;
        let only = (!self.include.is_empty()).then(|| Players::names(&self.include, &aliases));
        Ok(Settings {
            format: self.input_format,
            columns: self.input_column.clone(),
            result_codes: self.input_results.clone(),
            ratings_in_names: self.ratings_in_names.map(|answer| answer.0),
            conditions: self.conditions.clone(),
            split_by: split_by.map(String::from),
            only: only.transpose()?,
            exclude: Players::names(&self.exclude, &aliases)?,
            aliases,
            since: self.since,
            until: self.until,
            ignore_draws: self.ignore_draws,
            keep_repeats: self.keep_repeats,
            keep_handicap: self.keep_handicap,
            keep_history: false,
            read_dates: self.read_dates,
            list_skipped: self.verbose,
        })
    }

    fn account(&self, reading: Reading, source: &str, monitor: &dyn Monitor) -> Result<Reading> {
        // Or `--where Varaint!=Chess960` would keep every game.
        if let Some(missing) = reading.tags.iter().find(|tag| tag.values.is_none())
            && reading.has_records()
        {
            let tag = &missing.tag;
            return Err(Error::Input(format!(
                "no game in {source} has a tag, header or column called '{tag}'; check its spelling"
            )));
        }
        let has_games = reading.has_games();
        let notes = notes::notes(&reading, self.verbose, has_games);
        if has_games {
            notes.iter().for_each(|note| monitor.note(note));
            return Ok(reading);
        }
        let why = match notes.is_empty() && self.files.iter().any(|path| path.is_dir()) {
            true => {
                ": folders are searched for .pgn, .csa, .kif, .ki2 and .jkf, and tables must be named"
            }
            false => "",
        };
        let lines = [format!("no game to rate in {source}{why}")].into_iter().chain(notes);
        Err(Error::Input(lines.collect::<Vec<_>>().join("\n")))
    }
}
