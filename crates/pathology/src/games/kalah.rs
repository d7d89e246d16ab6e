//! Kalah, on a board of any small size.

use super::{Game, GameBackup, GameSpace, Judged, Turn};
use crate::error::{Error, Result};
use crate::limits::within;
use crate::search::Study;
use crate::sweep::Runner;

const MOST_PITS: usize = 6;
/// By the pits from 2 on. A larger game is refused at once, and not when its states reach their limit.
const MOST_SEEDS: [u32; MOST_PITS - 1] = [20, 10, 5, 3, 1];

/// Each player has so many pits with so many seeds, and a store.
///
/// A move sows one pit's seeds, one by one, into the next pits and one's own store. A last seed in
/// the store gives another move. One in an empty pit of one's own captures the seeds opposite, if
/// there are any. The game ends when a side is empty, or a store holds over half of the seeds.
#[derive(Clone, Copy, Debug)]
pub struct Kalah {
    /// On each side.
    pub pits: u32,
    /// In each pit at the start.
    pub seeds: u32,
}

/// Each side's pits in the order of sowing, with its store after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sides {
    holes: [[u8; MOST_PITS + 1]; 2],
    mover: u8,
}

impl Kalah {
    /// The errors in every position that can arise, of two heuristics: the lead in the `stores`,
    /// and the lead in all the `seeds` on each side.
    pub fn study(
        self,
        backups: &[GameBackup],
        depths: &[u32],
        seed: u64,
        runner: Runner,
    ) -> Result<Study> {
        within("the pits", self.pits, 2..=MOST_PITS as u32)?;
        within("the seeds", self.seeds, 1..=MOST_SEEDS[self.pits as usize - 2])
            .map_err(|problem| Error::Invalid(format!("with {} pits, {problem}", self.pits)))?;
        let (space, states) = GameSpace::explore(&self, [self.start()], Judged::All, runner)?;
        let by_lead_from = |first_hole: usize| {
            let estimate = |state: &Sides| {
                let [first, second] =
                    state.holes.map(|holes| f64::from(holes[first_hole..].iter().sum::<u8>()));
                0.5 + (first - second) / f64::from(4 * self.pits * self.seeds + 2)
            };
            states.iter().map(estimate).collect()
        };
        let heuristics = [
            ("stores".into(), by_lead_from(self.pits as usize)),
            ("seeds".into(), by_lead_from(0)),
        ];
        let name = format!("Kalah({}, {})", self.pits, self.seeds);
        space.study(&name, (&heuristics, backups), depths, seed, runner)
    }

    fn start(self) -> Sides {
        let side =
            std::array::from_fn(
                |hole| if hole < self.pits as usize { self.seeds as u8 } else { 0 },
            );
        Sides { holes: [side; 2], mover: 0 }
    }

    fn sow(self, mut state: Sides, pit: usize) -> Sides {
        let (mover, store) = (usize::from(state.mover), self.pits as usize);
        let (mut side, mut hole) = (mover, pit);
        for _ in 0..std::mem::take(&mut state.holes[mover][pit]) {
            hole += 1;
            if hole > store || hole == store && side != mover {
                (side, hole) = (1 - side, 0);
            }
            state.holes[side][hole] += 1;
        }
        if hole == store {
            return state;
        }
        let opposite = state.holes[1 - mover][store - 1 - hole];
        if side == mover && state.holes[mover][hole] == 1 && opposite > 0 {
            state.holes[mover][store] += 1 + opposite;
            (state.holes[mover][hole], state.holes[1 - mover][store - 1 - hole]) = (0, 0);
        }
        Sides { mover: 1 - state.mover, ..state }
    }
}

impl Game for Kalah {
    type State = Sides;

    fn turn(&self, state: &Sides) -> Turn {
        let (store, half) = (self.pits as usize, (self.pits * self.seeds) as u8);
        let is_over = state
            .holes
            .iter()
            .any(|holes| holes[store] > half || holes[..store].iter().all(|&it| it == 0));
        // At the end, each player also gets the seeds on its own side.
        let first: u8 = state.holes[0].iter().sum();
        match state.mover {
            _ if is_over => Turn::Over(0.5 + 0.5 * f64::from(first.cmp(&half) as i8)),
            0 => Turn::First,
            _ => Turn::Second,
        }
    }

    fn moves(&self, &state: &Sides) -> impl IntoIterator<Item = Sides> {
        let filled = (0..self.pits as usize)
            .filter(move |&pit| state.holes[usize::from(state.mover)][pit] > 0);
        filled.map(move |pit| self.sow(state, pit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Irving, Donkers and Uiterwijk, "Solving Kalah" (2000).
    #[test]
    fn small_boards_have_their_published_values() {
        fn value(game: &Kalah, state: Sides) -> f64 {
            match game.turn(&state) {
                Turn::Over(result) => result,
                turn => GameBackup::Minimax.of(
                    turn == Turn::First,
                    game.moves(&state).into_iter().map(|it| value(game, it)),
                ),
            }
        }
        for (pits, seeds, result) in [
            (2, 1, 1.0),
            (2, 2, 0.0),
            (2, 3, 0.0),
            (2, 4, 0.0),
            (2, 5, 1.0),
            (3, 1, 0.5),
            (3, 2, 1.0),
            (4, 1, 1.0),
        ] {
            let game = Kalah { pits, seeds };
            assert_eq!(value(&game, game.start()), result, "{game:?}");
        }
    }
}
