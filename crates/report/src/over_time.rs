//! Ratings over time.

use plymeter_jobs::over_time::{PlayerOverTime, RatingsOverTime};
use plymeter_rating::Estimate;
use serde_json::json;

use crate::number::{count, counted, fixed, margins, percent, signed};
use crate::rating::method::named_anchors;
use crate::rating::{decimals_for, margins_of, rating};
use crate::{Align, Block, Report, Row, Table, rows};

/// Those who have played in the period.
pub(crate) fn ranked(result: &RatingsOverTime) -> &[PlayerOverTime] {
    &result.players[..result.players.partition_point(|player| player.rank.is_some())]
}

/// Those whose curves were asked for, or else all.
fn with_curves(result: &RatingsOverTime) -> &[PlayerOverTime] {
    if result.view.drawn.is_empty() { &result.players } else { &result.view.drawn }
}

fn decimals(result: &RatingsOverTime) -> usize {
    result.view.decimals.unwrap_or_else(|| decimals_for(ranked(result).iter().map(|it| it.rating)))
}

pub(crate) fn table(result: &RatingsOverTime, players: &[PlayerOverTime]) -> Table {
    let (level, decimals) = (format!("{}% interval", result.confidence), decimals(result));
    let titles =
        ["#", "Name", "Elo", &level, "Change", "Its interval", "Games", "Score", "Last game"];
    let mut table =
        Table::new(titles.map(|it| (it, if it == "Name" { Align::Left } else { Align::Right })));
    for player in players {
        let is_new = player.first_game > result.change_since;
        let change = player.change.and_then(|change| change.elo).map(|elo| signed(elo, decimals));
        table.push([
            player.rank.map(|rank| rank.to_string()).unwrap_or_default(),
            player.name.clone(),
            rating(player.rating, decimals),
            if player.anchored { "anchor".into() } else { margins_of(player.rating, decimals) },
            change.unwrap_or_else(|| if is_new { "new" } else { "" }.into()),
            player.change.map(|change| margins_of(change, decimals)).unwrap_or_default(),
            count(player.games),
            percent(player.score.points() / player.games as f64, 1),
            player.last_game.to_string(),
        ]);
    }
    if result.samples == 0 {
        for column in [5, 3] {
            table.columns.remove(column);
            table.rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    table
}

fn curve_table(result: &RatingsOverTime) -> Table {
    let (level, decimals) = (format!("{}% interval", result.confidence), decimals(result));
    let titles = [
        ("Name", Align::Left),
        ("Date", Align::Left),
        ("Elo", Align::Right),
        (&level, Align::Right),
    ];
    let mut table = Table::new(titles);
    for player in with_curves(result) {
        for point in &player.curve {
            let (name, date) = (player.name.clone(), point.date.to_string());
            table.push([
                name,
                date,
                rating(point.rating, decimals),
                margins_of(point.rating, decimals),
            ]);
        }
    }
    table
}

pub(crate) fn account(result: &RatingsOverTime) -> String {
    let RatingsOverTime { first_game, last_game, .. } = result;
    let mut text = format!("{} from {first_game} to {last_game}", counted(result.games, "game"));
    let skipped = result.skipped_by_reason.iter().map(|skipped| skipped.games).sum();
    for (number, noun, fate) in
        [(result.repeats, "repeat", "dropped"), (skipped, "game", "skipped")]
    {
        if number > 0 {
            text += &format!("; {} {fate}", counted(number, noun));
        }
    }
    text + "."
}

pub(crate) fn reference(result: &RatingsOverTime) -> String {
    match &result.anchors[..] {
        [] => format!(
            "Reference: those who have played since {} now have the mean {}.",
            result.change_since, result.mean
        ),
        anchors => format!("Reference: {}, at all dates.", named_anchors(anchors)),
    }
}

pub(crate) fn method(result: &RatingsOverTime) -> Vec<String> {
    let [drift, spread] =
        result.view.given.map(|is_given| if is_given { "as given" } else { "estimated" });
    let mut lines = vec![
        format!(
            "Ratings are for {}, and changes are since {}.",
            result.last_game, result.change_since
        ),
        reference(result),
        format!("Players drift by ± {} Elo in a year ({drift}).", fixed(result.drift, 0)),
        format!(
            "Newcomers start at {} ± {} Elo ({spread}).",
            fixed(result.newcomer_mean, 0),
            fixed(result.newcomer_spread, 0)
        ),
    ];
    if let Some(Estimate { elo: Some(elo), low, high }) = result.advantage {
        let margins =
            if low == high { String::new() } else { format!(" ({})", margins(elo, low, high, 0)) };
        lines.push(format!("Moving first is worth {} Elo{margins}.", fixed(elo, 0)));
    }
    lines
}

impl Report for RatingsOverTime {
    fn blocks(&self) -> Vec<Block> {
        let mut lines = vec![account(self)];
        let idle = (self.players.len() - ranked(self).len()) as u64;
        if idle > 0 && !self.view.lists_curves {
            let idle = counted(idle, "player");
            lines.push(format!(
                "Not shown: {idle} with no game since {}. CSV and JSON have all.",
                self.change_since
            ));
        }
        let table =
            if self.view.lists_curves { curve_table(self) } else { table(self, ranked(self)) };
        vec![Block::Table(table), Block::Text([lines, method(self)].concat())]
    }

    fn rows(&self) -> Vec<Row> {
        let mut records = Vec::new();
        if self.view.lists_curves {
            for PlayerOverTime { name, curve, .. } in with_curves(self) {
                for point in curve {
                    let Estimate { elo, low, high } = point.rating;
                    records.push(json!({"name": name, "date": point.date, "elo": elo, "low": low, "high": high}));
                }
            }
            return rows(records);
        }
        for player in &self.players {
            let (PlayerOverTime { rating, score, .. }, change) =
                (player, player.change.unwrap_or_default());
            records.push(json!({
                "name": player.name, "rank": player.rank, "elo": rating.elo, "low": rating.low,
                "high": rating.high, "change": change.elo, "change_low": change.low,
                "change_high": change.high, "games": player.games, "wins": score.wins,
                "draws": score.draws, "losses": score.losses, "first_game": player.first_game,
                "last_game": player.last_game,
            }));
        }
        rows(records)
    }
}
