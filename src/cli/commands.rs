//! The commands, each with its help and the job that it runs.

use clap::{Parser, Subcommand};

use super::configured::Configured;
use super::ordo::Ordo;
use super::shell::{Completions, Man};
use super::stand_in::FastchessFlags;
use super::{Terminal, signals};
use crate::compare::{CompareSettings, compare};
use crate::front::{Request, ThesisFiles};
use crate::ladder::{self, LadderSettings};
use crate::matches::{self, MatchSettings};
use crate::over_time::rate_over_time;
use crate::pathology::engine::{self, EngineSettings};
use crate::pathology::{
    self, GameSettings, MctsSettings, PathsSettings, PuzzleSettings, ThresholdSettings,
    TreesSettings,
};
use crate::predict::{self, PredictSettings};
use crate::resume::{self, ResumeSettings};
use crate::split::{SplitSettings, rate_each};
use crate::sprt::{SprtSettings, sprt};
use crate::tune::{TuneSettings, tune};
use crate::{Error, Format, Result, rate};

/// How strong is this engine, and does searching deeper pay?
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Example:\n  plymeter rate games.pgn")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Rate players from their games, with error bars
    #[command(after_help = "Example:\n  plymeter rate games.pgn --anchor Stockfish=3500")]
    Rate(Box<Request<SplitSettings>>),

    /// Compare two players: their difference, and how sure it is
    #[command(after_help = "Example:\n  plymeter compare new old games.pgn")]
    Compare(Box<Request<CompareSettings>>),

    /// Give the chances in games to come, or score such chances on games already played
    #[command(after_help = "Examples:
  plymeter predict games.pgn --pairing new,old
  plymeter predict results.csv --over-time --test-from 2025 --refit-every 30")]
    Predict(Box<Request<PredictSettings>>),

    /// Play engines against each other, and rate them
    #[command(after_help = "Examples:
  plymeter match --engine ./new --engine ./old --tc 10+0.1 --sprt 0,5 --out runs/patch
  plymeter match --game shogi --engine ./mine,depth=4 --engine ./gikou,depth=2 --games 200")]
    Match(Box<Configured<MatchSettings>>),

    /// Measure what each step in depth gains, and place other engines on that scale
    #[command(after_help = "Examples:
  plymeter ladder --game chess --engine stockfish --depths 1-6 --precision 30 --out runs/depths
  plymeter ladder --game shogi --engine ./gikou --depths 2,3,5 --challenger ./mine,depth=4")]
    Ladder(Box<Configured<LadderSettings>>),

    /// Find better values for an engine's parameters, and say what they gain
    #[command(after_help = "Examples:
  plymeter tune --engine ./mine --params params.txt --tc 10+0.1 --games 40000 --out runs/tune
  plymeter tune --engine ./mine --param RazorMargin --param LmrBase,75,0,200 --nodes 20000 --verify")]
    Tune(Box<Configured<TuneSettings>>),

    /// Carry on a run from its folder, perhaps with more games or engines
    #[command(after_help = "Examples:
  plymeter resume runs/patch --games 20000
  plymeter resume runs/depths --depths 7-8")]
    Resume(Box<Request<ResumeSettings>>),

    /// Test whether finished games show a gain
    #[command(after_help = "Examples:
  plymeter sprt games.pgn --candidate new --bounds 0,5
  plymeter sprt --pairs 39,2226,31451,2412,40 --bounds 0,2")]
    Sprt(Box<Request<SprtSettings>>),

    /// Measure when a deeper search picks worse moves
    #[command(
        after_help = "Example:\n  plymeter pathology trees --branching 2-4 --granularity 2,10,40"
    )]
    #[command(subcommand)]
    Pathology(Experiment),

    /// Stand in for fastchess, with its flags, lines and PGN, in chess and shogi
    #[command(after_help = "Example:
  plymeter fastchess -engine cmd=./new -engine cmd=./old -each tc=10+0.1 -rounds 500 -repeat")]
    Fastchess(FastchessFlags),

    /// Stand in for Ordo, with its switches, ratings and files
    #[command(
        after_help = "Example:\n  plymeter ordo -p games.pgn -a 2800 -A Fruit -W -s 1000 -o list.txt"
    )]
    Ordo(Box<Ordo>),

    Completions(Completions),
    Man(Man),
}

#[derive(Subcommand)]
pub enum Experiment {
    /// Move error by depth on synthetic trees
    #[command(
        after_help = "Example:\n  plymeter pathology trees --branching 6 --granularity 30 --similarity 0,0.5,1"
    )]
    Trees(Box<Request<TreesSettings>>),

    /// The least granularity that removes pathology
    #[command(
        after_help = "Example:\n  plymeter pathology threshold --branching 2-5 --level 0.98,1,1.02"
    )]
    Threshold(Box<Request<ThresholdSettings>>),

    /// Move error by depth on the 8-puzzle and its variants, over all boards
    #[command(
        after_help = "Example:\n  plymeter pathology puzzle --moves straight,NE --heuristic manhattan,gaussian"
    )]
    Puzzle(Box<Request<PuzzleSettings>>),

    /// First moves and whole walks of a real-time agent on a map
    #[command(
        after_help = "Example:\n  plymeter pathology paths arena.map --scenarios arena.map.scen --depths 1-10"
    )]
    Paths(Box<Request<PathsSettings>>),

    /// Move error by budget in Monte Carlo tree search
    #[command(
        after_help = "Example:\n  plymeter pathology mcts --branching 2 --critical 0.9,1 --exploration 0.1,10"
    )]
    Mcts(Box<Request<MctsSettings>>),

    /// Move error by depth in small two-player games, which are solved exactly
    #[command(after_help = "Example:\n  plymeter pathology game --game kalah --pits 3 --seeds 2,3")]
    Game(Box<Request<GameSettings>>),

    /// Rerun Tavčar's thesis on minimin pathology, and judge its claims
    #[command(after_help = "Example:\n  plymeter pathology thesis --out thesis")]
    Thesis(Box<Request<ThesisFiles>>),

    /// Move error by depth on a real engine, as a deeper search judges it
    #[command(after_help = "Example:
  plymeter pathology engine --game chess --engine stockfish --depths 1-6 --records games.pgn")]
    Engine(Box<Configured<EngineSettings>>),
}

impl Command {
    /// Finds what is wrong with the settings, without doing the job.
    pub fn check(&self) -> Result<()> {
        use crate::settings::Settings;
        match self {
            Self::Rate(request) => {
                if request.format == Format::Csv && request.settings.rate.listing.show.len() > 1 {
                    return Err(Error::Usage("CSV holds one table: give `show` one part".into()));
                }
                request.settings.check()
            }
            Self::Predict(request) => request.settings.check(),
            Self::Compare(request) => request.settings.check(),
            Self::Match(request) => request.0.settings.check(),
            Self::Ladder(request) => request.0.settings.check(),
            Self::Tune(request) => request.0.settings.check(),
            Self::Resume(request) => request.settings.check(),
            Self::Sprt(request) => request.settings.check(),
            Self::Pathology(Experiment::Trees(request)) => request.settings.check(),
            Self::Pathology(Experiment::Threshold(request)) => request.settings.check(),
            Self::Pathology(Experiment::Puzzle(request)) => request.settings.check(),
            Self::Pathology(Experiment::Paths(request)) => request.settings.check(),
            Self::Pathology(Experiment::Mcts(request)) => request.settings.check(),
            Self::Pathology(Experiment::Game(request)) => request.settings.check(),
            Self::Pathology(Experiment::Thesis(request)) => request.settings.check(),
            Self::Pathology(Experiment::Engine(request)) => request.0.settings.check(),
            Self::Ordo(switches) => switches.check(),
            Self::Fastchess(_) | Self::Completions(_) | Self::Man(_) => Ok(()),
        }
    }

    pub fn run(self, terminal: &Terminal) -> Result<()> {
        self.check()?;
        // These can stop their engines and report what they have.
        if matches!(
            self,
            Self::Match(_)
                | Self::Ladder(_)
                | Self::Tune(_)
                | Self::Pathology(Experiment::Engine(_))
        ) {
            signals::catch();
        }
        match self {
            Self::Rate(request) => Self::rate(*request, terminal),
            Self::Predict(request) if request.settings.test_from.is_some() => {
                terminal.run(&request, predict::score)
            }
            Self::Predict(request) => terminal.run(&request, predict::predict),
            Self::Compare(request) => terminal.run(&request, compare),
            Self::Match(request) => {
                let result = terminal.result(&request.0, matches::play)?;
                request.0.settings.hypotheses.judge(result.sprt.as_ref())
            }
            Self::Ladder(request) => terminal.run(&request.0, ladder::play),
            Self::Tune(request) => terminal.run(&request.0, tune),
            Self::Resume(request) => Self::resumed(&request)?.run(terminal),
            Self::Sprt(request) => {
                let result = terminal.result(&request, sprt)?;
                request.settings.hypotheses.judge(Some(&result))
            }
            Self::Pathology(experiment) => experiment.run(terminal),
            Self::Fastchess(_) => unreachable!("its words are read before clap's turn"),
            Self::Ordo(switches) => switches.run(terminal),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }

    fn rate(mut request: Request<SplitSettings>, terminal: &Terminal) -> Result<()> {
        request.read_dates_for_report();
        match request.settings.split_by {
            _ if request.settings.time.over_time => terminal.run(&request, rate_over_time),
            Some(_) => terminal.run(&request, rate_each),
            None => terminal.run(&request, |settings, monitor| rate::rate(&settings.rate, monitor)),
        }
    }

    /// The command that carries a run on.
    fn resumed(request: &Request<ResumeSettings>) -> Result<Self> {
        Ok(match resume::restore(&request.settings)? {
            resume::Command::Match(run) => Self::Match(Configured(request.with(*run)).into()),
            resume::Command::Ladder(run) => Self::Ladder(Configured(request.with(*run)).into()),
            resume::Command::Tune(run) => Self::Tune(Configured(request.with(*run)).into()),
            resume::Command::Engine(run) => {
                Self::Pathology(Experiment::Engine(Configured(request.with(*run)).into()))
            }
        })
    }
}

impl Experiment {
    fn run(self, terminal: &Terminal) -> Result<()> {
        match self {
            Self::Trees(request) => terminal.run_each(&request, pathology::trees),
            Self::Threshold(request) => terminal.run_each(&request, pathology::threshold),
            Self::Puzzle(request) => terminal.run_each(&request, pathology::puzzle),
            Self::Paths(request) => terminal.run(&request, pathology::paths),
            Self::Mcts(request) => terminal.run(&request, pathology::mcts),
            Self::Game(request) => terminal.run(&request, pathology::game),
            Self::Thesis(request) => {
                terminal.run(&request, |files, monitor| pathology::thesis(&files.thesis, monitor))
            }
            Self::Engine(request) => terminal.run(&request.0, engine::measure),
        }
    }
}
