//! The games that can be played.
//!
//! A game is three separate things: rules, which a [`Referee`] knows; a [`Protocol`], in which its
//! engines are addressed; and a [`RecordFormat`], in which it is saved. Every `match` on [`Game`] is
//! in this file and has no wildcard, so a new game does not compile until it has all three.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::referee::{Chess, Referee, Shogi};
use crate::{Protocol, RecordFormat};

/// The World Computer Shogi Championship's limit.
const SHOGI_PLIES: u32 = 320;

/// What is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "a doc comment would become a line of `--help`")]
pub enum Game {
    Chess,
    Chess960,
    Shogi,
}

impl Game {
    /// A referee at a FEN, EPD or SFEN, or at the standard position. The error says what is wrong.
    pub fn referee(self, position: Option<&str>) -> Result<Box<dyn Referee>, String> {
        Ok(match self {
            Self::Chess => Box::new(Chess::standard(position)?),
            Self::Chess960 => Box::new(Chess::chess960(position)?),
            Self::Shogi => Box::new(Shogi::new(position)?),
        })
    }

    /// The protocol that its engines speak.
    pub fn protocol(self) -> Protocol {
        match self {
            Self::Chess | Self::Chess960 => Protocol::Uci,
            Self::Shogi => Protocol::Usi,
        }
    }

    /// The game that an engine of this protocol plays unless it is told of a variant.
    pub fn main_of(protocol: Protocol) -> Self {
        match protocol {
            Protocol::Uci => Self::Chess,
            Protocol::Usi => Self::Shogi,
        }
    }

    /// The format in which a run saves it.
    pub fn record_format(self) -> RecordFormat {
        match self {
            Self::Chess | Self::Chess960 => RecordFormat::Pgn,
            Self::Shogi => RecordFormat::Csa,
        }
    }

    /// The length at which a game is drawn, where its rules would let it go on for ever.
    pub fn usual_max_plies(self) -> Option<u32> {
        match self {
            Self::Chess | Self::Chess960 => None,
            Self::Shogi => Some(SHOGI_PLIES),
        }
    }

    /// Whether Syzygy tablebases are of this game.
    pub fn has_tablebases(self) -> bool {
        match self {
            Self::Chess | Self::Chess960 => true,
            Self::Shogi => false,
        }
    }

    /// What sets it apart from its protocol's main game, if anything does.
    pub fn variant(self) -> Option<Variant> {
        match self {
            Self::Chess | Self::Shogi => None,
            Self::Chess960 => Some(Variant {
                pgn_name: "Chess960",
                option: ("UCI_Chess960", "true"),
                start_positions: 960,
                start_position: Chess::chess960_start,
            }),
        }
    }
}

/// A game that engines and records must be told about, and that has no one start position.
pub struct Variant {
    /// Its `Variant` tag.
    pub pgn_name: &'static str,
    /// The engine option that selects it, with its value.
    pub option: (&'static str, &'static str),
    /// How many there are.
    pub start_positions: u32,
    /// The FEN with this number, counted from 0.
    pub start_position: fn(u32) -> String,
}

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(out)
    }
}
