//! Where the players seem to stand, and which intervals are therefore of interest.

use super::Goal;
use super::covariance::{Contrast, lead};
use crate::{Advantage, Estimate, Estimator, Ratings, Relation, Settings, Tally, UNWATCHED, rate};

/// Across a wider gap, in Elo, the weaker side scores under 1%. A game there says a twenty-fifth
/// of what one between equals says, so players in between are a far better buy than more games.
pub const OUT_OF_REACH: f64 = 800.0;

/// What is assumed of a step before any game. It only steers the games, and keeps the guess for
/// a perfect score finite: 90 games without a point put a step out of reach.
const USUAL_STEP: f64 = 100.0;
const STEP_DEVIATION: f64 = 400.0;
/// A challenger's leads over the rungs around it fix its place. Their intervals may be this many
/// times as wide as that of its rating.
const PLACE_SLACK: f64 = 3.0;

pub(super) struct Interest {
    player: usize,
    /// The interval is of the lead over this player, or else of the rating.
    other: Option<usize>,
    pub contrast: Contrast,
    /// How many times wider than the precision it may be.
    pub slack: f64,
}

impl Interest {
    fn lead(players @ [player, other]: [usize; 2], slack: f64) -> Self {
        Self { player, other: Some(other), contrast: lead(players).into(), slack }
    }

    /// Whether the run waits for it.
    pub fn is_main(&self) -> bool {
        self.slack == 1.0
    }

    pub fn estimate(&self, ratings: &Ratings, names: &[String]) -> Option<Estimate> {
        let player = ratings.find(&names[self.player]).ok()?;
        match self.other {
            Some(other) => ratings.difference(player, ratings.find(&names[other]).ok()?),
            None => Some(ratings.players[player].rating),
        }
    }
}

pub(super) struct Focus {
    /// A finite guess at each rating.
    pub elos: Vec<f64>,
    pub interests: Vec<Interest>,
    /// Pairings that are never neglected, so that no early fluke lasts. The first of them, one
    /// fewer than the players, link everyone.
    pub links: Vec<[usize; 2]>,
}

impl Focus {
    pub fn new(tally: &Tally, goal: &Goal) -> Self {
        let (names, rungs) = (tally.names(), goal.rungs);
        let elos = guess(tally, goal);
        let bands = bands(&elos);
        let in_reach = |&[a, b]: &[usize; 2]| bands[a] == bands[b];
        let is_anchor =
            |player: usize| goal.settings.anchors.iter().any(|anchor| anchor.name == names[player]);
        let has_unknown = !(rungs..names.len()).all(is_anchor);

        let mut links: Vec<_> = (1..rungs).map(|rung| [rung, rung - 1]).collect();
        let steps = links.iter().copied().filter(|step| !has_unknown && in_reach(step));
        let mut interests: Vec<_> = steps.map(|step| Interest::lead(step, 1.0)).collect();
        let mut farther_links = Vec::new();
        let in_mean = if has_unknown { in_mean(tally, goal) } else { Vec::new() };
        for challenger in rungs..names.len() {
            let band: Vec<_> = (0..names.len()).filter(|&p| in_reach(&[challenger, p])).collect();
            let contrast = match goal.settings.anchors[..] {
                _ if is_anchor(challenger) => None,
                [] => in_mean.iter().all(|player| band.contains(player)).then(|| {
                    let mean = band.iter().map(|&player| (player, -1.0 / band.len() as f64));
                    mean.chain([(challenger, 1.0)]).collect()
                }),
                _ => band.iter().any(|&player| is_anchor(player)).then(|| vec![(challenger, 1.0)]),
            };
            // Where its rating is fixed or hangs on a gap out of reach, its place stands in.
            let stands_in = contrast.is_none() && !(has_unknown && is_anchor(challenger));
            let rating =
                |contrast| Interest { player: challenger, other: None, contrast, slack: 1.0 };
            interests.extend(contrast.map(rating));
            for (order, rung) in around(elos[challenger], &elos[..rungs]).into_iter().enumerate() {
                let link = [challenger, rung];
                if order == 0 { &mut links } else { &mut farther_links }.push(link);
                let slack = if order == 0 && stands_in { 1.0 } else { PLACE_SLACK };
                interests.extend(in_reach(&link).then(|| Interest::lead(link, slack)));
            }
        }
        links.append(&mut farther_links);
        Self { elos, interests, links }
    }
}

/// The ratings that the games give under weak priors, or the priors alone if anyone has no game.
fn guess(tally: &Tally, goal: &Goal) -> Vec<f64> {
    let names = tally.names();
    let middle = (goal.rungs - 1) / 2;
    let prior = |player: usize| {
        let (other, deviation) = match player < goal.rungs {
            true => (player - 1, STEP_DEVIATION),
            false => (middle, STEP_DEVIATION * (goal.rungs as f64).sqrt()),
        };
        let (player, other) = (names[player].clone(), names[other].clone());
        Relation { player, other, lead: USUAL_STEP, deviation }
    };
    let mut settings = Settings { estimate: Estimator::MaximumLikelihood, ..without_samples(goal) };
    settings.relations.extend((1..names.len()).map(prior));
    let fitted = rate(tally, &settings, UNWATCHED).ok().and_then(|ratings| {
        names.iter().map(|name| ratings.players[ratings.find(name).ok()?].rating.elo).collect()
    });
    let level = |player| if player < goal.rungs { player as f64 } else { middle as f64 + 0.5 };
    fitted.unwrap_or_else(|| (0..names.len()).map(|player| USUAL_STEP * level(player)).collect())
}

/// The players who make up the mean.
fn in_mean(tally: &Tally, goal: &Goal) -> Vec<usize> {
    let players = rate(tally, &without_samples(goal), UNWATCHED).map(|ratings| ratings.players);
    let in_mean = players.into_iter().flatten().filter(|player| player.in_mean);
    in_mean.filter_map(|player| Some(tally.find(&player.name)? as usize)).collect()
}

fn without_samples(goal: &Goal) -> Settings {
    Settings { samples: 0, advantage: Advantage::None, ..goal.settings.clone() }
}

/// A number for each player, which differs where a gap that is out of reach lies between two.
fn bands(elos: &[f64]) -> Vec<usize> {
    let mut sorted = elos.to_vec();
    sorted.sort_by(f64::total_cmp);
    let gaps = sorted.windows(2).filter(|pair| pair[1] - pair[0] > OUT_OF_REACH);
    elos.iter().map(|&elo| gaps.clone().filter(|pair| pair[1] <= elo).count()).collect()
}

/// The rungs just below and just above `elo`, the nearer first.
fn around(elo: f64, rungs: &[f64]) -> Vec<usize> {
    let mut nearest: Vec<_> = (0..rungs.len()).collect();
    nearest.sort_by(|&a, &b| (rungs[a] - elo).abs().total_cmp(&(rungs[b] - elo).abs()));
    let opposite = nearest.iter().find(|&&rung| (rungs[rung] < elo) != (rungs[nearest[0]] < elo));
    [nearest[0]].into_iter().chain(opposite.copied()).collect()
}
