//! The cells at the end of an agent's lookahead, and the best of them.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use super::map::Map;
use crate::limits;

/// A cell at the end of a lookahead. The high half is the cost of the cheapest way there, among
/// those with the fewest moves. The low half is how far the cell is, in their numbering, after the
/// top left corner of the square in sight. So the least is the best, and of equals the first.
type Jump = u64;

/// No jump ends so many cells after its corner. A power of two spares the checks of bounds.
pub const SIGHT: usize =
    (2 * *limits::LOOKAHEAD.end() * (*limits::MAP_SIDE.end() + 1) + 1).next_power_of_two() as usize;

/// The jumps from one cell. The last is repeated to fill its eight, so that loops have no rest.
type Frontier = [[Jump; 8]];

/// The best jump once each has the heuristic of its cell added. `sight` begins at that corner.
#[inline(always)]
pub fn best_of(frontier: &Frontier, sight: &[u32]) -> Jump {
    let sight = &sight[..SIGHT];
    let total = |jump: Jump| jump + (u64::from(sight[jump as usize % SIGHT]) << 32);
    let mut best = Jump::MAX;
    for &[a, b, c, d, e, f, g, h] in frontier {
        // As a tree, so that no comparison waits for the one before it.
        let first = total(a).min(total(b)).min(total(c).min(total(d)));
        let second = total(e).min(total(f)).min(total(g).min(total(h)));
        best = best.min(first.min(second));
    }
    best
}

/// The frontiers of one depth. They do not depend on the goal, so all problems share them.
pub struct Frontiers<'a> {
    pub map: &'a Map,
    pub depth: u32,
    /// For each cell, the place of its frontier in `distinct`, once an agent has stopped there.
    places: Vec<AtomicU32>,
    /// Cells with the same walls in sight share one frontier, so that more of them fit in the cache.
    distinct: Vec<OnceLock<Arc<Frontier>>>,
    place_of: Mutex<HashMap<Arc<Frontier>, u32>>,
}

/// The place of a frontier that is not yet known. It stays empty.
const UNKNOWN: u32 = 0;

impl<'a> Frontiers<'a> {
    pub fn new(map: &'a Map, depth: u32) -> Self {
        // A cell is in the open if all its neighbours are so for one move less.
        let mut is_open: Vec<_> =
            (0..map.cells()).map(|cell| map.steps(cell).count() == 8).collect();
        for _ in 1..depth {
            let stays =
                |cell: usize| is_open[cell] && map.moves(cell).all(|(next, _)| is_open[next]);
            is_open = (0..map.cells()).map(stays).collect();
        }
        let frontiers = Self {
            map,
            depth,
            places: Vec::from_fn(map.cells(), |_| AtomicU32::new(UNKNOWN)),
            distinct: Vec::from_fn(map.free_cells() + 1, |_| OnceLock::new()),
            place_of: Mutex::default(),
        };
        let mut in_the_open = None;
        for cell in (0..map.cells()).filter(|&cell| is_open[cell]) {
            let place = *in_the_open.get_or_insert_with(|| frontiers.add(cell));
            frontiers.places[cell].store(place, Ordering::Release);
        }
        frontiers
    }

    /// How many cells before an agent the top left corner of its sight is.
    pub fn corner(&self) -> usize {
        (self.depth * (self.map.width + 1)) as usize
    }

    #[inline(always)]
    pub fn of(&self, cell: usize) -> &Frontier {
        let mut place = self.places[cell].load(Ordering::Acquire);
        loop {
            match self.distinct[place as usize].get() {
                Some(frontier) => return frontier,
                None => place = self.add(cell),
            }
        }
    }

    /// Finds the frontier of a `cell`, and gives its place.
    #[cold]
    fn add(&self, cell: usize) -> u32 {
        let frontier = self.search(cell, None);
        let mut place_of = self.place_of.lock().unwrap_or_else(PoisonError::into_inner);
        let next = place_of.len() as u32 + 1;
        let place = *place_of.entry(frontier.clone()).or_insert(next);
        self.distinct[place as usize].get_or_init(|| frontier);
        self.places[cell].store(place, Ordering::Release);
        place
    }

    /// The cells that are exactly `depth` moves away, and the `goal` if it is nearer.
    pub fn search(&self, root: usize, goal: Option<usize>) -> Arc<Frontier> {
        let (map, side) = (self.map, 2 * self.depth as i32 + 1);
        let centre = side * side / 2;
        // By its place in the square around the root, each cell's moves, and the cost of those.
        let mut best = vec![u32::MAX; (side * side) as usize];
        best[centre as usize] = 0;
        const MOVE: u32 = 1 << 24;
        let (mut queue, mut next, mut jumps) = (vec![(centre, 0)], 0, Vec::new());
        while let Some(&(place, shift)) = queue.get(next) {
            next += 1;
            let (here, cell) = (best[place as usize], root.wrapping_add_signed(shift as isize));
            if here / MOVE == self.depth || Some(cell) == goal {
                jumps.push(
                    u64::from(here % MOVE) << 32
                        | self.corner().wrapping_add_signed(shift as isize) as u64,
                );
                continue;
            }
            for (step @ [across, down], cost) in map.steps(cell) {
                let place = place + down * side + across;
                let known = &mut best[place as usize];
                if *known == u32::MAX {
                    queue.push((place, shift + map.shift(step)));
                }
                *known = (here + MOVE + cost).min(*known);
            }
        }
        if let Some(&last) = jumps.last() {
            jumps.resize(jumps.len().next_multiple_of(8), last);
        }
        jumps.as_chunks().0.into()
    }
}
