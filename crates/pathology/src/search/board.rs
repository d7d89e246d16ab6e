//! The 8-puzzle's boards, and the variants that let the blank move in other directions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Problem;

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

/// Four bits a square, row by row, and then the blank's square. Tile t belongs on square t − 1,
/// and the blank is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(u64);

impl Board {
    pub const GOAL: Self = Self(0x80_8765_4321);

    fn tile(self, square: i32) -> u64 {
        self.0 >> (4 * square) & 15
    }

    /// Each tile's square, and the one where it belongs.
    fn tiles(self) -> impl Iterator<Item = (i32, i32)> {
        (0..9).map(move |square| (square, self.tile(square) as i32 - 1)).filter(|tile| tile.1 >= 0)
    }

    pub fn manhattan(self) -> f64 {
        let steps =
            |(at, home): (i32, i32)| (at / 3).abs_diff(home / 3) + (at % 3).abs_diff(home % 3);
        self.tiles().map(steps).sum::<u32>().into()
    }

    pub fn misplaced(self) -> f64 {
        self.tiles().filter(|(at, home)| at != home).count() as f64
    }

    fn slide(self, down: i32, right: i32) -> Option<Self> {
        let blank = self.tile(9) as i32;
        let (row, column) = (blank / 3 + down, blank % 3 + right);
        ((0..3).contains(&row) && (0..3).contains(&column)).then(|| {
            let square = 3 * row + column;
            let tile = self.tile(square);
            Self(
                self.0
                    ^ tile << (4 * square)
                    ^ tile << (4 * blank)
                    ^ ((blank ^ square) as u64) << 36,
            )
        })
    }
}

/// The directions in which a variant lets the blank move, written as in `N,S,E,W,NE`. `straight`
/// and `diagonal` stand for four each.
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
        (0..8).filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| DIRECTIONS[bit])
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
        let bits = |word: &str| match word.to_ascii_uppercase().as_str() {
            "STRAIGHT" => Ok(Self::STRAIGHT.0),
            "DIAGONAL" => Ok(!Self::STRAIGHT.0),
            name => (DIRECTIONS.iter().position(|direction| direction.0 == name))
                .map(|bit| 1 << bit)
                .ok_or_else(|| {
                    format!(
                        "'{word}' is not one of N, E, S, W, NE, SE, SW, NW, straight and diagonal"
                    )
                }),
        };
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        match words.map(bits).try_fold(0, |all, bits| bits.map(|bits| all | bits))? {
            0 => Err("name at least one direction, as in N,E,S,W".into()),
            all => Ok(Self(all)),
        }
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
