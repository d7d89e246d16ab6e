//! The critical win-loss game, and the thesis' measures of it.

use rand::RngExt;
use serde::Serialize;

use super::UctModel;
use crate::error::Result;
use crate::estimate::{Similarity, Spread, Sums};
use crate::random::{self, Random};
use crate::search::{Likeness, SIMILARITY_HEIGHT};
use crate::sweep::Runner;
use crate::trees::Backup;

/// The similarity of a game is measured on about so many leaves, in at most so many trees.
const LEAVES: f64 = 2e6;
const MOST_TREES: f64 = 1000.0;
/// A study with more games has the first ones measured.
const MOST_GAMES: usize = 24;

/// One game, whatever the search.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct UctGame {
    /// As in [`UctModel`].
    pub critical: f64,
    /// Likewise.
    pub height: u32,
    /// How the top of its trees compares with the thesis' trees.
    #[serde(flatten)]
    pub likeness: Likeness,
}

impl UctModel {
    /// Whether each child of a node is won for the player who moves to it.
    pub(super) fn children(
        &self,
        mover_wins: bool,
        is_root: bool,
        random: &mut Random,
    ) -> impl Iterator<Item = bool> {
        let (branching, critical) = (self.branching, if is_root { 1.0 } else { self.critical });
        let sure = if mover_wins { random.random_range(0..branching) } else { 0 };
        (0..branching).map(move |child| {
            mover_wins && (child == sure || critical < 1.0 && !random.random_bool(critical))
        })
    }

    /// Those of the part of a tree on which similarity is measured.
    fn top_leaves(&self) -> f64 {
        f64::from(self.branching).powi(self.height.min(SIMILARITY_HEIGHT) as i32)
    }

    fn similarity(&self, seed: u64) -> Similarity {
        let (mut sums, mut random) = (Sums::default(), random::for_keys(&[seed]));
        for _ in 0..MOST_TREES.min(LEAVES / self.top_leaves()) as u32 {
            sums.add_similarity(&self.spread(true, 0, &mut random));
        }
        sums.similarity()
    }

    /// Of a random tree below a node at this `level`. Values are 1 where the root's player wins.
    fn spread(&self, mover_wins: bool, level: u32, random: &mut Random) -> Spread {
        if level == self.height.min(SIMILARITY_HEIGHT) {
            return Spread::default();
        }
        let mistake = if level.is_multiple_of(2) { -1.0 } else { 1.0 };
        let mut children = Vec::new();
        for still_wins in self.children(mover_wins, level == 0, random).collect::<Vec<_>>() {
            let rise = if still_wins == mover_wins { 0.0 } else { mistake };
            children.push((rise, self.spread(!still_wins, level + 1, random)));
        }
        Spread::above(children.iter().map(|(rise, below)| (*rise, below)))
    }
}

/// The different games among some `models`. One whose top alone has too many leaves is left out.
pub(super) fn measure(models: &[UctModel], seed: u64, runner: Runner) -> Result<Vec<UctGame>> {
    let game_of = |model: &UctModel| (model.branching, model.critical, model.height);
    let mut distinct: Vec<&UctModel> = Vec::new();
    for model in models.iter().filter(|model| model.top_leaves() <= LEAVES) {
        let is_known = distinct.iter().any(|known| game_of(known) == game_of(model));
        if !is_known && distinct.len() < MOST_GAMES {
            distinct.push(model);
        }
    }
    let mut games = Vec::new();
    for alike in distinct.chunk_by(|a, b| a.branching == b.branching) {
        runner.report("Measuring similarity", 0, 0)?;
        let measured: Vec<_> = alike.iter().map(|model| model.similarity(seed)).collect();
        let (branching, kind) = (alike[0].branching.into(), (Backup::Minimax, seed));
        let likenesses = Likeness::of_each(branching, 2, &measured, kind, runner)?;
        for (&&UctModel { critical, height, .. }, likeness) in alike.iter().zip(likenesses) {
            games.push(UctGame { critical, height, likeness });
        }
    }
    Ok(games)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::UctBackup;

    #[test]
    fn a_small_game_has_the_clustering_factor_of_its_seven_nodes() {
        // The root is 1, its children 1 and 0, and theirs 1, 1 and 0, 1: the variances among
        // siblings are ¼, 0 and ¼, and that of all nodes is 10/49.
        let model = UctModel {
            branching: 2,
            critical: 1.0,
            exploration: 1.0,
            noise: None,
            height: 2,
            backup: UctBackup::Mean,
        };
        let found = model.spread(true, 0, &mut random::for_keys(&[1])).clustering().unwrap();
        assert!((found - (49.0f64 / 60.0).sqrt()).abs() < 1e-12);
    }
}
