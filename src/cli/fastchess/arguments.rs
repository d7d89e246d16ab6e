//! Reading fastchess's command line.

use std::fmt::Display;
use std::str::FromStr;

use super::config::{self, Clock, Config, Engine};
use crate::matches::{Seconds, TimeControl};
use crate::settings::Value;
use crate::{Error, Result};

/// A flag, and the words up to the next.
struct Flag<'a> {
    name: &'a str,
    words: &'a [String],
}

impl<'a> Flag<'a> {
    fn all(words: &'a [String]) -> Result<Vec<Self>> {
        let is_flag = |word: &String| word.starts_with('-') && word.parse::<f64>().is_err();
        match words.first() {
            Some(word) if !is_flag(word) => {
                Err(Error::Usage(format!("'{word}' is no flag; see -help")))
            }
            _ => Ok(words
                .chunk_by(|_, next| !is_flag(next))
                .map(|it| Self { name: &it[0], words: &it[1..] })
                .collect()),
        }
    }

    fn error(&self, problem: impl Display) -> Error {
        Error::Usage(format!("{} {problem}", self.name))
    }

    /// True, for a flag that takes no value.
    fn switch(&self) -> Result<bool> {
        self.words.first().map_or(Ok(true), |word| {
            Err(self.error(format!("takes no value, and so not '{word}'")))
        })
    }

    fn value<T: FromStr<Err: Display>>(&self) -> Result<T> {
        let [word] = self.words else { return Err(self.error("takes one value")) };
        word.parse().map_err(|cause| self.error(format!("cannot be '{word}': {cause}")))
    }

    /// The place of its value among `choices`.
    fn choice(&self, choices: &[&str]) -> Result<u8> {
        place(&self.value::<String>()?, choices).map_err(|problem| self.error(problem))
    }

    /// Passes each `key=value` to `set`.
    fn pairs(&self, mut set: impl FnMut(&str, &str) -> Result<(), String>) -> Result<()> {
        for word in self.words {
            let (key, value) = word
                .split_once('=')
                .ok_or_else(|| self.error(format!("takes KEY=VALUE, not '{word}'")))?;
            set(key, value).map_err(|problem| self.error(format!("{word}: {problem}")))?;
        }
        Ok(())
    }
}

fn parse<T: FromStr<Err: Display>>(value: &str) -> Result<T, String> {
    value.parse().map_err(|cause: T::Err| cause.to_string())
}

fn place(value: &str, choices: &[&str]) -> Result<u8, String> {
    let place = choices.iter().position(|choice| *choice == value);
    place.map(|place| place as u8).ok_or_else(|| format!("takes {}", choices.join(" or ")))
}

fn unsupported<T>() -> Result<T, String> {
    Err("plymeter does not support this; see -help".into())
}

/// The `usual` settings, changed by `words`.
pub fn read(words: &[String], usual: &Config) -> Result<Config> {
    let (flags, mut config) = (Flag::all(words)?, usual.clone());
    for flag in &flags {
        apply(flag, &mut config)?;
    }
    for flag in flags.iter().filter(|flag| flag.name == "-each") {
        for engine in &mut config.engines {
            flag.pairs(|key, value| set_engine(engine, &mut config.shogi, key, value))?;
        }
    }
    let has = |name| flags.iter().any(|flag| flag.name == name);
    if let Some(total) = flags.iter().rfind(|flag| flag.name == "-games")
        && config.shogi
        && !has("-rounds")
    {
        config.games = if has("-repeat") { 2 } else { 1 };
        config.rounds = total.value::<u64>()?.div_ceil(config.games);
    }
    // cutechess's users give the number of rounds as `-games`.
    if config.games > 2 {
        std::mem::swap(&mut config.games, &mut config.rounds);
    }
    Ok(config)
}

fn apply(flag: &Flag, config: &mut Config) -> Result<()> {
    match flag.name {
        "-engine" => {
            let mut engine = Engine::default();
            flag.pairs(|key, value| set_engine(&mut engine, &mut config.shogi, key, value))?;
            config.engines.push(engine);
        }
        "-each" => {}
        "-rounds" => config.rounds = flag.value()?,
        "-repeat" if flag.words.is_empty() => config.games = 2,
        "-games" | "-repeat" => config.games = flag.value()?,
        "-tournament" => config.tournament = flag.choice(&["roundrobin", "gauntlet"])?,
        "-seeds" => config.gauntlet_seeds = flag.value()?,
        "-noswap" => config.noswap = flag.switch()?,
        "-reverse" => config.reverse = flag.switch()?,
        "-variant" => config.variant = flag.choice(&["standard", "fischerandom"])?,
        "-openings" => flag.pairs(|key, value| set_opening(&mut config.opening, key, value))?,
        "-srand" => config.seed = flag.value()?,
        "-sprt" => {
            config.sprt.enabled = true;
            config.rounds = if config.rounds == 0 { 500_000 } else { config.rounds };
            flag.pairs(|key, value| set_sprt(&mut config.sprt, key, value))?;
        }
        "-resign" => flag.pairs(|key, value| set_resign(&mut config.resign, key, value))?,
        "-draw" => flag.pairs(|key, value| set_draw(&mut config.draw, key, value))?,
        "-maxmoves" => {
            config.maxmoves = config::MaxMoves { move_count: flag.value()?, enabled: true }
        }
        "-tb" => {
            (config.tb_adjudication.syzygy_dirs, config.tb_adjudication.enabled) =
                (flag.value()?, true)
        }
        "-tbpieces" => config.tb_adjudication.max_pieces = flag.value()?,
        "-tbignore50" => config.tb_adjudication.ignore_50_move_rule = flag.switch()?,
        "-tbadjudicate" => {
            config.tb_adjudication.result_type = 1 + flag.choice(&["WIN_LOSS", "DRAW", "BOTH"])?
        }
        "-concurrency" => config.concurrency = flag.value()?,
        "-force-concurrency" => config.force_concurrency = flag.switch()?,
        "-use-affinity" if !flag.words.is_empty() => {
            return Err(
                flag.error("takes no list of cores here; start plymeter with taskset instead")
            );
        }
        "-use-affinity" => config.affinity = true,
        "-recover" => config.recover = flag.switch()?,
        "-wait" => config.wait = flag.value()?,
        "-startup-ms" | "-ucinewgame-ms" | "-ping-ms" => {
            config.startup_ms = config.startup_ms.max(flag.value()?)
        }
        "-pgnout" => match flag.words {
            [path] if !path.contains('=') => config.pgn.file = path.clone(),
            _ => {
                config.pgn.file = format!("fastchess_{}.pgn", config.seed);
                flag.pairs(|key, value| set_pgn(&mut config.pgn, key, value))?;
            }
        },
        "-epdout" => {
            config.epd.file = format!("fastchess_{}.epd", config.seed);
            flag.pairs(|key, value| set_epd(&mut config.epd, key, value))?;
        }
        "-event" => config.pgn.event_name = flag.words.concat(),
        "-site" => config.pgn.site = flag.words.concat(),
        "-output" | "-report" => flag.pairs(|key, value| set_report(config, key, value))?,
        "-ratinginterval" => config.ratinginterval = flag.value()?,
        "-scoreinterval" => config.scoreinterval = flag.value()?,
        "-log" => flag.pairs(|key, value| set_log(&mut config.log, key, value))?,
        "-config" => {
            let before = config.clone();
            flag.pairs(|key, value| set_config(config, &before, key, value))?;
        }
        "-autosaveinterval" => config.autosaveinterval = flag.value()?,
        "-quick" => flag.pairs(|key, value| set_quick(config, key, value))?,
        "-check-mate-pvs" => config.check_mate_pvs = flag.switch()?,
        "-show-latency" | "-testEnv" => _ = flag.switch()?,
        _ => return Err(flag.error("is not supported by plymeter; see -help")),
    }
    Ok(())
}

fn set_engine(engine: &mut Engine, shogi: &mut bool, key: &str, value: &str) -> Result<(), String> {
    let clock = &mut engine.limit.tc;
    match key {
        "cmd" => engine.cmd = value.into(),
        "name" => engine.name = value.into(),
        "dir" => engine.dir = value.into(),
        "args" => engine.args = value.into(),
        "proto" => *shogi = place(value, &["uci", "usi"])? == 1,
        "restart" => engine.restart = place(value, &["off", "on"])? == 1,
        "tc" => *clock = Clock { timemargin: clock.timemargin, ..read_clock(value)? },
        "st" => clock.fixed_time = milliseconds(value)?,
        "timemargin" => clock.timemargin = parse::<u32>(value)?.into(),
        "nodes" => engine.limit.nodes = parse(value)?,
        "depth" | "plies" => engine.limit.plies = parse(value)?,
        _ => {
            let Some(name) = key.strip_prefix("option.") else { return unsupported() };
            engine.options.push((name.into(), value.into()));
        }
    }
    Ok(())
}

fn milliseconds(seconds: &str) -> Result<u64, String> {
    Ok(Seconds::from_text(seconds)?.0.as_millis() as u64)
}

/// `inf`, `[MOVES/]TIME[+INCREMENT]`, or shogi's `TIME,BYOYOMI`.
fn read_clock(text: &str) -> Result<Clock, String> {
    if matches!(text, "inf" | "infinite") {
        return Ok(Clock::default());
    }
    let (main, byoyomi) = text
        .trim_start_matches("inf/")
        .split_once(',')
        .unwrap_or((text.trim_start_matches("inf/"), "0"));
    let TimeControl { moves, base_ms, increment_ms, .. } =
        TimeControl::from_text(if main.is_empty() { "0" } else { main })?;
    let (moves, byoyomi) = (moves.unwrap_or(0), milliseconds(byoyomi)?);
    Ok(Clock { time: base_ms, increment: increment_ms, moves, byoyomi, ..Clock::default() })
}

fn set_opening(opening: &mut config::Opening, key: &str, value: &str) -> Result<(), String> {
    match (key, value) {
        ("file", _) => {
            (opening.file, opening.format) = (value.into(), value.ends_with(".pgn").into())
        }
        ("format", _) => opening.format = (value == "pgn").into(),
        ("order", _) => opening.order = place(value, &["random", "sequential"])?,
        ("plies", _) => opening.plies = parse(value)?,
        ("start", "0") => return Err("the first opening is 1".into()),
        ("start", _) => opening.start = parse(value)?,
        ("policy", "round") => {}
        _ => return unsupported(),
    }
    Ok(())
}

fn set_sprt(sprt: &mut config::Sprt, key: &str, value: &str) -> Result<(), String> {
    match key {
        "elo0" => sprt.elo0 = parse(value)?,
        "elo1" => sprt.elo1 = parse(value)?,
        "alpha" => sprt.alpha = parse(value)?,
        "beta" => sprt.beta = parse(value)?,
        "model" => sprt.model = value.into(),
        _ => return unsupported(),
    }
    Ok(())
}

fn set_resign(resign: &mut config::Resign, key: &str, value: &str) -> Result<(), String> {
    resign.enabled = true;
    match key {
        "movecount" => resign.move_count = parse(value)?,
        "score" => resign.score = parse(value)?,
        "twosided" => resign.twosided = parse(value)?,
        _ => return unsupported(),
    }
    Ok(())
}

fn set_draw(draw: &mut config::Draw, key: &str, value: &str) -> Result<(), String> {
    draw.enabled = true;
    match key {
        "movenumber" => draw.move_number = parse(value)?,
        "movecount" => draw.move_count = parse(value)?,
        "score" => draw.score = parse(value)?,
        _ => return unsupported(),
    }
    Ok(())
}

fn set_pgn(pgn: &mut config::Pgn, key: &str, value: &str) -> Result<(), String> {
    match (key, value) {
        ("file", _) => pgn.file = value.into(),
        ("append", _) => pgn.append_file = parse(value)?,
        ("notation", "san") => pgn.notation = config::SAN,
        ("notation", "uci") => pgn.notation = config::UCI_NOTATION,
        ("min", _) => pgn.min = parse(value)?,
        ("nodes", _) => pgn.track_nodes = parse(value)?,
        ("seldepth", _) => pgn.track_seldepth = parse(value)?,
        ("nps", _) => pgn.track_nps = parse(value)?,
        ("hashfull", _) => pgn.track_hashfull = parse(value)?,
        ("tbhits", _) => pgn.track_tbhits = parse(value)?,
        ("timeleft", _) => pgn.track_timeleft = parse(value)?,
        ("latency", _) => pgn.track_latency = parse(value)?,
        ("pv", _) => pgn.track_pv = parse(value)?,
        ("match_line", _) => pgn.additional_lines_rgx.push(value.into()),
        _ => return unsupported(),
    }
    Ok(())
}

fn set_epd(epd: &mut config::Epd, key: &str, value: &str) -> Result<(), String> {
    match key {
        "file" => epd.file = value.into(),
        "append" => epd.append_file = parse(value)?,
        _ => return unsupported(),
    }
    Ok(())
}

fn set_report(config: &mut Config, key: &str, value: &str) -> Result<(), String> {
    match key {
        "format" => config.output = place(value, &["fastchess", "cutechess"])?,
        "penta" => config.report_penta = parse(value)?,
        _ => return unsupported(),
    }
    Ok(())
}

fn set_log(log: &mut config::Log, key: &str, value: &str) -> Result<(), String> {
    match (key, value) {
        ("file", _) => log.file = value.into(),
        ("engine", _) => log.engine_coms = parse(value)?,
        ("append", _) => log.append_file = parse(value)?,
        ("level" | "realtime", _) | ("compress", "false") => {}
        _ => return unsupported(),
    }
    Ok(())
}

/// `before` are the settings as the earlier flags left them.
fn set_config(config: &mut Config, before: &Config, key: &str, value: &str) -> Result<(), String> {
    match (key, value) {
        ("file", _) => *config = Config::read(value).map_err(|error| error.to_string())?,
        ("outname", _) => config.config_name = value.into(),
        ("discard", "true") => *config = before.clone(),
        ("stats", "false") => config.stats.clear(),
        ("discard", "false") | ("stats", "true") => {}
        _ => return unsupported(),
    }
    Ok(())
}

fn set_quick(config: &mut Config, key: &str, value: &str) -> Result<(), String> {
    match key {
        "cmd" => {
            let mut engine = Engine { cmd: value.into(), name: value.into(), ..Engine::default() };
            engine.limit.tc = read_clock("10+0.1")?;
            config.engines.push(engine);
        }
        "book" => {
            set_opening(&mut config.opening, "file", value)?;
            config.opening.order = config::RANDOM_ORDER;
        }
        _ => return unsupported(),
    }
    (config.games, config.rounds, config.concurrency, config.recover) = (2, 25_000, -2, true);
    config.draw = config::Draw { move_number: 30, move_count: 8, score: 8, enabled: true };
    config.output = config::CUTECHESS_OUTPUT;
    Ok(())
}
