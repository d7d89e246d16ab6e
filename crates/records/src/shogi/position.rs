//! A start position, known well enough to compare it with others and to count its pieces.

use super::Side;
use crate::game::Moves;

/// A kind of piece, with [`PROMOTED`] added if it is. 0 is none.
pub type Piece = u8;

pub const PAWN: Piece = 1;
pub const LANCE: Piece = 2;
pub const KNIGHT: Piece = 3;
pub const SILVER: Piece = 4;
pub const BISHOP: Piece = 5;
pub const ROOK: Piece = 6;
pub const GOLD: Piece = 7;
pub const KING: Piece = 8;
pub const PROMOTED: Piece = 16;
const GOTE: u8 = 32;

/// How many of each kind a set has.
const SET: [u8; 9] = [0, 18, 4, 4, 4, 2, 2, 4, 2];

/// By 10 × file + rank, with [`GOTE`] added to gote's pieces.
type Board = [u8; 100];

const STANDARD: Board = {
    let back = [LANCE, KNIGHT, SILVER, GOLD, KING, GOLD, SILVER, KNIGHT, LANCE];
    let mut board = [0; 100];
    let mut file = 1;
    while file <= 9 {
        board[10 * file + 1] = back[file - 1] | GOTE;
        board[10 * file + 3] = PAWN | GOTE;
        board[10 * file + 7] = PAWN;
        board[10 * file + 9] = back[file - 1];
        file += 1;
    }
    (board[82], board[22], board[28], board[88]) = (ROOK | GOTE, BISHOP | GOTE, ROOK, BISHOP);
    board
};

#[derive(Default)]
pub struct Position {
    /// None stands for the standard one.
    board: Option<Board>,
    hands: [[u8; 9]; 2],
    pub mover: Side,
}

impl Position {
    /// Sets up the standard board, so that pieces can be taken from it.
    pub fn set_standard(&mut self) {
        self.board = Some(STANDARD);
    }

    /// The first piece put on a board that was not set up finds it empty. Square 0 is the hand.
    #[inline]
    pub fn put(&mut self, side: Side, square: u8, piece: Piece) {
        if square == 0 {
            return self.give(side, piece, 1);
        }
        if let Some(square) = self.board.get_or_insert([0; 100]).get_mut(usize::from(square)) {
            *square = if side == Side::Gote && piece != 0 { piece | GOTE } else { piece };
        }
    }

    pub fn give(&mut self, side: Side, piece: Piece, count: u8) {
        if let Some(held) = self.hands[side as usize].get_mut(usize::from(piece)) {
            *held = held.saturating_add(count);
        }
    }

    /// Puts every piece that is nowhere yet, but for kings, in a hand.
    pub fn give_rest(&mut self, side: Side) {
        for piece in PAWN..KING {
            let board = self.board.as_ref().unwrap_or(&STANDARD);
            let placed = board.iter().filter(|&&other| other % PROMOTED == piece).count() as u8;
            let held = self.hands.map(|hand| hand[usize::from(piece)]);
            let rest = [placed, held[0], held[1]].into_iter();
            self.give(side, piece, rest.fold(SET[usize::from(piece)], u8::saturating_sub));
        }
    }

    pub fn is_handicap(&self) -> bool {
        let held = self.hands.as_flattened().iter().map(|&count| usize::from(count)).sum::<usize>();
        self.board.is_some_and(|board| held + board.iter().filter(|&&x| x != 0).count() < 40)
    }

    pub fn start(&self) -> Moves {
        let board = self.board.as_ref().unwrap_or(&STANDARD);
        if *board == STANDARD && self.hands == [[0; 9]; 2] && self.mover == Side::Sente {
            return Moves::default();
        }
        let parts = board.iter().chain(self.hands.as_flattened()).map(|&part| u64::from(part));
        Moves::from_position(parts.chain([self.mover as u64]))
    }
}
