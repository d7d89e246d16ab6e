//! The data from which a page's script makes a view for each player.
//!
//! A player is its index in `names`, and its own figures are those of its row in the list. The
//! rest is in flat lists of whole numbers, which keeps the page small.

use std::cmp::Reverse;

use plymeter_jobs::over_time::{CurvePoint, RatingsOverTime};
use plymeter_jobs::rate::RatingList;
use plymeter_rating::{Expectation, Score};
use serde::Serialize;

use super::html::shown;
use crate::rating::families::shown_families;

/// A page has all matchups up to so many.
const MOST_MATCHUPS: usize = 50_000;
/// Of more it keeps about so many: for each player those with the most games, and at least a few.
const KEPT_MATCHUPS: usize = 20_000;
const LEAST_OPPONENTS: usize = 3;
/// A player is compared with so many others on each side of it.
const NEIGHBOURS: usize = 3;
/// The points of all curves together, and the least and the most of one.
const CURVE_POINTS: usize = 100_000;
const POINTS_A_CURVE: (usize, usize) = (8, 200);

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Players {
    names: Vec<String>,
    /// For each player, five numbers an opponent: its index, the wins, draws and losses, and the
    /// expected score in thousandths, or -1. A matchup stands with one of its players only.
    matchups: Vec<Vec<i64>>,
    /// How many opponents each has. Empty if no matchup is left out.
    opponents: Vec<usize>,
    /// For each player, two numbers for each of the next in rank: its index, and the chance in
    /// percent that the player is the stronger.
    neighbours: Vec<Vec<usize>>,
    /// Each with its name, and its versions from the oldest on.
    families: Vec<(String, Vec<usize>)>,
    /// For each player, four numbers a point: its day, its Elo, and its reach downwards and upwards.
    curves: Vec<Vec<i32>>,
}

impl Players {
    pub fn of_list(list: &RatingList) -> Self {
        let names = list.ratings.players.iter().map(|player| &player.name);
        let mut players = Self::new(names, list.ratings.expectations());
        players.neighbours = neighbours(list);
        for family in shown_families(list) {
            players.families.push((shown(&family.name), family.versions.clone()));
        }
        players
    }

    pub fn over_time(result: &RatingsOverTime) -> Self {
        let names = result.players.iter().map(|player| &player.name);
        let (least, most) = POINTS_A_CURVE;
        let most = (CURVE_POINTS / result.players.len().max(1)).clamp(least, most);
        let curves = result.players.iter().map(|player| curve(&player.curve, most)).collect();
        Self { curves, ..Self::new(names, result.expectations()) }
    }

    fn new<'a>(names: impl Iterator<Item = &'a String>, mut all: Vec<Expectation>) -> Self {
        let names: Vec<_> = names.map(|name| shown(name)).collect();
        let (mut matchups, mut opponents) = (vec![Vec::new(); names.len()], vec![0; names.len()]);
        let is_whole = all.len() <= MOST_MATCHUPS;
        let quota = (KEPT_MATCHUPS / names.len().max(1)).max(LEAST_OPPONENTS);
        all.sort_unstable_by_key(|it| (Reverse(it.score.games()), it.players));
        for Expectation { players: [a, b], score: Score { wins, draws, losses }, expected } in all {
            if is_whole || opponents[a].min(opponents[b]) < quota {
                let thousandths = expected.map_or(-1, |share| (1000.0 * share).round() as i64);
                matchups[a].extend([
                    b as i64,
                    wins as i64,
                    draws as i64,
                    losses as i64,
                    thousandths,
                ]);
            }
            opponents[a] += 1;
            opponents[b] += 1;
        }
        opponents.retain(|_| !is_whole);
        Self { names, matchups, opponents, ..Self::default() }
    }

    /// Fit to stand in a script element, which only a `<` could end.
    pub fn json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default().replace('<', "\\u003c")
    }
}

fn neighbours(list: &RatingList) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::new(); list.ratings.players.len()];
    for pool in list.shown_pools() {
        let ranked = pool.iter().filter(|(_, player)| player.rank.is_some());
        let ranked: Vec<_> = ranked.map(|&(index, _)| index).collect();
        let chances = list.ratings.superiorities_to_next(&ranked, NEIGHBOURS);
        for (place, chances) in chances.into_iter().enumerate() {
            for (&next, chance) in ranked[place + 1..].iter().zip(chances) {
                all[ranked[place]].extend([next, (100.0 * chance).round() as usize]);
            }
        }
    }
    all
}

/// At `most` so many of the `points`, evenly spread, with the first and the last.
fn curve(points: &[CurvePoint], most: usize) -> Vec<i32> {
    let (count, mut numbers) = (points.len().min(most), Vec::new());
    for index in 0..count {
        let CurvePoint { date, rating } = points[index * (points.len() - 1) / (count - 1).max(1)];
        let elo = rating.elo.unwrap_or_default();
        let [down, up] = [rating.low, rating.high].map(|limit| (limit.unwrap_or(elo) - elo).abs());
        numbers.push(date.0);
        numbers.extend([elo, down, up].map(|figure| figure.round() as i32));
    }
    numbers
}
