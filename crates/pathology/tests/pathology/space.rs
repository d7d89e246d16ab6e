use plymeter_pathology::{Error, Problem, Space};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cases;

const STATES: usize = 9;

/// The moves of each state. State 0 is the goal.
#[derive(Debug)]
struct Graph(Vec<Vec<(usize, f64)>>);

impl Problem for Graph {
    type State = usize;

    fn moves(&self, &state: &usize) -> impl IntoIterator<Item = (usize, f64)> {
        self.0[state].iter().copied()
    }

    fn is_goal(&self, &state: &usize) -> bool {
        state == 0
    }
}

impl Graph {
    /// The thesis' Algorithm 1.
    fn minimin(&self, state: usize, depth: u32, horizon: &[f64]) -> f64 {
        match (state, depth) {
            (0, _) => 0.0,
            (_, 0) => horizon[state],
            _ => self.totals(state, depth, horizon).into_iter().fold(f64::INFINITY, f64::min),
        }
    }

    fn totals(&self, state: usize, depth: u32, horizon: &[f64]) -> Vec<f64> {
        self.0[state]
            .iter()
            .map(|&(to, cost)| cost + self.minimin(to, depth - 1, horizon))
            .collect()
    }

    fn true_costs(&self) -> Vec<f64> {
        let step = |costs: Vec<f64>, _| (0..STATES).map(|s| self.minimin(s, 1, &costs)).collect();
        (0..STATES).fold(vec![f64::INFINITY; STATES], step)
    }

    fn error(&self, state: usize, depth: u32, heuristic: &[f64]) -> f64 {
        let (costs, least) = (self.true_costs(), self.minimin(state, depth, heuristic));
        let moves =
            self.totals(state, depth, heuristic).into_iter().zip(self.totals(state, 1, &costs));
        let tied = moves.filter(|&(total, _)| total == least);
        mean(tied.map(|(_, truth)| f64::from(truth > costs[state])))
    }

    /// Each inner node's value with its children's, in a tree built node by node.
    fn families(&self, state: usize, spent: f64, height: u32) -> Vec<(f64, Vec<f64>)> {
        if state == 0 || height == 0 {
            return Vec::new();
        }
        let costs = self.true_costs();
        let moves = || self.0[state].iter().filter(|&&(to, _)| costs[to].is_finite());
        let children = moves().map(|&(to, cost)| spent + cost + costs[to]).collect();
        let below = moves().flat_map(|&(to, cost)| self.families(to, spent + cost, height - 1));
        [(spent + costs[state], children)].into_iter().chain(below).collect()
    }
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let (mean_a, mean_b) = (mean(a.to_vec()), mean(b.to_vec()));
    mean(a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)))
}

/// The clustering factor and the correlation, NaN where they are undefined.
fn similarity(families: &[(f64, Vec<f64>)]) -> [f64; 2] {
    let pairs =
        families.iter().flat_map(|(parent, children)| children.iter().map(|&c| (*parent, c)));
    let (parents, children): (Vec<f64>, Vec<f64>) = pairs.unzip();
    let nodes = [&[families[0].0], &children[..]].concat();
    let among_siblings = mean(families.iter().map(|(_, children)| covariance(children, children)));
    let spreads = covariance(&parents, &parents) * covariance(&children, &children);
    [
        (among_siblings / covariance(&nodes, &nodes)).sqrt(),
        covariance(&parents, &children) / spreads.sqrt(),
    ]
}

/// Graphs with cycles, dead ends and free moves, whose costs add up without rounding.
fn graphs() -> impl Strategy<Value = Graph> {
    let moves = vec((0..STATES, (0..5u8).prop_map(f64::from)), 0..4);
    vec(moves, STATES).prop_map(|mut moves| {
        moves[1].push((0, 2.0));
        Graph(moves)
    })
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn errors_match_a_recursive_search(graph in graphs(), heuristic in vec((0..6u8).prop_map(f64::from), STATES)) {
        let (space, costs) = (Space::explore(&graph, 0..STATES).unwrap(), graph.true_costs());
        let roots = || (1..STATES).filter(|&state| costs[state].is_finite());
        assert_eq!(space.solvable().count(), 1 + roots().count());
        assert!(space.solvable().all(|(&state, cost)| cost == costs[state]));

        let found = space.errors(&[1, 2, 4], |&state, _| heuristic[state]).unwrap();
        let error = |state, depth| graph.error(state, depth, &heuristic);
        for at in &found.errors.errors {
            assert!((at.error - mean(roots().map(|state| error(state, at.depth)))).abs() < 1e-12);
        }
        assert_eq!(found.deeper_better, mean(roots().map(|s| f64::from(error(s, 4) < error(s, 1)))));
        assert_eq!(found.deeper_worse, mean(roots().map(|s| f64::from(error(s, 4) > error(s, 1)))));
    }

    #[test]
    fn similarity_matches_trees_built_node_by_node(graph in graphs()) {
        let found = Space::explore(&graph, 0..STATES).unwrap().similarity(3).unwrap();
        let roots = (1..STATES).filter(|&state| graph.true_costs()[state].is_finite());
        let trees: Vec<_> = roots.map(|state| similarity(&graph.families(state, 0.0, 3))).collect();
        for (measure, found) in [found.clustering, found.correlation].into_iter().enumerate() {
            let expected = mean(trees.iter().map(|tree| tree[measure]).filter(|value| !value.is_nan()));
            assert!(found.map_or(expected.is_nan(), |found| (found - expected).abs() < 1e-9));
        }
    }
}

#[test]
fn costs_that_differ_only_by_rounding_are_tied() {
    let graph = Graph(vec![vec![], vec![(0, 0.3), (2, 0.1)], vec![(0, 0.2)]]);
    let found = Space::explore(&graph, [1]).unwrap().errors(&[1], |_, _| 0.0).unwrap();
    assert_eq!(found.errors.errors[0].error, 0.0);
}

#[test]
fn a_problem_that_makes_no_sense_is_refused() {
    let refusal = |moves, heuristic| {
        let space = Space::explore(&Graph(vec![vec![], moves]), [1]);
        match space.and_then(|space| space.errors(&[1], |_, _| heuristic)) {
            Err(Error::Invalid(why)) => why,
            other => panic!("{other:?}"),
        }
    };
    assert!(refusal(vec![(0, -1.0)], 0.0).contains("not -1"));
    assert!(refusal(vec![(1, 1.0)], 0.0).contains("no state leads to a goal"));
    assert!(refusal(vec![(0, 1.0)], f64::NAN).contains("NaN"));
}
