//! The rules of each game.
//!
//! ```
//! use plymeter_arena::{Game, Termination};
//!
//! let mut board = Game::Chess.referee(None).unwrap();
//! for played in ["f2f3", "e7e5", "g2g4", "d8h4"] {
//!     board.play(played).unwrap();
//! }
//! assert_eq!(board.ending().unwrap().termination, Termination::Checkmate);
//! ```

mod chess;
mod declaration;
mod shogi;

use plymeter_rating::Outcome;

use crate::{Side, Tablebases, Termination};
pub(crate) use chess::Chess;
pub(crate) use shogi::Shogi;

/// A legal move, spelled both ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// As engines say it.
    pub in_protocol: String,
    /// As records have it: SAN, or CSA's notation.
    pub in_record: String,
    /// Whether it restarts the count of a [`DrawRule`](crate::DrawRule).
    pub is_capture_or_pawn_move: bool,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// For White or sente.
    pub outcome: Outcome,
    /// Why.
    pub termination: Termination,
}

impl Ending {
    pub(crate) fn new(outcome: Outcome, termination: Termination) -> Self {
        Self { outcome, termination }
    }
}

/// Where a line of moves leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnd {
    /// The move with this index is illegal.
    Illegal(usize),
    /// The last move mates.
    Mate,
    /// Anywhere else.
    Open,
}

/// A position with its history.
pub trait Referee: Send {
    /// Whose turn it is.
    fn side_to_move(&self) -> Side;

    /// The position as a FEN or SFEN.
    fn position(&self) -> String;

    /// The moves that both sides have completed, with those before the FEN or SFEN it began at.
    fn full_moves(&self) -> u32;

    /// Equal for positions that count as the same in a repetition.
    fn key(&self) -> u64;

    /// Every legal move, as engines say it.
    fn legal_moves(&self) -> Vec<String>;

    /// Plays an engine's move, unless it is illegal.
    fn play(&mut self, in_protocol: &str) -> Option<Move>;

    /// Plays a book's move, which may also be spelled as in a record.
    fn play_from_book(&mut self, text: &str) -> Option<Move> {
        self.play(text)
    }

    /// Tries a line of an engine's moves, and leaves the position as it was.
    fn follow(&mut self, moves: &[&str]) -> LineEnd;

    /// How the rules end the game here, if they do.
    fn ending(&self) -> Option<Ending>;

    /// The result for White or sente, if the `tablebases` end the game here.
    fn look_up(&self, _tablebases: &Tablebases) -> Option<Outcome> {
        None
    }

    /// Whether the side to move may claim a win by entering king.
    fn may_declare(&self) -> bool {
        false
    }

    /// Whether any series of legal moves could let `side` win with the material on the board.
    fn can_win(&self, _side: Side) -> bool {
        true
    }

    /// Plays the move that `choose` picks from so many quiet developing moves. They are
    /// sorted, so that an opening made from a seed does not depend on a library's move order.
    fn play_quiet(&mut self, choose: &mut dyn FnMut(usize) -> usize) -> Option<Move>;

    /// Whether nobody is in check, and neither side could gain at once if it were to move.
    fn is_calm(&self) -> bool;
}
