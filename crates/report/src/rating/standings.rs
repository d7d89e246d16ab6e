//! The table of ratings.

use plymeter_jobs::rate::{Column, RatingList};
use plymeter_rating::{Estimate, Method, Player};

use super::list::{pools_not_printed, printed_pools};
use crate::number::{count, counted, fixed, margins, percent};
use crate::{Align, Block, Table};

type Cell = Box<dyn Fn(&Player) -> String>;

/// How many decimals the list's ratings are shown with. It sorts their intervals, so ask once.
pub fn decimals(list: &RatingList) -> usize {
    list.layout()
        .decimals
        .unwrap_or_else(|| decimals_for(list.players().map(|player| player.rating)))
}

/// Enough decimals to give a typical one of these intervals two digits.
pub fn decimals_for(estimates: impl Iterator<Item = Estimate>) -> usize {
    let widths = estimates.filter_map(|estimate| Some(estimate.high? - estimate.low?));
    let mut widths: Vec<_> = widths.filter(|&width| width > 0.0).collect();
    widths.sort_by(f64::total_cmp);
    match widths.get(widths.len() / 2) {
        Some(..2.0) => 2,
        Some(..20.0) => 1,
        _ => 0,
    }
}

/// A table for each pool, under a heading if there are several.
pub(crate) fn standings(list: &RatingList) -> Vec<Block> {
    let (mut blocks, decimals) = (Vec::new(), decimals(list));
    for players in printed_pools(list) {
        blocks.extend(pool_heading(list, players[0].1.pool).map(Block::Heading));
        blocks.push(Block::Table(table(list, players, &list.layout().columns, decimals)));
    }
    blocks.extend(pools_not_printed(list));
    blocks
}

pub(crate) fn table(
    list: &RatingList,
    players: &[(usize, Player)],
    extra: &[Column],
    decimals: usize,
) -> Table {
    let columns = columns(list, extra, decimals);
    let align = |title: &str| if title == "Name" { Align::Left } else { Align::Right };
    let mut table = Table::new(columns.iter().map(|(title, _)| (title.as_str(), align(title))));
    for (_, player) in players {
        table.push(columns.iter().map(|(_, cell)| cell(player)));
    }
    table
}

fn pool_heading(list: &RatingList, number: usize) -> Option<String> {
    let pool = &list.ratings.pools[number - 1];
    let (players, games) = (counted(pool.players as u64, "player"), counted(pool.games, "game"));
    (list.ratings.pools.len() > 1).then(|| format!("Pool {number}: {players}, {games}"))
}

fn columns(list: &RatingList, extra: &[Column], decimals: usize) -> Vec<(String, Cell)> {
    let settings = &list.ratings.settings;
    let sampled = settings.samples > 0;
    let elo = move |elo: Option<f64>| elo.map_or(String::new(), |elo| fixed(elo, decimals));
    let share = |part: f64, player: &Player| percent(part / player.games as f64, 1);
    let mut columns: Vec<(String, Cell)> = Vec::new();
    let mut add = |title: &str, cell| columns.push((title.to_owned(), cell));

    add("#", Box::new(|player| player.rank.map_or(String::new(), |rank| rank.to_string())));
    add("Name", Box::new(|player| player.name.clone()));
    add("Elo", Box::new(move |player| rating(player.rating, decimals)));
    if sampled && settings.method == Method::Bootstrap {
        add("Median", Box::new(move |player| elo(player.median)));
    }
    if sampled {
        add(
            &format!("{}% interval", settings.confidence),
            Box::new(move |player| interval(player, decimals)),
        );
    }
    add("Games", Box::new(|player| count(player.games)));
    add("Score", Box::new(move |player| share(player.score.points(), player)));
    for column in extra {
        match column {
            Column::Wins => add("Wins", Box::new(|player| count(player.score.wins))),
            Column::Draws => add("Draws", Box::new(|player| count(player.score.draws))),
            Column::Losses => add("Losses", Box::new(|player| count(player.score.losses))),
            Column::DrawRate => {
                add("Drawn", Box::new(move |player| share(player.score.draws as f64, player)))
            }
            Column::Opponent => {
                add("Opponent", Box::new(move |player| elo(player.average_opponent)))
            }
        }
    }
    if sampled {
        add(
            "Superiority (LOS)",
            Box::new(|player| player.superiority.map_or(String::new(), chance)),
        );
    }
    columns
}

/// A rating, or the one limit that is known of it.
pub(crate) fn rating(estimate: Estimate, decimals: usize) -> String {
    match estimate {
        Estimate { elo: Some(elo), .. } => fixed(elo, decimals),
        Estimate { low: Some(low), .. } => format!("> {}", fixed(low, decimals)),
        Estimate { high: Some(high), .. } => format!("< {}", fixed(high, decimals)),
        _ => "?".to_owned(),
    }
}

pub(crate) fn interval(player: &Player, decimals: usize) -> String {
    match player.rating {
        _ if player.fixed => "fixed".to_owned(),
        // The only player in its pool's mean.
        Estimate { low: Some(low), high: Some(high), .. } if low == high => "the mean".to_owned(),
        estimate => margins_of(estimate, decimals),
    }
}

/// An estimate's interval as distances from it, or nothing if it is not finite.
pub(crate) fn margins_of(Estimate { elo, low, high }: Estimate, decimals: usize) -> String {
    elo.map(|elo| margins(elo, low, high, decimals)).unwrap_or_default()
}

/// A share of samples, which can show that something is nearly certain but never that it is.
pub(crate) fn chance(share: f64) -> String {
    match share {
        0.995.. => ">99%".to_owned(),
        ..0.005 => "<1%".to_owned(),
        _ => percent(share, 0),
    }
}
