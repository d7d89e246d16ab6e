//! Player against player: the cross-table, the matrix of superiority, and the misfits.

use std::collections::BTreeMap;

use plymeter_rating::{Misfit, Player, Score};
use serde::Serialize;

use super::RatingList;

/// All the games of two players, scored for `player`.
#[derive(Clone, Debug, Serialize)]
pub struct Meeting<'a> {
    /// Its name.
    pub player: &'a str,
    /// The other's.
    pub opponent: &'a str,
    /// Whoever moved first.
    #[serde(flatten)]
    pub score: Score,
}

/// The chance that `player` is stronger than `opponent`.
#[derive(Clone, Debug, Serialize)]
pub struct Superiority<'a> {
    /// Its name.
    pub player: &'a str,
    /// The other's.
    pub opponent: &'a str,
    /// From 0 to 1.
    pub superiority: f64,
}

/// A matchup, held against the ratings.
#[derive(Clone, Debug, Serialize)]
pub struct MisfitRow<'a> {
    /// What happened.
    #[serde(flatten)]
    pub meeting: Meeting<'a>,
    /// The share of the points that the ratings predict.
    pub expected: f64,
    /// The surprise, in standard errors.
    pub z: f64,
    /// The chance that luck makes any matchup of the list this surprising.
    pub p_value: f64,
    /// Whether that is less than the list's confidence allows.
    pub significant: bool,
}

impl RatingList {
    /// The score of each player against each opponent, both ways, for those of `players` who met.
    /// Players are indices into the ratings.
    pub fn scores(&self, players: &[(usize, Player)]) -> BTreeMap<(usize, usize), Score> {
        let mut wanted = vec![false; self.ratings.players.len()];
        for &(index, _) in players {
            if let Some(wanted) = wanted.get_mut(index) {
                *wanted = true;
            }
        }
        let mut scores = BTreeMap::<_, Score>::new();
        for matchup in self
            .ratings
            .matchups
            .iter()
            .filter(|matchup| wanted[matchup.first] && wanted[matchup.second])
        {
            *scores.entry((matchup.first, matchup.second)).or_default() += matchup.score;
            *scores.entry((matchup.second, matchup.first)).or_default() += matchup.score.reversed();
        }
        scores
    }

    /// The cells of the cross-table.
    pub fn meetings(&self) -> Vec<Meeting<'_>> {
        let scores = self.scores(self.shown()).into_iter();
        scores.map(|((player, opponent), score)| self.meeting(player, opponent, score)).collect()
    }

    /// The cells of the matrix of superiority.
    pub fn superiorities(&self) -> Vec<Superiority<'_>> {
        let mut cells = Vec::new();
        for pool in self.shown_pools() {
            for ((_, player), row) in pool.iter().zip(
                self.ratings
                    .superiorities(&pool.iter().map(|&(index, _)| index).collect::<Vec<_>>()),
            ) {
                cells.extend(pool.iter().zip(row).filter_map(|((_, opponent), chance)| {
                    Some(Superiority {
                        player: &player.name,
                        opponent: &opponent.name,
                        superiority: chance?,
                    })
                }));
            }
        }
        cells
    }

    /// Every matchup that can be tested against the ratings, worst first.
    pub fn misfits(&self) -> Vec<MisfitRow<'_>> {
        let level = 1.0 - self.ratings.settings.confidence / 100.0;
        let row = |Misfit { player, opponent, score, expected, z, p_value }| {
            let meeting = self.meeting(player, opponent, score);
            MisfitRow { meeting, expected, z, p_value, significant: p_value < level }
        };
        self.ratings.misfits().into_iter().map(row).collect()
    }

    fn meeting(&self, player: usize, opponent: usize, score: Score) -> Meeting<'_> {
        Meeting { player: self.name(player), opponent: self.name(opponent), score }
    }
}
