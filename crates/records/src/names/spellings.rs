//! Names as files spell them. Two are looked up for every game, so short ones are kept as numbers.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use crate::text::{Origin, decode};

/// How the bytes of a name become text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    Table,
    /// With `\"` and `\\` for a quote and a backslash. Any other backslash is itself.
    PgnTag,
    Shogi,
}

impl Notation {
    pub fn text(self, spelling: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Table => decode(spelling, Origin::Anywhere),
            Self::Shogi => decode(spelling, Origin::Japan),
            Self::PgnTag => {
                let text = decode(spelling, Origin::Anywhere);
                if !text.contains('\\') {
                    return text;
                }
                let parts: Vec<_> = text.split(r"\\").map(|x| x.replace(r#"\""#, "\"")).collect();
                parts.join(r"\").into()
            }
        }
    }
}

pub struct Spellings<T> {
    short: HashMap<Short, T>,
    long: [HashMap<Box<[u8]>, T>; 3],
}

impl<T: Copy> Spellings<T> {
    pub fn new() -> Self {
        Self { short: HashMap::default(), long: Default::default() }
    }

    #[inline(always)]
    pub fn get(&self, spelling: &[u8], notation: Notation) -> Option<T> {
        match Short::new(spelling, notation) {
            Some(short) => self.short.get(&short).copied(),
            None => self.long[notation as usize].get(spelling).copied(),
        }
    }

    pub fn insert(&mut self, spelling: &[u8], notation: Notation, value: T) {
        match Short::new(spelling, notation) {
            Some(short) => self.short.insert(short, value),
            None => self.long[notation as usize].insert(spelling.into(), value),
        };
    }
}

/// Up to 32 bytes, as words from the start and from the end that overlap as far as they must.
#[derive(Eq)]
struct Short {
    words: [u64; 4],
    /// The length and the notation.
    shape: u64,
}

impl Short {
    #[inline(always)]
    fn new(bytes: &[u8], notation: Notation) -> Option<Self> {
        let length = bytes.len();
        let word = |at: usize| bytes[at..].first_chunk().map_or(0, |&x| u64::from_le_bytes(x));
        let half = |at: usize| bytes[at..].first_chunk().map_or(0, |&x| u32::from_le_bytes(x));
        // With the length known, overlapping words still tell all names apart.
        let words = match length {
            33.. => return None,
            8.. => {
                let (last, inner) = (length - 8, (length - 8).min(8));
                [word(0), word(inner), word(last - inner), word(last)]
            }
            4.. => [half(0).into(), half(length - 4).into(), 0, 0],
            _ => [bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0, 0, 0],
        };
        Some(Self { words, shape: (length as u64) << 8 | notation as u64 })
    }
}

impl PartialEq for Short {
    /// Word by word: a wider load of words that were just stored would stall.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let ([a, b, c, d], [e, f, g, h]) = (self.words, other.words);
        self.shape == other.shape && a == e && d == h && b == f && c == g
    }
}

impl Hash for Short {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [a, b, c, d] = self.words;
        (a, b, c, d.wrapping_add(self.shape)).hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_of_a_name_counts() {
        let mut spellings = Spellings::new();
        for length in 0..40 {
            for changed in 0..=length {
                let name: Vec<_> = (0..length).map(|at| u8::from(at == changed)).collect();
                assert_eq!(spellings.get(&name, Notation::Table), None);
                spellings.insert(&name, Notation::Table, changed);
                assert_eq!(spellings.get(&name, Notation::Table), Some(changed));
                assert_eq!(spellings.get(&name, Notation::Shogi), None);
            }
        }
    }
}
