//! The pattern of an approximate Cholesky factor of a graph Laplacian.
//!
//! Eliminating a node exactly joins all its neighbours to each other, which soon fills the graph.
//! Here each neighbour is joined to just one heavier neighbour, drawn by weight, so the number of
//! edges never grows (Kyng and Sachdeva's approximate Gaussian elimination). Nodes of least degree
//! go first; trees and single chains are factored exactly.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Nodes of a higher degree are eliminated in no particular order.
const SORTED_DEGREES: usize = 512;

/// The entry of an edge or a fill that adds to none.
pub(super) const NOWHERE: u32 = u32::MAX;

/// Nodes are numbered in the order of their elimination; the ground, which stays, is last.
#[derive(Clone, Debug, Default)]
pub(super) struct Elimination {
    /// The new number of each node.
    pub renumbered: Vec<u32>,
    /// Where each node's entries begin, and where the last one's end.
    pub starts: Vec<u32>,
    /// For each entry, the neighbour. A node's neighbours run from light to heavy.
    pub neighbours: Vec<u32>,
    /// The entry that each edge of the graph adds its weight to.
    pub edge_entries: Vec<u32>,
    /// For each entry, the later one that its fill adds to.
    pub fill_entries: Vec<u32>,
}

/// One end of an edge or a fill. Edges are numbered first, then fills by their entry.
#[derive(Clone, Copy)]
struct Link {
    to: u32,
    id: u32,
    weight: f32,
}

/// The graph that is left, with its nodes in buckets by degree.
struct Remainder {
    links: Vec<Vec<Link>>,
    degrees: Vec<u32>,
    gone: Vec<bool>,
    /// A node stays in the buckets of its former degrees, and is passed over there.
    buckets: Vec<Vec<u32>>,
    lowest: usize,
}

impl Remainder {
    fn join(&mut self, a: u32, b: u32, id: usize, weight: f32) {
        let ground = self.links.len() as u32 - 1;
        for (from, to) in [(a, b), (b, a)].into_iter().filter(|&(from, _)| from != ground) {
            self.links[from as usize].push(Link { to, id: id as u32, weight });
        }
        self.degrees[a as usize] += 1;
        self.degrees[b as usize] += 1;
    }

    fn bucket(&self, node: u32) -> usize {
        (self.degrees[node as usize] as usize).min(SORTED_DEGREES)
    }

    fn enqueue(&mut self, node: u32) {
        let bucket = self.bucket(node);
        self.buckets[bucket].push(node);
        self.lowest = self.lowest.min(bucket);
    }

    fn take_least_degree(&mut self) -> Option<u32> {
        loop {
            match self.buckets.get_mut(self.lowest)?.pop() {
                None => self.lowest += 1,
                Some(node) if self.gone[node as usize] || node as usize == self.links.len() - 1 => {
                }
                Some(node) if self.bucket(node) != self.lowest => {}
                Some(node) => {
                    self.gone[node as usize] = true;
                    return Some(node);
                }
            }
        }
    }
}

impl Elimination {
    /// Eliminates the nodes `0..ground`, each of which some path of edges joins to `ground`.
    pub fn new(ground: usize, edges: &[[u32; 2]], weights: &[f64]) -> Self {
        let mut degrees = vec![0; ground + 1];
        edges.iter().flatten().for_each(|&node| degrees[node as usize] += 1);
        let mut left = Remainder {
            links: degrees.iter().map(|&degree| Vec::with_capacity(2 * degree)).collect(),
            degrees: vec![0; ground + 1],
            gone: vec![false; ground + 1],
            buckets: vec![Vec::new(); SORTED_DEGREES + 1],
            lowest: 0,
        };
        for (id, (&[a, b], &weight)) in edges.iter().zip(weights).enumerate() {
            if a != b {
                left.join(a, b, id, weight as f32);
            }
        }
        (0..ground as u32).for_each(|node| left.enqueue(node));

        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut renumbered = vec![ground as u32; ground + 1];
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        let mut entries = vec![NOWHERE; edges.len()];
        // Scratch space: the summed weight to each neighbour, and the entry that it gets.
        let (mut summed, mut entry_of) = (vec![0f32; ground + 1], vec![0; ground + 1]);
        let (mut column, mut running) = (Vec::new(), Vec::new());
        while let Some(node) = left.take_least_degree() {
            renumbered[node as usize] = starts.len() as u32 - 1;
            let mut links = std::mem::take(&mut left.links[node as usize]);
            links.retain(|link| !left.gone[link.to as usize]);
            column.clear();
            for link in &links {
                if summed[link.to as usize] == 0.0 {
                    column.push((0, link.to));
                }
                summed[link.to as usize] += link.weight.max(f32::MIN_POSITIVE);
                left.degrees[link.to as usize] -= 1;
            }
            // Positive floats sort as their bits do.
            column
                .iter_mut()
                .for_each(|(bits, to)| *bits = std::mem::take(&mut summed[*to as usize]).to_bits());
            column.sort_unstable_by_key(|&(bits, to)| (u64::from(bits) << 32) | u64::from(to));

            let first = neighbours.len();
            let mut total = 0.0;
            running.clear();
            for &(bits, to) in &column {
                entry_of[to as usize] = neighbours.len() as u32;
                neighbours.push(to);
                total += f32::from_bits(bits);
                running.push(total);
            }
            starts.push(neighbours.len() as u32);
            entries.resize(edges.len() + neighbours.len(), NOWHERE);
            links.iter().for_each(|link| entries[link.id as usize] = entry_of[link.to as usize]);

            for place in 0..column.len().saturating_sub(1) {
                let heavier = total - running[place];
                let drawn = running[place] + heavier * random.random::<f32>();
                let partner =
                    running.partition_point(|&sum| sum <= drawn).clamp(place + 1, column.len() - 1);
                let (bits, to) = column[place];
                let fill = f32::from_bits(bits) * heavier / total;
                left.join(to, column[partner].1, edges.len() + first + place, fill);
            }
            column.iter().for_each(|&(_, to)| left.enqueue(to));
        }
        neighbours.iter_mut().for_each(|node| *node = renumbered[*node as usize]);
        let fill_entries = entries.split_off(edges.len());
        Self { renumbered, starts, neighbours, edge_entries: entries, fill_entries }
    }

    /// How many nodes were eliminated. This is also the ground's number.
    #[inline(always)]
    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn entries(&self, node: usize) -> Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }
}
