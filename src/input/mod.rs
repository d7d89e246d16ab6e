//! Reading result files.

mod notes;
mod runs;

use std::path::PathBuf;

use clap::Args;
use clap::builder::BoolishValueParser;
use plymeter_records::{
    self as records, Aliases, ColumnName, Condition, Format, Names, Period, ResultCodes, Settings,
};
pub use plymeter_records::{Column, Frame, Reading};

use crate::{Error, Monitor, Result};

const STAGE: &str = "Reading";

/// Which files to read, how, and which of their games to keep.
#[derive(Args, Clone, Debug, Default)]
pub struct Input {
    /// PGN, CSA, KIF, KI2, JKF, tables, or folders of games; plain, compressed or zipped; - is standard input
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,

    /// pgn, csa, kif, jkf, csv, jsonl or xlsx, where the file name does not tell
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    pub input_format: Option<Format>,
    /// Column for first, second, winner, loser, first-score, second-score, wins, draws, losses,
    /// games, count, neutral or date; or one to ignore
    #[arg(long, value_name = "ROLE=HEADER", help_heading = "Input")]
    pub input_column: Vec<ColumnName>,
    /// How a table writes the first name's results, such as 1,0,-1 [default: by its first rows]
    #[arg(long, value_name = "WIN,DRAW,LOSS", help_heading = "Input", allow_hyphen_values = true)]
    pub input_results: Option<ResultCodes>,
    /// Whether a number after a shogi name, as in Aoi(1510), is a rating [default: by the games]
    #[arg(long, value_name = "yes|no", help_heading = "Input")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub ratings_in_names: Option<bool>,
    /// Rate these names as one player; * in an alias stands for any text
    #[arg(long, value_name = "MAIN,ALIAS", help_heading = "Input")]
    pub alias: Vec<String>,
    /// File of MAIN,ALIAS,… lines, as for Ordo
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub aliases: Vec<PathBuf>,
    /// List every skipped game and every repeat
    #[arg(long, short, help_heading = "Input")]
    pub verbose: bool,

    /// Keep only games among these players; * stands for any text; @FILE has a name on each line
    #[arg(long, value_name = "NAME", help_heading = "Selection")]
    pub include: Vec<String>,
    /// Leave out this player's games; * and @FILE work as for --include
    #[arg(long, value_name = "NAME", help_heading = "Selection")]
    pub exclude: Vec<String>,
    /// Keep games with this value of a tag, header or column; TAG!=VALUE leaves them out; * stands
    /// for any text
    #[arg(id = "where", long, value_name = "TAG=VALUE", help_heading = "Selection")]
    pub conditions: Vec<Condition>,
    /// Keep games from this day, month or year on
    #[arg(long, value_name = "DATE", help_heading = "Selection")]
    pub since: Option<Period>,
    /// Keep games up to the end of this day, month or year
    #[arg(long, value_name = "DATE", help_heading = "Selection")]
    pub until: Option<Period>,
    /// Leave out drawn games
    #[arg(long, help_heading = "Selection")]
    pub ignore_draws: bool,
    /// Count games that repeat another move for move
    #[arg(long, help_heading = "Selection")]
    pub keep_repeats: bool,
    /// Count shogi games played with a handicap
    #[arg(long, help_heading = "Selection")]
    pub keep_handicap: bool,
    /// The tag by which to divide the games into [`Reading::lists`]. It is set by
    /// [`split`](crate::split), as other jobs take one list.
    #[arg(skip)]
    pub split_by: Option<String>,
}

impl Input {
    /// Reads the files, and tells `monitor` of every game that is not counted.
    /// Input with no game to rate is an error.
    pub fn read(&self, monitor: &dyn Monitor) -> Result<Reading> {
        let source = match &self.files[..] {
            [] => {
                return Err(Error::Usage("name a file or folder of games, or - for stdin".into()));
            }
            [file] if file == "-" => "standard input".to_owned(),
            [file] => file.display().to_string(),
            [file, rest @ ..] => format!("{} and {} more", file.display(), rest.len()),
        };
        let progress = |done, total| monitor.progress(STAGE, done, total);
        let rename = |files: &[PathBuf]| runs::tell_engines_apart(files, monitor);
        let reading = records::read_renaming(&self.files, &self.settings()?, rename, &progress)?;
        self.account(reading, &source, monitor)
    }

    /// The indices of the `headers` whose columns [`Input::read_frame`] needs.
    pub fn columns_needed(&self, headers: &[String]) -> Result<Vec<usize>> {
        Ok(records::columns_needed(headers, &self.settings()?)?)
    }

    /// Like [`Input::read`], for a table in memory instead of the files.
    pub fn read_frame(&self, frame: &Frame, monitor: &dyn Monitor) -> Result<Reading> {
        let progress = |done, total| monitor.progress(STAGE, done, total);
        self.account(
            records::read_frame(frame, &self.settings()?, &progress)?,
            "the table",
            monitor,
        )
    }

    /// The files and folders that are read by name: games, aliases and lists of players.
    pub fn paths(&self) -> Vec<PathBuf> {
        let lists = self.include.iter().chain(&self.exclude).filter_map(|x| x.strip_prefix('@'));
        self.files.iter().chain(&self.aliases).cloned().chain(lists.map(PathBuf::from)).collect()
    }

    /// The aliases of all flags and files, for names that the user gives elsewhere.
    pub fn all_aliases(&self) -> Result<Aliases> {
        let mut aliases = Aliases::default();
        for path in &self.aliases {
            aliases.add_file(path)?;
        }
        for line in &self.alias {
            let added = aliases.add_line(line);
            added.map_err(|problem| Error::Usage(format!("--alias {line}: {problem}")))?;
        }
        Ok(aliases)
    }

    fn settings(&self) -> Result<Settings> {
        if self.since.zip(self.until).is_some_and(|(since, until)| since.is_after(until)) {
            return Err(Error::Usage("--since is later than --until".into()));
        }
        let aliases = self.all_aliases()?;
        let only = (!self.include.is_empty()).then(|| players(&self.include, &aliases));
        Ok(Settings {
            format: self.input_format,
            columns: self.input_column.clone(),
            result_codes: self.input_results.clone(),
            ratings_in_names: self.ratings_in_names,
            conditions: self.conditions.clone(),
            split_by: self.split_by.clone(),
            only: only.transpose()?,
            exclude: players(&self.exclude, &aliases)?,
            aliases,
            since: self.since,
            until: self.until,
            ignore_draws: self.ignore_draws,
            keep_repeats: self.keep_repeats,
            keep_handicap: self.keep_handicap,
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

/// The players that flags name, one by one or in an `@FILE`.
fn players(words: &[String], aliases: &Aliases) -> Result<Names> {
    let mut names = Names::default();
    for word in words {
        match word.strip_prefix('@') {
            Some(path) => {
                for name in records::read_names(path.as_ref())? {
                    names.add(&name, aliases);
                }
            }
            None => names.add(word, aliases),
        }
    }
    Ok(names)
}
