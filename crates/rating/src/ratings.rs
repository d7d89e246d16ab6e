//! The result of rating, and the questions that it answers.

use rayon::prelude::*;
use serde::Serialize;

use crate::evidence::Evidence;
use crate::groups::{Groups, Standing};
use crate::level::Level;
use crate::sampling::{Samples, percentile, superiority};
use crate::solver::Position;
use crate::{ELO_PER_LOGIT, Error, Estimator, Score, Settings};

/// A value in Elo and its interval. Each part is `None` where it is not finite or not sampled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    /// The estimate itself.
    pub elo: Option<f64>,
    /// The lower end of the interval.
    pub low: Option<f64>,
    /// The upper end of the interval.
    pub high: Option<f64>,
}

impl Estimate {
    /// `logits`, between percentiles of its samples.
    pub(crate) fn sampled(logits: f64, samples: &[f32], confidence: f64) -> Self {
        let tail = (1.0 - confidence / 100.0) / 2.0;
        let (low, high) = (percentile(samples, tail), percentile(samples, 1.0 - tail));
        Self { elo: Some(logits * ELO_PER_LOGIT), low, high }
    }

    /// Without the parts that games which went all one way leave open.
    pub(crate) fn within(self, standing: Standing, estimator: Estimator) -> Self {
        let is_finite = standing == Standing::Level || estimator == Estimator::Reduced;
        let elo = self.elo.filter(|_| is_finite);
        let low = self.low.filter(|_| matches!(standing, Standing::Level | Standing::Above));
        let high = self.high.filter(|_| matches!(standing, Standing::Level | Standing::Below));
        // Maximum likelihood can lie outside the samples, and so can any value at a low confidence.
        Self {
            elo,
            low: low.map(|low| elo.map_or(low, |elo| low.min(elo))),
            high: high.map(|high| elo.map_or(high, |elo| high.max(elo))),
        }
    }

    pub(crate) fn exactly(elo: f64, sampled: bool) -> Self {
        let limit = sampled.then_some(elo);
        Self { elo: Some(elo), low: limit, high: limit }
    }
}

/// One line of a rating list.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Player {
    /// As in the tally.
    pub name: String,
    /// Counted from 1.
    pub pool: usize,
    /// Counted from 1 in each pool; `None` where the rating is not finite.
    pub rank: Option<usize>,
    /// Relative to its pool's [`Reference`].
    #[serde(flatten)]
    pub rating: Estimate,
    /// The median of the plain bootstrap's samples.
    pub median: Option<f64>,
    /// Whether an anchor fixes this player's rating, which then has no error.
    pub fixed: bool,
    /// How many of its games were rated.
    pub games: u64,
    /// Its results in them.
    #[serde(flatten)]
    pub score: Score,
    /// The mean rating of the opponents that have one, by games.
    pub average_opponent: Option<f64>,
    /// LOS, the likelihood of superiority: the chance of being stronger than the next player.
    pub superiority: Option<f64>,
    /// Whether this player counts towards the mean that sets its pool's level.
    pub in_mean: bool,
}

/// The games with one first and one second player, scored for the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matchup {
    /// An index into [`Ratings::players`].
    pub first: usize,
    /// Also an index into [`Ratings::players`].
    pub second: usize,
    /// From `first`'s side.
    pub score: Score,
}

/// What a pool's ratings are measured from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reference {
    /// The anchors of [`Ratings::settings`].
    Anchors,
    /// The players that are [`Player::in_mean`] have this mean.
    Mean(f64),
}

/// What became of the first-move advantage, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FirstMove {
    /// It is 0: it was not asked for, or the games do not say who moved first.
    Ignored,
    /// Its value was given.
    Given,
    /// It is fitted, as asked.
    Fitted,
    /// It is fitted, since the games clearly show it and it moves some rating.
    Needed,
    /// It is 0, since the games do not clearly show one.
    Unclear,
    /// It is 0, since the sides are so even that it would move no rating by its standard error.
    Harmless,
    /// It is 0, since the games give it no finite value.
    Undetermined,
}

/// Players that games, relations or anchors put on one scale.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pool {
    /// All its players, ranked or not.
    pub players: usize,
    /// The games among them.
    pub games: u64,
    /// What sets its level.
    pub reference: Reference,
}

/// A rating list, and the joint samples from which any difference can be read.
#[derive(Clone, Debug)]
pub struct Ratings {
    /// By pool, then strongest first, then those with no finite rating.
    pub players: Vec<Player>,
    /// Largest first.
    pub pools: Vec<Pool>,
    /// All games, in no useful order.
    pub matchups: Vec<Matchup>,
    /// The first-move advantage, where the model has one.
    pub advantage: Option<Estimate>,
    /// Why it has one or not.
    pub first_move: FirstMove,
    /// How many games were rated, in all pools.
    pub games: u64,
    /// How many game pairs they hold.
    pub pairs: u64,
    /// The settings, with the usual anchor among the anchors if it was used.
    pub settings: Settings,
    pub(crate) model: Model,
}

/// The fit behind a list, in the numbering of the evidence.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub evidence: Evidence,
    pub groups: Groups,
    pub fit: Position,
    pub level: Level,
    pub samples: Samples,
    /// The number in the evidence of each player of the list.
    pub numbers: Vec<usize>,
}

impl Ratings {
    /// The index in [`Self::players`] of the player called `name`.
    pub fn find(&self, name: &str) -> Result<usize, Error> {
        let names = self.players.iter().map(|player| player.name.as_str());
        names
            .clone()
            .position(|other| other == name)
            .ok_or_else(|| Error::unknown_player(name, names))
    }

    /// The players to `keep`, each with its index, ranked and compared among themselves alone.
    pub fn ranked(&self, keep: impl Fn(&Player) -> bool) -> Vec<(usize, Player)> {
        let kept: Vec<_> =
            (0..self.players.len()).filter(|&index| keep(&self.players[index])).collect();
        let line = |(place, &index): (usize, &usize)| {
            let player = &self.players[index];
            let ranked = |&&index: &&usize| self.players[index].rating.elo.is_some();
            let leader = kept.partition_point(|&other| self.players[other].pool < player.pool);
            let rank = player.rating.elo.map(|_| place - leader + 1);
            let next = kept.get(place + 1).filter(ranked).filter(|_| rank.is_some());
            let superiority = next.and_then(|&next| self.superiority(index, next));
            (index, Player { rank, superiority, ..player.clone() })
        };
        kept.par_iter().with_min_len(64).enumerate().map(line).collect()
    }

    /// How far `player` is above `other`, with its own interval. `None` across pools, or for an
    /// index that is no player's.
    pub fn difference(&self, player: usize, other: usize) -> Option<Estimate> {
        self.difference_at(player, other, self.settings.confidence)
    }

    /// Like [`Self::difference`], at another confidence in percent.
    pub fn difference_at(&self, player: usize, other: usize, confidence: f64) -> Option<Estimate> {
        let Model { groups, fit, samples, numbers, .. } = &self.model;
        let (a, b) = (*numbers.get(player)?, *numbers.get(other)?);
        let lead = fit.ratings[a] - fit.ratings[b];
        (groups.pool[a] == groups.pool[b]).then(|| {
            Estimate::sampled(lead, &samples.lead(a, b), confidence)
                .within(groups.between(a, b), self.settings.estimate)
        })
    }

    /// Whether `player` is in its pool's main group, in which the games limit every difference on
    /// both sides.
    pub fn is_in_main_group(&self, player: usize) -> bool {
        let number = self.model.numbers.get(player);
        number.is_some_and(|&number| self.model.groups.standing(number) == Standing::Level)
    }

    /// On which sides the games limit how far `player` is above `other`.
    pub(crate) fn standing(&self, player: usize, other: usize) -> Standing {
        self.model.groups.between(self.model.numbers[player], self.model.numbers[other])
    }

    /// The samples of `player`'s rating. Those of all players are drawn jointly, in one order.
    pub fn samples(&self, player: usize) -> Vec<f32> {
        let number = self.model.numbers.get(player);
        number.map_or(Vec::new(), |&number| self.model.samples.rating(number))
    }

    /// The samples of how far `player` is above `other`.
    pub fn lead_samples(&self, player: usize, other: usize) -> Vec<f32> {
        match (self.model.numbers.get(player), self.model.numbers.get(other)) {
            (Some(&a), Some(&b)) => self.model.samples.lead(a, b),
            _ => Vec::new(),
        }
    }

    fn share_a_pool(&self, player: usize, other: usize) -> bool {
        self.players.get(player).zip(self.players.get(other)).is_some_and(|(a, b)| a.pool == b.pool)
    }

    /// LOS: the chance that `player` is stronger than `other`, as a share of the samples. `None`
    /// across pools, or with no samples.
    pub fn superiority(&self, player: usize, other: usize) -> Option<f64> {
        let comparable = self.share_a_pool(player, other);
        superiority(&self.samples(player), &self.samples(other)).filter(|_| comparable)
    }

    /// For each of `players`, who must share a pool, the chance of being stronger than each of the
    /// `next` few of them. Those are empty if there are no samples.
    pub fn superiorities_to_next(&self, players: &[usize], next: usize) -> Vec<Vec<f64>> {
        let chances = |(place, &player): (usize, &usize)| {
            let (ours, others) = (self.samples(player), players[place + 1..].iter().take(next));
            others.filter_map(|&other| superiority(&ours, &self.samples(other))).collect()
        };
        players.par_iter().with_min_len(64).enumerate().map(chances).collect()
    }

    /// The chance that each of `players` is stronger than each other one.
    pub fn superiorities(&self, players: &[usize]) -> Vec<Vec<Option<f64>>> {
        let samples: Vec<_> =
            players.iter().map(|&player| (player, self.samples(player))).collect();
        let row = |(player, ours): &(usize, Vec<f32>)| {
            let cell = |(other, theirs): &(usize, Vec<f32>)| {
                let comparable = player != other && self.share_a_pool(*player, *other);
                comparable.then(|| superiority(ours, theirs)).flatten()
            };
            samples.iter().map(cell).collect()
        };
        samples.par_iter().with_min_len(8).map(row).collect()
    }
}
