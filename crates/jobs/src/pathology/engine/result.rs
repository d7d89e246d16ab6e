//! The result of move error by depth.

use plymeter_arena::probe::{Findings, Judged, Regression};
use plymeter_arena::{Game, Protocol};
use serde::Serialize;

/// How often a real engine errs at each depth.
#[derive(Clone, Debug, Serialize)]
pub struct EnginePathology {
    /// What was played.
    pub game: Game,
    /// Its name.
    pub engine: String,
    /// Its name and limit.
    pub judge: String,
    /// Whether the judge is the engine's own program.
    pub judges_itself: bool,
    /// The errors and losses.
    #[serde(flatten)]
    pub findings: Findings,
    /// The run folder.
    pub folder: String,
    /// The name of the file there that holds [`Self::worse_positions`].
    pub worse_file: String,
    /// False if the run was interrupted.
    pub finished: bool,
}

impl EnginePathology {
    /// The positions at which a deeper search chose worse, one a line, as EPD or SFEN.
    pub fn worse_positions(&self) -> String {
        let mut lines = String::new();
        for case in &self.findings.worse {
            lines += &match self.game.protocol() {
                Protocol::Uci => epd(self.game, case),
                Protocol::Usi => format!("sfen {}\n", case.position),
            };
        }
        lines
    }
}

/// The position, with the best move as `bm` and the deeper search's as `am`.
fn epd(game: Game, Regression { number, position, shallow, deep, best }: &Regression) -> String {
    // `resign` has no SAN.
    let san = |said: &str| Some(game.referee(Some(position)).ok()?.play(said)?.in_record);
    let fields: Vec<_> = position.split(' ').collect();
    let (board, counters) = fields.split_at(fields.len().min(4));
    let mut line = board.join(" ");
    for (code, said) in [("bm", best), ("am", &deep.best_move)] {
        if let Some(san) = san(said) {
            line += &format!(" {code} {san};");
        }
    }
    for (code, value) in ["hmvc", "fmvn"].iter().zip(counters) {
        line += &format!(" {code} {value};");
    }
    let story = [shallow, deep].map(|Judged { depth, best_move, loss }| {
        format!(
            "depth {depth} plays {} and loses {loss}",
            san(best_move).unwrap_or(best_move.clone())
        )
    });
    format!("{line} id \"{number}\"; c0 \"{}\";\n", story.join(", "))
}
