//! Two players, side by side.

use plymeter_rating::{Estimate, Estimator, HeadToHead, Score, expected_score};
use serde::Serialize;

use super::standings::{chance, rating};
use super::{RatingList, decimals_for};
use crate::number::{count, counted, fixed, percent, signed};
use crate::{Align, Block, Report, Row, Table, rows};

/// How `player` stands against `opponent`, given all the games of their pool.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub player: String,
    pub opponent: String,
    pub difference: Estimate,
    /// The chance that `player` is the stronger.
    pub superiority: Option<f64>,
    /// What `player` should score, from 0 to 1, with no first-move advantage.
    pub expected_score: Option<f64>,
    pub head_to_head: HeadToHead,
    pub confidence: f64,
    /// The samples of the difference.
    #[serde(skip)]
    pub samples: Vec<f32>,
    /// Everyone's ratings.
    #[serde(skip)]
    pub list: RatingList,
}

impl Comparison {
    /// `players` are indices into the list's ratings. `None` if they are in different pools.
    pub fn new(
        list: RatingList,
        [player, opponent]: [usize; 2],
        head_to_head: HeadToHead,
    ) -> Option<Self> {
        let ratings = &list.ratings;
        let difference = ratings.difference(player, opponent)?;
        Some(Self {
            player: list.name(player).to_owned(),
            opponent: list.name(opponent).to_owned(),
            difference,
            superiority: ratings.superiority(player, opponent),
            expected_score: difference.elo.map(expected_score),
            head_to_head,
            confidence: ratings.settings.confidence,
            samples: ratings.lead_samples(player, opponent),
            list,
        })
    }

    fn table(&self) -> Table {
        let Estimate { elo, low, high } = self.difference;
        let decimals = decimals_for([self.difference].into_iter());
        let sampled = !self.samples.is_empty();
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

        let title = format!("{} against {}", self.player, self.opponent);
        let interval = format!("{}% interval", self.confidence);
        let columns =
            [(title.as_str(), Align::Left), ("Estimate", Align::Right), (&interval, Align::Right)];
        let mut table = Table::new(columns.into_iter().take(2 + usize::from(sampled)));
        let difference = elo.map_or_else(|| rating(self.difference, decimals), lead);
        table.push(["Elo difference".to_owned(), difference, range(&lead)]);
        if let Some(elo) = elo {
            table.push(["Expected score".to_owned(), score(elo), range(&score)]);
        }
        if let Some(share) = self.superiority {
            table.push(["Superiority (LOS)".to_owned(), chance(share), String::new()]);
        }
        table
    }

    fn sentences(&self) -> Vec<String> {
        let HeadToHead { score: score @ Score { wins, draws, losses }, pairs, .. } =
            self.head_to_head;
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
        if self.difference.elo.is_none() {
            lines.push(
                "The difference is not finite: the games that link them all went one way."
                    .to_owned(),
            );
        }
        let ratings = &self.list.ratings;
        let Estimate { low, high, .. } = self.difference;
        let is_open = !self.samples.is_empty() && low.and(high).is_none();
        if is_open && ratings.settings.estimate == Estimator::Reduced {
            lines.push("∞ means no limit: the games that link them all went one way.".to_owned());
        }
        let pool = ratings
            .players
            .iter()
            .find(|player| player.name == self.player)
            .map(|player| player.pool);
        if let Some(pool) =
            pool.map(|pool| &ratings.pools[pool - 1]).filter(|pool| pool.players > 2)
        {
            let (games, players) =
                (counted(pool.games, "game"), counted(pool.players as u64, "player"));
            lines.push(format!("The estimates use all {games} of {players}."));
        }
        lines.extend(self.list.advantage());
        lines.extend(self.list.estimate());
        lines
    }
}

impl Report for Comparison {
    fn blocks(&self) -> Vec<Block> {
        vec![Block::Table(self.table()), Block::Text(self.sentences())]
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
