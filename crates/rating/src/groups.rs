//! Who can be compared with whom.
//!
//! An arrow runs from each player to everyone it took points from. Players that arrows join in
//! any direction form a *pool*. Players with arrows leading both ways between them form a *group*,
//! and only within a group are rating differences finite. Priors are arrows both ways, and anchors
//! are all joined through the origin.

use std::cmp::Reverse;

use petgraph::algo::{has_path_connecting, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;
use petgraph::visit::{Dfs, Reversed};

use crate::evidence::Evidence;

/// Where one player or group stands against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// A finite distance apart.
    Level,
    Above,
    Below,
    Unknown,
}

/// Everything is indexed by player, the origin included.
#[derive(Clone, Debug)]
pub(crate) struct Groups {
    /// The pools that have players, largest first, are numbered from 0.
    pub pool: Vec<usize>,
    pub group: Vec<usize>,
    /// Each pool's main group: the anchored one, or else the largest.
    pub main: Vec<usize>,
    /// The largest group of all.
    pub largest: usize,
    /// How many players each group has.
    pub players: Vec<usize>,
    /// The player with the most games in each group.
    pub busiest: Vec<usize>,
    /// Each group against the main group of its pool.
    standing: Vec<Standing>,
    /// The arrows between groups.
    arrows: DiGraph<(), ()>,
}

/// Greater is larger: by players, then games, then first name.
type Size = (usize, u64, Reverse<usize>);

impl Groups {
    pub fn new(evidence: &Evidence) -> Self {
        let (count, origin) = (evidence.fixed.len(), evidence.origin() as usize);
        let arrows = arrows(evidence);
        let games = evidence.games_by_player();
        let sizes = |labels: &[usize]| {
            let mut sizes: Vec<Size> = vec![(0, 0, Reverse(count)); count];
            for (player, &label) in labels[..origin].iter().enumerate() {
                let (players, played, first) = sizes[label];
                sizes[label] =
                    (players + 1, played + games[player] as u64, first.max(Reverse(player)));
            }
            sizes
        };

        let (mut group, mut busiest) = (vec![0; count], Vec::new());
        for members in kosaraju_scc(&graph(count, arrows.iter().copied())) {
            let members = members.iter().map(|member| member.index());
            members.clone().for_each(|member| group[member] = busiest.len());
            busiest.extend(members.max_by_key(|&member| (games[member] as u64, Reverse(member))));
        }
        let group_sizes = sizes(&group);

        let mut joined = UnionFind::new(count);
        for &(from, to) in &arrows {
            joined.union(from, to);
        }
        let roots = joined.into_labeling();
        let pool_sizes = sizes(&roots);
        let mut order: Vec<_> = (0..count).filter(|&player| roots[player] == player).collect();
        order.sort_unstable_by_key(|&root| Reverse(pool_sizes[root]));
        let mut place = vec![0; count];
        order.iter().enumerate().for_each(|(number, &root)| place[root] = number);
        let pool: Vec<_> = roots.iter().map(|&root| place[root]).collect();

        let mut main: Vec<_> = order.iter().map(|&root| group[root]).collect();
        for (&pool, &group) in pool.iter().zip(&group) {
            if group_sizes[group] > group_sizes[main[pool]] {
                main[pool] = group;
            }
        }
        main[pool[origin]] = group[origin];
        let largest = (0..busiest.len()).max_by_key(|&group| group_sizes[group]).unwrap_or(0);

        let between = arrows.iter().map(|&(from, to)| (group[from], group[to]));
        let arrows = graph(busiest.len(), between.filter(|(from, to)| from != to));
        let standing = standings(&arrows, &main);
        let players = group_sizes.into_iter().map(|size| size.0).collect();
        Self { pool, group, main, largest, players, busiest, standing, arrows }
    }

    /// Where `player` stands against the main group of its pool.
    pub fn standing(&self, player: usize) -> Standing {
        self.standing[self.group[player]]
    }

    /// Where `player` stands against `other`.
    pub fn between(&self, player: usize, other: usize) -> Standing {
        let [ours, theirs] = [player, other].map(|player| NodeIndex::new(self.group[player]));
        if ours == theirs {
            Standing::Level
        } else if has_path_connecting(&self.arrows, ours, theirs, None) {
            Standing::Above
        } else if has_path_connecting(&self.arrows, theirs, ours, None) {
            Standing::Below
        } else {
            Standing::Unknown
        }
    }

    pub fn together(&self, a: u32, b: u32) -> bool {
        self.group[a as usize] == self.group[b as usize]
    }

    /// Whether the anchors, and not a mean, set this pool's level.
    pub fn anchored(&self, pool: usize) -> bool {
        self.pool.last() == Some(&pool)
    }
}

fn arrows(evidence: &Evidence) -> Vec<(usize, usize)> {
    let mut arrows = Vec::with_capacity(2 * evidence.contests.len());
    let mut add = |a: u32, b: u32, [forth, back]: [bool; 2]| {
        arrows.extend(forth.then_some((a as usize, b as usize)));
        arrows.extend(back.then_some((b as usize, a as usize)));
    };
    for contest in &evidence.contests {
        add(contest.a, contest.b, contest.points().map(|points| points > 0.0));
    }
    for prior in &evidence.priors {
        add(prior.a, prior.b, [true; 2]);
    }
    for player in (0..evidence.origin()).filter(|&player| evidence.fixed[player as usize].is_some())
    {
        add(player, evidence.origin(), [true; 2]);
    }
    arrows
}

fn graph(nodes: usize, arrows: impl Iterator<Item = (usize, usize)>) -> DiGraph<(), ()> {
    let mut graph = DiGraph::with_capacity(nodes, arrows.size_hint().0);
    for _ in 0..nodes {
        graph.add_node(());
    }
    graph.extend_with_edges(arrows.map(|(from, to)| (from as u32, to as u32)));
    graph
}

fn standings(arrows: &DiGraph<(), ()>, main: &[usize]) -> Vec<Standing> {
    let mut standing = vec![Standing::Unknown; arrows.node_count()];
    let (mut down, mut up) = (Dfs::empty(arrows), Dfs::empty(arrows));
    for &main in main {
        down.move_to(NodeIndex::new(main));
        while let Some(group) = down.next(arrows) {
            standing[group.index()] = Standing::Below;
        }
        up.move_to(NodeIndex::new(main));
        while let Some(group) = up.next(Reversed(arrows)) {
            standing[group.index()] = Standing::Above;
        }
        standing[main] = Standing::Level;
    }
    standing
}
