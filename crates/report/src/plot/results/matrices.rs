//! Player against player, as heat maps.

use plymeter_jobs::rate::RatingList;
use plymeter_rating::Player;

use crate::limits::{MOST_PLAYERS, MOST_POOLS};
use crate::number::{count, counted, fixed};
use crate::plot::axis::Kind;
use crate::plot::text::{self, SMALL};
use crate::plot::{Axis, Mark, Panel, Picture, Shades, palette};
use crate::rating::chance;

/// The players of a matrix, unless `--top` says otherwise.
const USUAL_PLAYERS: usize = 20;

/// A percentage, and the lines of text that show it.
type Entry = Option<(f64, Vec<String>)>;

pub fn cross_table(list: &RatingList) -> Picture {
    let edges = [5.0, 15.0, 25.0, 35.0, 45.0, 55.0, 65.0, 75.0, 85.0, 95.0];
    let shades = Shades::balanced("Score of the row against the column (%)", &edges);
    let note = "Each cell has the score in percent and, below it, the number of games.";
    matrices(list, "Cross-table", note, shades, |players| {
        let scores = list.scores(players);
        let entry = |player, opponent| {
            let score = scores.get(&(player, opponent))?;
            let percent = 100.0 * score.points() / score.games() as f64;
            Some((percent, vec![fixed(percent, 0), count(score.games())]))
        };
        let row = |player| players.iter().map(|&(opponent, _)| entry(player, opponent)).collect();
        players.iter().map(|&(player, _)| row(player)).collect()
    })
}

pub fn superiority(list: &RatingList) -> Picture {
    let edges = [1.0, 5.0, 10.0, 25.0, 40.0, 60.0, 75.0, 90.0, 95.0, 99.0];
    let shades = Shades::balanced("Chance that the row is the stronger (%)", &edges);
    let note = "The chances use all the games of the pool, so two players need not have met.";
    matrices(list, "Superiority (LOS)", note, shades, |players| {
        let indices: Vec<_> = players.iter().map(|&(index, _)| index).collect();
        let entry = |share: f64| (100.0 * share, vec![chance(share).replace('%', "")]);
        let row = |row: Vec<Option<f64>>| row.into_iter().map(|share| share.map(entry)).collect();
        list.ratings.superiorities(&indices).into_iter().map(row).collect()
    })
}

fn matrices(
    list: &RatingList,
    title: &str,
    note: &str,
    shades: Shades,
    entries: impl Fn(&[(usize, Player)]) -> Vec<Vec<Entry>>,
) -> Picture {
    let most = list.layout().top.map_or(USUAL_PLAYERS, |top| top.min(MOST_PLAYERS));
    let panel = |pool: &[(usize, Player)]| {
        let players = &pool[..pool.len().min(most)];
        let parts = [
            (list.ratings.pools.len() > 1).then(|| format!("Pool {}", pool[0].1.pool)),
            (players.len() < pool.len())
                .then(|| format!("The first {most} of {}", counted(pool.len() as u64, "player"))),
        ];
        let title = parts.into_iter().flatten().collect::<Vec<_>>().join(": ");
        matrix(players, entries(players), &shades).titled(title)
    };
    let panels = list.shown_pools().take(MOST_POOLS).map(panel).collect();
    let left_out = list.shown_pools().count().saturating_sub(MOST_POOLS) as u64;
    let left_out = (left_out > 0).then(|| format!("Not drawn: {}.", counted(left_out, "pool")));
    Picture { shades: Some(shades), ..Picture::new(title, panels) }
        .with_notes([note.to_owned()].into_iter().chain(left_out))
}

fn matrix(players: &[(usize, Player)], entries: Vec<Vec<Entry>>, shades: &Shades) -> Panel {
    let numbers = (1..=players.len()).map(|place| place.to_string());
    let name = |((_, player), number): (&(usize, Player), _)| format!("{} ({number})", player.name);
    let names = players.iter().zip(numbers.clone()).map(name).collect();
    let x = Axis::new("Opponent", Kind::Named(numbers.collect()));
    let mut panel = Panel::new(x, Axis::new("", Kind::Rows(names)));
    let (mut width, mut height) = (29.0, if players.len() <= 8 { 34.0 } else { 22.0 });
    for (row, entries) in entries.into_iter().enumerate() {
        let diagonal = [(-0.5, -0.5), (0.5, 0.5)].map(|(x, y)| (row as f64 + x, row as f64 + y));
        panel.marks.push(Mark::Guide(diagonal[0], diagonal[1], palette::GRID));
        for (column, entry) in entries.into_iter().enumerate() {
            let Some((percent, lines)) = entry else { continue };
            width = f64::max(width, text::widest(&lines[1..], SMALL - 2.0) + 3.0);
            height = f64::max(height, 14.0 * lines.len() as f64);
            panel.marks.push(Mark::square(column, row, shades.of(percent), lines));
        }
    }
    let count = players.len() as f64;
    Panel {
        least_width: count * width,
        most_width: count * width.max(48.0),
        height: count * height,
        ..panel
    }
}
