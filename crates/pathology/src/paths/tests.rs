//! The fast paths against plain ones, on random maps.

use std::collections::BTreeMap;

use super::first_move::Surveyor;
use super::map::octile;
use super::*;
use crate::{Problem, Space};

fn random_map(seed: u64, blocked: f64) -> Map {
    let mut random = random::for_keys(&[seed]);
    let mut row = |_| {
        (0..24).map(|_| if random.random_bool(blocked) { '@' } else { '.' }).collect::<String>()
            + "\n"
    };
    Map::parse(&format!(
        "type octile\nheight 18\nwidth 24\nmap\n{}",
        (0..18).map(&mut row).collect::<String>()
    ))
    .unwrap()
}

struct ToGoal<'a>(&'a Map, usize);

impl Problem for ToGoal<'_> {
    type State = usize;

    fn moves(&self, &cell: &usize) -> impl IntoIterator<Item = (usize, f64)> {
        self.0.moves(cell).map(|(next, cost)| (next, cost.into()))
    }

    fn is_goal(&self, &cell: &usize) -> bool {
        cell == self.1
    }
}

#[test]
fn first_moves_have_the_errors_and_the_similarity_of_the_whole_space() {
    for (seed, blocked) in [(1, 0.1), (2, 0.3)] {
        let (map, depths) = (random_map(seed, blocked), [1, 2, 7]);
        let [start, goal] = map.draw_problems(1, seed).unwrap()[0];
        let space = Space::explore(&ToGoal(&map, map.cell(goal)), [map.cell(start)]).unwrap();
        let (mut surveyor, mut sums, mut spreads) =
            (Surveyor::new(&map), Sums::default(), Sums::default());
        for (&cell, cost) in space.solvable().filter(|&(_, cost)| cost > 0.0) {
            let found = surveyor.survey([map.spot(cell), goal], &depths);
            assert_eq!(f64::from(found.shortest), cost);
            sums.add(&found.errors.into_iter().map(TreeError::from).collect::<Vec<_>>());
            spreads.add_similarity(&found.spread);
        }
        let whole = space.errors(&depths, |&cell, _| octile(map.spot(cell), goal).into()).unwrap();
        for (ours, plain) in sums.errors(&depths).errors.iter().zip(whole.errors.errors) {
            assert!(plain.error > 0.0 && (ours.error - plain.error).abs() < 1e-12);
        }
        let [ours, plain] =
            [spreads.similarity(), space.similarity(5).unwrap()].map(|it| it.clustering.unwrap());
        assert!((ours - plain).abs() < 1e-9);
    }
}

fn plain_walk(map: &Map, [start, goal]: [Spot; 2], depth: u32) -> u64 {
    let mut heuristic: Vec<_> = (0..map.cells()).map(|cell| octile(map.spot(cell), goal)).collect();
    let (mut at, end, mut walked) = (map.cell(start), map.cell(goal), 0);
    while at != end {
        // Each cell's fewest moves, and their least cost.
        let mut seen = BTreeMap::from([(at, (0, 0))]);
        for moves in 0..depth {
            for (cell, (_, so_far)) in
                seen.clone().into_iter().filter(|&(cell, it)| it.0 == moves && cell != end)
            {
                for (next, cost) in map.moves(cell) {
                    let way = (moves + 1, so_far + cost);
                    seen.entry(next).and_modify(|known| *known = way.min(*known)).or_insert(way);
                }
            }
        }
        let frontier = seen.into_iter().filter(|&(cell, it)| it.0 == depth || cell == end);
        let (next, (_, cost)) =
            frontier.min_by_key(|&(cell, (_, cost))| cost + heuristic[cell]).unwrap();
        heuristic[at] = heuristic[at].max(cost + heuristic[next]);
        (at, walked) = (next, walked + u64::from(cost));
    }
    walked
}

#[test]
fn the_agent_walks_as_one_without_shared_frontiers_does() {
    for (seed, blocked) in [(1, 0.01), (2, 0.15), (3, 0.35)] {
        let map = random_map(seed, blocked);
        for depth in [1, 2, 3, 6] {
            let frontiers = Frontiers::new(&map, depth);
            for problem in map.draw_problems(25, seed).unwrap() {
                let walked = walk(&frontiers, problem, &mut Vec::new(), |_| {}, || Ok(())).unwrap();
                assert_eq!(
                    walked,
                    plain_walk(&map, problem, depth),
                    "{problem:?} at depth {depth}"
                );
            }
        }
    }
}
