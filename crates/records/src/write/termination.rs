//! Why a game ended.

use serde::{Deserialize, Serialize};

/// Why a game ended. Run folders store these under their serialized names, which must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Termination {
    /// In shogi, any position with no legal move.
    Checkmate,
    /// The engine itself gave up.
    Resignation,
    /// A shogi engine rightly claimed a win with its king in the enemy camp.
    Declaration,
    /// In shogi, a repetition by checks alone, which loses for the side that checks.
    PerpetualCheck,
    /// In chess, the side to move has no legal move and is not in check.
    Stalemate,
    /// A position came three times in chess, or four times in shogi.
    Repetition,
    /// Fifty moves of each side with no capture and no pawn move.
    FiftyMoves,
    /// Neither side has the pieces to give mate.
    InsufficientMaterial,
    /// The game reached the most plies that the run allows.
    MoveLimit,
    /// The runner ended the game by the engines' evaluations.
    Adjudication,
    /// The runner ended the game with the result that tablebases give.
    Tablebase,
    /// The move came after the flag fell.
    Time,
    /// The flag fell, and the engine did not even answer `stop`.
    Hang,
    /// The engine's process ended.
    Crash,
    /// The engine named a move that the rules do not allow.
    IllegalMove,
    /// A shogi engine claimed a win to which it had no right.
    FalseDeclaration,
}

impl Termination {
    /// As a game record or a table says it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Resignation => "resignation",
            Self::Declaration => "declaration",
            Self::PerpetualCheck => "perpetual check",
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::FiftyMoves => "fifty-move rule",
            Self::InsufficientMaterial => "insufficient material",
            Self::MoveLimit => "move limit",
            Self::Adjudication => "adjudication",
            Self::Tablebase => "tablebase",
            Self::Time => "time forfeit",
            Self::Hang => "hang",
            Self::Crash => "crash",
            Self::IllegalMove => "illegal move",
            Self::FalseDeclaration => "false declaration",
        }
    }

    /// Whether the engine that was to move failed, rather than played.
    pub fn is_forfeit(self) -> bool {
        use Termination::*;
        matches!(self, Time | Hang | Crash | IllegalMove | FalseDeclaration)
    }
}
