//! A rating list: a row for each player, with its interval.

use plymeter_jobs::rate::RatingList;
use plymeter_rating::Player;

use super::{interval_marks, limits, rating_axis, rating_notes};
use crate::limits::MOST_ROWS;
use crate::number::{count, counted};
use crate::plot::axis::Kind;
use crate::plot::text::typeset;
use crate::plot::{Axis, Mark, Panel, Pen, Picture};
use crate::rating::{decimals, interval, rating};

/// Up to so many players are all named.
const USUAL_ROWS: usize = 60;
/// Of more, so many are named in each pool, above a curve of them all.
const LEADERS: usize = 30;
/// Further pools are drawn while all fit into so many rows.
const POOLS_ROWS: usize = 100;
/// What a pool's title and axis take, in rows.
const AXIS_ROWS: usize = 6;
const ROW_HEIGHT: f64 = 19.0;
/// The most points on the curve of a whole pool.
const CURVE_POINTS: usize = 600;

type Players = [(usize, Player)];

pub fn picture(list: &RatingList) -> Picture {
    let (most, leaders) = match list.layout().top {
        Some(_) => (MOST_ROWS, MOST_ROWS),
        None => (USUAL_ROWS, LEADERS),
    };
    let (mut panels, mut rows, mut drawn) = (Vec::new(), 0, Vec::new());
    for pool in list.shown_pools() {
        let named = &pool[..if pool.len() <= most { pool.len() } else { leaders }];
        if rows > 0 && rows + named.len() > most.max(POOLS_ROWS) {
            break;
        }
        rows += named.len() + AXIS_ROWS;
        drawn.push((named, pool.len()));
        let pool_name = (list.ratings.pools.len() > 1).then(|| format!("Pool {}", pool[0].1.pool));
        let rated = pool.iter().filter(|(_, player)| player.rank.is_some()).count();
        let which = if rated < pool.len() { " with a finite rating" } else { "" };
        let all = counted(rated as u64, "player") + which;
        if named.len() == pool.len() {
            panels.push(named_rows(list, named).titled(pool_name.unwrap_or_default()));
        } else {
            let prefix = pool_name.map_or(String::new(), |name| name + ": ");
            let first = format!("{prefix}The first {}", count(named.len() as u64));
            panels.push(named_rows(list, named).titled(first));
            panels.push(curve(pool).titled(format!("{prefix}All {all}")));
        }
    }

    let named = drawn.iter().flat_map(|(named, _)| *named).map(|(_, player)| player.rating);
    let pools = (list.shown_pools().count() - drawn.len()) as u64;
    let players = (list.shown().len() - drawn.iter().map(|(_, all)| all).sum::<usize>()) as u64;
    let left_out = (pools > 0).then(|| {
        format!("Not drawn: {} with {}.", counted(pools, "pool"), counted(players, "player"))
    });
    Picture::new("Ratings", panels).with_notes(rating_notes(list, named)).with_notes(left_out)
}

fn named_rows(list: &RatingList, players: &Players) -> Panel {
    let players = || players.iter().map(|(_, player)| player);
    let names = players().map(|player| player.name.clone()).collect();
    let mut panel = Panel::new(rating_axis(), Axis::new("", Kind::Rows(names)));
    for (player, row) in players().zip((0..).map(f64::from)) {
        let pen = match player.rating.elo {
            _ if player.fixed => Pen::PLAIN,
            Some(_) if player.rating.low.xor(player.rating.high).is_none() => Pen::FIRST,
            _ => Pen::SECOND,
        };
        panel.marks.extend(interval_marks(player.rating, pen, |elo| (elo, row)));
    }
    // Marks of one kind share their attributes in the file.
    panel.marks.sort_by_key(|mark| matches!(mark, Mark::Dot(..)));
    let decimals = decimals(list);
    panel.aside.push(players().map(|player| typeset(&rating(player.rating, decimals))).collect());
    if list.ratings.settings.samples > 0 {
        panel.aside.push(players().map(|player| typeset(&interval(player, decimals))).collect());
    }
    let rows = players().count() as f64;
    Panel { height: (rows * ROW_HEIGHT).max((rows * 32.0).min(190.0)), ..panel }
}

/// Rating against rank, in a band of the intervals.
fn curve(players: &Players) -> Panel {
    let ranked = |(_, player): &(usize, Player)| {
        let elo = player.rating.elo?;
        let (low, high) = limits(player.rating).unwrap_or((elo, elo));
        Some((player.rank? as f64, elo, low, high))
    };
    let ranked: Vec<_> = players.iter().filter_map(ranked).collect();
    let (mut line, mut lows, mut highs) = (Vec::new(), Vec::new(), Vec::new());
    let size = ranked.len().div_ceil(CURVE_POINTS).max(1);
    for neighbours in ranked.chunks(size) {
        let (rank, elo, ..) = neighbours[0];
        line.push((rank, elo));
        lows.push((rank, neighbours.iter().map(|player| player.2).fold(elo, f64::min)));
        highs.push((rank, neighbours.iter().map(|player| player.3).fold(elo, f64::max)));
    }
    line.extend(ranked.last().map(|&(rank, elo, ..)| (rank, elo)));
    lows.extend(highs.into_iter().rev());
    let mut panel = Panel::new(Axis::new("Rank", Kind::Whole), rating_axis());
    panel.marks.push(Mark::Band(lows, Pen::FIRST.colour));
    panel.marks.push(Mark::Curve(line, Pen::FIRST));
    Panel { height: 220.0, ..panel }
}
