//! Move error by depth on a real engine, as a much deeper search judges it.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use plymeter_arena::engine::Engine;
use plymeter_arena::limits::{MOST_DEPTHS, MOST_POSITIONS};
use plymeter_arena::probe::{Findings, Positions, Probe, Records, Setup, Standard};
use plymeter_arena::{Evaluation, Executor, Game, Protocol};
use plymeter_rating::Settings;
pub use plymeter_report::ladder::EnginePathology;
use plymeter_report::number::counted;

use crate::matches::{EngineSpec, Limits, OpeningOptions, Running, Setting, Timeouts};
use crate::options::List;
use crate::{Error, Monitor, Result, output};

/// How much deeper than the deepest depth the judge searches, unless it is told.
const JUDGES_LEAD: u32 = 8;

#[derive(Args, Clone, Debug)]
#[command(
    mut_arg("concurrency", |arg| arg.help("Positions examined at once [default: as many as the cores and memory hold]")),
    mut_arg("seed", |arg| arg.help("Seed of the positions")),
    mut_arg("timemargin", |arg| arg.hide(true))
)]
#[group(skip)]
pub struct Options {
    /// Chess engines speak UCI, and shogi engines USI
    #[arg(long, value_enum, ignore_case = true)]
    pub game: Game,
    /// A program, or settings such as cmd=./mine,name=mine,option.Hash=64
    #[arg(long, value_name = "ENGINE")]
    pub engine: EngineSpec,
    /// The depths at which it picks a move
    #[arg(long, value_name = "LIST", default_value = "1-5")]
    pub depths: List<NonZeroU32>,
    /// An option for the engine and the judge, such as Hash=64
    #[arg(long = "option", value_name = "NAME=VALUE")]
    pub options: Vec<Setting>,
    /// How many positions to examine
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..=MOST_POSITIONS))]
    pub positions: u64,
    /// Draw them from games: PGN, CSA, KIF or folders of those [default: the ends of the openings]
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = ["openings", "opening_plies"])]
    pub records: Vec<PathBuf>,
    #[command(flatten)]
    pub judging: Judging,
    #[command(flatten)]
    pub openings: OpeningOptions,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub timeouts: Timeouts,
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Judging")]
pub struct Judging {
    /// The engine that scores the moves [default: the same one]
    #[arg(long, value_name = "ENGINE")]
    pub judge: Option<EngineSpec>,
    /// Plies of each of its searches [default: 8 more than the deepest of --depths]
    #[arg(long, value_name = "N")]
    pub judge_depth: Option<NonZeroU32>,
    /// Or nodes of each of its searches
    #[arg(long, value_name = "N")]
    pub judge_nodes: Option<NonZeroU64>,
    /// A move is an error if it loses more than this
    #[arg(long, value_name = "CENTIPAWNS", default_value_t = 50)]
    pub margin: u16,
    /// Cut scores and mates to ± this, so that a slower win is no error
    #[arg(long, value_name = "CENTIPAWNS", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=i64::from(Evaluation::MATE)))]
    pub cap: u32,
    /// Level of the intervals
    #[arg(long, value_name = "PERCENT", default_value_t = Settings::CONFIDENCE)]
    pub confidence: f64,
}

/// Examines the positions, or carries on with them. If `monitor` cancels it, the result is that of
/// the positions so far.
pub fn measure(options: &Options, monitor: &dyn Monitor) -> Result<EnginePathology> {
    measure_on(options, None, monitor)
}

/// Like [`measure`], but `executor`, if there is one, does the searches.
pub fn measure_on(
    options: &Options,
    executor: Option<&mut dyn Executor>,
    monitor: &dyn Monitor,
) -> Result<EnginePathology> {
    let Options { game, running, .. } = options;
    let standard = options.judging.standard()?;
    let setup = options.setup()?;
    let positions = options.positions(monitor)?;
    let engines = [setup.engine.clone(), setup.judge.clone()];
    let path = running.folder(&engines, &setup.settings(&positions));
    let mut probe = Probe::open(&path, setup, positions)?;
    let folder = path.display().to_string();
    match probe.examined().len() as u64 {
        0 if running.out.is_some() => {}
        0 => monitor.note(&format!("the searches go to {folder}")),
        saved => monitor.note(&format!("{folder} already holds {}", counted(saved, "position"))),
    }
    let watch = |done, total| monitor.progress("Examining", done, total);
    let finished = match executor {
        _ if probe.is_finished() => true,
        Some(executor) => probe.run(executor, &watch)?,
        None => match running.threads(&path, &engines, *game, probe.setup().deadlines, monitor)? {
            Some(mut threads) => probe.run(&mut threads, &watch)?,
            None => false,
        },
    };
    let Some(findings) = Findings::new(probe.examined(), &probe.setup().depths, standard) else {
        return Err(Error::Input("stopped before the first position was finished".into()));
    };
    let [engine, judge] = engines;
    let mut result = EnginePathology {
        game: *game,
        judges_itself: judge.program.binary == engine.program.binary,
        judge: format!("{} at {}", file_name(&judge), judge.limit),
        engine: engine.name,
        findings,
        folder,
        worse_file: String::new(),
        finished,
    };
    let name = match game.protocol() {
        Protocol::Uci => "worse.epd",
        Protocol::Usi => "worse.sfen",
    };
    result.worse_file = output::leave(&path, name, result.worse_positions().as_bytes(), monitor)?;
    output::leave_report(&path, &result, monitor);
    Ok(result)
}

fn file_name(engine: &Engine) -> String {
    engine.program.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Judging {
    fn standard(&self) -> Result<Standard> {
        let Self { margin, cap, confidence, .. } = *self;
        Settings { confidence, samples: 0, ..Settings::default() }.check()?;
        if u32::from(margin) >= 2 * cap {
            return Err(Error::Usage(format!(
                "no move can lose over {margin} when scores are cut at ± {cap}; raise --cap"
            )));
        }
        Ok(Standard { margin: margin.into(), cap, confidence })
    }
}

impl Options {
    fn setup(&self) -> Result<Setup> {
        let mut depths: Vec<_> = self.depths.0.iter().map(|depth| depth.get()).collect();
        depths.sort_unstable();
        depths.dedup();
        if depths.len() > MOST_DEPTHS {
            return Err(Error::Usage(format!("--depths takes at most {MOST_DEPTHS} depths")));
        }
        let unlimited = |spec: &EngineSpec| {
            Limits { depth_option: None, ..spec.limits.clone() } == Limits::default()
        };
        if !unlimited(&self.engine) {
            return Err(Error::Usage("--depths sets the engine's limit; give it no other".into()));
        }
        let resolve = |spec: &EngineSpec, limits: Limits, out: Option<&Path>| {
            let specs = std::slice::from_ref(spec);
            Ok::<_, Error>(
                EngineSpec::resolve(specs, self.game, &limits, &self.options, out)?.remove(0),
            )
        };
        let depth = |depth| Limits { depth: NonZeroU32::new(depth), ..Limits::default() };
        let engine = resolve(&self.engine, depth(depths[0]), self.running.out.as_deref())?;

        let Judging { judge, judge_depth, judge_nodes, .. } = &self.judging;
        let spec = EngineSpec {
            name: Some("the judge".into()),
            ..judge.as_ref().unwrap_or(&self.engine).clone()
        };
        let deepest = depths[depths.len() - 1];
        let limits = match (*judge_depth, *judge_nodes) {
            (None, None) if unlimited(&spec) => depth(deepest.saturating_add(JUDGES_LEAD)),
            (depth, nodes) => Limits { depth, nodes, ..Limits::default() },
        };
        let judge = resolve(&spec, limits, None)?;
        if judge.limit.clock.is_some() {
            return Err(Error::Usage(
                "the judge has no clock; give it a depth, nodes or st".into(),
            ));
        }
        if self.judging.judge.is_none() && judge.limit.depth.is_some_and(|depth| depth <= deepest) {
            return Err(Error::Usage(format!(
                "an engine cannot judge a search as deep as its own; raise --judge-depth above {deepest}"
            )));
        }
        Ok(Setup { game: self.game, engine, depths, judge, deadlines: self.timeouts.deadlines() })
    }

    fn positions(&self, monitor: &dyn Monitor) -> Result<Positions> {
        let (game, wanted) = (self.game, self.positions as usize);
        let (positions, unreadable) = if self.records.is_empty() {
            (
                Positions::from_openings(
                    game,
                    &mut self.openings.open(game, None, monitor)?,
                    wanted,
                )?,
                0,
            )
        } else {
            let records = Records::open(game, &self.records)?;
            (
                Positions::from_records(game, &records, self.openings.seed, wanted),
                records.unreadable,
            )
        };
        if let passed @ 1.. = unreadable + positions.illegal_games {
            monitor.note(&format!(
                "passed over {} that could not be replayed as {game}",
                counted(passed, "game")
            ));
        }
        match positions.list.len() as u64 {
            0 => {
                return Err(Error::Input(format!(
                    "found no {game} position with a choice of moves"
                )));
            }
            found if found < self.positions => monitor.note(&format!(
                "found only {} with a choice of moves",
                counted(found, "distinct position")
            )),
            _ => {}
        }
        Ok(positions)
    }
}
