//! A directed graph, stored so that every search takes time in step with its size.

#[derive(Clone, Debug)]
pub(crate) struct Arrows {
    /// Where each node's arrows begin, and where the last one's end.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Arrows {
    pub fn new(nodes: usize, arrows: &[[u32; 2]]) -> Self {
        let mut starts = vec![0; nodes + 1];
        for &[from, _] in arrows {
            starts[from as usize] += 1;
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        // Each node's arrows are filled in from their end, which leaves `starts` at their start.
        let mut targets = vec![0; arrows.len()];
        for &[from, to] in arrows {
            starts[from as usize] -= 1;
            targets[starts[from as usize] as usize] = to;
        }
        Self { starts, targets }
    }

    fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The nodes that arrows from `node` point to.
    pub fn from(&self, node: usize) -> &[u32] {
        &self.targets[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// For each node, whether a path of one or more arrows leads to it from one of `sources`.
    pub fn reached_from(&self, sources: &[usize]) -> Vec<bool> {
        let (mut reached, mut waiting) = (vec![false; self.nodes()], sources.to_vec());
        while let Some(node) = waiting.pop() {
            for &next in self.from(node) {
                if !std::mem::replace(&mut reached[next as usize], true) {
                    waiting.push(next as usize);
                }
            }
        }
        reached
    }

    /// Each node's strongly connected component, and their number, by Tarjan's method. Arrows
    /// between components lead to lower numbers. The search keeps its own stack, since a chain of
    /// players can be millions long.
    pub fn strong_components(&self) -> (Vec<usize>, usize) {
        const NONE: usize = usize::MAX;
        let (mut component, mut components) = (vec![NONE; self.nodes()], 0);
        // Nodes that are seen but in no component yet, and for each the earliest place among them
        // that it leads to.
        let (mut open, mut earliest) = (Vec::new(), vec![NONE; self.nodes()]);
        // The search's path: a node, its place in `open`, and the arrows still to follow.
        let mut path = Vec::new();
        for root in 0..self.nodes() {
            let mut unseen = (earliest[root] == NONE).then_some(root);
            loop {
                if let Some(node) = unseen.take() {
                    earliest[node] = open.len();
                    path.push((node, open.len(), self.from(node)));
                    open.push(node);
                }
                let Some((node, place, arrows)) = path.last_mut() else { break };
                match arrows.first().map(|&next| next as usize) {
                    // The arrow is looked at again when the search comes back.
                    Some(next) if earliest[next] == NONE => unseen = Some(next),
                    Some(next) => {
                        if component[next] == NONE {
                            earliest[*node] = earliest[*node].min(earliest[next]);
                        }
                        *arrows = &arrows[1..];
                    }
                    None => {
                        if earliest[*node] == *place {
                            open.drain(*place..).for_each(|member| component[member] = components);
                            components += 1;
                        }
                        path.pop();
                    }
                }
            }
        }
        (component, components)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn nodes_share_a_component_if_they_reach_each_other(
            arrows in prop::collection::vec([0..12u32, 0..12u32], 0..30),
        ) {
            let graph = Arrows::new(12, &arrows);
            let (component, _) = graph.strong_components();
            let reached: Vec<_> = (0..12).map(|node| graph.reached_from(&[node])).collect();
            for (a, b) in (0..12).flat_map(|a| (0..a).map(move |b| (a, b))) {
                prop_assert_eq!(component[a] == component[b], reached[a][b] && reached[b][a]);
            }
        }
    }
}
