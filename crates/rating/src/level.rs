//! The level of a pool that has no anchor: which players make up its mean.
//!
//! Every interval is relative to the mean, so a player whom the games hardly place would blur all
//! of them. Such players are left out of it.

use petgraph::unionfind::UnionFind;

use crate::ELO_PER_LOGIT;
use crate::fit::Fit;
use crate::groups::{Groups, Standing};
use crate::solver::Position;

/// A player is barely known if the typical one has this many times its information.
const BARELY_KNOWN: f64 = 30.0;
/// The barely known are left out if they add this share to the typical player's variance, which
/// widens its interval by a tenth.
const BLUR: f64 = 0.2;

#[derive(Clone, Debug)]
pub(crate) struct Level {
    /// Whether each player counts towards the mean of its pool. No one does in an anchored pool.
    pub in_mean: Vec<bool>,
    /// For each pool, how many do.
    pub members: Vec<usize>,
}

/// Players that well-played matchups tie together.
#[derive(Clone, Copy, Default)]
struct Cluster {
    players: f64,
    /// The information of its players, and that of its edges to other clusters.
    information: f64,
    outward: f64,
}

impl Level {
    pub fn new(groups: &Groups, fit: &Fit) -> Self {
        let is_rated =
            |player: usize| fit.imagined.is_some() || groups.standing(player) == Standing::Level;
        let mut in_mean: Vec<_> = (groups.pool.iter().enumerate())
            .map(|(player, &pool)| !groups.anchored(pool) && is_rated(player))
            .collect();
        if in_mean.contains(&true) {
            for player in blurring(groups, fit, &in_mean) {
                in_mean[player] = false;
            }
        }
        let mut members = vec![0; groups.main.len()];
        for (&pool, &counts) in groups.pool.iter().zip(&in_mean) {
            members[pool] += usize::from(counts);
        }
        Self { in_mean, members }
    }

    /// The mean of `values`, one for each player, in each pool. It is 0 in an anchored pool.
    pub fn means(&self, groups: &Groups, values: &[f64]) -> Vec<f64> {
        let mut means = vec![0.0; self.members.len()];
        for (player, &pool) in groups.pool.iter().enumerate() {
            if self.in_mean[player] {
                means[pool] += values[player] / self.members[pool] as f64;
            }
        }
        means
    }

    /// Shifts each pool that has no anchor so that its mean is `mean` Elo.
    pub fn centre(&self, position: &mut Position, groups: &Groups, mean: f64) {
        let means = self.means(groups, &position.ratings);
        for (rating, &pool) in position.ratings.iter_mut().zip(&groups.pool) {
            if !groups.anchored(pool) {
                *rating += mean / ELO_PER_LOGIT - means[pool];
            }
        }
    }

    /// Where each group stands against what sets its pool's level: the anchors, or the players in
    /// the mean. A rating that is above them has no upper limit.
    pub fn standings(&self, groups: &Groups) -> Vec<Standing> {
        let mut members = vec![0; groups.busiest.len()];
        for (&group, &counts) in groups.group.iter().zip(&self.in_mean) {
            members[group] += usize::from(counts);
        }
        let anchors = groups.group[groups.group.len() - 1];
        let sets_level = |&group: &usize| members[group] > 0 || group == anchors;
        let setters: Vec<_> = (0..members.len()).filter(sets_level).collect();
        let mut standings = groups.against(&setters);
        for &main in groups.main.iter().filter(|&&main| members[main] > 1 || main == anchors) {
            standings[main] = Standing::Level;
        }
        // An interval open on both sides would say nothing, so these go by their own results.
        for (group, standing) in standings.iter_mut().enumerate() {
            if *standing == Standing::Unknown {
                *standing = groups.against_opponents(group);
            }
        }
        standings
    }
}

/// Those of the `rated` players who are barely known, in the pools whose mean they would blur.
///
/// A player's information is its weight in the Hessian, about a quarter of its even games. Two
/// newcomers learn nothing of their level by playing each other, so whole clusters are judged, by
/// the information that ties them to the others. One of `k` players and information `w` adds
/// `(k/n)² / w` to the variance of a mean of `n`.
fn blurring(groups: &Groups, fit: &Fit, rated: &[bool]) -> Vec<usize> {
    let weights = fit.weights();
    let edges = || fit.network.players.iter().map(|pair| pair.map(|at| at as usize)).zip(&weights);
    let players = || (0..rated.len()).filter(|&player| rated[player]);
    let mut information = vec![0.0; rated.len()];
    for (pair, weight) in edges() {
        pair.into_iter().for_each(|player| information[player] += weight);
    }
    let typical = typical_information(groups, &information, players().collect());

    let mut joined = UnionFind::new(rated.len());
    for ([a, b], weight) in edges() {
        if weight * BARELY_KNOWN >= typical[groups.pool[a]] {
            joined.union(a, b);
        }
    }
    let cluster_of = joined.into_labeling();
    let mut clusters = vec![Cluster::default(); rated.len()];
    for (pair, weight) in edges().filter(|&([a, b], _)| cluster_of[a] != cluster_of[b]) {
        pair.into_iter().for_each(|player| clusters[cluster_of[player]].outward += weight);
    }
    let (mut sizes, mut most_information) = (vec![0.0; typical.len()], vec![0f64; typical.len()]);
    for player in players() {
        let (cluster, pool) = (&mut clusters[cluster_of[player]], groups.pool[player]);
        cluster.players += 1.0;
        cluster.information += information[player];
        sizes[pool] += 1.0;
        most_information[pool] = most_information[pool].max(cluster.information);
    }

    let (mut barely_known, mut blur) = (Vec::new(), vec![0.0; typical.len()]);
    for player in players() {
        let (cluster, pool) = (clusters[cluster_of[player]], groups.pool[player]);
        // Of two like halves with a thin link, neither is the newcomer.
        let is_minor = 2.0 * cluster.information < most_information[pool];
        if is_minor && cluster.outward * BARELY_KNOWN < typical[pool] {
            barely_known.push(player);
            blur[pool] += cluster.players / (sizes[pool] * sizes[pool] * cluster.outward);
        }
    }
    barely_known.retain(|&player| blur[groups.pool[player]] * typical[groups.pool[player]] > BLUR);
    barely_known
}

/// In each pool, the level of information below which the players hold a third of it all. Neither
/// a crowd of newcomers nor the one busy player of a gauntlet moves that.
fn typical_information(groups: &Groups, information: &[f64], mut players: Vec<usize>) -> Vec<f64> {
    // Positive floats sort as their bits do.
    players.sort_by_cached_key(|&player| (groups.pool[player], information[player].to_bits()));
    let mut typical = vec![0.0; groups.main.len()];
    for pool in players.chunk_by(|&a, &b| groups.pool[a] == groups.pool[b]) {
        let mut left = pool.iter().map(|&player| information[player]).sum::<f64>() / 3.0;
        for &player in pool {
            typical[groups.pool[player]] = information[player];
            left -= information[player];
            if left <= 0.0 {
                break;
            }
        }
    }
    typical
}
