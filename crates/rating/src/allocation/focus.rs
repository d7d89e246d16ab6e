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

/// How narrow an interval has to become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Urgency {
    /// The run goes on until it is within the precision.
    Awaited,
    /// A challenger's lead over a rung near it, which only fixes its place. It gets some games, but
    /// the run does not wait for it.
    Incidental,
}

impl Urgency {
    /// How many times wider than the precision the interval may be.
    pub fn slack(self) -> f64 {
        match self {
            Self::Awaited => 1.0,
            Self::Incidental => 3.0,
        }
    }
}

/// An interval that the games should narrow.
pub(super) struct Interest {
    player: usize,
    /// The interval is of the lead over this player, or else of the rating.
    other: Option<usize>,
    pub contrast: Contrast,
    pub urgency: Urgency,
}

impl Interest {
    fn lead(players @ [player, other]: [usize; 2], urgency: Urgency) -> Self {
        Self { player, other: Some(other), contrast: lead(players).into(), urgency }
    }

    fn rating(player: usize, contrast: Contrast) -> Self {
        Self { player, other: None, contrast, urgency: Urgency::Awaited }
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
    /// The run is for the challengers' ratings. If there are none, or all are anchors, it is for
    /// the steps.
    pub fn new(tally: &Tally, goal: &Goal) -> Self {
        let (elos, rungs) = (guess(tally, goal), goal.rungs);
        let field = Field::new(tally, goal, &elos);
        let mut links: Vec<_> = (1..rungs).map(|rung| [rung, rung - 1]).collect();
        let mut interests = Vec::new();
        if !field.has_unknown_challenger {
            for &step in links.iter().filter(|&&step| field.in_reach(step)) {
                interests.push(Interest::lead(step, Urgency::Awaited));
            }
        }

        let mut farther_links = Vec::new();
        for challenger in rungs..elos.len() {
            let contrast = field.rating_contrast(challenger);
            // Where its rating is fixed or hangs on a gap out of reach, its lead over the nearest
            // rung stands in. An anchor beside an unknown challenger is only a means, though.
            let is_means = field.has_unknown_challenger && field.is_anchor[challenger];
            let stands_in = contrast.is_none() && !is_means;
            interests.extend(contrast.map(|contrast| Interest::rating(challenger, contrast)));

            let (nearest, opposite) = around(elos[challenger], &elos[..rungs]);
            links.push([challenger, nearest]);
            if field.in_reach([challenger, nearest]) {
                let urgency = if stands_in { Urgency::Awaited } else { Urgency::Incidental };
                interests.push(Interest::lead([challenger, nearest], urgency));
            }
            if let Some(opposite) = opposite {
                farther_links.push([challenger, opposite]);
                if field.in_reach([challenger, opposite]) {
                    interests.push(Interest::lead([challenger, opposite], Urgency::Incidental));
                }
            }
        }
        links.append(&mut farther_links);
        Self { elos, interests, links }
    }
}

/// What is known of the players, as far as it decides which figures games can narrow.
struct Field {
    /// For each player, how many gaps that are out of reach lie below it.
    bands: Vec<usize>,
    is_anchor: Vec<bool>,
    has_unknown_challenger: bool,
    /// The players who make up the mean; `None` where anchors set the level.
    in_mean: Option<Vec<usize>>,
}

impl Field {
    fn new(tally: &Tally, goal: &Goal, elos: &[f64]) -> Self {
        let anchors = &goal.settings.anchors;
        let mut is_anchor = Vec::new();
        for name in tally.names() {
            is_anchor.push(anchors.iter().any(|anchor| anchor.name == *name));
        }
        let has_unknown_challenger = is_anchor[goal.rungs..].contains(&false);
        let in_mean = (has_unknown_challenger && anchors.is_empty()).then(|| in_mean(tally, goal));
        Self { bands: bands(elos), is_anchor, has_unknown_challenger, in_mean }
    }

    fn in_reach(&self, [a, b]: [usize; 2]) -> bool {
        self.bands[a] == self.bands[b]
    }

    /// A challenger's rating as a sum of ratings. `None` if it is an anchor, or if what sets the
    /// level is out of its reach.
    fn rating_contrast(&self, challenger: usize) -> Option<Contrast> {
        if self.is_anchor[challenger] {
            return None;
        }
        let band: Vec<_> =
            (0..self.bands.len()).filter(|&player| self.in_reach([challenger, player])).collect();
        let mut contrast = Vec::new();
        match &self.in_mean {
            Some(in_mean) if in_mean.iter().all(|player| band.contains(player)) => {
                contrast.extend(band.iter().map(|&player| (player, -1.0 / band.len() as f64)));
            }
            None if band.iter().any(|&player| self.is_anchor[player]) => {}
            _ => return None,
        }
        contrast.push((challenger, 1.0));
        Some(contrast)
    }
}

/// The ratings that the games give under weak priors, or the priors alone if anyone has no game.
fn guess(tally: &Tally, goal: &Goal) -> Vec<f64> {
    let (names, middle) = (tally.names(), (goal.rungs - 1) / 2);
    // The priors already keep every rating finite, so imagined games would count twice.
    let mut settings = Settings { estimate: Estimator::MaximumLikelihood, ..without_samples(goal) };
    let mut expected = vec![0.0];
    for player in 1..names.len() {
        // A rung is a step above the last one. A challenger may be anywhere on the ladder.
        let (other, deviation, steps) = match player < goal.rungs {
            true => (player - 1, STEP_DEVIATION, player as f64),
            false => (middle, STEP_DEVIATION * (goal.rungs as f64).sqrt(), middle as f64 + 0.5),
        };
        let (player, other) = (names[player].clone(), names[other].clone());
        settings.relations.push(Relation { player, other, lead: USUAL_STEP, deviation });
        expected.push(USUAL_STEP * steps);
    }
    fitted_elos(tally, &settings).unwrap_or(expected)
}

/// Everyone's rating, in the order of the tally's names.
fn fitted_elos(tally: &Tally, settings: &Settings) -> Option<Vec<f64>> {
    let ratings = rate(tally, settings, UNWATCHED).ok()?;
    tally.names().iter().map(|name| ratings.players[ratings.find(name).ok()?].rating.elo).collect()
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

/// For each player, how many gaps that are out of reach lie below it.
fn bands(elos: &[f64]) -> Vec<usize> {
    let mut sorted = elos.to_vec();
    sorted.sort_by(f64::total_cmp);
    let gaps = sorted.windows(2).filter(|pair| pair[1] - pair[0] > OUT_OF_REACH);
    let tops: Vec<_> = gaps.map(|pair| pair[1]).collect();
    elos.iter().map(|&elo| tops.partition_point(|&top| top <= elo)).collect()
}

/// The rung that is nearest to `elo`, and the nearest on its other side if there is one.
fn around(elo: f64, rungs: &[f64]) -> (usize, Option<usize>) {
    let mut by_distance: Vec<_> = (0..rungs.len()).collect();
    by_distance.sort_by(|&a, &b| (rungs[a] - elo).abs().total_cmp(&(rungs[b] - elo).abs()));
    let nearest = by_distance[0];
    let is_below = rungs[nearest] < elo;
    (nearest, by_distance.into_iter().find(|&rung| (rungs[rung] < elo) != is_below))
}
