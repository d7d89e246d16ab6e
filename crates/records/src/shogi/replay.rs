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

/// By piece, a bit for each of [`STEPS`] that it can make, and for each that it can repeat.
const REACH: [(u16, u16); 32] = {
    let (forward, diagonals, straights) = (0b1, 0b1100_0110, 0b11_1001);
    let gold = straights | 0b110;
    let mut reach = [(0, 0); 32];
    reach[PAWN as usize] = (forward, 0);
    reach[LANCE as usize] = (forward, forward);
    reach[KNIGHT as usize] = (0b11 << 8, 0);
    reach[SILVER as usize] = (forward | diagonals, 0);
    reach[GOLD as usize] = (gold, 0);
    reach[BISHOP as usize] = (diagonals, diagonals);
    reach[ROOK as usize] = (straights, straights);
    reach[KING as usize] = (diagonals | straights, 0);
    reach[(BISHOP | PROMOTED) as usize] = (diagonals | straights, diagonals);
    reach[(ROOK | PROMOTED) as usize] = (diagonals | straights, straights);
    let mut piece = PAWN;
    while piece <= SILVER {
        reach[(piece | PROMOTED) as usize] = (gold, 0);
        piece += 1;
    }
    reach
};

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
        self.visit_attackers(side, written.to, written.piece, |from, _| {
            (only, count) = (from, count + 1)
        });
        if count < 2 {
            return only;
        }
        let mut origins = Vec::new();
        self.visit_attackers(side, written.to, written.piece, |from, (left, forward)| {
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
        });
        // Some writers do not tell a piece from one that is pinned.
        if origins.len() > 1 {
            origins.retain(|&from| !self.exposes_king(side, from, written.to));
        }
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
        self.board
            .get(usize::from(square))
            .copied()
            .filter(|_| square > 10 && !square.is_multiple_of(10))
    }

    /// Gives `visit` the square of each such `piece` of `side` that reaches `to`, with its step.
    #[inline]
    fn visit_attackers(&self, side: Side, to: u8, piece: Piece, mut visit: impl FnMut(u8, Step)) {
        let Some(&(mut steps, far_steps)) = REACH.get(usize::from(piece)) else { return };
        while steps != 0 {
            let index = steps.trailing_zeros();
            steps &= steps - 1;
            let step @ (left, forward) = STEPS[index as usize];
            let back = if side == Side::Sente { forward - 10 * left } else { 10 * left - forward };
            let mut from = to.wrapping_add_signed(back);
            while far_steps >> index & 1 == 1 && self.at(from) == Some(0) {
                from = from.wrapping_add_signed(back);
            }
            // A knight's step can pass the edge, into the next file.
            let is_in_reach = forward < 2 || (from % 10).abs_diff(to % 10) == 2;
            if self.at(from) == Some(owned(side, piece)) && is_in_reach {
                visit(from, step);
            }
        }
    }

    fn exposes_king(&self, side: Side, from: u8, to: u8) -> bool {
        let mut after = Self { board: self.board, usi: None };
        after.play(side, from, to, self.board[usize::from(from)] & !GOTE);
        let mut is_attacked = false;
        if let Some(king) = after.board.iter().position(|&piece| piece == owned(side, KING)) {
            // Only a piece that goes far can pin another.
            for piece in [LANCE, BISHOP, ROOK, BISHOP | PROMOTED, ROOK | PROMOTED] {
                after.visit_attackers(side.other(), king as u8, piece, |_, _| is_attacked = true);
            }
        }
        is_attacked
    }
}

fn owned(side: Side, piece: Piece) -> u8 {
    if side == Side::Gote { piece | GOTE } else { piece }
}
