//! fastchess's settings, in the layout of its `config.json`, so that either program can resume the
//! other's tournament.

use std::collections::BTreeMap;
use std::path::Path;

use plymeter_jobs::files::save;
use plymeter_rating::Score;
use serde::{Deserialize, Serialize};

use crate::series::{Scoreboard, Stats};
use crate::{Error, Result};

/// The numbers by which the file gives its choices.
pub const CUTECHESS_OUTPUT: u8 = 1;
pub const FISCHER_RANDOM: u8 = 1;
pub const GAUNTLET: u8 = 1;
pub const RANDOM_ORDER: u8 = 0;
pub const SEQUENTIAL_ORDER: u8 = 1;
pub const SAN: u8 = 0;
pub const UCI_NOTATION: u8 = 2;
pub const WINS_AND_LOSSES: u8 = 1;
pub const DRAWS: u8 = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Config {
    pub resign: Resign,
    pub draw: Draw,
    pub maxmoves: MaxMoves,
    pub tb_adjudication: Tablebases,
    pub opening: Opening,
    pub pgn: Pgn,
    pub epd: Epd,
    pub sprt: Sprt,
    pub config_name: String,
    pub output: u8,
    pub seed: u64,
    pub variant: u8,
    #[serde(rename = "type")]
    pub tournament: u8,
    pub gauntlet_seeds: usize,
    pub ratinginterval: u64,
    pub scoreinterval: u64,
    pub wait: u64,
    pub autosaveinterval: u64,
    pub games: u64,
    pub rounds: u64,
    pub concurrency: i32,
    pub force_concurrency: bool,
    pub recover: bool,
    pub noswap: bool,
    pub reverse: bool,
    pub report_penta: bool,
    pub affinity: bool,
    pub check_mate_pvs: bool,
    pub show_latency: bool,
    pub log: Log,
    pub engines: Vec<Engine>,
    /// By `A vs B`.
    pub stats: BTreeMap<String, SavedStats>,
    /// This and the next are our own.
    pub shogi: bool,
    pub startup_ms: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Resign {
    pub move_count: u32,
    pub score: u32,
    pub twosided: bool,
    pub enabled: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Draw {
    pub move_number: u32,
    pub move_count: u32,
    pub score: u32,
    pub enabled: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MaxMoves {
    pub move_count: u32,
    pub enabled: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tablebases {
    pub syzygy_dirs: String,
    pub max_pieces: u32,
    pub ignore_50_move_rule: bool,
    /// Our own: [`WINS_AND_LOSSES`] or [`DRAWS`], or else both.
    pub result_type: u8,
    pub enabled: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Opening {
    pub file: String,
    /// 0 for EPD, 1 for PGN. We tell by the content.
    pub format: u8,
    pub order: u8,
    /// Negative for whole lines.
    pub plies: i32,
    pub start: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pgn {
    pub additional_lines_rgx: Vec<String>,
    pub event_name: String,
    pub site: String,
    pub file: String,
    pub notation: u8,
    pub append_file: bool,
    pub track_nodes: bool,
    pub track_seldepth: bool,
    pub track_nps: bool,
    pub track_hashfull: bool,
    pub track_tbhits: bool,
    pub track_timeleft: bool,
    pub track_latency: bool,
    pub track_pv: bool,
    pub min: bool,
    pub crc: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Epd {
    pub file: String,
    pub append_file: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sprt {
    pub alpha: f64,
    pub beta: f64,
    pub elo0: f64,
    pub elo1: f64,
    pub model: String,
    pub enabled: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Log {
    pub file: String,
    pub level: u8,
    pub append_file: bool,
    pub compress: bool,
    pub realtime: bool,
    pub engine_coms: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Engine {
    pub name: String,
    pub dir: String,
    pub cmd: String,
    pub args: String,
    pub restart: bool,
    pub options: Vec<(String, String)>,
    pub limit: Limit,
    pub variant: u8,
}

/// A limit of 0 is none.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Limit {
    pub tc: Clock,
    pub nodes: u64,
    pub plies: u32,
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clock {
    pub increment: u64,
    pub fixed_time: u64,
    pub time: u64,
    pub moves: u32,
    pub timemargin: u64,
    /// Our own.
    pub byoyomi: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[expect(non_snake_case, reason = "they are the file's keys")]
pub struct SavedStats {
    wins: u32,
    losses: u32,
    draws: u32,
    penta_WW: u32,
    penta_WD: u32,
    penta_WL: u32,
    penta_DD: u32,
    penta_LD: u32,
    penta_LL: u32,
}

impl From<SavedStats> for Stats {
    fn from(saved: SavedStats) -> Self {
        let SavedStats { penta_LL, penta_LD, penta_WL, penta_DD, penta_WD, penta_WW, .. } = saved;
        let even = penta_WL.saturating_add(penta_DD);
        Self {
            score: Score::new(saved.wins.into(), saved.draws.into(), saved.losses.into()),
            pentanomial: [penta_LL, penta_LD, even, penta_WD, penta_WW].map(u64::from),
            split_pairs: penta_WL.into(),
        }
    }
}

impl From<Stats> for SavedStats {
    fn from(Stats { score, pentanomial, split_pairs }: Stats) -> Self {
        let [lost, behind, even, ahead, won] = pentanomial.map(|pairs| pairs as u32);
        Self {
            wins: score.wins as u32,
            losses: score.losses as u32,
            draws: score.draws as u32,
            penta_WW: won,
            penta_WD: ahead,
            penta_WL: split_pairs as u32,
            penta_DD: even - split_pairs as u32,
            penta_LD: behind,
            penta_LL: lost,
        }
    }
}

impl Config {
    /// What fastchess does when it is told nothing, but for its random `seed`.
    pub fn usual(seed: u64) -> Self {
        let pgn = Pgn {
            event_name: "Fastchess Tournament".into(),
            site: "?".into(),
            append_file: true,
            ..Pgn::default()
        };
        Self {
            resign: Resign { move_count: 1, ..Resign::default() },
            draw: Draw { move_count: 1, ..Draw::default() },
            opening: Opening { order: SEQUENTIAL_ORDER, plies: -1, start: 1, ..Opening::default() },
            tb_adjudication: Tablebases {
                result_type: WINS_AND_LOSSES + DRAWS,
                ..Tablebases::default()
            },
            pgn,
            epd: Epd { append_file: true, ..Epd::default() },
            sprt: Sprt { model: "normalized".into(), ..Sprt::default() },
            log: Log { level: 3, append_file: true, realtime: true, ..Log::default() },
            config_name: "config.json".into(),
            seed,
            gauntlet_seeds: 1,
            ratinginterval: 10,
            scoreinterval: 1,
            autosaveinterval: 20,
            games: 2,
            rounds: 2,
            concurrency: 1,
            report_penta: true,
            ..Self::default()
        }
    }

    pub fn read(path: &str) -> Result<Self> {
        let text = plymeter_records::read_text(path.as_ref())?;
        serde_json::from_str(&text)
            .map_err(|error| Error::Input(format!("{path} is no config of fastchess's: {error}")))
    }

    /// Writes these settings, with the results on the `scoreboard`.
    pub fn save(&self, scoreboard: &Scoreboard) -> Result<()> {
        if self.config_name.is_empty() {
            return Ok(());
        }
        let mut saved = Self { stats: BTreeMap::new(), ..self.clone() };
        for (&[first, second], &stats) in &scoreboard.pairings {
            saved.stats.insert(self.title(first, second), stats.into());
        }
        let (path, text) = (Path::new(&self.config_name), serde_json::to_string_pretty(&saved));
        save(path, (text.unwrap_or_default() + "\n").as_bytes())
    }

    /// The saved results. Like fastchess, it keeps those of a duel only.
    pub fn scoreboard(&self) -> Scoreboard {
        let mut scoreboard = Scoreboard::new(self.report_penta);
        if self.engines.len() == 2 {
            let saved = |first, second| {
                self.stats.get(&self.title(first, second)).map(|&it| Stats::from(it))
            };
            let stats = saved(0, 1).or(saved(1, 0).map(Stats::reversed));
            scoreboard.pairings.extend(stats.map(|stats| ([0, 1], stats)));
        }
        scoreboard
    }

    /// `A vs B`.
    pub fn title(&self, first: usize, second: usize) -> String {
        format!("{} vs {}", self.engines[first].name, self.engines[second].name)
    }
}
