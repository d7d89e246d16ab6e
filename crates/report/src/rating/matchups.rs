//! Player against player: the cross-table, the matrix of superiority, and the misfits.

use plymeter_jobs::rate::{Meeting, Player, RatingList};

use super::list::{pools_not_printed, printed_pools};
use super::standings::chance;
use crate::number::{count, counted, fixed, percent};
use crate::{Align, Block, Table};

/// A printed matrix stops here, unless `--top` asks for more. CSV and JSON do not.
const WIDEST_MATRIX: usize = 20;
/// The misfits that are printed, if no more are significant.
const USUAL_MISFITS: usize = 10;

pub(super) fn cross_tables(list: &RatingList) -> Vec<Block> {
    let players: Vec<_> =
        printed_pools(list).flat_map(|pool| printed(list, pool)).cloned().collect();
    let scores = list.scores(&players);
    matrices(list, "Points of the row against the column, and games", |players| {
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

pub(super) fn superiority_tables(list: &RatingList) -> Vec<Block> {
    matrices(
        list,
        "Superiority (LOS): the chance that the row is stronger than the column",
        |players| {
            let cell = |share: Option<f64>| share.map_or(String::new(), chance);
            let rows = list.ratings.superiorities(players).into_iter();
            rows.map(|row| row.into_iter().map(cell).collect()).collect()
        },
    )
}

fn printed<'a>(list: &RatingList, pool: &'a [(usize, Player)]) -> &'a [(usize, Player)] {
    &pool[..pool.len().min(list.layout().top.unwrap_or(WIDEST_MATRIX))]
}

fn matrices(
    list: &RatingList,
    title: &str,
    cells: impl Fn(&[usize]) -> Vec<Vec<String>>,
) -> Vec<Block> {
    let mut blocks = Vec::new();
    for pool in printed_pools(list) {
        let players = printed(list, pool);
        let mut heading = title.to_owned();
        if list.ratings.pools.len() > 1 {
            heading += &format!(", in pool {}", pool[0].1.pool);
        }
        if players.len() < pool.len() {
            heading += &format!(" (the first {} players; --top shows more)", players.len());
        }
        let mut table = Table::new([("#", Align::Right), ("Name", Align::Left)]);
        table.columns.extend((1..=players.len()).map(|place| (place.to_string(), Align::Right)));
        for (place, ((_, player), mut row)) in
            players.iter().zip(cells(&indices(players))).enumerate()
        {
            row[place] = "·".to_owned();
            table.push([(place + 1).to_string(), player.name.clone()].into_iter().chain(row));
        }
        blocks.extend([Block::Heading(heading), Block::Table(table)]);
    }
    blocks.extend(pools_not_printed(list));
    blocks
}

/// The worst misfits, and a verdict on them.
pub(crate) fn misfit_table(list: &RatingList) -> Vec<Block> {
    let misfits = list.misfits();
    let significant = misfits.iter().filter(|misfit| misfit.significant).count();
    let tested = counted(misfits.len() as u64, "matchup");
    let verdict = match significant {
        _ if misfits.is_empty() => {
            let why =
                "No matchup can contradict these ratings: that takes a cycle of players who met.";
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

fn indices(players: &[(usize, Player)]) -> Vec<usize> {
    players.iter().map(|&(index, _)| index).collect()
}
