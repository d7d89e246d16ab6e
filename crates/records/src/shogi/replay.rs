//! Following a game on a board: to find the square that a KI2 move leaves, and to spell moves in USI.
//!
//! Whether the moves are legal is for a referee to say.

use super::Side;
use super::position::{
    BISHOP, Board, GOLD, GOTE, KING, KNIGHT, LANCE, PAWN, PROMOTED, Piece, Position, ROOK, SILVER,
    letter,
};

/// A move as KIF, KI2 and JKF write it.
#[derive(Default)]
pub struct Written {
    /// 0 for a drop, and None where the record leaves it to the reader.
    pub from: Option<u8>,
    pub to: u8,
    /// As it stands before the move.
    pub piece: Piece,
    pub promotes: bool,
    /// These two tell apart the pieces that could make the move.
    pub direction: Option<Direction>,
    pub flank: Option<Flank>,
}

impl Written {
    pub fn piece_afterwards(&self) -> Piece {
        if self.promotes { self.piece | PROMOTED } else { self.piece }
    }
}

#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Sideways,
    Back,
}

/// Where the piece comes from, as its owner sees the board.
#[derive(Clone, Copy)]
pub enum Flank {
    Left,
    Straight,
    Right,
}

/// Files to the owner's left, and ranks forward.
type Step = (i8, i8);

const STEPS: [Step; 10] =
    [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (1, -1), (-1, -1), (1, 2), (-1, 2)];

pub struct Replay {
    board: Board,
    /// The moves so far, each after a space. None if they are not wanted, or one made no sense.
    usi: Option<String>,
}

impl Replay {
    pub(super) fn new(start: &Position, spells_moves: bool) -> Self {
        Self { board: *start.board(), usi: spells_moves.then(String::new) }
    }

    pub fn usi(&self) -> Option<&str> {
        self.usi.as_deref()
    }

    pub(super) fn play(&mut self, side: Side, from: u8, to: u8, piece: Piece) {
        let placed = owned(side, piece);
        let moved = if from == 0 { placed } else { self.at(from).unwrap_or(0) };
        if piece == 0 || moved | PROMOTED != placed | PROMOTED || self.at(to).is_none() {
            self.usi = None;
            return;
        }
        (self.board[usize::from(from)], self.board[usize::from(to)]) = (0, placed);
        let Some(usi) = &mut self.usi else { return };
        let spell =
            |square: u8| [char::from(b'0' + square / 10), char::from(b'a' - 1 + square % 10)];
        usi.push(' ');
        usi.extend(if from == 0 { [letter(piece), '*'] } else { spell(from) });
        usi.extend(spell(to));
        usi.extend((moved != placed).then_some('+'));
    }

    /// The square that the move leaves, or 0 if no piece on the board can make it.
    pub(super) fn origin(&mut self, side: Side, written: &Written) -> u8 {
        let (mut only, mut count) = (0, 0);
        for (from, _) in self.attackers(side, written.to, Some(written.piece)) {
            (only, count) = (from, count + 1);
        }
        if count < 2 {
            return only;
        }
        let mut origins = Vec::new();
        for (from, (left, forward)) in self.attackers(side, written.to, Some(written.piece)) {
            let fits = match written.direction {
                Some(Direction::Forward) => forward > 0,
                Some(Direction::Sideways) => forward == 0,
                Some(Direction::Back) => forward < 0,
                None => true,
            };
            let is_straight = left == 0 && forward > 0;
            if fits && (is_straight || !matches!(written.flank, Some(Flank::Straight))) {
                origins.push(from);
            }
        }
        // Some writers do not tell a piece from one that is pinned.
        origins.retain(|&from| !self.exposes_king(side, from, written.to));
        // Sente's left is the ninth file.
        origins.sort_unstable();
        if let (Some(Flank::Left), Side::Sente) | (Some(Flank::Right), Side::Gote) =
            (written.flank, side)
        {
            origins.reverse();
        }
        if origins.is_empty() {
            self.usi = None;
        }
        origins.first().copied().unwrap_or(only)
    }

    fn at(&self, square: u8) -> Option<u8> {
        ((11..100).contains(&square) && !square.is_multiple_of(10))
            .then(|| self.board[usize::from(square)])
    }

    /// The squares of `side`'s pieces, of one `kind` or of any, that reach `to`, each with its step.
    fn attackers(
        &self,
        side: Side,
        to: u8,
        kind: Option<Piece>,
    ) -> impl Iterator<Item = (u8, Step)> {
        let steps =
            STEPS.into_iter().filter(move |&step| kind.is_none_or(|kind| range(kind, step) > 0));
        steps.filter_map(move |step @ (left, forward)| {
            let offset = 10 * left - forward;
            let back = if side == Side::Sente { -offset } else { offset };
            let (mut from, mut distance) = (to.checked_add_signed(back)?, 1);
            while self.at(from)? == 0 {
                (from, distance) = (from.checked_add_signed(back)?, distance + 1);
            }
            let found = self.at(from)?;
            let piece = kind.unwrap_or(found & !GOTE);
            (found == owned(side, piece) && distance <= range(piece, step)).then_some((from, step))
        })
    }

    fn exposes_king(&self, side: Side, from: u8, to: u8) -> bool {
        let mut after = Self { board: self.board, usi: None };
        after.play(side, from, to, self.board[usize::from(from)] & !GOTE);
        let king = after.board.iter().position(|&piece| piece == owned(side, KING));
        king.is_some_and(|king| after.attackers(side.other(), king as u8, None).next().is_some())
    }
}

fn owned(side: Side, piece: Piece) -> u8 {
    if side == Side::Gote { piece | GOTE } else { piece }
}

/// How many times in one move `piece` can make `step`.
#[inline]
fn range(piece: Piece, (left, forward): Step) -> u8 {
    const FAR: u8 = 8;
    let is_diagonal = left != 0 && forward != 0;
    let is_promoted = piece & PROMOTED != 0;
    match piece & !PROMOTED {
        _ if forward == 2 => u8::from(piece == KNIGHT),
        BISHOP if is_diagonal => FAR,
        ROOK if !is_diagonal => FAR,
        BISHOP | ROOK => u8::from(is_promoted),
        KING => 1,
        kind if kind == GOLD || is_promoted => u8::from(!is_diagonal || forward == 1),
        SILVER => u8::from(is_diagonal || forward == 1),
        PAWN if (left, forward) == (0, 1) => 1,
        LANCE if (left, forward) == (0, 1) => FAR,
        _ => 0,
    }
}
