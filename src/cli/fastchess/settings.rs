//! From fastchess's settings to the library's.

use std::collections::HashMap;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::Path;
use std::time::Duration;

use plymeter_arena::engine::{Engine, Limit, Program};
use plymeter_arena::limits::{MOST_CONCURRENCY, MOST_ENGINES, MOST_SECONDS};
use plymeter_arena::{Convention, Deadlines, Logs, Minutes, Rules, Tablebases, ThreadOptions};
use plymeter_rating::sprt::{Scale, Sprt};

use super::config::{self, Clock, Config};
use crate::matches::{DrawRule, Game, Limits, ResignRule, Seconds, TimeControl};
use crate::series::{BookSettings, Schedule, Series};
use crate::{Error, Result};

/// Where shogitest ends a game, unless it is told.
const SHOGI_PLIES: u32 = 512;
/// The longest that fastchess waits for `readyok`, unless it is told.
const READY: Duration = Duration::from_secs(60);
/// fastchess drops parts of a millisecond from a move's time.
const ROUNDING: Duration = Duration::from_micros(999);

fn usage<T>(problem: impl Into<String>) -> Result<T> {
    Err(Error::Usage(problem.into()))
}

impl Config {
    /// Finds what is wrong without reading a file, and fills in what follows from the rest.
    pub fn settle(&mut self) -> Result<()> {
        if !(2..=MOST_ENGINES).contains(&self.engines.len()) {
            return usage(format!("give -engine from 2 to {MOST_ENGINES} times"));
        }
        if !(1..=2).contains(&self.games) || self.rounds == 0 || self.gauntlet_seeds == 0 {
            return usage("-games must be 1 or 2, and -rounds and -seeds at least 1");
        }
        if self.variant == config::FISCHER_RANDOM && (self.opening.file.is_empty() || self.shogi) {
            return usage("-variant fischerandom needs UCI engines, and a book of its positions");
        }
        if !matches!(self.pgn.notation, config::SAN | config::UCI_NOTATION) {
            return usage("-pgnout notation=lan is not supported by plymeter");
        }
        self.report_penta &= self.games == 2 && self.output != config::CUTECHESS_OUTPUT;
        let (game, mut namesakes) = (self.game(), HashMap::<String, u32>::new());
        for engine in &mut self.engines {
            if engine.name.is_empty() {
                engine.name =
                    Path::new(&engine.cmd).file_stem().unwrap_or_default().display().to_string();
            }
            let earlier = namesakes.entry(engine.name.clone()).or_default();
            *earlier += 1;
            if *earlier > 1 {
                engine.name = format!("{}_{earlier}", engine.name);
            }
            engine.variant = self.variant;
            engine.check(game)?;
        }
        self.test()?;
        self.margin().map(drop)
    }

    pub fn game(&self) -> Game {
        match self.variant {
            _ if self.shogi => Game::Shogi,
            config::FISCHER_RANDOM => Game::Chess960,
            _ => Game::Chess,
        }
    }

    /// Finds the engines and the tablebases. The settings must have been settled.
    pub fn series(&self) -> Result<Series> {
        let (opening, log) = (&self.opening, &self.log);
        let book = (!opening.file.is_empty()).then(|| BookSettings {
            file: opening.file.clone().into(),
            seed: (opening.order == config::RANDOM_ORDER).then_some(self.seed),
            skipped: opening.start.saturating_sub(1),
            plies: opening.plies.try_into().ok(),
        });
        let threads = ThreadOptions {
            logs: (log.engine_coms && !log.file.is_empty())
                .then(|| Logs::File(log.file.clone().into())),
            literal_options: true,
            restarts_engines: self.engines.iter().any(|engine| engine.restart),
            ..ThreadOptions::default()
        };
        let is_gauntlet = self.tournament == config::GAUNTLET;
        let matches_lines = !self.pgn.additional_lines_rgx.is_empty();
        Ok(Series {
            engines: self.find_engines()?,
            schedule: Schedule {
                seeds: if is_gauntlet { self.gauntlet_seeds } else { self.engines.len() },
                rounds: self.rounds,
                games_a_round: self.games,
                swaps: !self.noswap,
                reverses: self.reverse,
            },
            book,
            rules: self.rules(),
            tablebases: self.tablebases()?,
            deadlines: Deadlines {
                start: READY.max(Duration::from_millis(self.startup_ms)),
                search: Duration::from_secs_f64(MOST_SECONDS),
                margin: self.margin()? + ROUNDING,
            },
            test: self.test()?,
            recovers: self.recover || self.shogi,
            concurrency: self.games_at_once()?,
            affinity: self.affinity,
            wait: Duration::from_millis(self.wait),
            threads,
            minutes: if matches_lines { Minutes::FullTranscript } else { Minutes::Transcript },
        })
    }

    fn rules(&self) -> Rules {
        let Self { resign, draw, maxmoves, .. } = self;
        // A move is a ply in shogi.
        let plies = maxmoves.move_count.saturating_mul(if self.shogi { 1 } else { 2 });
        Rules {
            game: self.game(),
            max_plies: maxmoves.enabled.then_some(plies).or(self.shogi.then_some(SHOGI_PLIES)),
            resign: resign.enabled.then_some(ResignRule {
                movecount: resign.move_count,
                score: resign.score,
                twosided: resign.twosided,
            }),
            draw: draw.enabled.then_some(DrawRule {
                movenumber: draw.move_number,
                movecount: draw.move_count,
                score: draw.score,
            }),
            convention: Convention::Fastchess,
        }
    }

    fn tablebases(&self) -> Result<Option<Tablebases>> {
        let wanted = &self.tb_adjudication;
        if !wanted.enabled || self.shogi {
            return Ok(None);
        }
        let mut tablebases =
            Tablebases::open(&Vec::from_iter(std::env::split_paths(&wanted.syzygy_dirs)))?;
        if wanted.max_pieces > 0 {
            tablebases.most_pieces = tablebases.most_pieces.min(wanted.max_pieces);
        }
        tablebases.fifty_moves = !wanted.ignore_50_move_rule;
        tablebases.ends_wins = wanted.result_type != config::DRAWS;
        tablebases.ends_draws = wanted.result_type != config::WINS_AND_LOSSES;
        Ok(Some(tablebases))
    }

    pub fn test(&self) -> Result<Option<Sprt>> {
        let sprt = &self.sprt;
        let scale = match &*sprt.model {
            _ if !sprt.enabled => return Ok(None),
            "normalized" => Scale::Normalized,
            "logistic" => Scale::Logistic,
            model => {
                return usage(format!(
                    "-sprt model={model} is not supported by plymeter; use normalized or logistic"
                ));
            }
        };
        Sprt::new([sprt.elo0, sprt.elo1], scale, sprt.alpha, sprt.beta)
            .map(Some)
            .or_else(|error| usage(format!("-sprt: {error}")))
    }

    /// That of the engines which have a time limit.
    pub fn margin(&self) -> Result<Duration> {
        let clocks = self.engines.iter().map(|engine| engine.limit.tc);
        let timed = clocks
            .filter(|clock| clock.time + clock.increment + clock.fixed_time + clock.byoyomi > 0);
        let mut margins: Vec<_> = timed.map(|clock| clock.timemargin).collect();
        margins.dedup();
        match margins[..] {
            [] => Ok(Duration::ZERO),
            [margin] => Ok(Duration::from_millis(margin)),
            _ => usage("plymeter needs the same timemargin= for all engines; give it with -each"),
        }
    }

    fn games_at_once(&self) -> Result<usize> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let asked = self.concurrency.unsigned_abs() as usize;
        let games = if self.concurrency > 0 { asked } else { cores.saturating_sub(asked).max(1) };
        if games > MOST_CONCURRENCY.into() {
            return usage(format!("-concurrency is at most {MOST_CONCURRENCY}"));
        }
        if games > cores && !self.force_concurrency {
            return usage(format!(
                "-concurrency {games} is more than the {cores} cores here; add -force-concurrency"
            ));
        }
        Ok(games)
    }

    fn find_engines(&self) -> Result<Vec<Engine>> {
        let mut engines: Vec<Engine> = Vec::new();
        for engine in &self.engines {
            let args = shlex::split(&engine.args).ok_or_else(|| {
                Error::Usage(format!("the args= of {} have an open quote", engine.name))
            })?;
            // Hashing a binary takes a while.
            let same = self
                .engines
                .iter()
                .zip(&engines)
                .find(|(it, _)| (&it.cmd, &it.dir) == (&engine.cmd, &engine.dir));
            let program = match same {
                Some((_, found)) => Program { args, ..found.program.clone() },
                None => engine.find(args)?,
            };
            let mut options = engine.options.clone();
            // As fastchess sends them. Some engines size their hash table by their threads.
            options.sort_by_key(|(name, _)| name != "Threads");
            let (name, limit) = (engine.name.clone(), engine.limit(self.game())?);
            engines.push(Engine { name, program, options, live_options: Vec::new(), limit });
        }
        Ok(engines)
    }
}

impl config::Engine {
    fn check(&self, game: Game) -> Result<()> {
        if self.cmd.is_empty() {
            return usage("each -engine needs cmd=PATH");
        }
        let mut texts =
            self.options.iter().flat_map(|(name, value)| [name, value]).chain([&self.name]);
        if texts.any(|text| text.contains(char::is_control)) {
            return usage(
                "a name or an option cannot hold a line break or another control character",
            );
        }
        self.limit(game).map(drop)
    }

    fn find(&self, args: Vec<String>) -> Result<Program> {
        let dir = Path::new(if self.dir.is_empty() { "." } else { &self.dir });
        // A folder that lacks the engine must not get one of that name from elsewhere.
        if !self.dir.is_empty()
            && Path::new(&self.cmd).is_relative()
            && Program::within(dir, &self.cmd).is_none()
        {
            return Err(Error::Input(format!(
                "cannot find the engine '{}' in {}",
                self.cmd, self.dir
            )));
        }
        Ok(Program::find(&self.cmd, Some(dir), args)?)
    }

    fn limit(&self, game: Game) -> Result<Limit> {
        let Clock { time, increment, moves, fixed_time, byoyomi, .. } = self.limit.tc;
        let seconds =
            |milliseconds| (milliseconds > 0).then(|| Seconds(Duration::from_millis(milliseconds)));
        let clock = TimeControl {
            moves: (moves > 0).then_some(moves),
            base_ms: time,
            increment_ms: increment,
            byoyomi_ms: 0,
        };
        let limits = Limits {
            depth: NonZeroU32::new(self.limit.plies),
            nodes: NonZeroU64::new(self.limit.nodes),
            st: seconds(fixed_time),
            tc: (time > 0 || increment > 0).then_some(clock),
            byoyomi: seconds(byoyomi),
            depth_option: None,
        };
        if [time, increment, fixed_time, byoyomi]
            .iter()
            .any(|&it| it as f64 > 1000.0 * MOST_SECONDS)
        {
            return usage(format!("{} has a time of over {MOST_SECONDS} seconds", self.name));
        }
        // These keys are no flags of ours.
        limits
            .over(&Limits::default(), game)
            .or_else(|problem| usage(format!("{} {}", self.name, problem.replace('`', ""))))
    }
}
