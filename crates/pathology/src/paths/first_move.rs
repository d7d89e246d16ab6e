//! The thesis' move error at the start of a problem, against exact distances.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::map::{DIAGONAL, Map, STRAIGHT, Spot, octile};
use crate::estimate::Spread;
use crate::search::{SIMILARITY_HEIGHT, move_error};

const UNKNOWN: u32 = u32::MAX;

/// What is true of one problem, whatever an agent does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub shortest: u32,
    /// At each depth.
    pub errors: Vec<f64>,
    pub moves: usize,
    pub spread: Spread,
}

/// Room for the searches of one thread.
pub struct Surveyor<'a> {
    map: &'a Map,
    /// To the goal.
    distances: Vec<u32>,
    /// Each cell's place in the list of those near the start.
    places: Vec<u32>,
}

impl<'a> Surveyor<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, distances: vec![UNKNOWN; map.cells()], places: vec![UNKNOWN; map.cells()] }
    }

    pub fn survey(&mut self, [start, goal]: [Spot; 2], depths: &[u32]) -> Start {
        self.find_distances(start, goal);
        let (map, root) = (self.map, self.map.cell(start));
        let deepest = depths[depths.len() - 1];
        let (near, within) = self.near(root, deepest.max(SIMILARITY_HEIGHT));
        let place = |cell: usize| self.places[cell] as usize;
        let shortest = self.distances[root];
        let wrong: Vec<_> =
            map.moves(root).map(|(next, cost)| self.distances[next] + cost > shortest).collect();

        // Minimin, as one pass over the cells for each depth. Those at the rim are soon not needed.
        let mut values: Vec<_> = near.iter().map(|&cell| octile(map.spot(cell), goal)).collect();
        let mut errors = Vec::new();
        for depth in 1..=deepest {
            let totals = |cell| map.moves(cell).map(|(next, cost)| cost + values[place(next)]);
            let least =
                |cell| if cell == map.cell(goal) { 0 } else { totals(cell).min().unwrap_or(0) };
            if depths.contains(&depth) {
                errors.push(move_error(totals(root).map(f64::from), &wrong, least(root).into()));
            }
            values = near[..within[(deepest - depth) as usize]]
                .iter()
                .map(|&cell| least(cell))
                .collect();
        }

        let mut spreads = vec![Spread::default(); within[SIMILARITY_HEIGHT as usize]];
        for &cells in within[..SIMILARITY_HEIGHT as usize].iter().rev() {
            let spread = |&cell: &usize| {
                let loss = |next: usize, cost| {
                    f64::from(cost + self.distances[next] - self.distances[cell])
                };
                let children = map.moves(cell).map(|(next, cost)| {
                    (loss(next, cost) / f64::from(STRAIGHT), &spreads[place(next)])
                });
                if cell == map.cell(goal) { Spread::default() } else { Spread::above(children) }
            };
            spreads = near[..cells].iter().map(spread).collect();
        }
        near.iter().for_each(|&cell| self.places[cell] = UNKNOWN);
        Start { shortest, errors, moves: wrong.len(), spread: spreads[0] }
    }

    /// A* from the goal, which goes on until every cell near the start has its exact distance.
    fn find_distances(&mut self, start: Spot, goal: Spot) {
        let (map, root) = (self.map, self.map.cell(start));
        self.distances.fill(UNKNOWN);
        self.distances[map.cell(goal)] = 0;
        let entry =
            |total: u32, [x, y]: Spot| Reverse(u64::from(total) << 32 | u64::from(y << 16 | x));
        let mut queue = BinaryHeap::from([entry(octile(goal, start), goal)]);
        while let Some(Reverse(first)) = queue.pop() {
            let (total, spot @ [x, y]) =
                ((first >> 32) as u32, [first as u32 & 0xffff, first as u32 >> 16]);
            if total > self.distances[root].saturating_add(2 * SIMILARITY_HEIGHT * DIAGONAL) {
                return;
            }
            let cell = map.cell(spot);
            let distance = self.distances[cell];
            // A shorter way was found after this entry was queued.
            if distance + octile(spot, start) < total {
                continue;
            }
            for ([across, down], cost) in map.steps(cell) {
                let next = [x.wrapping_add_signed(across), y.wrapping_add_signed(down)];
                let known = &mut self.distances[map.cell(next)];
                if distance + cost < *known {
                    *known = distance + cost;
                    queue.push(entry(*known + octile(next, start), next));
                }
            }
        }
    }

    /// The cells up to so many `moves` from the root, the nearest first, and how many of them are
    /// within each number of moves.
    fn near(&mut self, root: usize, moves: u32) -> (Vec<usize>, Vec<usize>) {
        let (mut near, mut within, mut done) = (vec![root], vec![1], 0);
        self.places[root] = 0;
        for _ in 0..moves {
            for index in std::mem::replace(&mut done, near.len())..near.len() {
                for (next, _) in self.map.moves(near[index]) {
                    if self.places[next] == UNKNOWN {
                        self.places[next] = near.len() as u32;
                        near.push(next);
                    }
                }
            }
            within.push(near.len());
        }
        (near, within)
    }
}
