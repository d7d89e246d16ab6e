//! A game's moves, comments and closing result.
//!
//! Bit masks over 64 bytes find the comments and the moves outside them. Whatever is rare, such as
//! a variation, a book mark or the result, stops the scan and is looked at byte by byte.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use plymeter_rating::Outcome;

use super::tags::starts_with_tag;
use crate::game::Moves;
use crate::lanes::{Block, Lanes, block_at};
use crate::limits::PGN_LOOKAHEAD;
use crate::text::line_end;

/// Bytes passed at a step. The other eight of a block show the end of a move that starts late.
const STRIDE: usize = 56;

/// A result as a tag or a closing marker spells it.
#[inline(always)]
pub fn outcome(text: &[u8]) -> Option<Outcome> {
    match text {
        b"1-0" => Some(Outcome::Win),
        b"0-1" => Some(Outcome::Loss),
        b"1/2-1/2" => Some(Outcome::Draw),
        b"" | b"*" => None,
        _ => rare_outcome(text),
    }
}

fn rare_outcome(text: &[u8]) -> Option<Outcome> {
    let text = text.get(..text.len().min(32))?;
    // The one byte that is not UTF-8 in a result is Latin-1's half.
    let text =
        str::from_utf8(text).map_or_else(|_| encoding_rs::mem::decode_latin1(text), Into::into);
    match text.replace(['–', '−', ':'], "-").replace(',', ".").replace(' ', "").as_str() {
        "1-0" | "1.0-0.0" => Some(Outcome::Win),
        "0-1" | "0.0-1.0" => Some(Outcome::Loss),
        "1/2-1/2" | "1/2" | "0.5-0.5" | "½-½" | "=-=" => Some(Outcome::Draw),
        _ => None,
    }
}

/// The result that closes a game. `*` has no outcome.
pub type Marker = Option<Outcome>;

/// What is kept of a game's main line.
pub trait MainLine: Default {
    /// Whether to be given the words that start with a digit too, and to pass remarks that start
    /// with `#` or `%` within a line. Both are common in books, and would slow the count of games.
    const EVERY_WORD: bool;

    /// Takes the word that starts at `at`, whose first eight bytes are `code`.
    fn word(&mut self, text: &[u8], at: usize, code: u64);

    /// Is told that the moves so far came from a book.
    fn mark_book(&mut self) {}
}

impl MainLine for Moves {
    const EVERY_WORD: bool = false;

    #[inline(always)]
    fn word(&mut self, _: &[u8], _: usize, code: u64) {
        self.push(code);
    }

    fn mark_book(&mut self) {
        Moves::mark_book(self);
    }
}

pub struct Movetext<M> {
    pub moves: M,
    pub marker: Option<Marker>,
    /// After the marker, or at the next game's first tag.
    pub end: usize,
}

#[inline(always)]
pub fn read<M: MainLine>(lanes: impl Lanes, text: &[u8], start: usize, moves: M) -> Movetext<M> {
    let bare_result = match text[start..] {
        [b'1', b'-', b'0', ..=b' ', ..] => Some((Outcome::Win, 3)),
        [b'0', b'-', b'1', ..=b' ', ..] => Some((Outcome::Loss, 3)),
        [b'1', b'/', b'2', b'-', b'1', b'/', b'2', ..=b' ', ..] => Some((Outcome::Draw, 7)),
        _ => None,
    };
    if let Some((outcome, length)) = bare_result {
        return Movetext { moves, marker: Some(Some(outcome)), end: start + length };
    }
    let mut scan = Scan { text, start, at: start, moves, in_comment: false, variations: 0 };
    while scan.find_rarity(lanes) {
        if let Break(marker) = scan.pass_rarity() {
            return Movetext { moves: scan.moves, marker, end: scan.at };
        }
    }
    Movetext { moves: scan.moves, marker: None, end: text.len() }
}

struct Scan<'a, M> {
    text: &'a [u8],
    start: usize,
    at: usize,
    moves: M,
    in_comment: bool,
    variations: u32,
}

impl<M: MainLine> Scan<'_, M> {
    /// Takes the moves up to the next rare byte. Returns false if the text ends first.
    #[inline(always)]
    fn find_rarity(&mut self, lanes: impl Lanes) -> bool {
        let mut spare = [0; 64];
        let (mut at, mut moves, mut in_comment) =
            (self.at, mem::take(&mut self.moves), self.in_comment);
        let (mut in_word, mut line_starts) = (0, 0);
        let main_line = if self.variations == 0 { u64::MAX } else { 0 };
        let found = loop {
            if at >= self.text.len() {
                break false;
            }
            let block = block_at(self.text, at, &mut spare);
            let (opens, closes) = (lanes.equal(block, b'{'), lanes.equal(block, b'}'));
            // Adding a brace's bit sends a carry up to the next closing brace.
            let sum = (!closes).wrapping_add(opens).wrapping_add(in_comment.into());
            let was_inside = sum ^ !closes ^ opens;
            let outside = !(was_inside | opens);

            let lower = lowercase(block);
            let letters = lanes.within(&lower, b'a', b'z');
            let dashes = lanes.equal(block, b'-');
            let words =
                letters | dashes | lanes.within(block, b'0', b'9') | lanes.equal(block, b'=');
            let (brackets, newlines) =
                (lanes.equal(block, b'['), lanes.within(block, b'\n', b'\r'));
            let marks = lanes.within(block, b'(', b'*') | lanes.equal(block, b';') | brackets;
            let mut marks = marks | (dashes & !(letters >> 1));
            if M::EVERY_WORD {
                marks |= lanes.within(block, b'#', b'%');
            }
            let line_marks = (brackets | lanes.equal(block, b'%')) & (newlines << 1 | line_starts);
            let b = lanes.equal(&lower, b'b');
            let maybe_book = opens & !was_inside & (b >> 1 | (b >> 2 & !(words >> 1)));
            let rare = (marks & outside) | line_marks | maybe_book;

            let stop = (rare | 1 << STRIDE).trailing_zeros() as usize;
            let initials = if M::EVERY_WORD { words } else { letters };
            let starts = initials & outside & !(words << 1 | in_word);
            let mut starts = starts & ((1 << stop) - 1) & main_line;
            while starts != 0 {
                let start = (starts.trailing_zeros() as usize).min(STRIDE);
                let length = (!(words >> start) | 0x100).trailing_zeros();
                let word = u64::from_le_bytes(*block[start..].first_chunk().unwrap_or(&[0; 8]));
                moves.word(self.text, at + start, word & u64::MAX >> (64 - 8 * length));
                starts &= starts - 1;
            }
            if stop < STRIDE {
                (at, in_comment) = (at + stop, was_inside >> stop & 1 == 1);
                break true;
            }
            // A fixed step lets the next block load before this one is done.
            at += STRIDE;
            in_comment = was_inside >> STRIDE & 1 == 1;
            (in_word, line_starts) = (words >> (STRIDE - 1) & 1, newlines >> (STRIDE - 1) & 1);
        };
        (self.at, self.moves, self.in_comment) = (at, moves, in_comment);
        found
    }

    /// Deals with the rare byte. Breaks if the game ends here.
    fn pass_rarity(&mut self) -> ControlFlow<Option<Marker>> {
        let (text, at) = (self.text, self.at);
        self.at += 1;
        match text[at] {
            b'[' if starts_with_tag(&text[at..]) => {
                let quoted = self.in_comment.then(|| closing_brace(text, at)).flatten();
                self.at = quoted.unwrap_or(at);
                if quoted.is_none() {
                    return Break(None);
                }
            }
            _ if self.in_comment => {}
            b'{' => {
                self.in_comment = true;
                if self.variations == 0 && is_book_comment(&text[self.at..]) {
                    self.moves.mark_book();
                }
            }
            // After a move this is a mate, not a remark.
            b'#' if at > self.start && text[at - 1] > b' ' => {}
            b';' | b'%' | b'#' => self.at = line_end(text, at),
            b'(' => self.variations += 1,
            b')' => self.variations = self.variations.saturating_sub(1),
            b'*' if is_drop(text, at) => {}
            b'*' if self.variations == 0 => return Break(Some(None)),
            b'-' if self.variations == 0 => {
                if let Some(outcome) = self.pass_dash(at) {
                    return Break(Some(Some(outcome)));
                }
            }
            _ => {}
        }
        Continue(())
    }

    /// A dash that no letter follows is part of a result, of castling with zeros, or of nothing.
    fn pass_dash(&mut self, dash: usize) -> Option<Outcome> {
        const LONGEST_SIDE: usize = 4;
        let in_score = |byte: &&u8| matches!(byte, b'.'..=b'9' | b'=' | 0xc2 | 0xbd);
        let before = self.text[self.start..dash].iter().rev().take(LONGEST_SIDE);
        let after = self.text[dash + 1..].iter().take(LONGEST_SIDE);
        let (start, end) = (
            dash - before.take_while(in_score).count(),
            dash + 1 + after.take_while(in_score).count(),
        );
        let word = &self.text[start..end];
        if word == b"0-0" || word.ends_with(b".0-0") {
            let long = self.text[end..].starts_with(b"-0");
            let letters = if long { *b"O-O-O\0\0\0" } else { *b"O-O\0\0\0\0\0" };
            self.moves.word(self.text, dash, u64::from_le_bytes(letters));
            self.at = end + if long { 2 } else { 0 };
            return None;
        }
        if start == dash || end == dash + 1 {
            return None;
        }
        outcome(word).inspect(|_| self.at = end)
    }
}

#[inline(always)]
fn lowercase(block: &Block) -> Block {
    let mut lower = *block;
    for byte in &mut lower {
        *byte |= 0x20;
    }
    lower
}

/// Whether the star at `at` is that of a shogi move such as `P*5e`.
fn is_drop(text: &[u8], at: usize) -> bool {
    at > 0 && matches!(text[at - 1..], [b'A'..=b'Z', _, b'1'..=b'9', b'a'..=b'i', ..])
}

fn is_book_comment(comment: &[u8]) -> bool {
    let text =
        if comment.first().is_some_and(|&byte| byte <= b' ') { &comment[1..] } else { comment };
    text.split_first_chunk::<4>().is_some_and(|(word, rest)| {
        word.eq_ignore_ascii_case(b"book") && !rest.first().is_some_and(u8::is_ascii_alphabetic)
    })
}

/// The next brace, if it closes a comment. Otherwise a comment that is open at `at` was cut off.
pub fn closing_brace(text: &[u8], at: usize) -> Option<usize> {
    let window = &text[at..text.len().min(at + PGN_LOOKAHEAD)];
    memchr::memchr2(b'{', b'}', window).filter(|&x| window[x] == b'}').map(|x| at + x)
}
