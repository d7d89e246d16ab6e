//! A directed graph with costs, and its shortest paths.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::error::{Result, require};
use crate::limits;

/// The moves of states that are numbered from 0, for a caller that finds the states itself.
#[derive(Clone, Debug)]
pub struct Graph {
    /// Where each state's moves start, and where the last state's end.
    pub(crate) starts: Vec<usize>,
    pub(crate) targets: Vec<u32>,
    pub(crate) costs: Vec<f64>,
}

impl Default for Graph {
    fn default() -> Self {
        Self { starts: vec![0], targets: Vec::new(), costs: Vec::new() }
    }
}

impl Graph {
    /// How many have all their moves.
    pub fn states(&self) -> usize {
        self.starts.len() - 1
    }

    /// Adds a move from the next state. It refuses a cost that is negative or not finite, and more
    /// than [`limits::STATES`] states or [`limits::MOVES`] moves.
    #[inline]
    pub fn add_move(&mut self, target: u32, cost: f64) -> Result<()> {
        require(cost >= 0.0 && cost.is_finite(), || {
            format!("a move must cost a finite amount from 0 up, not {cost}")
        })?;
        Self::check_number(target)?;
        require(self.targets.len() < limits::MOVES, || {
            format!("the problem has more than {} moves, which is the limit", limits::MOVES)
        })?;
        self.targets.push(target);
        self.costs.push(cost);
        Ok(())
    }

    /// Says that the next state has no more moves.
    pub fn end_state(&mut self) {
        self.starts.push(self.targets.len());
    }

    /// Refuses a state whose number is past the limit.
    #[inline]
    pub fn check_number(state: u32) -> Result<()> {
        require((state as usize) < limits::STATES, || {
            format!("the problem has more than {} states, which is the limit", limits::STATES)
        })
    }

    /// Each move from `state`: where it leads, and its cost.
    #[inline]
    pub(crate) fn moves_from(&self, state: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let range = self.starts[state]..self.starts[state + 1];
        let targets = self.targets[range.clone()].iter().map(|&target| target as usize);
        targets.zip(self.costs[range].iter().copied())
    }

    /// The same graph with every move turned round.
    pub(crate) fn reversed(&self) -> Self {
        // A counting sort by target. Each entry of `starts` first marks the end of a state's moves,
        // and steps back to their start as they are filled in.
        let mut starts = vec![0; self.starts.len()];
        for &target in &self.targets {
            starts[target as usize] += 1;
        }
        for state in 1..starts.len() {
            starts[state] += starts[state - 1];
        }
        let (mut targets, mut costs) = (vec![0; self.targets.len()], vec![0.0; self.costs.len()]);
        for state in 0..starts.len() - 1 {
            for (target, cost) in self.moves_from(state) {
                starts[target] -= 1;
                targets[starts[target]] = state as u32;
                costs[starts[target]] = cost;
            }
        }
        Self { starts, targets, costs }
    }

    /// The least cost from any of the `sources` to each state, by Dijkstra's algorithm.
    pub(crate) fn distances(&self, sources: &[bool]) -> Vec<f64> {
        let mut distances = vec![f64::INFINITY; sources.len()];
        let mut queue = Queue::default();
        for state in (0..sources.len()).filter(|&state| sources[state]) {
            distances[state] = 0.0;
            queue.push(0.0, state);
        }
        while let Some((distance, state)) = queue.pop() {
            // A shorter way was found after this entry was queued.
            if distance > distances[state] {
                continue;
            }
            for (target, cost) in self.moves_from(state) {
                if distance + cost < distances[target] {
                    distances[target] = distance + cost;
                    queue.push(distance + cost, target);
                }
            }
        }
        distances
    }
}

/// States by rising distance. Those that arrive in order skip the heap, so where all moves cost the
/// same, the search is breadth-first. A distance is kept as its bits, which order as it does.
#[derive(Default)]
struct Queue {
    in_order: VecDeque<(u64, usize)>,
    heap: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Queue {
    #[inline]
    fn push(&mut self, distance: f64, state: usize) {
        let bits = distance.to_bits();
        if self.in_order.back().is_none_or(|&(last, _)| last <= bits) {
            self.in_order.push_back((bits, state));
        } else {
            self.heap.push(Reverse((bits, state)));
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<(f64, usize)> {
        let (bits, state) = match self.heap.peek() {
            Some(Reverse(top)) if self.in_order.front().is_none_or(|front| top < front) => {
                self.heap.pop()?.0
            }
            _ => self.in_order.pop_front()?,
        };
        Some((f64::from_bits(bits), state))
    }
}
