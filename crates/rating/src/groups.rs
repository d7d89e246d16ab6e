//! Who can be compared with whom.
//!
//! An arrow runs from each player to everyone it took points from. Players that arrows join in
//! any direction form a *pool*. Players with arrows leading both ways between them form a *group*,
//! and only within a group do the games limit a rating difference on both sides. Priors are arrows
//! both ways, and anchors are all joined through the origin.

use std::cmp::Reverse;

use petgraph::unionfind::UnionFind;

use crate::arrows::Arrows;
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

impl Standing {
    /// From whether the games limit how far it can rise, and how far it can fall.
    pub fn from_limits(has_ceiling: bool, has_floor: bool) -> Self {
        match (has_ceiling, has_floor) {
            (true, true) => Self::Level,
            (false, true) => Self::Above,
            (true, false) => Self::Below,
            (false, false) => Self::Unknown,
        }
    }
}

/// Which group of a pool with no anchor is its main one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Main {
    MostGames,
    MostPlayers,
}

/// Everything is indexed by player, the origin included.
#[derive(Clone, Debug)]
pub(crate) struct Groups {
    /// The pools that have players, largest first, are numbered from 0.
    pub pool: Vec<usize>,
    /// Arrows between groups lead to lower numbers.
    pub group: Vec<usize>,
    /// Each pool's main group: the anchored one, or else the one with the most games.
    pub main: Vec<usize>,
    /// The group with the most games of all.
    pub largest: usize,
    /// The player with the most games in each group.
    pub busiest: Vec<usize>,
    /// Each group against the main group of its pool.
    pub standing: Vec<Standing>,
    /// The arrows between groups, and the same reversed.
    down: Arrows,
    up: Arrows,
}

/// The members of a group or a pool. Fields compare in this order, and greater is larger.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    players: usize,
    games: u64,
    first_name: Reverse<usize>,
}

/// The size of each label's set of players. The last label is the origin's, which is no player.
fn sizes(labels: &[usize], games: &[f64]) -> Vec<Size> {
    let count = labels.len();
    let mut sizes = vec![Size { players: 0, games: 0, first_name: Reverse(count) }; count];
    for (player, &label) in labels[..count - 1].iter().enumerate() {
        let size = &mut sizes[label];
        size.players += 1;
        size.games += games[player] as u64;
        size.first_name = size.first_name.max(Reverse(player));
    }
    sizes
}

impl Groups {
    pub fn new(evidence: &Evidence) -> Self {
        Self::with_main(evidence, Main::MostGames)
    }

    pub fn with_main(evidence: &Evidence, choice: Main) -> Self {
        let (count, origin) = (evidence.fixed.len(), evidence.origin() as usize);
        let arrows = arrows(evidence);
        let games = evidence.games_by_player();
        let (group, groups) = Arrows::new(count, &arrows).strong_components();
        let pool = pools(&arrows, &games);

        let mut busiest = vec![usize::MAX; groups];
        for (player, &group) in group.iter().enumerate() {
            if games.get(busiest[group]).is_none_or(|&most| games[player] > most) {
                busiest[group] = player;
            }
        }
        let mut games_within = vec![0; groups];
        for contest in &evidence.contests {
            if choice == Main::MostGames && group[contest.a as usize] == group[contest.b as usize] {
                games_within[group[contest.a as usize]] += contest.total() as u64;
            }
        }
        let group_sizes = sizes(&group, &games);
        let size = |group: usize| (games_within[group], group_sizes[group]);

        let mut main = vec![usize::MAX; pool.iter().max().map_or(0, |last| last + 1)];
        for (&pool, &group) in pool.iter().zip(&group) {
            if main[pool] == usize::MAX || size(group) > size(main[pool]) {
                main[pool] = group;
            }
        }
        main[pool[origin]] = group[origin];
        let largest = (0..groups).max_by_key(|&group| size(group)).unwrap_or(0);

        let between = arrows.iter().map(|arrow| arrow.map(|player| group[player as usize] as u32));
        let between: Vec<_> = between.filter(|[from, to]| from != to).collect();
        let reversed: Vec<_> = between.iter().map(|&[from, to]| [to, from]).collect();
        let (down, up) = (Arrows::new(groups, &between), Arrows::new(groups, &reversed));
        let standing = Vec::new();
        let mut groups = Self { pool, group, main, largest, busiest, standing, down, up };
        groups.standing = groups.against(&groups.main);
        for &main in &groups.main {
            groups.standing[main] = Standing::Level;
        }
        groups
    }

    /// Where `player` stands against the main group of its pool.
    pub fn standing(&self, player: usize) -> Standing {
        self.standing[self.group[player]]
    }

    /// Where `player` stands against `other`.
    pub fn between(&self, player: usize, other: usize) -> Standing {
        match [player, other].map(|player| self.group[player]) {
            [ours, theirs] if ours == theirs => Standing::Level,
            [ours, theirs] => self.against(&[theirs])[ours],
        }
    }

    /// Where each group stands against those of `others` that are not itself. It is level with
    /// them if it is above one and below another.
    pub fn against(&self, others: &[usize]) -> Vec<Standing> {
        let (beaten, beating) = (self.down.reached_from(others), self.up.reached_from(others));
        let limits = beaten.into_iter().zip(beating);
        limits.map(|(beaten, beating)| Standing::from_limits(beaten, beating)).collect()
    }

    /// Where `group` stands against its opponents: above them if they took no point from it.
    pub fn against_opponents(&self, group: usize) -> Standing {
        Standing::from_limits(!self.up.from(group).is_empty(), !self.down.from(group).is_empty())
    }

    /// For each group, the longest chain of groups below it, and the longest above it.
    pub fn depths(&self) -> [Vec<u32>; 2] {
        let count = self.busiest.len();
        let (mut below, mut above) = (vec![0; count], vec![0; count]);
        let longest = |next: &[u32], depths: &[u32]| {
            next.iter().map(|&next| depths[next as usize] + 1).max().unwrap_or(0)
        };
        for (lower, upper) in (0..count).zip((0..count).rev()) {
            below[lower] = longest(self.down.from(lower), &below);
            above[upper] = longest(self.up.from(upper), &above);
        }
        [below, above]
    }

    pub fn together(&self, a: u32, b: u32) -> bool {
        self.group[a as usize] == self.group[b as usize]
    }

    /// Whether the anchors, and not a mean, set this pool's level.
    pub fn anchored(&self, pool: usize) -> bool {
        self.pool.last() == Some(&pool)
    }
}

fn arrows(evidence: &Evidence) -> Vec<[u32; 2]> {
    let mut arrows = Vec::with_capacity(2 * evidence.contests.len());
    let mut add = |a: u32, b: u32, [forth, back]: [bool; 2]| {
        arrows.extend(forth.then_some([a, b]));
        arrows.extend(back.then_some([b, a]));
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

/// Each player's pool.
fn pools(arrows: &[[u32; 2]], games: &[f64]) -> Vec<usize> {
    let mut joined = UnionFind::<u32>::new(games.len());
    for &[from, to] in arrows {
        joined.union(from, to);
    }
    let roots: Vec<_> = joined.into_labeling().into_iter().map(|root| root as usize).collect();
    let sizes = sizes(&roots, games);
    let mut order: Vec<_> = (0..roots.len()).filter(|&player| roots[player] == player).collect();
    order.sort_unstable_by_key(|&root| Reverse(sizes[root]));
    let mut place = vec![0; roots.len()];
    order.iter().enumerate().for_each(|(number, &root)| place[root] = number);
    roots.iter().map(|&root| place[root]).collect()
}
