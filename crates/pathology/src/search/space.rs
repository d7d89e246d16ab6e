//! A search problem laid out as a graph, with every state's true cost.
//!
//! A search to depth d from one state reuses those to depth d − 1 from its neighbours, so each
//! further depth costs one pass over the moves, however bushy the trees are.

use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::{Graph, explore};
use crate::error::{Result, require};
use crate::estimate::{Errors, Similarity, Spread, Sums, TreeError};
use crate::limits;
use crate::sweep::Runner;

/// Costs this close, as a share of their size, are tied: sums in another order round differently.
const TIE: f64 = 1e-12;

/// A single-agent search problem: reach a goal at the least cost.
pub trait Problem {
    /// One situation, such as a board. Equal states are searched only once.
    type State: Clone + Eq + Hash;

    /// Each move from `state`: where it leads, and its cost, which must not be negative.
    fn moves(&self, state: &Self::State) -> impl IntoIterator<Item = (Self::State, f64)>;

    /// Whether the problem is solved in `state`. A search does not look beyond a goal.
    fn is_goal(&self, state: &Self::State) -> bool;
}

/// Every state of a [`Problem`], solved.
///
/// ```
/// use plymeter_pathology::{Problem, Space};
///
/// /// Walk round a ring of 12 to position 0.
/// struct Ring;
///
/// impl Problem for Ring {
///     type State = u32;
///
///     fn moves(&self, &at: &u32) -> impl IntoIterator<Item = (u32, f64)> {
///         [((at + 1) % 12, 1.0), ((at + 11) % 12, 1.0)]
///     }
///
///     fn is_goal(&self, &at: &u32) -> bool {
///         at == 0
///     }
/// }
///
/// // With no heuristic, a search is right only where it sees the goal or both ways are as long.
/// let found = Space::explore(&Ring, [0])?.errors(&[2, 6], |_state, _true_cost| 0.0)?;
/// assert_eq!(found.errors.errors[0].error, 4.0 / 11.0);
/// assert_eq!(found.errors.pathology, Some(0.0));
/// # Ok::<(), plymeter_pathology::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Space<State> {
    states: Vec<State>,
    goals: Vec<bool>,
    moves: Graph,
    /// The least cost from each state to a goal; infinite where there is no way.
    costs: Vec<f64>,
    /// For each move, whether it is worse than its state's best.
    wrong: Vec<bool>,
}

/// What a heuristic does over all the states that can reach a goal and are not one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchErrors {
    /// The move error at each depth, and the pathology. Both are exact.
    #[serde(flatten)]
    pub errors: Errors,
    /// The share of states in which the last depth's error is below the first's.
    pub deeper_better: f64,
    /// The share in which it is above the first's.
    pub deeper_worse: f64,
}

/// The highest cost that ties with `least`.
fn tied_with(least: f64) -> f64 {
    least * (1.0 + TIE.copysign(least))
}

/// Of the moves whose backed-up `totals` tie with the `least`, the share that is `wrong`.
#[inline]
pub(crate) fn move_error(totals: impl Iterator<Item = f64>, wrong: &[bool], least: f64) -> f64 {
    let chosen = tied_with(least);
    let (mut tied, mut tied_and_wrong) = (0u32, 0u32);
    for (total, &wrong) in totals.zip(wrong) {
        tied += u32::from(total <= chosen);
        tied_and_wrong += u32::from((total <= chosen) & wrong);
    }
    f64::from(tied_and_wrong) / f64::from(tied)
}

/// The share of the states whose error in `these` is below that in `those`.
fn share_below(these: &[f64], those: &[f64]) -> f64 {
    these.iter().zip(those).filter(|(this, that)| this < that).count() as f64 / these.len() as f64
}

/// The errors at each of `depths`. `values` are what a search to depth 0 backs up from each state.
/// `deepen` backs them up by one move, and if it is given a list, adds each root's error to that.
pub(crate) fn by_depth(
    depths: &[u32],
    mut values: Vec<f64>,
    runner: Runner,
    deepen: impl Fn(&[f64], &mut [f64], Option<&mut Vec<f64>>),
) -> Result<SearchErrors> {
    let (mut deeper, deepest) = (values.clone(), depths[depths.len() - 1]);
    // Each root's error at the first depth, and at the last one so far.
    let (mut first, mut last) = (Vec::new(), Vec::new());
    let mut means = Vec::new();
    for depth in 1..=deepest {
        runner.report("Searching", (depth - 1).into(), deepest.into())?;
        if depths.contains(&depth) {
            last.clear();
            deepen(&values, &mut deeper, Some(&mut last));
            means.push(TreeError::from(last.iter().sum::<f64>() / last.len() as f64));
        } else {
            deepen(&values, &mut deeper, None);
        }
        if depth == depths[0] {
            first.clone_from(&last);
        }
        std::mem::swap(&mut values, &mut deeper);
    }
    let mut sums = Sums::default();
    sums.add(&means);
    Ok(SearchErrors {
        errors: sums.errors(depths),
        deeper_better: share_below(&last, &first),
        deeper_worse: share_below(&first, &last),
    })
}

impl Space<u32> {
    /// From states that are numbered already, with whether each is a goal.
    pub fn numbered(moves: Graph, goals: Vec<bool>) -> Self {
        Self::solve((0..moves.states() as u32).collect(), moves, goals)
    }
}

impl<State: Clone + Eq + Hash> Space<State> {
    /// Finds every state that `starts` lead to, and its true cost.
    ///
    /// It refuses a cost that is negative or not finite, and more than [`limits::STATES`] states.
    pub fn explore<P>(problem: &P, starts: impl IntoIterator<Item = State>) -> Result<Self>
    where
        P: Problem<State = State>,
    {
        let list = |state: &State, moves: &mut Vec<_>| moves.extend(problem.moves(state));
        let (states, moves, _) = explore(starts, list, Runner::default())?;
        let goals = states.iter().map(|state| problem.is_goal(state)).collect();
        Ok(Self::solve(states, moves, goals))
    }

    fn solve(states: Vec<State>, moves: Graph, goals: Vec<bool>) -> Self {
        let costs = moves.reversed().distances(&goals);
        let mut wrong = Vec::with_capacity(moves.targets.len());
        for (state, &least) in costs.iter().enumerate() {
            wrong.extend(
                moves.moves_from(state).map(|(to, cost)| cost + costs[to] > tied_with(least)),
            );
        }
        Self { states, goals, moves, costs, wrong }
    }
}

impl<State> Space<State> {
    /// The states that can reach a goal, goals included, each with its true cost.
    pub fn solvable(&self) -> impl Iterator<Item = (&State, f64)> {
        self.states.iter().zip(self.costs.iter().copied()).filter(|(_, cost)| cost.is_finite())
    }

    /// The mean number of moves from a state.
    pub fn branching(&self) -> f64 {
        self.moves.targets.len() as f64 / self.states.len() as f64
    }

    /// The states in which there is a move to choose.
    pub(super) fn roots(&self) -> impl Iterator<Item = usize> {
        (0..self.states.len()).filter(|&state| !self.goals[state] && self.costs[state].is_finite())
    }

    /// The exact move error of a minimin search to each of `depths`, which must rise.
    ///
    /// The search backs up the cost of the moves made plus the heuristic, and stops at goals.
    /// `heuristic` is called once for each other state, with its true cost for those who want to
    /// add noise to it.
    pub fn errors(
        &self,
        depths: &[u32],
        heuristic: impl FnMut(&State, f64) -> f64,
    ) -> Result<SearchErrors> {
        self.watched_errors(depths, heuristic, Runner::default())
    }

    pub(super) fn watched_errors(
        &self,
        depths: &[u32],
        mut heuristic: impl FnMut(&State, f64) -> f64,
        runner: Runner,
    ) -> Result<SearchErrors> {
        limits::rising_depths(depths, limits::SEARCH_DEPTH)?;
        let roots = self.roots().count();
        require(roots > 0, || "no state leads to a goal, so no move can be judged".into())?;
        // What a search from each state backs up, at first to depth 0.
        let mut values = Vec::with_capacity(self.states.len());
        for ((state, &cost), &is_goal) in self.states.iter().zip(&self.costs).zip(&self.goals) {
            values.push(if is_goal { 0.0 } else { heuristic(state, cost) });
        }
        require(!values.iter().any(|value| value.is_nan()), || "the heuristic gave NaN".into())?;

        by_depth(depths, values, runner, |values, deeper, errors| {
            self.deepen(values, deeper, errors)
        })
    }

    /// Backs `values` up by one move into `deeper`, and adds each root's error to `errors`.
    fn deepen(&self, values: &[f64], deeper: &mut [f64], mut errors: Option<&mut Vec<f64>>) {
        for state in (0..self.states.len()).filter(|&state| !self.goals[state]) {
            let totals = self.moves.moves_from(state).map(|(target, cost)| cost + values[target]);
            // Quicker than `f64::min`, which must also look for NaN.
            let least = totals.clone().fold(f64::INFINITY, |a, b| if b < a { b } else { a });
            deeper[state] = least;
            if let Some(errors) = &mut errors
                && self.costs[state].is_finite()
            {
                errors.push(move_error(totals, self.wrong_from(state), least));
            }
        }
    }

    /// Whether each move is wrong, from the first move of `state` on.
    fn wrong_from(&self, state: usize) -> &[bool] {
        &self.wrong[self.moves.starts[state]..]
    }

    /// The clustering factor and correlation, averaged over the trees of this `height` below all
    /// states. A node's value is the cost of the moves made plus its true cost. Nodes with no way
    /// to a goal are left out.
    pub fn similarity(&self, height: u32) -> Result<Similarity> {
        limits::within("the height", height, limits::HEIGHT)?;
        let mut below = vec![Spread::default(); self.states.len()];
        let mut taller = below.clone();
        for _ in 0..height {
            for state in self.roots() {
                taller[state] = self.spread_above(state, &below);
            }
            std::mem::swap(&mut below, &mut taller);
        }
        let mut sums = Sums::default();
        for state in self.roots() {
            sums.add_similarity(&below[state]);
        }
        Ok(sums.similarity().of_all())
    }

    /// The spread of the tree below `state`, given those of the trees that are one level lower.
    #[inline]
    fn spread_above(&self, state: usize, below: &[Spread]) -> Spread {
        let moves = self.moves.moves_from(state).zip(self.wrong_from(state));
        Spread::above(moves.filter_map(|((target, cost), &wrong)| {
            let total = cost + self.costs[target];
            // A best move loses exactly 0, whatever the rounding.
            total
                .is_finite()
                .then(|| (f64::from(wrong) * (total - self.costs[state]), &below[target]))
        }))
    }
}
