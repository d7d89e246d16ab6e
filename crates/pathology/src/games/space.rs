//! A game laid out as a graph, with every position's true value.

use super::{Game, GameBackup};
use crate::error::{Result, require};
use crate::estimate::{Spread, Sums};
use crate::limits;
use crate::search::{
    Estimates, Graph, Likeness, SIMILARITY_HEIGHT, SearchErrors, Study, StudyRun, by_depth,
    explore, move_error,
};
use crate::sweep::Runner;
use crate::trees::Backup;

/// Who is to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    /// The player who wants a high result.
    First,
    /// The one who wants a low one.
    Second,
    /// Nobody. The result is most often 1 if the first has won, 0.5 for a draw, and 0 for a loss.
    Over(f64),
}

/// The positions in which a search's move is judged, if some move there is a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judged {
    /// All that can arise.
    All,
    /// Only those that were given as starts.
    Starts,
}

/// Every position of a game, solved. Positions are known by their numbers.
#[derive(Clone, Debug)]
pub struct GameSpace {
    moves: Graph,
    turns: Vec<Turn>,
    /// The result under perfect play.
    values: Vec<f64>,
    /// For each move, whether it gives away some of that.
    wrong: Vec<bool>,
    roots: Vec<usize>,
}

impl GameSpace {
    /// Solves every position that `starts` lead to, and gives those in the order of their numbers.
    pub fn explore<G: Game>(
        game: &G,
        starts: impl IntoIterator<Item = G::State>,
        judged: Judged,
        runner: Runner,
    ) -> Result<(Self, Vec<G::State>)> {
        let mut turns = Vec::new();
        let list = |state: &G::State, moves: &mut Vec<_>| {
            turns.push(game.turn(state));
            if !matches!(turns[turns.len() - 1], Turn::Over(_)) {
                moves.extend(game.moves(state).into_iter().map(|next| (next, 0.0)));
            }
        };
        let (states, moves, starts) = explore(starts, list, runner)?;
        Ok((Self::solve(moves, turns, starts, judged)?, states))
    }

    /// From positions that are numbered already, of which so many of the first are `starts`.
    pub fn solve(moves: Graph, turns: Vec<Turn>, starts: usize, judged: Judged) -> Result<Self> {
        let mut space =
            Self { moves, turns, values: Vec::new(), wrong: Vec::new(), roots: Vec::new() };
        space.values = space.true_values()?;
        for (state, &value) in space.values.iter().enumerate() {
            let first = space.wrong.len();
            space
                .wrong
                .extend(space.moves.moves_from(state).map(|(next, _)| space.values[next] != value));
            if space.wrong[first..].contains(&true) && (judged == Judged::All || state < starts) {
                space.roots.push(state);
            }
        }
        require(!space.roots.is_empty(), || {
            "no move is a mistake in these positions, so none can be judged".into()
        })?;
        Ok(space)
    }

    /// Depth first, so that a position is valued after all that follow it.
    fn true_values(&self) -> Result<Vec<f64>> {
        let (mut values, mut is_open) =
            (vec![f64::NAN; self.turns.len()], vec![false; self.turns.len()]);
        let mut stack: Vec<usize> = (0..self.turns.len()).collect();
        while let Some(&state) = stack.last() {
            if let Turn::Over(result) = self.turns[state] {
                require(result.is_finite(), || {
                    format!("a result must be a finite number, not {result}")
                })?;
                values[state] = result;
            }
            if !values[state].is_nan() {
                stack.pop();
            } else if is_open[state] {
                values[state] = self.backed_up(state, &values, GameBackup::Minimax);
                require(values[state].is_finite(), || {
                    "a position has neither a move nor a result".into()
                })?;
            } else {
                is_open[state] = true;
                for (next, _) in
                    self.moves.moves_from(state).filter(|&(next, _)| values[next].is_nan())
                {
                    require(!is_open[next], || {
                        "a position can come again, so the game need not end; count the moves in the state".into()
                    })?;
                    stack.push(next);
                }
            }
        }
        Ok(values)
    }

    #[inline]
    fn backed_up(&self, state: usize, values: &[f64], backup: GameBackup) -> f64 {
        match self.turns[state] {
            Turn::Over(result) => result,
            turn => backup.of(
                turn == Turn::First,
                self.moves.moves_from(state).map(|(next, _)| values[next]),
            ),
        }
    }

    /// The exact move error of a search to each of `depths`, which must rise. `estimates` are a
    /// heuristic's values for the first player. A search takes a result where it finds one.
    pub fn errors(
        &self,
        depths: &[u32],
        estimates: &[f64],
        backup: GameBackup,
        runner: Runner,
    ) -> Result<SearchErrors> {
        limits::rising_depths(depths, limits::SEARCH_DEPTH)?;
        let known = |(turn, &estimate): (&Turn, _)| {
            if let Turn::Over(result) = *turn { result } else { estimate }
        };
        let values: Vec<f64> = self.turns.iter().zip(estimates).map(known).collect();
        require(
            values.len() == self.turns.len() && values.iter().all(|it| it.is_finite()),
            || "the heuristic must give a finite number for each position".into(),
        )?;
        require(
            backup == GameBackup::Minimax || values.iter().all(|it| (0.0..=1.0).contains(it)),
            || {
                "the product rule takes chances, so results and heuristics must be from 0 to 1"
                    .into()
            },
        )?;
        by_depth(depths, values, runner, |values, deeper, errors| {
            for (state, value) in deeper.iter_mut().enumerate() {
                *value = self.backed_up(state, values, backup);
            }
            if let Some(errors) = errors {
                errors.extend(self.roots.iter().map(|&root| self.error_at(root, values)));
            }
        })
    }

    fn error_at(&self, root: usize, values: &[f64]) -> f64 {
        let sign = if self.turns[root] == Turn::First { -1.0 } else { 1.0 };
        let costs = self.moves.moves_from(root).map(|(next, _)| sign * values[next]);
        let least = costs.clone().fold(f64::INFINITY, f64::min);
        move_error(costs, &self.wrong[self.moves.starts[root]..], least)
    }

    /// The errors of some `heuristics` with each of the `backups`, and the game's likeness.
    pub fn study(
        &self,
        name: &str,
        (heuristics, backups): (&[Estimates], &[GameBackup]),
        depths: &[u32],
        seed: u64,
        runner: Runner,
    ) -> Result<Study> {
        let mut runs = Vec::new();
        for (heuristic, estimates) in heuristics {
            for &backup in backups {
                let found = self.errors(depths, estimates, backup, runner)?;
                runs.push(StudyRun { heuristic: heuristic.clone(), backup: Some(backup), found });
            }
        }
        let likeness = self.likeness(seed, runner)?;
        Ok(Study { name: name.into(), positions: self.roots.len() as u64, likeness, runs })
    }

    pub(super) fn likeness(&self, seed: u64, runner: Runner) -> Result<Likeness> {
        let open: Vec<_> =
            (0..self.turns.len()).filter(|&it| !matches!(self.turns[it], Turn::Over(_))).collect();
        let mut below = vec![Spread::default(); self.turns.len()];
        let mut taller = below.clone();
        for level in 0..SIMILARITY_HEIGHT {
            runner.report("Measuring similarity", level.into(), SIMILARITY_HEIGHT.into())?;
            for &state in &open {
                let child = |(next, _): (usize, f64)| {
                    (self.values[next] - self.values[state], &below[next])
                };
                taller[state] = Spread::above(self.moves.moves_from(state).map(child));
            }
            std::mem::swap(&mut below, &mut taller);
        }
        let mut sums = Sums::default();
        self.roots.iter().for_each(|&root| sums.add_similarity(&below[root]));
        let branching = self.moves.targets.len() as f64 / open.len() as f64;
        Likeness::new(
            branching,
            self.values.iter().copied(),
            sums.similarity().of_all(),
            (Backup::Minimax, seed),
            runner,
        )
    }
}
