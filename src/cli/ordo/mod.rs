//! Standing in for Ordo: its switches in, and its files out.

mod matrices;
mod table;

use std::path::{Path, PathBuf};

use clap::Args;
use plymeter_jobs::files::save;

use super::Terminal;
use super::print::to_stdout;
use crate::input::{Input, Players};
use crate::ordo::{self, OrdoSettings, Parameter};
use crate::settings::Compute;
use crate::{Error, Event, Monitor, Result};
use table::{COLUMNS, Layout};

const AVERAGE: f64 = 2300.0;
/// A prior that is narrower than this fixes its value.
const NARROWEST_PRIOR: f64 = 1e-7;

/// Ordo's switches.
#[derive(Args, Debug)]
#[command(allow_negative_numbers = true, args_override_self = true, disable_version_flag = true)]
pub struct Ordo {
    /// More files of games
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A file of games
    #[arg(short, long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// A file that lists such files
    #[arg(short = 'P', long, value_name = "FILE")]
    pgn_list: Option<PathBuf>,
    /// Lines of a name and its other spellings
    #[arg(short = 'Y', long, visible_alias = "aliases", value_name = "FILE")]
    synonyms: Option<PathBuf>,
    /// Rate only games between the players in this file
    #[arg(short, long, value_name = "FILE", conflicts_with = "exclude")]
    include: Option<PathBuf>,
    /// Leave out the games of the players in this file
    #[arg(short = 'x', long, value_name = "FILE")]
    exclude: Option<PathBuf>,
    /// Leave out drawn games
    #[arg(short = 'X', long)]
    ignore_draws: bool,

    /// The mean rating, or the anchor's [default: 2300]
    #[arg(short, long, value_name = "NUM", conflicts_with_all = ["multi_anchors", "loose_anchors"])]
    average: Option<f64>,
    /// The player whose rating -a gives
    #[arg(short = 'A', long, value_name = "PLAYER", conflicts_with = "multi_anchors")]
    anchor: Option<String>,
    /// Measure errors from the mean, not from the anchor
    #[arg(short = 'V', long)]
    pool_relative: bool,
    /// Lines of "Name",rating
    #[arg(short, long, value_name = "FILE")]
    multi_anchors: Option<PathBuf>,
    /// Lines of "Name",rating,deviation
    #[arg(short = 'y', long, value_name = "FILE")]
    loose_anchors: Option<PathBuf>,
    /// Lines of "Newer","Older",lead,deviation
    #[arg(short, long, value_name = "FILE")]
    relations: Option<PathBuf>,
    /// What moving first is worth [default: 0]
    #[arg(short, long, value_name = "NUM")]
    white: Option<f64>,
    /// The standard deviation of -w
    #[arg(short = 'u', long, value_name = "NUM")]
    white_error: Option<f64>,
    /// Fit what moving first is worth
    #[arg(short = 'W', long, conflicts_with_all = ["white", "white_error"])]
    white_auto: bool,
    /// The draw rate of equal players, in percent [default: 50]
    #[arg(short, long, value_name = "NUM")]
    draw: Option<f64>,
    /// The standard deviation of -d
    #[arg(short = 'k', long, value_name = "NUM")]
    draw_error: Option<f64>,
    /// Fit the draw rate
    #[arg(short = 'D', long, conflicts_with_all = ["draw", "draw_error"])]
    draw_auto: bool,
    /// Fit wins, draws and losses instead of points, as with any prior
    #[arg(short = 'M', long = "ML")]
    likelihood: bool,
    /// The lead that scores 76%
    #[arg(short = 'z', long, value_name = "NUM", default_value_t = 202.0)]
    scale: f64,
    /// Samples behind the errors
    #[arg(short, long, value_name = "NUM", default_value_t = 0)]
    simulations: usize,
    /// Level of the errors, in percent
    #[arg(short = 'F', long, value_name = "NUM", default_value_t = 95.0)]
    confidence: f64,
    /// Threads [default: every core]
    #[arg(short = 'n', long, value_name = "NUM")]
    cpus: Option<u16>,

    /// Write the list here instead of printing it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write it as CSV too
    #[arg(short, long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write each player's results against each opponent
    #[arg(short = 'j', long, value_name = "FILE")]
    head2head: Option<PathBuf>,
    /// Write the error of each difference; needs -s
    #[arg(short, long, value_name = "FILE")]
    error_matrix: Option<PathBuf>,
    /// Write each player's chance of being stronger than each other; needs -s
    #[arg(short = 'C', long, value_name = "FILE")]
    cfs_matrix: Option<PathBuf>,
    /// Write whether the games connect all players; with no -o or -c, nothing else
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    groups: Option<PathBuf>,
    /// Add the chance of being stronger than the next player
    #[arg(short = 'J', long)]
    cfs_show: bool,
    /// The columns, from 0 to 14
    #[arg(short = 'U', long, value_name = "LIST", value_delimiter = ',', default_value = "0,1,2,3,4,5", action = clap::ArgAction::Set)]
    #[arg(value_parser = clap::value_parser!(u8).range(..COLUMNS.len() as i64))]
    columns: Vec<u8>,
    /// Decimals of ratings, and of percentages
    #[arg(short = 'N', long, value_name = "A,B", value_delimiter = ',', default_value = "1,0", action = clap::ArgAction::Set)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=9))]
    decimals: Vec<u8>,
    /// List only players with so many games
    #[arg(short, long, value_name = "NUM", default_value_t = 0)]
    threshold: u64,
    /// Do not list the older versions of -r
    #[arg(short = 'R', long)]
    remove_older: bool,
    /// Show no progress and no notes
    #[arg(short, long, visible_short_alias = 'Q', aliases = ["silent", "terse"])]
    quiet: bool,
    /// Taken, and does nothing: badly connected games are always rated
    #[arg(short = 'G', long, aliases = ["no-warnings", "timelog"])]
    force: bool,
    /// Print the version
    #[arg(short, long)]
    version: bool,
}

/// A monitor that passes on only warnings.
struct Quiet<'a>(&'a Terminal);

impl Monitor for Quiet<'_> {
    fn observe(&self, event: Event) {
        if matches!(event, Event::Warning(_)) {
            self.0.observe(event);
        }
    }
}

fn parameter(value: Option<f64>, deviation: Option<f64>, is_free: bool, usual: f64) -> Parameter {
    match (value, deviation) {
        _ if is_free => Parameter::Free,
        (Some(value), Some(deviation)) if deviation.abs() > NARROWEST_PRIOR => {
            Parameter::Roughly(value, deviation)
        }
        _ => Parameter::Given(value.unwrap_or(usual)),
    }
}

impl Ordo {
    /// With the files that are named on the command line.
    fn settings(&self) -> OrdoSettings {
        let players = |file: &Option<PathBuf>| file.iter().cloned().map(Players::File).collect();
        let share = |percent: Option<f64>| percent.map(|percent| percent / 100.0);
        OrdoSettings {
            input: Input {
                aliases: self.synonyms.iter().cloned().collect(),
                include: players(&self.include),
                exclude: players(&self.exclude),
                ignore_draws: self.ignore_draws,
                keep_repeats: true,
                ..Input::files(self.pgn.iter().chain(&self.files))
            },
            average: self.average.unwrap_or(AVERAGE),
            anchor: self.anchor.clone(),
            pool_relative: self.pool_relative,
            anchors: self.multi_anchors.clone(),
            loose_anchors: self.loose_anchors.clone(),
            relations: self.relations.clone(),
            advantage: parameter(self.white, self.white_error, self.white_auto, 0.0),
            draw_rate: parameter(share(self.draw), share(self.draw_error), self.draw_auto, 0.5),
            weighs_draws: self.likelihood
                || self.white_error.is_some()
                || self.draw_error.is_some(),
            scale: self.scale,
            samples: self.simulations,
            confidence: self.confidence,
            compute: Compute { threads: self.cpus, ..Compute::default() },
        }
    }

    pub fn check(&self) -> Result<()> {
        if !self.version && self.files.is_empty() && self.pgn.is_none() && self.pgn_list.is_none() {
            return Err(Error::Usage("name a file of games with -p".into()));
        }
        self.settings().check()
    }

    pub fn run(&self, terminal: &Terminal) -> Result<()> {
        if self.version {
            return super::print_version("ordo 1.2.6");
        }
        let mut settings = self.settings();
        if let Some(list) = &self.pgn_list {
            let text = plymeter_records::read_text(list)?;
            let names = text.lines().map(|line| line.trim().trim_matches('"'));
            settings.input.files.extend(names.filter(|name| !name.is_empty()).map(PathBuf::from));
        }
        self.refuse_to_replace(&settings.input.files)?;
        let monitor: &dyn Monitor = if self.quiet { &Quiet(terminal) } else { terminal };
        let list = ordo::rate(&settings, monitor)?;
        terminal.clear();

        let layout = Layout::new(self, &list);
        let has_errors = self.simulations >= 2;
        write(self.groups.as_deref(), || Ok(matrices::groups(&list)))?;
        write(self.output.as_deref(), || Ok(layout.text()))?;
        write(self.csv.as_deref(), || Ok(layout.csv()))?;
        write(self.head2head.as_deref(), || Ok(matrices::head_to_head(&list, layout.decimals)))?;
        write(self.error_matrix.as_deref().filter(|_| has_errors), || matrices::errors(&list))?;
        write(self.cfs_matrix.as_deref().filter(|_| has_errors), || {
            matrices::superiorities(&list)
        })?;
        if self.output.is_none() && (self.groups.is_none() || self.csv.is_some()) {
            to_stdout(|out| out.write_all(layout.text().as_bytes()))?;
        }
        Ok(())
    }

    fn refuse_to_replace(&self, games: &[PathBuf]) -> Result<()> {
        let lists = [
            &self.pgn_list,
            &self.synonyms,
            &self.include,
            &self.exclude,
            &self.multi_anchors,
            &self.loose_anchors,
            &self.relations,
        ];
        let outputs = [
            &self.output,
            &self.csv,
            &self.head2head,
            &self.error_matrix,
            &self.cfs_matrix,
            &self.groups,
        ];
        for output in outputs.into_iter().flatten() {
            if crate::output::is_among(output, games.iter().chain(lists.into_iter().flatten())) {
                return Err(Error::Usage(format!(
                    "{} is read, and so cannot be written too; name another file",
                    output.display()
                )));
            }
        }
        Ok(())
    }
}

fn write(path: Option<&Path>, text: impl FnOnce() -> Result<String>) -> Result<()> {
    path.map_or(Ok(()), |path| save(path, text()?.as_bytes()))
}
