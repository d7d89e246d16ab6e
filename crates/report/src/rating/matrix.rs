//! Player against player in colours, as a picture and a page both show it.

use plymeter_jobs::rate::RatingList;
use plymeter_rating::Player;

use super::chance;
use crate::limits::{MOST_PLAYERS, MOST_POOLS};
use crate::number::{count, counted, fixed};
use crate::plot::palette::Shades;

/// The players of a matrix, unless `--top` says otherwise.
const USUAL_PLAYERS: usize = 20;

#[derive(Clone, Debug)]
pub struct Matrix {
    pub title: &'static str,
    pub notes: Vec<String>,
    pub shades: Shades,
    pub pools: Vec<Pool>,
}

#[derive(Clone, Debug)]
pub struct Pool {
    /// Empty for a whole list.
    pub title: String,
    /// Of the rows, and of the columns too.
    pub names: Vec<String>,
    pub entries: Vec<Vec<Option<Entry>>>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub percent: f64,
    /// The text that shows it.
    pub lines: Vec<String>,
}

impl Matrix {
    pub fn of_scores(list: &RatingList) -> Self {
        let edges = [5.0, 15.0, 25.0, 35.0, 45.0, 55.0, 65.0, 75.0, 85.0, 95.0];
        let shades = Shades::balanced("Score of the row against the column (%)", &edges);
        let note = "Each cell has the score in percent and, below it, the number of games.";
        Self::new(list, "Cross-table", note, shades, |players| {
            let scores = list.scores(players);
            let entry = |player, opponent| {
                let score = scores.get(&(player, opponent))?;
                let percent = 100.0 * score.points() / score.games() as f64;
                Some(Entry { percent, lines: vec![fixed(percent, 0), count(score.games())] })
            };
            let row =
                |player| players.iter().map(|&(opponent, _)| entry(player, opponent)).collect();
            players.iter().map(|&(player, _)| row(player)).collect()
        })
    }

    pub fn of_superiority(list: &RatingList) -> Self {
        let edges = [1.0, 5.0, 10.0, 25.0, 40.0, 60.0, 75.0, 90.0, 95.0, 99.0];
        let shades = Shades::balanced("Chance that the row is the stronger (%)", &edges);
        let note = "The chances use all the games of the pool, so two players need not have met.";
        Self::new(list, "Superiority (LOS)", note, shades, |players| {
            let indices: Vec<_> = players.iter().map(|&(index, _)| index).collect();
            let entry = |share: f64| Entry {
                percent: 100.0 * share,
                lines: vec![chance(share).replace('%', "")],
            };
            let row =
                |row: Vec<Option<f64>>| row.into_iter().map(|share| share.map(entry)).collect();
            list.ratings.superiorities(&indices).into_iter().map(row).collect()
        })
    }

    fn new(
        list: &RatingList,
        title: &'static str,
        note: &str,
        shades: Shades,
        entries: impl Fn(&[(usize, Player)]) -> Vec<Vec<Option<Entry>>>,
    ) -> Self {
        let most = list.layout().top.map_or(USUAL_PLAYERS, |top| top.min(MOST_PLAYERS));
        let mut pools = Vec::new();
        for pool in list.shown_pools().take(MOST_POOLS) {
            let players = &pool[..pool.len().min(most)];
            let mut title = Vec::new();
            if list.ratings.pools.len() > 1 {
                title.push(format!("Pool {}", pool[0].1.pool));
            }
            if players.len() < pool.len() {
                title.push(format!("The first {most} of {}", counted(pool.len() as u64, "player")));
            }
            let names = players.iter().map(|(_, player)| player.name.clone()).collect();
            pools.push(Pool { title: title.join(": "), names, entries: entries(players) });
        }
        let mut notes = vec![note.to_owned()];
        if let left_out @ 1.. = list.shown_pools().count().saturating_sub(MOST_POOLS) as u64 {
            notes.push(format!("Not drawn: {}.", counted(left_out, "pool")));
        }
        Self { title, notes, shades, pools }
    }

    /// With the players in the order of these `names`, and not by strength.
    pub fn in_order_of(mut self, names: &[&str]) -> Self {
        for pool in &mut self.pools {
            let mut order: Vec<_> = (0..pool.names.len()).collect();
            order.sort_by_key(|&index| names.iter().position(|name| *name == pool.names[index]));
            let row = |&row: &usize| {
                order.iter().map(|&column| pool.entries[row][column].clone()).collect()
            };
            pool.entries = order.iter().map(row).collect();
            pool.names = order.iter().map(|&index| pool.names[index].clone()).collect();
        }
        self
    }
}
