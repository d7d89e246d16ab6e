//! A search problem laid out as a graph, with every state's true cost.
//!
//! A search to depth d from one state reuses those to depth d − 1 from its neighbours, so each
//! further depth costs one pass over the moves, however bushy the trees are.

use std::hash::Hash;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::graph::Graph;
use crate::estimate::{Spread, Sums, TreeError};
use crate::{Errors, Result, Similarity, limits, require};

/// Costs this close, as a share of their size, are tied: sums in another order round differently.
const TIE: f64 = 1e-12;

/// A single-agent search problem: reach a goal at the least cost.
pub trait Problem {
    type State: Clone + Eq + Hash;

    /// Each move from `state`: where it leads, and its cost, which must not be negative.
    fn moves(&self, state: &Self::State) -> impl IntoIterator<Item = (Self::State, f64)>;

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
    #[serde(flatten)]
    pub errors: Errors,
    /// The share of states in which the last depth's error is below the first's.
    pub deeper_better: f64,
    pub deeper_worse: f64,
}

/// The highest cost that ties with `least`.
fn tied_with(least: f64) -> f64 {
    least * (1.0 + TIE.copysign(least))
}

/// Of the moves whose backed-up `totals` tie with the `least`, the share that is `wrong`.
#[inline]
fn error(totals: impl Iterator<Item = f64>, wrong: &[bool], least: f64) -> f64 {
    let chosen = tied_with(least);
    let (mut tied, mut tied_and_wrong) = (0u32, 0u32);
    for (total, &wrong) in totals.zip(wrong) {
        tied += u32::from(total <= chosen);
        tied_and_wrong += u32::from((total <= chosen) & wrong);
    }
    f64::from(tied_and_wrong) / f64::from(tied)
}

impl<State: Clone + Eq + Hash> Space<State> {
    /// Finds every state that `starts` lead to, and its true cost.
    pub fn explore<P>(problem: &P, starts: impl IntoIterator<Item = State>) -> Result<Self>
    where
        P: Problem<State = State>,
    {
        let mut states = Vec::new();
        let mut numbers = HashMap::default();
        let mut number = |state: State, states: &mut Vec<State>| {
            let number = *numbers.entry(state).or_insert_with_key(|state| {
                states.push(state.clone());
                states.len() as u32 - 1
            });
            require(states.len() <= limits::STATES, || {
                format!("the problem has more than {} states, which is the limit", limits::STATES)
            })
            .map(|()| number)
        };
        for start in starts {
            number(start, &mut states)?;
        }
        let mut moves = Graph { starts: vec![0], targets: Vec::new(), costs: Vec::new() };
        while let Some(state) = states.get(moves.starts.len() - 1).cloned() {
            for (target, cost) in problem.moves(&state) {
                require(cost >= 0.0 && cost.is_finite(), || {
                    format!("a move must cost a finite amount from 0 up, not {cost}")
                })?;
                moves.targets.push(number(target, &mut states)?);
                moves.costs.push(cost);
            }
            moves.starts.push(moves.targets.len());
        }
        let goals: Vec<bool> = states.iter().map(|state| problem.is_goal(state)).collect();
        let costs = moves.reversed().distances(&goals);
        let mut wrong = Vec::with_capacity(moves.targets.len());
        for (state, &least) in costs.iter().enumerate() {
            wrong.extend(moves.from(state).map(|(to, cost)| cost + costs[to] > tied_with(least)));
        }
        Ok(Self { states, goals, moves, costs, wrong })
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
    fn roots(&self) -> impl Iterator<Item = usize> {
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
        mut heuristic: impl FnMut(&State, f64) -> f64,
    ) -> Result<SearchErrors> {
        limits::rising_depths(depths, limits::SEARCH_DEPTH)?;
        let roots = self.roots().count() as f64;
        require(roots > 0.0, || "no state leads to a goal, so no move can be judged".into())?;
        let mut values: Vec<f64> = (self.states.iter().zip(&self.costs).zip(&self.goals))
            .map(|((state, &cost), &goal)| if goal { 0.0 } else { heuristic(state, cost) })
            .collect();
        require(!values.iter().any(|value| value.is_nan()), || "the heuristic gave NaN".into())?;

        let mut deeper = values.clone();
        let (mut means, mut first, mut last) = (Vec::new(), Vec::new(), Vec::new());
        for depth in 1..=depths[depths.len() - 1] {
            let is_measured = depths.contains(&depth);
            last.clear();
            for state in (0..self.states.len()).filter(|&state| !self.goals[state]) {
                let totals = self.moves.from(state).map(|(target, cost)| cost + values[target]);
                let lesser = |least, total| if total < least { total } else { least };
                deeper[state] = totals.clone().fold(f64::INFINITY, lesser);
                if is_measured && self.costs[state].is_finite() {
                    last.push(error(
                        totals,
                        &self.wrong[self.moves.starts[state]..],
                        deeper[state],
                    ));
                }
            }
            if is_measured {
                means.push(TreeError::from(last.iter().sum::<f64>() / roots));
                if depth == depths[0] {
                    first.clone_from(&last);
                }
            }
            std::mem::swap(&mut values, &mut deeper);
        }
        let share =
            |a: &[f64], b: &[f64]| a.iter().zip(b).filter(|(a, b)| a < b).count() as f64 / roots;
        let mut sums = Sums::default();
        sums.add(&means);
        Ok(SearchErrors {
            errors: sums.errors(depths),
            deeper_better: share(&last, &first),
            deeper_worse: share(&first, &last),
        })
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
                let mut spread = Spread::default();
                let (mut count, mut sum, mut squares) = (0.0, 0.0, 0.0);
                let wrong = &self.wrong[self.moves.starts[state]..];
                for ((target, cost), &wrong) in self.moves.from(state).zip(wrong) {
                    let total = cost + self.costs[target];
                    if total.is_finite() {
                        let loss = f64::from(wrong) * (total - self.costs[state]);
                        (count, sum, squares) = (count + 1.0, sum + loss, squares + loss * loss);
                        spread.add_subtree(loss, &below[target]);
                    }
                }
                spread.add_family(0.0, count, sum, squares);
                taller[state] = spread;
            }
            std::mem::swap(&mut below, &mut taller);
        }
        let mut sums = Sums::default();
        self.roots().for_each(|state| sums.add_similarity(&below[state]));
        // Every tree was counted, so nothing is left to chance.
        let Similarity { clustering, correlation, .. } = sums.similarity();
        Ok(Similarity {
            clustering,
            clustering_standard_error: clustering.and(Some(0.0)),
            correlation,
            correlation_standard_error: correlation.and(Some(0.0)),
        })
    }
}
