mod engine;

use clap::{Args, Subcommand};
use plymeter::Result;
use plymeter::pathology::{self, PuzzleOptions, ThesisOptions, ThresholdOptions, TreesOptions};

use super::Terminal;
use super::print::Printed;

/// Measure when a deeper search picks worse moves
#[derive(Args)]
#[command(
    after_help = "Example:\n  plymeter pathology trees --branching 2-4 --granularity 2,10,40"
)]
pub struct Command {
    #[command(subcommand)]
    experiment: Experiment,
}

#[derive(Subcommand)]
enum Experiment {
    /// Move error by depth on synthetic trees
    #[command(
        after_help = "Example:\n  plymeter pathology trees --branching 6 --granularity 30 --similarity 0,0.5,1"
    )]
    Trees(Printed<TreesOptions>),
    /// The least granularity that removes pathology
    #[command(
        after_help = "Example:\n  plymeter pathology threshold --branching 2-5 --level 0.98,1,1.02"
    )]
    Threshold(Printed<ThresholdOptions>),
    /// Move error by depth on the 8-puzzle and its variants, over all boards
    #[command(
        after_help = "Example:\n  plymeter pathology puzzle --moves straight,NE --heuristic manhattan,gaussian"
    )]
    Puzzle(Printed<PuzzleOptions>),
    /// Rerun Tavčar's thesis on minimin pathology, and judge its claims
    #[command(after_help = "Example:\n  plymeter pathology thesis --out thesis")]
    Thesis(Printed<ThesisOptions>),
    Engine(Box<engine::Command>),
}

impl Command {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        match self.experiment {
            Experiment::Engine(command) => command.run(terminal),
            Experiment::Trees(Printed { options, print }) => {
                print.run(None, terminal, || pathology::trees(&options, terminal))
            }
            Experiment::Threshold(Printed { options, print }) => {
                print.run(None, terminal, || pathology::threshold(&options, terminal))
            }
            Experiment::Puzzle(Printed { options, print }) => {
                print.run(None, terminal, || pathology::puzzle(&options, terminal))
            }
            Experiment::Thesis(Printed { options, print }) => {
                print
                    .run(options.out.as_deref(), terminal, || pathology::thesis(&options, terminal))
            }
        }
    }
}
