//! Why a game ended.

use serde::{Deserialize, Serialize};

/// Run folders store these under their serialized names, which must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Termination {
    /// In shogi, any position with no legal move.
    Checkmate,
    Resignation,
    Declaration,
    PerpetualCheck,
    Stalemate,
    Repetition,
    FiftyMoves,
    InsufficientMaterial,
    MoveLimit,
    Adjudication,
    /// The move came after the flag fell.
    Time,
    /// The flag fell, and the engine did not even answer `stop`.
    Hang,
    Crash,
    IllegalMove,
    FalseDeclaration,
}

impl Termination {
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
