//! Shogi records. Both formats give the same hash for a game, so a copy in the other is a repeat.

pub mod csa;
pub mod kif;
mod position;

use plymeter_rating::Outcome;

use crate::collector::Collector;
use crate::game::{Game, Moves, Place};
use crate::spellings::Notation;
use crate::{Period, Reason};
use position::{Piece, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Side {
    #[default]
    Sente,
    Gote,
}

impl Side {
    fn other(self) -> Self {
        if self == Self::Sente { Self::Gote } else { Self::Sente }
    }

    /// A win for this side, as sente's outcome.
    fn wins(self) -> Outcome {
        if self == Self::Sente { Outcome::Win } else { Outcome::Loss }
    }
}

/// What a closing marker says.
#[derive(Clone, Copy)]
enum Ending {
    MoverLoses,
    MoverWins,
    Loses(Side),
    Draw,
    Unfinished,
}

/// A game as far as it has been read.
#[derive(Default)]
struct Record<'a> {
    /// Sente's and gote's.
    names: [Option<&'a [u8]>; 2],
    date: &'a [u8],
    position: Position,
    /// None until the first move fixes the start position.
    moves: Option<Moves>,
    last_mover: Option<Side>,
    /// Sente's, once a marker has been read.
    outcome: Option<Result<Outcome, Reason>>,
}

impl Record<'_> {
    fn is_blank(&self) -> bool {
        self.names == [None; 2] && self.moves.is_none() && self.outcome.is_none()
    }

    fn mover(&self) -> Side {
        self.last_mover.map_or(self.position.mover, Side::other)
    }

    /// Squares are 10 × file + rank, and a drop comes from 0. `piece` is as it stands afterwards.
    #[inline]
    fn play(&mut self, side: Side, from: u8, to: u8, piece: Piece) {
        if self.outcome.is_some() {
            return;
        }
        let moves = self.moves.get_or_insert_with(|| {
            self.position.mover = side;
            self.position.start()
        });
        moves.push(u64::from_le_bytes([from, to, piece, 0, 0, 0, 0, 0]));
        self.last_mover = Some(side);
    }

    fn mark_book(&mut self) {
        if let Some(moves) = &mut self.moves {
            moves.mark_book();
        }
    }

    /// The first marker counts: servers log what a client goes on sending.
    fn end(&mut self, ending: Ending) {
        let outcome = match ending {
            Ending::MoverLoses => Ok(self.mover().other().wins()),
            Ending::MoverWins => Ok(self.mover().wins()),
            Ending::Loses(side) => Ok(side.other().wins()),
            Ending::Draw => Ok(Outcome::Draw),
            Ending::Unfinished => Err(Reason::NoResult),
        };
        self.outcome.get_or_insert(outcome);
    }

    fn add_to(self, collector: &mut Collector, place: impl FnOnce() -> Place) {
        if self.is_blank() {
            return;
        }
        let mut game = Game {
            names: self.names.map(Option::unwrap_or_default),
            notation: Notation::Shogi,
            outcome: self.outcome.unwrap_or(Err(Reason::NoResult)),
            date: collector.settings.needs_dates().then(|| Period::parse(self.date)).flatten(),
            moves: self.moves.unwrap_or_else(|| self.position.start()),
        };
        if self.position.is_handicap() {
            if !collector.settings.keep_handicap {
                game.outcome = game.outcome.and(Err(Reason::Handicap));
            } else if self.position.mover == Side::Gote {
                // The giver of a handicap sits as gote but is the first player.
                game.names.reverse();
                game.outcome = game.outcome.map(Outcome::reversed);
            }
        }
        collector.add_game(&game, place);
    }
}
