//! Results of ladders, and of move error by depth on real engines.

mod axis;
mod probe;
mod sentences;
mod tables;

use plymeter_rating::Estimate;
use plymeter_rating::ladder::{Ladder, Verdict};
use serde::Serialize;

use crate::matches::Play;
use crate::number::counted;
use crate::{Block, RatingList, Report, Row, rows};
pub use axis::Axis;
pub use probe::EnginePathology;

/// A rung's nodes must be this many doublings above those of the one below for a gain per doubling.
const LEAST_DOUBLINGS: f64 = 0.1;

/// A rung or a challenger.
#[derive(Clone, Debug, Serialize)]
pub struct Entrant {
    pub name: String,
    #[serde(flatten)]
    pub rating: Estimate,
    /// Whether it is the reference, and so has no error.
    pub fixed: bool,
    pub games: u64,
    pub nodes_per_move: Option<f64>,
    pub seconds_per_move: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rung {
    #[serde(flatten)]
    pub entrant: Entrant,
    /// Its depth, nodes or seconds.
    pub level: f64,
}

/// From one rung to the next. A gain or limit that is not finite is `None`.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// The names of the rungs.
    pub from: String,
    pub to: String,
    pub gain: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub verdict: Verdict,
    /// The gain for each doubling of the nodes a move.
    pub gain_per_doubling: Option<f64>,
}

impl Step {
    pub fn estimate(&self) -> Estimate {
        Estimate { elo: self.gain, low: self.low, high: self.high }
    }
}

/// Where a challenger's rating lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Position {
    /// Under every rung.
    Below,
    Within,
    /// Over every rung.
    Above,
    /// Games do not yet link it to every rung.
    Unknown,
}

#[derive(Clone, Debug, Serialize)]
pub struct Challenger {
    #[serde(flatten)]
    pub entrant: Entrant,
    pub position: Position,
    /// The depth, nodes or seconds at which the ladder is as strong, and the interval of that.
    /// Each is `None` where it is off the ladder, or hidden in a step that is not finite.
    pub level: Option<f64>,
    pub level_low: Option<f64>,
    pub level_high: Option<f64>,
    /// The rung that is closest in strength, and the challenger's lead over it.
    pub nearest: Option<String>,
    pub lead: Estimate,
}

/// How a run that was given a precision ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Precision {
    pub elo: f64,
    /// Whether every interval of interest that games can narrow is within it.
    pub reached: bool,
}

/// A rating list, read as a ladder.
#[derive(Clone, Debug, Serialize)]
pub struct LadderResult {
    #[serde(flatten)]
    pub ratings: RatingList,
    pub axis: Axis,
    /// Lowest first.
    pub rungs: Vec<Rung>,
    pub steps: Vec<Step>,
    /// The least-squares slope of Elo on the doublings of the nodes a move.
    pub gain_per_doubling: Option<Estimate>,
    pub challengers: Vec<Challenger>,
    pub precision: Option<Precision>,
    #[serde(flatten)]
    pub play: Play,
}

impl LadderResult {
    /// The first of the engines of `play` are the rungs, at these `levels`.
    pub fn new(list: RatingList, axis: Axis, levels: &[f64], play: Play) -> Self {
        let ratings = &list.ratings;
        let mut entrants = play.engines.iter().map(|engine| {
            let player = ratings.find(&engine.name).ok().map(|index| &ratings.players[index]);
            Entrant {
                name: engine.name.clone(),
                rating: player.map(|player| player.rating).unwrap_or_default(),
                fixed: player.is_some_and(|player| player.fixed),
                games: player.map_or(0, |player| player.games),
                nodes_per_move: engine.nodes_per_move,
                seconds_per_move: engine.seconds_per_move,
            }
        });
        let rungs =
            levels.iter().zip(&mut entrants).map(|(&level, entrant)| Rung { entrant, level });
        let rungs: Vec<_> = rungs.collect();
        let names: Vec<_> = rungs.iter().map(|rung| rung.entrant.name.clone()).collect();
        let ladder = Ladder::new(ratings, &names);

        let doublings: Vec<_> =
            rungs.iter().map(|rung| rung.entrant.nodes_per_move.map(f64::log2)).collect();
        let step = |(below, (gain, verdict)): (usize, (Estimate, Verdict))| {
            let doubled = doublings[below + 1].zip(doublings[below]).map(|(to, from)| to - from);
            let doubled = doubled.filter(|&doubled| doubled >= LEAST_DOUBLINGS);
            // A perfect score is rated by how many games it took, so it gives no rate of gain.
            let measured = gain.elo.filter(|_| gain.low.xor(gain.high).is_none());
            Step {
                from: names[below].clone(),
                to: names[below + 1].clone(),
                gain: gain.elo,
                low: gain.low,
                high: gain.high,
                verdict,
                gain_per_doubling: measured.zip(doubled).map(|(gain, doubled)| gain / doubled),
            }
        };
        let steps =
            ladder.gains().into_iter().zip(ladder.verdicts()).enumerate().map(step).collect();

        let scaled: Vec<_> = levels.iter().map(|&level| axis.scaled(level)).collect();
        let challenger = |entrant: Entrant| {
            let player = ratings.find(&entrant.name).ok();
            let place = player.and_then(|player| ladder.place(player, &scaled));
            let nearest = player.and_then(|player| ladder.nearest(player));
            let level = |at: Option<f64>| at.filter(|at| at.is_finite()).map(|at| axis.level(at));
            Challenger {
                entrant,
                position: match place.map(|place| place.at) {
                    None => Position::Unknown,
                    Some(Some(f64::INFINITY)) => Position::Above,
                    Some(Some(f64::NEG_INFINITY)) => Position::Below,
                    Some(_) => Position::Within,
                },
                level: level(place.and_then(|place| place.at)),
                level_low: level(place.map(|place| place.low)),
                level_high: level(place.map(|place| place.high)),
                nearest: nearest.map(|(rung, _)| names[rung].clone()),
                lead: nearest.map(|(_, lead)| lead).unwrap_or_default(),
            }
        };
        let challengers = entrants.map(challenger).collect();
        let gain_per_doubling = ladder.slope(&doublings);
        let precision = None;
        Self { ratings: list, axis, rungs, steps, gain_per_doubling, challengers, precision, play }
    }

    /// The short form that is shown during a run.
    pub fn standings(&self) -> Vec<Block> {
        let games = format!("{} so far.", counted(self.ratings.ratings.games, "game"));
        self.tables().into_iter().chain([Block::Text(vec![games])]).collect()
    }
}

impl Report for LadderResult {
    fn blocks(&self) -> Vec<Block> {
        let mut blocks = self.tables();
        let paragraphs = [self.findings(), [self.ratings.method(), self.method()].concat()];
        blocks.extend(paragraphs.into_iter().filter(|lines| !lines.is_empty()).map(Block::Text));
        blocks.push(self.play.remarks());
        blocks
    }

    /// The rungs, each with the step up to it, and then the challengers.
    fn rows(&self) -> Vec<Row> {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            entrant: &'a Entrant,
            role: &'static str,
            level: Option<f64>,
            level_low: Option<f64>,
            level_high: Option<f64>,
            gain: Option<f64>,
            gain_low: Option<f64>,
            gain_high: Option<f64>,
            verdict: Option<Verdict>,
            gain_per_doubling: Option<f64>,
            forfeits: u64,
        }
        let forfeits = |entrant: &Entrant| {
            let engines = self.play.engines.iter().filter(|engine| engine.name == entrant.name);
            engines.flat_map(|engine| engine.forfeits.values()).sum()
        };
        let line =
            |entrant, role, [level, level_low, level_high]: [_; 3], step: Option<&Step>| Line {
                entrant,
                role,
                level,
                level_low,
                level_high,
                gain: step.and_then(|step| step.gain),
                gain_low: step.and_then(|step| step.low),
                gain_high: step.and_then(|step| step.high),
                verdict: step.map(|step| step.verdict),
                gain_per_doubling: step.and_then(|step| step.gain_per_doubling),
                forfeits: forfeits(entrant),
            };
        let rungs = self
            .rungs_and_steps()
            .map(|(rung, step)| line(&rung.entrant, "rung", [Some(rung.level), None, None], step));
        let challengers = self.challengers.iter().map(|one| {
            line(&one.entrant, "challenger", [one.level, one.level_low, one.level_high], None)
        });
        rows(rungs.chain(challengers))
    }
}
