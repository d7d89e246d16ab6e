//! The protocols in which engines are addressed.

use std::fmt;

/// USI is UCI adapted to shogi, so most of their words are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// The Universal Chess Interface.
    Uci,
    /// The Universal Shogi Interface.
    Usi,
}

impl Protocol {
    /// The command that opens the handshake. The engine ends it with the same word and `ok`.
    pub(crate) fn greeting(self) -> &'static str {
        match self {
            Self::Uci => "uci",
            Self::Usi => "usi",
        }
    }

    /// The `position` command for a FEN or SFEN, or for the standard position.
    pub(crate) fn position(self, start: Option<&str>) -> String {
        match (self, start) {
            (Self::Uci | Self::Usi, None) => "position startpos".into(),
            (Self::Uci, Some(fen)) => format!("position fen {fen}"),
            (Self::Usi, Some(sfen)) => format!("position sfen {sfen}"),
        }
    }

    /// Whether `bestmove` may be `resign` or `win`.
    pub(crate) fn has_resign_and_win(self) -> bool {
        match self {
            Self::Uci => false,
            Self::Usi => true,
        }
    }

    /// Whether `go` can give byoyomi.
    pub fn has_byoyomi(self) -> bool {
        match self {
            Self::Uci => false,
            Self::Usi => true,
        }
    }

    /// Whether `go` can give the moves until the next time control.
    pub fn has_moves_to_go(self) -> bool {
        match self {
            Self::Uci => true,
            Self::Usi => false,
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.greeting().to_uppercase())
    }
}
