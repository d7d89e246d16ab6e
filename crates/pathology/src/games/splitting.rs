//! Pearl's board-splitting game.

use std::ops::Range;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::GameBackup;
use crate::error::{Result, require};
use crate::estimate::{Spread, Sums, TreeError};
use crate::limits::{self, within};
use crate::random::{self, Random};
use crate::search::{Likeness, SIMILARITY_HEIGHT, SearchErrors, Study, StudyRun, move_error};
use crate::sweep::{Experiment, Runner, sample};
use crate::trees::{Backup, balance};

/// Each cell of a board is won or lost, at random. The players take turns to cut the board into
/// equal parts and keep one, until one cell is left. The heuristic is a part's share of won cells.
///
/// The chance of a won cell is the one at which neither player is nearly sure to win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splitting {
    /// The parts of each cut.
    pub branching: u32,
    /// The moves of a game.
    pub height: u32,
    /// Of the searches, rising.
    pub depths: Vec<u32>,
    /// Each is tried on the same boards.
    pub backups: Vec<GameBackup>,
}

/// For each level from the root down, each part's true value and its share of won cells.
struct Board {
    values: Vec<Vec<f64>>,
    shares: Vec<Vec<f64>>,
}

impl Splitting {
    /// The errors of the first move, on so many `boards` on which that can be a mistake.
    pub fn study(&self, boards: u64, seed: u64, runner: Runner) -> Result<Study> {
        within("the branching", self.branching, limits::BRANCHING)?;
        within("the height", self.height, limits::HEIGHT)?;
        within("the number of boards", boards, limits::TREES)?;
        limits::rising_depths(&self.depths, 1..=self.height)?;
        let cells = f64::from(self.branching).powi(self.height as i32);
        require(
            cells <= limits::BOARD_CELLS && cells * boards as f64 <= limits::SEARCH_NODES,
            || {
                format!(
                    "a board has at most {:e} cells, and all together {:e}",
                    limits::BOARD_CELLS,
                    limits::SEARCH_NODES
                )
            },
        )?;
        let all = sample(
            &[Experiment::Splitting(self.clone())],
            boards,
            seed,
            runner,
            "Splitting boards",
        )?
        .remove(0);
        let mut runs = Vec::new();
        for (&backup, sums) in self.backups.iter().zip(all.chunks(2)) {
            let changes = sums[1].errors(&[0, 1]).errors;
            let (deeper_better, deeper_worse) = (changes[0].error, changes[1].error);
            let found =
                SearchErrors { errors: sums[0].errors(&self.depths), deeper_better, deeper_worse };
            runs.push(StudyRun { heuristic: "share".into(), backup: Some(backup), found });
        }
        let (branching, values) = (self.branching.into(), [0.0, 1.0].into_iter());
        let likeness = Likeness::new(
            branching,
            values,
            all[all.len() - 1].similarity(),
            (Backup::Minimax, seed),
            runner,
        )?;
        let name = format!("Splitting, b = {}, height {}", self.branching, self.height);
        Ok(Study { name, positions: boards, likeness, runs })
    }

    /// A guess at the nanoseconds of one board.
    pub(crate) fn cost(&self) -> u64 {
        500 + 25 * u64::from(self.branching).pow(self.height)
    }

    /// For each backup, the sums of its errors, and those of whether the last depth is better than
    /// the first and whether it is worse. Last come those of the similarity.
    pub(crate) fn sample(&self, boards: Range<u64>, seed: u64) -> Vec<Sums> {
        let (mut all, losing_share) =
            (vec![Sums::default(); 2 * self.backups.len() + 1], balance(self.branching));
        for number in boards {
            let random =
                &mut random::for_keys(&[seed, self.branching.into(), self.height.into(), number]);
            let board = self.critical_board(losing_share, random);
            all[2 * self.backups.len()].add_similarity(&self.spread(&board, 0, 0));
            for (&backup, sums) in self.backups.iter().zip(all.chunks_mut(2)) {
                let errors: Vec<_> =
                    self.depths.iter().map(|&depth| self.error(&board, depth, backup)).collect();
                let (first, last) = (errors[0], errors[errors.len() - 1]);
                sums[0].add(&errors.into_iter().map(TreeError::from).collect::<Vec<_>>());
                sums[1].add(&[last < first, last > first].map(|it| f64::from(it).into()));
            }
        }
        all
    }

    /// One with both a winning and a losing first move. The last mover wins a cell with the chance `won`.
    fn critical_board(&self, won: f64, random: &mut Random) -> Board {
        let (height, branching) = (self.height as usize, self.branching as usize);
        let first_moves_last = height % 2 == 1;
        loop {
            let mut values = vec![Vec::new(); height + 1];
            let cell = |_| f64::from(random.random_bool(won) == first_moves_last);
            values[height] = (0..branching.pow(self.height)).map(cell).collect();
            for level in (0..height).rev() {
                values[level] = self.back_up(&values[level + 1], level, GameBackup::Minimax);
            }
            if values[1].contains(&0.0) && values[1].contains(&1.0) {
                let mut shares = values.clone();
                for level in (0..height).rev() {
                    let parts = shares[level + 1].chunks(branching);
                    shares[level] =
                        parts.map(|it| it.iter().sum::<f64>() / branching as f64).collect();
                }
                return Board { values, shares };
            }
        }
    }

    /// The values on a `level`, from those on the next.
    fn back_up(&self, below: &[f64], level: usize, backup: GameBackup) -> Vec<f64> {
        let parts = below.chunks(self.branching as usize);
        parts.map(|parts| backup.of(level.is_multiple_of(2), parts.iter().copied())).collect()
    }

    fn error(&self, board: &Board, depth: u32, backup: GameBackup) -> f64 {
        let mut values = board.shares[depth as usize].clone();
        for level in (1..depth as usize).rev() {
            values = self.back_up(&values, level, backup);
        }
        let wrong: Vec<_> = board.values[1].iter().map(|&value| value == 0.0).collect();
        let best = values.iter().copied().fold(0.0, f64::max);
        move_error(values.iter().map(|value| -value), &wrong, -best)
    }

    fn spread(&self, board: &Board, level: usize, node: usize) -> Spread {
        if level == self.height.min(SIMILARITY_HEIGHT) as usize {
            return Spread::default();
        }
        let children = node * self.branching as usize..(node + 1) * self.branching as usize;
        let below: Vec<_> =
            children.clone().map(|child| self.spread(board, level + 1, child)).collect();
        let rises =
            children.map(|child| board.values[level + 1][child] - board.values[level][node]);
        Spread::above(rises.zip(&below))
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Game, GameSpace, Judged, Turn};
    use super::*;

    /// Whose states are a level and a place on it.
    struct OneBoard<'a>(&'a Board, usize);

    impl Game for OneBoard<'_> {
        type State = (usize, usize);

        fn turn(&self, &(level, place): &Self::State) -> Turn {
            match level + 1 == self.0.values.len() {
                true => Turn::Over(self.0.values[level][place]),
                false => [Turn::First, Turn::Second][level % 2],
            }
        }

        fn moves(&self, &(level, place): &Self::State) -> impl IntoIterator<Item = Self::State> {
            (0..self.1).map(move |part| (level + 1, place * self.1 + part))
        }
    }

    #[test]
    fn a_board_has_the_errors_that_it_has_as_any_game() {
        let backups = vec![GameBackup::Minimax, GameBackup::Product];
        for (branching, height) in [(2, 7), (3, 4)] {
            let game = Splitting {
                branching,
                height,
                depths: (1..=height).collect(),
                backups: backups.clone(),
            };
            for seed in 0..30 {
                let board = game.critical_board(balance(branching), &mut random::for_keys(&[seed]));
                let one = OneBoard(&board, branching as usize);
                let (space, states) =
                    GameSpace::explore(&one, [(0, 0)], Judged::Starts, Runner::default()).unwrap();
                let shares: Vec<_> =
                    states.iter().map(|&(level, place)| board.shares[level][place]).collect();
                for &backup in &backups {
                    for at in space
                        .errors(&game.depths, &shares, backup, Runner::default())
                        .unwrap()
                        .errors
                        .errors
                    {
                        assert_eq!(at.error, game.error(&board, at.depth, backup));
                    }
                }
            }
        }
    }
}
