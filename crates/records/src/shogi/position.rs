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
pub const GOTE: u8 = 32;

/// How many of each kind a set has.
const SET: [u8; 9] = [0, 18, 4, 4, 4, 2, 2, 4, 2];

/// By 10 × file + rank, with [`GOTE`] added to gote's pieces.
pub type Board = [u8; 100];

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

/// A start position by its names, and the squares that it empties.
pub struct Handicap {
    pub kif: &'static str,
    pub jkf: &'static str,
    squares: &'static [u8],
}

const HANDICAPS: [Handicap; 16] = [
    Handicap { kif: "香落", jkf: "KY", squares: &[11] },
    Handicap { kif: "右香落", jkf: "KY_R", squares: &[91] },
    Handicap { kif: "角落", jkf: "KA", squares: &[22] },
    Handicap { kif: "飛車落", jkf: "HI", squares: &[82] },
    Handicap { kif: "飛落", jkf: "HI", squares: &[82] },
    Handicap { kif: "飛香落", jkf: "HIKY", squares: &[82, 11] },
    Handicap { kif: "二枚落", jkf: "2", squares: &[82, 22] },
    Handicap { kif: "三枚落", jkf: "3", squares: &[82, 22, 11] },
    Handicap { kif: "四枚落", jkf: "4", squares: &[82, 22, 11, 91] },
    Handicap { kif: "五枚落", jkf: "5", squares: &[82, 22, 11, 91, 81] },
    Handicap { kif: "左五枚落", jkf: "5_L", squares: &[82, 22, 11, 91, 21] },
    Handicap { kif: "六枚落", jkf: "6", squares: &[82, 22, 11, 91, 21, 81] },
    Handicap { kif: "左七枚落", jkf: "7_L", squares: &[82, 22, 11, 91, 21, 81, 31] },
    Handicap { kif: "右七枚落", jkf: "7_R", squares: &[82, 22, 11, 91, 21, 81, 71] },
    Handicap { kif: "八枚落", jkf: "8", squares: &[82, 22, 11, 91, 21, 81, 31, 71] },
    Handicap { kif: "十枚落", jkf: "10", squares: &[82, 22, 11, 91, 21, 81, 31, 71, 41, 61] },
];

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

    /// Sets up the handicap that `is_meant`, in which gote starts.
    pub fn set_handicap(&mut self, is_meant: impl Fn(&Handicap) -> bool) {
        self.set_standard();
        self.mover = Side::Gote;
        let known = HANDICAPS.iter().find(|handicap| is_meant(handicap));
        // A handicap of another name has no known squares, so it is marked by taking the king.
        for &square in known.map_or(&[51][..], |handicap| handicap.squares) {
            self.put(Side::Gote, square, 0);
        }
    }

    pub fn board(&self) -> &Board {
        self.board.as_ref().unwrap_or(&STANDARD)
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
            let placed =
                self.board().iter().filter(|&&other| other % PROMOTED == piece).count() as u8;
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
        let board = self.board();
        if *board == STANDARD && self.hands == [[0; 9]; 2] && self.mover == Side::Sente {
            return Moves::default();
        }
        let parts = board.iter().chain(self.hands.as_flattened()).map(|&part| u64::from(part));
        Moves::from_position(parts.chain([self.mover as u64]))
    }

    pub fn sfen(&self) -> String {
        let ranks: Vec<_> = (1..=9).map(|rank| self.sfen_of_rank(rank)).collect();
        let mut hands = String::new();
        for (hand, owner) in self.hands.iter().zip([0, GOTE]) {
            for piece in [ROOK, BISHOP, GOLD, SILVER, KNIGHT, LANCE, PAWN] {
                match hand[usize::from(piece)] {
                    0 => continue,
                    1 => {}
                    count => hands += &count.to_string(),
                }
                hands.push(letter(piece | owner));
            }
        }
        let mover = if self.mover == Side::Sente { 'b' } else { 'w' };
        format!("{} {mover} {} 1", ranks.join("/"), if hands.is_empty() { "-" } else { &hands })
    }

    fn sfen_of_rank(&self, rank: usize) -> String {
        let pieces: Vec<_> = (1..=9).rev().map(|file| self.board()[10 * file + rank]).collect();
        let mut text = String::new();
        for run in pieces.chunk_by(|&a, &b| a == 0 && b == 0) {
            if run[0] == 0 {
                text += &run.len().to_string();
            } else {
                text.extend((run[0] & PROMOTED != 0).then_some('+'));
                text.push(letter(run[0]));
            }
        }
        text
    }
}

/// As SFEN and USI write a piece: in lower case if it is gote's.
pub fn letter(piece: u8) -> char {
    let letter = char::from(b"?PLNSBRGK???????"[usize::from(piece % PROMOTED)]);
    if piece & GOTE == 0 { letter } else { letter.to_ascii_lowercase() }
}
