//! The result of a ladder.

use plymeter_rating::ladder::{Ladder, Verdict};
use plymeter_rating::{Estimate, Ratings};
use serde::Serialize;

use super::Axis;
use crate::matches::{EngineUse, Play};
use crate::rate::RatingList;

/// A rung's nodes must be this many doublings above those of the one below for a gain per doubling.
const LEAST_DOUBLINGS: f64 = 0.1;

/// A rung or a challenger.
#[derive(Clone, Debug, Serialize)]
pub struct Entrant {
    /// Its name in the results.
    pub name: String,
    /// With its interval.
    #[serde(flatten)]
    pub rating: Estimate,
    /// Whether it is the reference, and so has no error.
    pub fixed: bool,
    /// Against everyone.
    pub games: u64,
    /// The mean, if it reports nodes.
    pub nodes_per_move: Option<f64>,
    /// The mean, if it has moved.
    pub seconds_per_move: Option<f64>,
}

/// The ladder's engine at one level.
#[derive(Clone, Debug, Serialize)]
pub struct Rung {
    /// Its rating and its effort.
    #[serde(flatten)]
    pub entrant: Entrant,
    /// Its depth, nodes or seconds.
    pub level: f64,
}

/// From one rung to the next. A gain or limit that is not finite is `None`.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// The name of the lower rung.
    pub from: String,
    /// That of the higher.
    pub to: String,
    /// In Elo.
    pub gain: Option<f64>,
    /// The lower limit of its interval.
    pub low: Option<f64>,
    /// The upper limit.
    pub high: Option<f64>,
    /// The confidence holds for all the steps' verdicts together.
    pub verdict: Verdict,
    /// The gain for each doubling of the nodes a move.
    pub gain_per_doubling: Option<f64>,
}

impl Step {
    /// The gain with its interval.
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
    /// Between the weakest rung and the strongest.
    Within,
    /// Over every rung.
    Above,
    /// Games do not yet link it to every rung.
    Unknown,
}

/// Another engine, placed on the ladder.
#[derive(Clone, Debug, Serialize)]
pub struct Challenger {
    /// Its rating and its effort.
    #[serde(flatten)]
    pub entrant: Entrant,
    /// Where that rating lies.
    pub position: Position,
    /// The depth, nodes or seconds at which the ladder is as strong, and then its interval.
    /// Each is `None` where it is off the ladder, or hidden in a step that is not finite.
    pub level: Option<f64>,
    /// The lower limit.
    pub level_low: Option<f64>,
    /// The upper limit.
    pub level_high: Option<f64>,
    /// The rung that is closest in strength.
    pub nearest: Option<String>,
    /// The challenger's lead over that rung.
    pub lead: Estimate,
}

/// How a run that was given a precision ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Precision {
    /// What was asked for, on either side of a figure.
    pub elo: f64,
    /// Whether every interval of interest that games can narrow is within it.
    pub reached: bool,
}

/// A rating list, read as a ladder.
#[derive(Clone, Debug, Serialize)]
pub struct LadderResult {
    /// What `rate` gives for the run folder.
    #[serde(flatten)]
    pub ratings: RatingList,
    /// What rises from rung to rung.
    pub axis: Axis,
    /// Lowest first.
    pub rungs: Vec<Rung>,
    /// From each rung to the next.
    pub steps: Vec<Step>,
    /// The least-squares slope of Elo on the doublings of the nodes a move.
    pub gain_per_doubling: Option<Estimate>,
    /// In the order in which they were given.
    pub challengers: Vec<Challenger>,
    /// If one was asked for.
    pub precision: Option<Precision>,
    /// What the engines spent, and how the games ended.
    #[serde(flatten)]
    pub play: Play,
}

impl LadderResult {
    /// The first of the engines of `play` are the rungs, at these `levels`.
    pub(super) fn new(list: RatingList, axis: Axis, levels: &[f64], play: Play) -> Self {
        let ratings = &list.ratings;
        let mut entrants = play.engines.iter().map(|engine| entrant(engine, ratings));
        let rungs: Vec<_> = levels
            .iter()
            .zip(&mut entrants)
            .map(|(&level, entrant)| Rung { entrant, level })
            .collect();
        let names: Vec<_> = rungs.iter().map(|rung| rung.entrant.name.clone()).collect();
        let ladder = Ladder::new(ratings, &names);
        let doublings: Vec<_> = rungs.iter().map(Rung::doublings).collect();
        let mut steps = Vec::new();
        for (two, (gain, verdict)) in
            rungs.windows(2).zip(ladder.gains().into_iter().zip(ladder.verdicts()))
        {
            steps.push(step(&two[0], &two[1], gain, verdict));
        }
        let challengers =
            entrants.map(|entrant| challenger(entrant, ratings, &ladder, axis, &rungs)).collect();
        let gain_per_doubling = ladder.slope(&doublings);
        let precision = None;
        Self { ratings: list, axis, rungs, steps, gain_per_doubling, challengers, precision, play }
    }

    /// Each rung, with the step up to it.
    pub fn rungs_and_steps(&self) -> impl Iterator<Item = (&Rung, Option<&Step>)> {
        self.rungs.iter().zip([None].into_iter().chain(self.steps.iter().map(Some)))
    }
}

impl Rung {
    /// Its nodes a move, as a power of 2.
    fn doublings(&self) -> Option<f64> {
        self.entrant.nodes_per_move.map(f64::log2)
    }
}

fn entrant(engine: &EngineUse, ratings: &Ratings) -> Entrant {
    // Early in a run, an engine may have no games and so no rating.
    let player = ratings.find(&engine.name).ok().map(|index| &ratings.players[index]);
    Entrant {
        name: engine.name.clone(),
        rating: player.map(|player| player.rating).unwrap_or_default(),
        fixed: player.is_some_and(|player| player.fixed),
        games: player.map_or(0, |player| player.games),
        nodes_per_move: engine.nodes_per_move,
        seconds_per_move: engine.seconds_per_move,
    }
}

fn step(from: &Rung, to: &Rung, gain: Estimate, verdict: Verdict) -> Step {
    let doubled = to.doublings().zip(from.doublings()).map(|(to, from)| to - from);
    let doubled = doubled.filter(|&doubled| doubled >= LEAST_DOUBLINGS);
    // A perfect score is rated by how many games it took, so it gives no rate of gain.
    let measured = gain.elo.filter(|_| gain.low.xor(gain.high).is_none());
    Step {
        from: from.entrant.name.clone(),
        to: to.entrant.name.clone(),
        gain: gain.elo,
        low: gain.low,
        high: gain.high,
        verdict,
        gain_per_doubling: measured.zip(doubled).map(|(gain, doubled)| gain / doubled),
    }
}

fn challenger(
    entrant: Entrant,
    ratings: &Ratings,
    ladder: &Ladder,
    axis: Axis,
    rungs: &[Rung],
) -> Challenger {
    let scaled: Vec<_> = rungs.iter().map(|rung| axis.scaled(rung.level)).collect();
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
        nearest: nearest.map(|(rung, _)| rungs[rung].entrant.name.clone()),
        lead: nearest.map(|(_, lead)| lead).unwrap_or_default(),
    }
}
