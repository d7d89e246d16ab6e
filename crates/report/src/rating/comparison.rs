//! Two players, side by side.

use plymeter_jobs::compare::Comparison;
use plymeter_rating::{Estimate, Estimator, HeadToHead, Score, expected_score};

use super::standings::{chance, rating};
use super::{decimals_for, method};
use crate::number::{count, counted, fixed, percent, signed};
use crate::{Align, Block, Report, Row, Table, rows};

fn table(comparison: &Comparison) -> Table {
    let Estimate { elo, low, high } = comparison.difference;
    let decimals = decimals_for([comparison.difference].into_iter());
    let sampled = !comparison.samples.is_empty();
    let range = |show: &dyn Fn(f64) -> String| match elo {
        Some(_) if sampled => {
            format!(
                "{} to {}",
                show(low.unwrap_or(f64::NEG_INFINITY)),
                show(high.unwrap_or(f64::INFINITY))
            )
        }
        _ => String::new(),
    };
    let (lead, score) = (|elo| signed(elo, decimals), |elo| percent(expected_score(elo), 1));

    let title = format!("{} against {}", comparison.player, comparison.opponent);
    let interval = format!("{}% interval", comparison.confidence);
    let columns =
        [(title.as_str(), Align::Left), ("Estimate", Align::Right), (&interval, Align::Right)];
    let mut table = Table::new(columns.into_iter().take(2 + usize::from(sampled)));
    let difference = elo.map_or_else(|| rating(comparison.difference, decimals), lead);
    table.push(["Elo difference".to_owned(), difference, range(&lead)]);
    if let Some(elo) = elo {
        table.push(["Expected score".to_owned(), score(elo), range(&score)]);
    }
    if let Some(share) = comparison.superiority {
        table.push(["Superiority (LOS)".to_owned(), chance(share), String::new()]);
    }
    table
}

pub(crate) fn sentences(comparison: &Comparison) -> Vec<String> {
    let HeadToHead { score: score @ Score { wins, draws, losses }, pairs, .. } =
        comparison.head_to_head;
    let mut lines = vec![match score.games() {
        0 => "Head to head: they never met.".to_owned(),
        games => {
            let [wins, draws, losses] = [wins, draws, losses].map(count);
            let share = percent(score.points() / games as f64, 1);
            format!("Head to head: {wins} won, {draws} drawn, {losses} lost ({share}).")
        }
    }];
    if pairs.iter().any(|&count| count > 0.0) {
        let counts = pairs.map(|count| fixed(count, usize::from(count.fract() > 0.0)));
        lines.push(format!("Game pairs that scored 0, ½, 1, 1½ and 2: {}.", counts.join(", ")));
    }
    if comparison.difference.elo.is_none() {
        lines.push(
            "The difference is not finite: the games that link them all went one way.".to_owned(),
        );
    }
    let ratings = &comparison.list.ratings;
    let Estimate { low, high, .. } = comparison.difference;
    let is_open = !comparison.samples.is_empty() && low.and(high).is_none();
    if is_open && ratings.settings.estimate == Estimator::Reduced {
        lines.push("∞ means no limit: the games that link them all went one way.".to_owned());
    }
    let pool = ratings
        .players
        .iter()
        .find(|player| player.name == comparison.player)
        .map(|player| player.pool);
    if let Some(pool) = pool.map(|pool| &ratings.pools[pool - 1]).filter(|pool| pool.players > 2) {
        let (games, players) =
            (counted(pool.games, "game"), counted(pool.players as u64, "player"));
        lines.push(format!("The estimates use all {games} of {players}."));
    }
    lines.extend(method::advantage(&comparison.list));
    lines.extend(method::estimate(&comparison.list));
    lines
}

impl Report for Comparison {
    fn blocks(&self) -> Vec<Block> {
        vec![Block::Table(table(self)), Block::Text(sentences(self))]
    }

    fn rows(&self) -> Vec<Row> {
        let HeadToHead { score, pairs, .. } = self.head_to_head;
        rows([serde_json::json!({
            "player": self.player,
            "opponent": self.opponent,
            "elo": self.difference.elo,
            "low": self.difference.low,
            "high": self.difference.high,
            "superiority": self.superiority,
            "expected_score": self.expected_score,
            "wins": score.wins,
            "draws": score.draws,
            "losses": score.losses,
            "pairs_ll": pairs[0],
            "pairs_ld": pairs[1],
            "pairs_dd": pairs[2],
            "pairs_wd": pairs[3],
            "pairs_ww": pairs[4],
        })])
    }
}
