//! What a run keeps of its games: who met, and how each game went.

use std::ops::AddAssign;

use plymeter_rating::sprt::Sequence;
use plymeter_rating::{Outcome, Score, Tally};
use serde::{Deserialize, Serialize};

use crate::{Side, Termination};

/// One place in a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    /// Counted from 0 in schedule order.
    pub number: u64,
    /// Indexes into the run's engines. Engine `i` is White or sente in game `i`.
    pub engines: [usize; 2],
    /// How many rounds these two engines were given before, which picks the opening.
    pub opening: u64,
}

/// What an engine spent on its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort {
    /// Its searches.
    pub moves: u64,
    /// 0 if the engine reports none.
    pub nodes: u64,
    /// Their time, without the reading of positions on a clock.
    pub microseconds: u64,
    /// Moves that went well past the engine's limit.
    pub overruns: u64,
}

impl Effort {
    /// The mean, if the engine reports nodes.
    pub fn nodes_a_move(&self) -> Option<f64> {
        (self.nodes > 0).then(|| self.nodes as f64 / self.moves as f64)
    }

    /// The mean, if the engine has moved.
    pub fn seconds_a_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.microseconds as f64 / 1e6 / self.moves as f64)
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.microseconds = self.microseconds.saturating_add(other.microseconds);
        self.overruns = self.overruns.saturating_add(other.overruns);
    }
}

/// A finished game, without its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSummary {
    /// For White or sente.
    pub outcome: Outcome,
    /// Why it ended.
    pub termination: Termination,
    /// Whose turn it was at the end: the side at fault in a forfeit.
    pub to_move: Side,
    /// A hash of the start position and all the moves.
    pub moves: u64,
    /// White's or sente's, then the opponent's.
    pub effort: [Effort; 2],
    /// The run has had this very game before, so it counts for nothing. Set by the run.
    #[serde(skip)]
    pub is_repeat: bool,
}

impl GameSummary {
    /// Whether either engine played a move.
    pub(crate) fn left_opening(&self) -> bool {
        use Termination::*;
        let last_search_gave_no_move = match self.termination {
            Resignation | Declaration | IllegalMove | FalseDeclaration => true,
            Adjudication => self.outcome != Outcome::Draw,
            _ => false,
        };
        let searches = self.effort[0].moves.saturating_add(self.effort[1].moves);
        searches > u64::from(last_search_gave_no_move)
    }
}

/// The games that two engines have played from one opening: a pair, or a single game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Who met.
    pub pairing: Pairing,
    /// The pairing's first engine is White or sente here.
    pub first: GameSummary,
    /// The same opening with the sides swapped, unless the run plays single games.
    pub second: Option<GameSummary>,
}

impl Round {
    /// Its one or two games.
    pub fn games(&self) -> impl Iterator<Item = &GameSummary> {
        std::iter::once(&self.first).chain(&self.second)
    }

    /// Adds both results of the engine with the index `candidate`, if this is a pair and neither
    /// game is a repeat.
    pub fn add_to_test(&self, test: &mut Sequence, candidate: usize) {
        let Some(second) = self.second.filter(|_| !self.has_repeat()) else { return };
        let firsts = [self.first.outcome, second.outcome.reversed()];
        let is_first = self.pairing.engines[0] == candidate;
        test.add(if is_first { firsts } else { firsts.map(Outcome::reversed) });
    }

    /// The engine that had `side` in a game.
    pub fn engine(&self, game: usize, side: Side) -> usize {
        self.pairing.engines[game ^ side as usize]
    }

    /// Whether a game repeats an earlier one.
    pub fn has_repeat(&self) -> bool {
        self.games().any(|game| game.is_repeat)
    }

    /// Each game's outcome for White or sente, or None if it is missing or a repeat.
    pub fn outcomes(&self) -> [Option<Outcome>; 2] {
        [Some(self.first), self.second].map(|game| Some(game.filter(|it| !it.is_repeat)?.outcome))
    }

    /// Adds the games that are no repeats to a tally whose ids are the run's engine indexes.
    pub fn add_to(&self, tally: &mut Tally) {
        let [a, b] = self.pairing.engines.map(|engine| engine as u32);
        let [first, second] = self.outcomes().map(|it| it.map_or(Score::default(), Score::from));
        tally.add_opening(a, b, first, second);
    }

    /// The same round, in a run whose engine `i` has the index `indexes[i]`.
    pub(crate) fn renumbered(mut self, indexes: &[usize]) -> Self {
        self.pairing.engines = self.pairing.engines.map(|engine| indexes[engine]);
        self
    }
}
