//! Player against player: the cross-table, the matrix of superiority, and the misfits.

use std::collections::BTreeMap;

use plymeter_rating::{Misfit, Player, Score};
use serde::Serialize;

use super::RatingList;
use super::standings::chance;
use crate::number::{count, counted, fixed, percent};
use crate::{Align, Block, Table};

/// A printed matrix stops here, unless `--top` asks for more. CSV and JSON do not.
const WIDEST_MATRIX: usize = 20;
/// The misfits that are printed, if no more are significant.
const USUAL_MISFITS: usize = 10;

/// All the games of two players, scored for `player`.
#[derive(Clone, Debug, Serialize)]
pub struct Meeting<'a> {
    pub player: &'a str,
    pub opponent: &'a str,
    #[serde(flatten)]
    pub score: Score,
}

/// The chance that `player` is stronger than `opponent`.
#[derive(Clone, Debug, Serialize)]
pub struct Superiority<'a> {
    pub player: &'a str,
    pub opponent: &'a str,
    pub superiority: f64,
}

/// A [`Misfit`] with names.
#[derive(Clone, Debug, Serialize)]
pub struct MisfitRow<'a> {
    #[serde(flatten)]
    pub meeting: Meeting<'a>,
    pub expected: f64,
    pub z: f64,
    pub p_value: f64,
    pub significant: bool,
}

impl RatingList {
    /// The score of each player against each opponent, both ways, for those of `players` who met.
    /// Players are indices into the ratings.
    pub fn scores(&self, players: &[(usize, Player)]) -> BTreeMap<(usize, usize), Score> {
        let mut wanted = vec![false; self.ratings.players.len()];
        players.iter().for_each(|&(index, _)| wanted[index] = true);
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
            for ((_, player), row) in pool.iter().zip(self.ratings.superiorities(&indices(pool))) {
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

    pub(super) fn cross_tables(&self) -> Vec<Block> {
        let printed: Vec<_> =
            self.printed_pools().flat_map(|pool| self.printed(pool)).cloned().collect();
        let scores = self.scores(&printed);
        self.matrices("Points of the row against the column, and games", |players| {
            let cell = |player, opponent| {
                let score = scores.get(&(player, opponent));
                score.map_or(String::new(), |score| format!("{}/{}", score.points(), score.games()))
            };
            players
                .iter()
                .map(|&player| players.iter().map(|&opponent| cell(player, opponent)).collect())
                .collect()
        })
    }

    pub(super) fn superiority_tables(&self) -> Vec<Block> {
        self.matrices(
            "Superiority (LOS): the chance that the row is stronger than the column",
            |players| {
                let cell = |share: Option<f64>| share.map_or(String::new(), chance);
                let rows = self.ratings.superiorities(players).into_iter();
                rows.map(|row| row.into_iter().map(cell).collect()).collect()
            },
        )
    }

    fn printed<'a>(&self, pool: &'a [(usize, Player)]) -> &'a [(usize, Player)] {
        &pool[..pool.len().min(self.layout().top.unwrap_or(WIDEST_MATRIX))]
    }

    fn matrices(&self, title: &str, cells: impl Fn(&[usize]) -> Vec<Vec<String>>) -> Vec<Block> {
        let mut blocks = Vec::new();
        for pool in self.printed_pools() {
            let players = self.printed(pool);
            let mut heading = title.to_owned();
            if self.ratings.pools.len() > 1 {
                heading += &format!(", in pool {}", pool[0].1.pool);
            }
            if players.len() < pool.len() {
                heading += &format!(" (the first {} players; --top shows more)", players.len());
            }
            let mut table = Table::new([("#", Align::Right), ("Name", Align::Left)]);
            table
                .columns
                .extend((1..=players.len()).map(|place| (place.to_string(), Align::Right)));
            for (place, ((_, player), mut row)) in
                players.iter().zip(cells(&indices(players))).enumerate()
            {
                row[place] = "·".to_owned();
                table.push([(place + 1).to_string(), player.name.clone()].into_iter().chain(row));
            }
            blocks.extend([Block::Heading(heading), Block::Table(table)]);
        }
        blocks.extend(self.pools_not_printed());
        blocks
    }

    /// The worst misfits, and a verdict on them.
    pub fn misfit_table(&self) -> Vec<Block> {
        let misfits = self.misfits();
        let significant = misfits.iter().filter(|misfit| misfit.significant).count();
        let tested = counted(misfits.len() as u64, "matchup");
        let verdict = match significant {
            _ if misfits.is_empty() => {
                let why = "No matchup can contradict these ratings: that takes a cycle of players who met.";
                return vec![Block::Text(vec![why.to_owned()])];
            }
            0 => format!("Luck explains every one of the {tested}."),
            _ => format!(
                "Luck does not explain {} of the {tested} (marked *).",
                count(significant as u64)
            ),
        };
        let names = ["Player", "Opponent"].map(|title| (title, Align::Left));
        let numbers = ["Games", "Score", "Expected", "z", "p"].map(|title| (title, Align::Right));
        let mut table = Table::new(names.into_iter().chain(numbers).chain([("", Align::Left)]));
        for misfit in misfits.iter().take(significant.max(USUAL_MISFITS)) {
            let Meeting { player, opponent, score } = misfit.meeting;
            table.push([
                player.to_owned(),
                opponent.to_owned(),
                count(score.games()),
                percent(score.points() / score.games() as f64, 1),
                percent(misfit.expected, 1),
                fixed(misfit.z, 1),
                if misfit.p_value < 0.001 { "<0.001".to_owned() } else { fixed(misfit.p_value, 3) },
                if misfit.significant { "*" } else { "" }.to_owned(),
            ]);
        }
        let meaning = "p is the chance that luck makes any matchup of the list this surprising.";
        vec![
            Block::Heading("The matchups that the ratings fit worst".to_owned()),
            Block::Table(table),
            Block::Text(vec![verdict, meaning.to_owned()]),
        ]
    }
}

fn indices(players: &[(usize, Player)]) -> Vec<usize> {
    players.iter().map(|&(index, _)| index).collect()
}
