//! The 8-puzzle's boards, and the variants that let the blank move in other directions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::space::Problem;

/// Each way that the blank can move, in rows down and columns right.
const DIRECTIONS: [(&str, i32, i32); 8] = [
    ("N", -1, 0),
    ("E", 0, 1),
    ("S", 1, 0),
    ("W", 0, -1),
    ("NE", -1, 1),
    ("SE", 1, 1),
    ("SW", 1, -1),
    ("NW", -1, -1),
];

/// One arrangement of the 8-puzzle's tiles: the state of the [`Problem`] that [`Moves`] is.
// Four bits a square, row by row, and then the blank's square. Tile t belongs on square t − 1, and
// the blank is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(u64);

/// The field after the nine squares, which holds the blank's square.
const BLANK_FIELD: i32 = 9;

impl Board {
    /// The tiles 1 to 8 row by row, and then the blank.
    pub const GOAL: Self = Self(0x80_8765_4321);

    /// The rows and columns between each tile and its place, in all.
    pub fn manhattan(self) -> f64 {
        self.tiles().map(|(at, home)| steps_between(at, home)).sum::<u32>().into()
    }

    /// The number of tiles that are out of place.
    pub fn misplaced(self) -> f64 {
        self.tiles().filter(|(at, home)| at != home).count() as f64
    }

    fn field(self, index: i32) -> i32 {
        ((self.0 >> (4 * index)) & 0xf) as i32
    }

    fn with_field(self, index: i32, value: i32) -> Self {
        let shift = 4 * index;
        Self((self.0 & !(0xf << shift)) | ((value as u64) << shift))
    }

    /// Each tile's square, and the one where it belongs.
    fn tiles(self) -> impl Iterator<Item = (i32, i32)> {
        let squares = (0..9).map(move |square| (square, self.field(square) - 1));
        squares.filter(|&(_, home)| home >= 0)
    }

    /// The board after the blank has moved so far, unless that takes it off the board.
    fn slide(self, down: i32, right: i32) -> Option<Self> {
        let blank = self.field(BLANK_FIELD);
        let (row, column) = (blank / 3 + down, blank % 3 + right);
        if !(0..3).contains(&row) || !(0..3).contains(&column) {
            return None;
        }
        let square = 3 * row + column;
        let moved = self.with_field(blank, self.field(square));
        Some(moved.with_field(square, 0).with_field(BLANK_FIELD, square))
    }
}

/// The rows and columns from one square to another.
fn steps_between(from: i32, to: i32) -> u32 {
    (from / 3).abs_diff(to / 3) + (from % 3).abs_diff(to % 3)
}

/// The directions in which a variant lets the blank move, written as in `N,S,E,W,NE`. `straight`
/// and `diagonal` stand for four each.
// One bit for each of the `DIRECTIONS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Moves(u8);

impl Moves {
    /// The standard puzzle.
    pub const STRAIGHT: Self = Self(0x0f);

    /// Every set of at least one direction.
    pub(super) fn every() -> impl Iterator<Item = Self> {
        (1..=u8::MAX).map(Self)
    }

    pub(super) fn bits(self) -> u8 {
        self.0
    }

    fn directions(self) -> impl Iterator<Item = (&'static str, i32, i32)> {
        (0..8).filter(move |bit| self.0 & (1 << bit) != 0).map(|bit| DIRECTIONS[bit])
    }
}

impl Problem for Moves {
    type State = Board;

    fn moves(&self, board: &Board) -> impl IntoIterator<Item = (Board, f64)> {
        self.directions().filter_map(|(_, down, right)| Some((board.slide(down, right)?, 1.0)))
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == Board::GOAL
    }
}

impl FromStr for Moves {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut bits = 0;
        for word in text.split([',', ' ']).filter(|word| !word.is_empty()) {
            bits |= bits_of(word).ok_or_else(|| {
                format!("'{word}' is not one of N, E, S, W, NE, SE, SW, NW, straight and diagonal")
            })?;
        }
        if bits == 0 {
            return Err("name at least one direction, as in N,E,S,W".into());
        }
        Ok(Self(bits))
    }
}

/// The directions that one word stands for.
fn bits_of(word: &str) -> Option<u8> {
    match word.to_ascii_uppercase().as_str() {
        "STRAIGHT" => Some(Moves::STRAIGHT.0),
        "DIAGONAL" => Some(!Moves::STRAIGHT.0),
        word => DIRECTIONS.iter().position(|&(name, ..)| name == word).map(|bit| 1 << bit),
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.directions().map(|(name, ..)| name).collect::<Vec<_>>().join(","))
    }
}

impl From<Moves> for String {
    fn from(moves: Moves) -> Self {
        moves.to_string()
    }
}

impl TryFrom<String> for Moves {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
