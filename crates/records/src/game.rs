//! What every reader yields.

use plymeter_rating::Outcome;

use crate::names::Notation;
use crate::text::count_lines;
use crate::{Period, Reason};

/// Without an opening, shorter games than this can be the same by chance.
const PLIES_FOR_A_REPEAT: u64 = 20;

#[derive(Clone, Copy)]
pub struct Game<'a> {
    /// The first and the second player, as the file spells them.
    pub names: [&'a [u8]; 2],
    pub notation: Notation,
    pub outcome: Result<Outcome, Reason>,
    /// These two as the file spells them, or empty.
    pub event: &'a [u8],
    pub date: &'a [u8],
    pub moves: Moves,
}

/// The event of the games that plymeter plays. They all count, just as their run counted them.
pub const OWN_EVENT: &[u8] = b"plymeter";

/// A game with fewer plies may never have begun: White can move before the opponent comes.
const PLIES_OF_A_GAME: u64 = 2;

impl Game<'_> {
    #[inline(always)]
    pub fn may_be_unplayed(&self) -> bool {
        self.moves.plies < PLIES_OF_A_GAME && self.event != OWN_EVENT
    }

    #[inline]
    pub fn date(&self) -> Option<Period> {
        Period::parse(self.date)
    }
}

/// A running hash of a game's start position and moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    hash: u64,
    plies: u64,
    /// The hash where the opening ended, made odd, or 0 without an opening.
    opening: u64,
    opening_plies: u64,
}

impl Moves {
    /// A game from a position other than the standard one, given in parts.
    pub fn from_position(parts: impl IntoIterator<Item = u64>) -> Self {
        let hash = parts.into_iter().fold(1, mix);
        Self { hash, plies: 0, opening: hash | 1, opening_plies: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, code: u64) {
        self.hash = mix(self.hash, code);
        self.plies += 1;
    }

    /// Says that the moves so far came from a book.
    pub fn mark_book(&mut self) {
        if self.plies > 0 {
            (self.opening, self.opening_plies) = (self.hash | 1, self.plies);
        }
    }

    pub fn plies(&self) -> u64 {
        self.plies
    }

    pub fn opening(&self) -> Option<u64> {
        (self.opening != 0).then_some(self.opening)
    }

    /// None for a game too short to be called a repeat.
    pub fn fingerprint(&self) -> Option<u64> {
        let left_opening = self.opening != 0 && self.plies > self.opening_plies;
        (left_opening || self.plies >= PLIES_FOR_A_REPEAT).then_some(self.hash)
    }
}

/// The same on every run and machine.
#[inline]
pub fn hash_text(text: &[u8]) -> u64 {
    let (words, rest) = text.as_chunks::<8>();
    let rest = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    words.iter().map(|&word| u64::from_le_bytes(word)).fold(mix(0, rest), mix)
}

#[inline(always)]
fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A line of one of the files that are being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: usize,
    /// Counted from 1 in an archive, and 0 elsewhere.
    pub member: u32,
    /// Counted from 1 in a workbook, and 0 elsewhere.
    pub sheet: u32,
    pub line: u64,
}

/// Whole games or rows of a file. Lines are counted only when a place is asked for.
pub struct Chunk<'a> {
    pub text: &'a [u8],
    counted: usize,
    place: Place,
}

impl<'a> Chunk<'a> {
    pub fn new(text: &'a [u8], start: Place) -> Self {
        Self { text, counted: 0, place: start }
    }

    /// The place of `offset`, which must not be less than the last one asked for.
    pub fn place(&mut self, offset: usize) -> Place {
        self.place.line += count_lines(&self.text[self.counted..offset]);
        self.counted = offset;
        self.place
    }
}

/// A game with a number after a name, kept until it is known what such numbers are.
pub struct NumberedGame {
    pub names: [String; 2],
    pub outcome: Result<Outcome, Reason>,
    pub event: Box<[u8]>,
    pub date: Box<[u8]>,
    pub moves: Moves,
    /// The value of the tag that divides the games.
    pub list: String,
    pub place: Place,
}
