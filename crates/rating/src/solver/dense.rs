//! Exact leverages in the small parts of a network, from the inverse of each part's Laplacian.

use petgraph::unionfind::UnionFind;

use super::Network;

/// The most nodes in a part that is inverted. That takes their cube in steps.
const MOST_NODES: usize = 150;

impl Network {
    /// The leverage of each edge in a small part. Parts meet only at the ground, so the edges of
    /// one do not bear on another.
    pub(super) fn exact_leverages(&self, weights: &[f64]) -> Vec<Option<f64>> {
        let ground = self.ground();
        let mut joined = UnionFind::<u32>::new(ground + 1);
        for &[a, b] in self.ends.iter().filter(|ends| !ends.contains(&(ground as u32))) {
            joined.union(a, b);
        }
        let parts = joined.into_labeling();
        let (mut sizes, mut places) = (vec![0; ground + 1], vec![0; ground + 1]);
        for (place, &part) in places.iter_mut().zip(&parts[..ground]) {
            *place = sizes[part as usize];
            sizes[part as usize] += 1;
        }
        // The ground is the last node, so an edge's lower end lies in its part.
        let part =
            |edge: usize| parts[self.ends[edge][0].min(self.ends[edge][1]) as usize] as usize;
        let mut edges: Vec<_> =
            (0..weights.len()).filter(|&edge| sizes[part(edge)] <= MOST_NODES).collect();
        edges.sort_by_key(|&edge| part(edge));

        let mut leverages = vec![None; weights.len()];
        for edges in edges.chunk_by(|&a, &b| part(a) == part(b)) {
            let size = sizes[part(edges[0])];
            places[ground] = size;
            let ends = |edge: usize| self.ends[edge].map(|node| places[node as usize]);
            let mut matrix = Square::new(size + 1);
            for &edge in edges {
                let [a, b] = ends(edge);
                matrix.row(a.min(b))[a.max(b)] += weights[edge];
            }
            let inverse = matrix.inverse_laplacian();
            for &edge in edges {
                let [a, b] = ends(edge);
                let resistance = inverse.at(a, a) + inverse.at(b, b) - 2.0 * inverse.at(a, b);
                leverages[edge] = Some((weights[edge] * resistance).clamp(0.0, 1.0));
            }
        }
        leverages
    }
}

struct Square {
    size: usize,
    cells: Vec<f64>,
}

impl Square {
    fn new(size: usize) -> Self {
        Self { size, cells: vec![0.0; size * size] }
    }

    fn at(&self, row: usize, column: usize) -> f64 {
        self.cells[row * self.size + column]
    }

    fn row(&mut self, row: usize) -> &mut [f64] {
        &mut self.cells[row * self.size..][..self.size]
    }

    /// From the weights above the diagonal, the inverse of the Laplacian whose last node is held.
    /// It only adds and multiplies positive numbers, so weights of any size keep their digits.
    fn inverse_laplacian(mut self) -> Self {
        let (size, mut pivots) = (self.size, Vec::new());
        for node in 0..size - 1 {
            let weights = self.row(node).to_vec();
            let pivot = weights[node + 1..].iter().sum::<f64>().max(f64::MIN_POSITIVE);
            for other in (node + 1..size).filter(|&other| weights[other] > 0.0) {
                let (row, share) = (self.row(other), weights[other] / pivot);
                for (cell, weight) in row[other + 1..].iter_mut().zip(&weights[other + 1..]) {
                    *cell += share * weight;
                }
            }
            pivots.push(pivot);
        }

        let mut inverse = Self::new(size);
        for (node, pivot) in pivots.into_iter().enumerate().rev() {
            let shares: Vec<_> = self.row(node).iter().map(|weight| weight / pivot).collect();
            let mut row = vec![0.0; size];
            for other in (node + 1..size).filter(|&other| shares[other] > 0.0) {
                for (cell, theirs) in row.iter_mut().zip(inverse.row(other)).skip(node + 1) {
                    *cell += shares[other] * *theirs;
                }
            }
            let inherited: f64 = (node + 1..size).map(|other| shares[other] * row[other]).sum();
            row[node] = 1.0 / pivot + inherited;
            for (other, &cell) in row.iter().enumerate().skip(node) {
                inverse.row(node)[other] = cell;
                inverse.row(other)[node] = cell;
            }
        }
        inverse
    }
}
