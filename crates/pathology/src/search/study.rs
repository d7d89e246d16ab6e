//! What is reported of any problem or game: its errors, beside the thesis' measures of it.

use serde::Serialize;

use super::place::{Place, Places};
use super::{SearchErrors, Space};
use crate::error::Result;
use crate::estimate::Similarity;
use crate::games::GameBackup;
use crate::sweep::Runner;
use crate::trees::Backup;

/// The height of the trees on which similarity is measured, as in the thesis.
pub(crate) const SIMILARITY_HEIGHT: u32 = 5;
/// Synthetic trees with more moves would take too long to build.
const MOST_PLACED_BRANCHING: f64 = 10.5;

/// The thesis' three measures of a problem, and the synthetic trees that are most like it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Likeness {
    /// The mean number of moves.
    pub branching: f64,
    /// How many different true values there are.
    pub granularity: u64,
    /// How alike neighbouring nodes are.
    #[serde(flatten)]
    pub measured: Similarity,
    /// With as many classes, up to 30. None if there are over 10 moves, or no similarity.
    pub synthetic: Option<Place>,
}

impl Likeness {
    /// `values` are the true values of all states.
    pub(crate) fn new(
        branching: f64,
        values: impl Iterator<Item = f64>,
        measured: Similarity,
        kind: (Backup, u64),
        runner: Runner,
    ) -> Result<Self> {
        // Sums of the same costs in another order differ in their last bits.
        let distinct: foldhash::HashSet<_> =
            values.map(|value| (value as f32 + 0.0).to_bits()).collect();
        let granularity = distinct.len() as u64;
        Ok(Self::of_each(branching, granularity, &[measured], kind, runner)?[0])
    }

    /// For problems that differ only in their `similarities`, and so share their synthetic trees.
    pub(crate) fn of_each(
        branching: f64,
        granularity: u64,
        similarities: &[Similarity],
        kind: (Backup, u64),
        runner: Runner,
    ) -> Result<Vec<Self>> {
        let mut places = None;
        let clusterings: Vec<_> = similarities.iter().filter_map(|it| it.clustering).collect();
        if branching < MOST_PLACED_BRANCHING && !clusterings.is_empty() {
            places = Some(Places::of_kind(branching, granularity, &clusterings, kind, runner)?);
        }
        let mut all = Vec::new();
        for &measured in similarities {
            let placed = places.as_ref().zip(measured.clustering);
            let synthetic = placed.and_then(|(places, factor)| places.nearest(branching, factor));
            all.push(Self { branching, granularity, measured, synthetic });
        }
        Ok(all)
    }
}

/// One heuristic on one problem or game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StudyRun {
    /// Its name.
    pub heuristic: String,
    /// None in a problem with one player.
    pub backup: Option<GameBackup>,
    /// What it does.
    #[serde(flatten)]
    pub found: SearchErrors,
}

/// One problem or game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Study {
    /// What it is called.
    pub name: String,
    /// Those in which a move was judged.
    pub positions: u64,
    /// How it compares with the thesis' trees.
    #[serde(flatten)]
    pub likeness: Likeness,
    /// By heuristic, then backup.
    pub runs: Vec<StudyRun>,
}

/// Move error by depth in some problems or games.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Studies {
    /// In the order in which they were asked for.
    pub studies: Vec<Study>,
}

/// A heuristic's name, and its value for each state by number.
pub type Estimates = (String, Vec<f64>);

impl Space<u32> {
    /// The errors of some `heuristics` at these `depths`, and the problem's likeness.
    pub fn study(
        &self,
        name: &str,
        heuristics: &[Estimates],
        depths: &[u32],
        seed: u64,
        runner: Runner,
    ) -> Result<Study> {
        let measure_runs = || -> Result<Vec<StudyRun>> {
            let mut runs = Vec::new();
            for (name, values) in heuristics {
                let found =
                    self.watched_errors(depths, |&state, _| values[state as usize], runner)?;
                runs.push(StudyRun { heuristic: name.clone(), backup: None, found });
            }
            Ok(runs)
        };
        let measure_likeness = || {
            let (costs, similarity) =
                (self.solvable().map(|(_, cost)| cost), self.similarity(SIMILARITY_HEIGHT)?);
            Likeness::new(self.branching(), costs, similarity, (Backup::Minimin, seed), runner)
        };
        let (runs, likeness) = rayon::join(measure_runs, measure_likeness);
        Ok(Study {
            name: name.into(),
            positions: self.roots().count() as u64,
            runs: runs?,
            likeness: likeness?,
        })
    }
}
