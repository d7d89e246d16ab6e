//! UCT on a game whose nodes are made as they are first visited.

use std::ops::Range;

use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Search, UctBackup};
use crate::estimate::{Sums, TreeError};
use crate::random::{self, Random};

/// Values and results are for the player who has moved to the node, so a parent always maximises.
#[derive(Clone, Copy)]
struct Node {
    value: f32,
    /// One over the root of its visits.
    doubt: f32,
    visits: u32,
    /// Twice the index of its first child, or 0, plus 1 if it is won.
    links: u32,
}

impl Node {
    fn new(is_won: bool) -> Self {
        Self { value: 0.0, doubt: 0.0, visits: 0, links: is_won.into() }
    }

    fn is_won(self) -> bool {
        self.links & 1 == 1
    }

    fn first_child(self) -> usize {
        self.links as usize >> 1
    }
}

/// What depends only on a number of visits.
#[derive(Clone, Copy)]
struct Factors {
    /// c·√(ln n)
    reach: f32,
    /// 1/√n
    doubt: f32,
    /// 1/n
    share: f32,
}

struct Tree<'a> {
    search: &'a Search,
    factors: Vec<Factors>,
    nodes: Vec<Node>,
    /// The nodes of the present iteration, from the root down.
    path: Vec<usize>,
}

impl Search {
    /// A guess at the nanoseconds of one tree.
    pub(crate) fn cost(&self) -> u64 {
        let most = self.iterations[self.iterations.len() - 1];
        200 + u64::from(most) * (100 + 10 * u64::from(self.model.branching))
    }

    /// Each tree is searched once, and asked for its move as it passes each budget.
    pub(crate) fn sample(&self, trees: Range<u64>, seed: u64) -> Sums {
        let (mut tree, mut sums, mut errors) = (Tree::new(self), Sums::default(), Vec::new());
        for number in trees {
            let random = &mut random::for_keys(&[seed, self.model.branching.into(), number]);
            tree.clear();
            errors.clear();
            for &budget in &self.iterations {
                while tree.nodes[0].visits <= budget {
                    tree.iterate(random);
                }
                errors.push(TreeError::from(tree.error()));
            }
            sums.add(&errors);
        }
        sums
    }

    /// For the maximiser, of a node that it has won or lost.
    fn evaluate(&self, is_won: bool, level: usize, random: &mut Random) -> f32 {
        match self.model.noise {
            _ if level == self.model.height as usize => f32::from(is_won),
            Some(noise) => {
                let noise = noise * random.sample::<f64, _>(StandardNormal);
                (f32::from(is_won) + noise as f32).clamp(0.0, 1.0)
            }
            None => {
                let measured = &self.evaluations[usize::from(is_won)];
                measured[random.random_range(0..measured.len() as u32) as usize]
            }
        }
    }
}

impl<'a> Tree<'a> {
    fn new(search: &'a Search) -> Self {
        let factors = |visits: u32| {
            let visits = f64::from(visits);
            let reach = search.model.exploration * libm::log(visits).sqrt();
            Factors {
                reach: reach as f32,
                doubt: visits.sqrt().recip() as f32,
                share: visits.recip() as f32,
            }
        };
        let most = search.iterations[search.iterations.len() - 1];
        Self {
            search,
            factors: (0..=most + 1).map(factors).collect(),
            nodes: Vec::new(),
            path: Vec::new(),
        }
    }

    /// Leaves the root, which counts as visited once. Its mover wins, so whoever moved to it loses.
    fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node { visits: 1, ..Node::new(false) });
    }

    fn children(&self, node: Node) -> &[Node] {
        // Each visit after the first has added a child, until all were there.
        let visited = (node.visits - 1).min(self.search.model.branching);
        &self.nodes[node.first_child()..][..visited as usize]
    }

    fn iterate(&mut self, random: &mut Random) {
        let (model, mut at) = (self.search.model, 0);
        self.path.clear();
        self.path.push(0);
        while self.path.len() <= model.height as usize {
            let node = self.nodes[at];
            if node.visits == 1 {
                self.nodes[at].links |= 2 * self.nodes.len() as u32;
                self.nodes.extend(
                    self.search.model.children(!node.is_won(), at == 0, random).map(Node::new),
                );
            }
            if node.visits <= model.branching {
                // The children were made in random order, so the next is a random one.
                at = self.nodes[at].first_child() + node.visits as usize - 1;
                self.path.push(at);
                break;
            }
            let reach = self.factors[node.visits as usize].reach;
            let (mut chosen, mut highest) = (0, f32::NEG_INFINITY);
            for (index, child) in self.children(node).iter().enumerate() {
                let bound = child.value + reach * child.doubt;
                chosen = std::hint::select_unpredictable(bound > highest, index, chosen);
                highest = if bound > highest { bound } else { highest };
            }
            at = node.first_child() + chosen;
            self.path.push(at);
        }
        let level = self.path.len() - 1;
        let is_maximisers = level % 2 == 1;
        let evaluation =
            self.search.evaluate(self.nodes[at].is_won() == is_maximisers, level, random);
        self.back_up([1.0 - evaluation, evaluation]);
    }

    /// `worth` is the evaluation for the minimiser and for the maximiser.
    fn back_up(&mut self, worth: [f32; 2]) {
        for (level, &at) in self.path.iter().enumerate() {
            let node = &mut self.nodes[at];
            node.visits += 1;
            let Factors { doubt, share, .. } = self.factors[node.visits as usize];
            node.doubt = doubt;
            node.value += share * (worth[level % 2] - node.value);
        }
        if self.search.model.backup == UctBackup::Minimax {
            for &at in self.path.iter().rev().skip(1) {
                self.nodes[at].value = 1.0 - best_value(self.children(self.nodes[at]));
            }
        }
    }

    /// Of the moves with the best value, the share that loses.
    fn error(&self) -> f64 {
        let moves = self.children(self.nodes[0]);
        let best = best_value(moves);
        let chosen = || moves.iter().filter(|node| node.value == best);
        chosen().filter(|node| !node.is_won()).count() as f64 / chosen().count() as f64
    }
}

fn best_value(nodes: &[Node]) -> f32 {
    nodes.iter().map(|node| node.value).fold(f32::NEG_INFINITY, f32::max)
}

#[cfg(test)]
mod tests {
    use super::super::UctModel;
    use super::*;

    /// A node as the textbook has it, with values for the maximiser.
    #[derive(Default)]
    struct Plain {
        is_won: bool,
        value: f64,
        visits: f64,
        children: Vec<Plain>,
    }

    fn iterate(search: &Search, node: &mut Plain, level: usize, random: &mut Random) -> f64 {
        let (maximises, model) = (level.is_multiple_of(2), search.model);
        let sign = if maximises { 1.0 } else { -1.0 };
        let evaluation = if node.visits == 0.0 || level == model.height as usize {
            search.evaluate(node.is_won, level, random).into()
        } else {
            if node.children.is_empty() {
                let won = search.model.children(node.is_won == maximises, level == 0, random);
                node.children =
                    won.map(|won| Plain { is_won: won == maximises, ..Plain::default() }).collect();
            }
            let bound = |child: &Plain| match child.visits {
                0.0 => f64::INFINITY,
                visits => {
                    sign * child.value + model.exploration * (node.visits.ln() / visits).sqrt()
                }
            };
            let child = node.children.iter_mut().rev().max_by(|a, b| bound(a).total_cmp(&bound(b)));
            iterate(search, child.unwrap(), level + 1, random)
        };
        node.visits += 1.0;
        node.value += (evaluation - node.value) / node.visits;
        let visited = node.children.iter().filter(|child| child.visits > 0.0);
        let best = visited.map(|child| sign * child.value).reduce(f64::max);
        if let Some(best) = best.filter(|_| model.backup == UctBackup::Minimax) {
            node.value = sign * best;
        }
        evaluation
    }

    #[test]
    fn the_tree_grows_as_the_textbooks_does() {
        // Drawn from many, so that no two bounds tie and rounding decides nothing.
        let measured = |shift: f32| (0..9973).map(|it| shift + it as f32 / 15e3).collect();
        let evaluations = std::sync::Arc::new([measured(0.0), measured(0.3)]);
        for backup in [UctBackup::Mean, UctBackup::Minimax] {
            for (branching, critical, exploration, height) in
                [(2, 1.0, 2.0, 50), (4, 0.8, 0.2, 50), (3, 0.9, 1.0, 1)]
            {
                let model =
                    UctModel { branching, critical, exploration, noise: None, height, backup };
                let search =
                    Search { model, iterations: vec![100], evaluations: evaluations.clone() };
                let mut tree = Tree::new(&search);
                let mut root = Plain { is_won: true, visits: 1.0, ..Plain::default() };
                let [ours, theirs] = &mut [(); 2].map(|()| random::for_keys(&[7]));
                tree.clear();
                for _ in 0..100 {
                    tree.iterate(ours);
                    iterate(&search, &mut root, 0, theirs);
                }
                for (node, plain) in tree.children(tree.nodes[0]).iter().zip(&root.children) {
                    assert_eq!(
                        (f64::from(node.visits), node.is_won()),
                        (plain.visits, plain.is_won),
                        "{model:?}"
                    );
                    assert!((f64::from(node.value) - plain.value).abs() < 1e-5);
                }
            }
        }
    }
}
