//! An agent that looks a few moves ahead, learns, and walks (Bulitko and Lee's LRTS).

use std::sync::OnceLock;

use super::map::{DIAGONAL, Map, STRAIGHT, Spot, octile};
use crate::error::{Error, Result};
use crate::limits;

/// Searches between two calls that may cancel a walk.
const BETWEEN_REPORTS: u64 = 1 << 16;

/// A cell at the end of a lookahead. The high half is the cost of the cheapest way there, among
/// those with the fewest moves. The low half is how far the cell is, in their numbering, after the
/// top left corner of the square in sight. So the least is the best, and of equals the first.
type Jump = u64;

/// The best of the `jumps` once each has the heuristic of its cell added. `sight` begins at that corner.
#[inline(always)]
fn best_of(jumps: &[Jump], sight: &[u32]) -> Jump {
    let total = |jump: Jump| jump + (u64::from(sight[jump as u32 as usize]) << 32);
    // Four at a time, so that no comparison waits for the one before it.
    let (fours, rest) = jumps.as_chunks::<4>();
    let mut best = rest.iter().map(|&jump| total(jump)).fold(Jump::MAX, Jump::min);
    for &[a, b, c, d] in fours {
        best = best.min(total(a).min(total(b)).min(total(c).min(total(d))));
    }
    best
}

/// Gives each cell of a map that is so wide its octile distance to the `goal`.
fn fill_with_octile(cells: &mut [u32], width: u32, goal: Spot) {
    let rows = cells.chunks_mut(width as usize);
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            for (y, row) in (0..).zip(rows) {
                for (x, value) in (0..width).zip(row) {
                    *value = octile([x, y], goal);
                }
            }
        },
    );
}

/// The frontiers of one depth. They do not depend on the goal, so all problems share them.
pub struct Frontiers<'a> {
    map: &'a Map,
    depth: u32,
    /// That of any cell with nothing in sight.
    in_the_open: Box<[Jump]>,
    /// For each cell, 0 if it is in the open, and otherwise 1 more than its place in `others`.
    places: Vec<u32>,
    others: Vec<OnceLock<Box<[Jump]>>>,
}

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
        let mut count = 0;
        let place = |cell: usize| {
            let needs_own = !is_open[cell] && map.steps(cell).next().is_some();
            count += u32::from(needs_own);
            if needs_own { count } else { 0 }
        };
        let places = (0..map.cells()).map(place).collect();
        let others = (0..count).map(|_| OnceLock::new()).collect();
        let mut frontiers = Self { map, depth, in_the_open: Box::default(), places, others };
        if let Some(cell) = is_open.iter().position(|&is_open| is_open) {
            frontiers.in_the_open = frontiers.search(cell, None);
        }
        frontiers
    }

    /// How many cells before an agent the top left corner of its sight is.
    fn corner(&self) -> usize {
        (self.depth * (self.map.width + 1)) as usize
    }

    #[inline]
    fn of(&self, cell: usize) -> &[Jump] {
        match self.places[cell] {
            0 => &self.in_the_open,
            place => self.others[place as usize - 1].get_or_init(|| self.search(cell, None)),
        }
    }

    /// The cells that are exactly `depth` moves away, and the `goal` if it is nearer.
    fn search(&self, root: usize, goal: Option<usize>) -> Box<[Jump]> {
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
        jumps.into()
    }

    /// The cost of the walk from a start to its goal. `heuristic` is room to work in. `visit` is
    /// given each cell at which the agent stops, and `go_on` may cancel.
    pub fn walk(
        &self,
        [start, goal]: [Spot; 2],
        heuristic: &mut Vec<u32>,
        mut visit: impl FnMut(usize),
        go_on: impl Fn() -> Result<()>,
    ) -> Result<u64> {
        let map = self.map;
        // Cells that nobody visits come first, so that every corner has a place.
        let corner = self.corner();
        heuristic.resize(corner + map.cells(), 0);
        fill_with_octile(&mut heuristic[corner..], map.width, goal);
        let (mut at, end, mut walked) = (map.cell(start), map.cell(goal), 0);
        let may_see_goal = |cell: usize| {
            cell.abs_diff(end) < corner && octile(map.spot(cell), goal) < self.depth * DIAGONAL
        };
        for searches in 1..=limits::WALK_SEARCHES {
            visit(at);
            if at == end {
                return Ok(walked);
            }
            let best = match self.depth > 1 && may_see_goal(at) {
                true => best_of(&self.search(at, Some(end)), &heuristic[at..]),
                false => best_of(self.of(at), &heuristic[at..]),
            };
            let (total, next) = ((best >> 32) as u32, at + best as u32 as usize - corner);
            walked += u64::from(total - heuristic[corner + next]);
            heuristic[corner + at] = heuristic[corner + at].max(total);
            at = next;
            if searches % BETWEEN_REPORTS == 0 {
                go_on()?;
            }
        }
        let (depth, most) = (self.depth, limits::WALK_SEARCHES);
        Err(Error::Invalid(format!(
            "at depth {depth}, the walk from {start:?} to {goal:?} takes over {most} searches"
        )))
    }
}

/// A cost in moves along a row.
pub fn length(cost: u64) -> f64 {
    cost as f64 / f64::from(STRAIGHT)
}
