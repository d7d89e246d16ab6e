//! An agent that looks a few moves ahead, learns, and walks (Bulitko and Lee's LRTS).

use super::frontier::{Frontiers, SIGHT, best_of};
use super::map::{DIAGONAL, STRAIGHT, Spot, octile};
use crate::error::{Error, Result};
use crate::limits;

/// Searches between two calls that may cancel a walk.
const BETWEEN_REPORTS: u64 = 1 << 14;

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

/// The cost of the walk from a start to its goal. `heuristic` is room to work in. `visit` is given
/// each cell at which the agent stops, and `go_on` may cancel.
pub fn walk(
    frontiers: &Frontiers,
    [start, goal]: [Spot; 2],
    heuristic: &mut Vec<u32>,
    mut visit: impl FnMut(usize),
    go_on: impl Fn() -> Result<()>,
) -> Result<u64> {
    let (map, depth, corner) = (frontiers.map, frontiers.depth, frontiers.corner());
    // Cells that nobody visits come first and last, so that every cell has its whole sight.
    heuristic.resize(map.cells() + SIGHT, 0);
    fill_with_octile(&mut heuristic[corner..][..map.cells()], map.width, goal);
    let (mut at, end, mut walked) = (map.cell(start), map.cell(goal), 0);
    let may_see_goal = |cell: usize| {
        cell.abs_diff(end) < corner && depth > 1 && octile(map.spot(cell), goal) < depth * DIAGONAL
    };
    for searches in 1..=limits::WALK_SEARCHES {
        visit(at);
        if at == end {
            return Ok(walked);
        }
        let sight = &mut heuristic[at..][..SIGHT];
        let best = match may_see_goal(at) {
            true => best_of(&frontiers.search(at, Some(end)), sight),
            false => best_of(frontiers.of(at), sight),
        };
        let (total, next) = ((best >> 32) as u32, best as usize % SIGHT);
        walked += u64::from(total - sight[next]);
        sight[corner] = sight[corner].max(total);
        at = at + next - corner;
        if searches % BETWEEN_REPORTS == 0 {
            go_on()?;
        }
    }
    let most = limits::WALK_SEARCHES;
    Err(Error::Invalid(format!(
        "at depth {depth}, the walk from {start:?} to {goal:?} takes over {most} searches"
    )))
}

/// A cost in moves along a row.
pub fn length(cost: u64) -> f64 {
    cost as f64 / f64::from(STRAIGHT)
}
