//! Routs that cut across a chain of closer matches.
//!
//! When checkpoint 100 beats checkpoint 0 ten times, the games say nothing new. Between equal
//! players, though, that matchup would have a high leverage, and one imagined upset across
//! thousands of Elo would pull the whole chain together. So a matchup loses its weight as its lead
//! exceeds those on another path between its players.

use crate::evidence::{Contest, Evidence};
use crate::groups::Groups;
use crate::solver::{Network, Position};

/// A matchup keeps its whole weight up to the first of these excesses, in logits, and has none from
/// the second on.
const HARMLESS: f64 = 1.0;
const WEIGHTLESS: f64 = 3.5;

/// The wins and losses that a group gets against other groups, to keep the rough fit finite.
const ROUGH_GAMES: f64 = 0.1;

/// Each contest's points for a rough fit that finds the long leads. It is maximum likelihood within
/// groups. Between them it imagines so few games that even thousands of routs cannot add up to an
/// upset: a little for each group, and least for contests that skip many steps of perfect scores.
pub(super) fn rough_points(evidence: &Evidence, groups: &Groups) -> Vec<[f64; 2]> {
    let ends = |contest: &Contest| [contest.a, contest.b].map(|at| groups.group[at as usize]);
    let mut outward_games = vec![0.0; groups.busiest.len()];
    for contest in evidence.contests.iter().filter(|one| !groups.together(one.a, one.b)) {
        ends(contest).into_iter().for_each(|group| outward_games[group] += contest.total());
    }
    let depths = groups.depths();
    let padded = |contest: &Contest| {
        let [a, b] = ends(contest);
        if a == b {
            return contest.points();
        }
        let steps = depths[0][a].abs_diff(depths[0][b]).min(depths[1][a].abs_diff(depths[1][b]));
        let share = contest.total() / outward_games[a].min(outward_games[b]);
        contest.points().map(|points| points + ROUGH_GAMES * share / f64::from(steps).powi(2))
    };
    evidence.contests.iter().map(padded).collect()
}

/// The share of its weight that a matchup with this excess keeps. It falls smoothly, so that no
/// single game makes a rating jump.
pub(super) fn weight_kept(excess: f64) -> f64 {
    let way = ((excess - HARMLESS) / (WEIGHTLESS - HARMLESS)).clamp(0.0, 1.0);
    (1.0 - way * way).powi(2)
}

/// The matchups whose lead at `position` is longer than the longest lead on the best other path
/// between their players, and by how much. Those paths are found as in Kruskal's method.
pub(super) fn excess_leads(network: &Network, position: &Position) -> Vec<(usize, f64)> {
    let mut forest = Forest::new(position.ratings.len());
    let mut long = Vec::new();
    for (edge, &[a, b]) in network.players.iter().enumerate() {
        let lead = (position.ratings[a as usize] - position.ratings[b as usize]).abs();
        // Short leads, which are most, count alike and need no sorting. A prior holds at any lead.
        if lead <= HARMLESS || edge >= network.matchups() {
            forest.join([a, b], HARMLESS);
        } else {
            long.push((lead, edge));
        }
    }
    long.sort_unstable_by_key(|&(lead, edge)| (lead.to_bits(), edge));
    let mut excesses = Vec::new();
    for (lead, edge) in long {
        excesses.push((edge, lead - forest.join(network.players[edge], lead)));
    }
    excesses
}

/// Sets of players that remember the lead at which they were joined.
struct Forest {
    parents: Vec<u32>,
    /// Infinite for a root. It never falls on the way up.
    joined_at: Vec<f64>,
    sizes: Vec<u32>,
}

impl Forest {
    fn new(players: usize) -> Self {
        let parents = (0..players as u32).collect();
        Self { parents, joined_at: vec![f64::INFINITY; players], sizes: vec![1; players] }
    }

    /// Joins two players by an edge that is no shorter than any before it. Returns the longest
    /// lead on the best path between them.
    fn join(&mut self, players: [u32; 2], lead: f64) -> f64 {
        let [mut a, mut b] = players.map(|player| player as usize);
        let mut longest = 0.0;
        while a != b {
            // A parent is joined no sooner than its child and is larger, so this never passes the
            // place where the two paths meet.
            if (self.joined_at[a], self.sizes[a]) > (self.joined_at[b], self.sizes[b]) {
                (a, b) = (b, a);
            }
            if self.joined_at[a].is_infinite() {
                (self.parents[a], self.joined_at[a]) = (b as u32, lead);
                self.sizes[b] += self.sizes[a];
            }
            (longest, a) = (self.joined_at[a], self.parents[a] as usize);
        }
        longest
    }
}
