//! A directed graph with costs, and its shortest paths.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// The moves of all states, end to end.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    /// Where each state's moves start, and where the last state's end.
    pub starts: Vec<usize>,
    pub targets: Vec<u32>,
    pub costs: Vec<f64>,
}

impl Graph {
    #[inline]
    pub fn from(&self, state: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let range = self.starts[state]..self.starts[state + 1];
        let targets = self.targets[range.clone()].iter().map(|&target| target as usize);
        targets.zip(self.costs[range].iter().copied())
    }

    pub fn reversed(&self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        self.targets.iter().for_each(|&target| starts[target as usize] += 1);
        (1..starts.len()).for_each(|state| starts[state] += starts[state - 1]);
        let (mut targets, mut costs) = (vec![0; self.targets.len()], vec![0.0; self.costs.len()]);
        for state in 0..starts.len() - 1 {
            for (target, cost) in self.from(state) {
                starts[target] -= 1;
                (targets[starts[target]], costs[starts[target]]) = (state as u32, cost);
            }
        }
        Self { starts, targets, costs }
    }

    /// Dijkstra's algorithm. States that arrive in order skip the heap, so where all moves cost
    /// the same it is a breadth-first search.
    pub fn distances(&self, sources: &[bool]) -> Vec<f64> {
        let start = |&source: &bool| if source { 0.0 } else { f64::INFINITY };
        let mut distances: Vec<f64> = sources.iter().map(start).collect();
        // Distances are queued as their bits, which order as they do.
        let mut in_order: VecDeque<(u64, usize)> =
            (0..sources.len()).filter(|&state| sources[state]).map(|state| (0, state)).collect();
        let mut heap = BinaryHeap::new();
        loop {
            let from_heap =
                heap.peek().is_some_and(|Reverse(top)| in_order.front().is_none_or(|f| top < f));
            let next =
                if from_heap { heap.pop().map(|Reverse(top)| top) } else { in_order.pop_front() };
            let Some((bits, state)) = next else { return distances };
            if bits > distances[state].to_bits() {
                continue;
            }
            for (target, cost) in self.from(state) {
                let distance = distances[state] + cost;
                if distance < distances[target] {
                    distances[target] = distance;
                    let entry = (distance.to_bits(), target);
                    if in_order.back().is_none_or(|last| last.0 <= entry.0) {
                        in_order.push_back(entry);
                    } else {
                        heap.push(Reverse(entry));
                    }
                }
            }
        }
    }
}
