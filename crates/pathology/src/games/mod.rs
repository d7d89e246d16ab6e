//! Move error by depth in two-player games that are small enough to solve.

mod kalah;
mod space;
mod splitting;

use std::hash::Hash;

pub use kalah::Kalah;
use serde::{Deserialize, Serialize};
pub use space::{GameSpace, Judged, Turn};
pub use splitting::Splitting;

/// A game for two players, in which no position can come again. What one wins, the other loses.
///
/// ```
/// use plymeter_pathology::{Game, GameBackup, GameSpace, Judged, Runner, Turn};
///
/// /// Take one or two sticks. Whoever takes the last one wins.
/// struct Sticks;
///
/// impl Game for Sticks {
///     /// The sticks, and whether the first player is to move.
///     type State = (u32, bool);
///
///     fn turn(&self, &(sticks, is_first): &(u32, bool)) -> Turn {
///         match (sticks, is_first) {
///             (0, _) => Turn::Over(f64::from(!is_first)),
///             (_, true) => Turn::First,
///             (_, false) => Turn::Second,
///         }
///     }
///
///     fn moves(&self, &(sticks, is_first): &(u32, bool)) -> impl IntoIterator<Item = (u32, bool)> {
///         (1..=sticks.min(2)).map(move |taken| (sticks - taken, !is_first))
///     }
/// }
///
/// let (space, states) = GameSpace::explore(&Sticks, [(10, true)], Judged::Starts, Runner::default())?;
/// let found = space.errors(&[1, 10], &vec![0.5; states.len()], GameBackup::Minimax, Runner::default())?;
/// assert_eq!([0, 1].map(|at| found.errors.errors[at].error), [0.5, 0.0]);
/// # Ok::<(), plymeter_pathology::Error>(())
/// ```
pub trait Game {
    /// A position, with all that decides who is to move.
    type State: Clone + Eq + Hash;

    /// Who is to move, or how the game has ended.
    fn turn(&self, state: &Self::State) -> Turn;

    /// Where each move leads, in a game that is not over.
    fn moves(&self, state: &Self::State) -> impl IntoIterator<Item = Self::State>;
}

/// How a position gets its value from those after its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum GameBackup {
    /// The best for the player to move
    Minimax,
    /// The chance that some move wins, if the values are independent chances
    Product,
}

impl GameBackup {
    /// For the first player, as the `values` are.
    #[inline]
    fn of(self, first_moves: bool, values: impl Iterator<Item = f64>) -> f64 {
        match (self, first_moves) {
            (Self::Minimax, true) => {
                values.fold(f64::NEG_INFINITY, |a, b| if b > a { b } else { a })
            }
            (Self::Minimax, false) => values.fold(f64::INFINITY, |a, b| if b < a { b } else { a }),
            (Self::Product, true) => 1.0 - values.map(|value| 1.0 - value).product::<f64>(),
            (Self::Product, false) => values.product(),
        }
    }
}
