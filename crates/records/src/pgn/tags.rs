//! A game's tag pairs.

use std::ops::Range;

use crate::lanes::Lanes;
use crate::limits::PGN_LOOKAHEAD;
use crate::text::{BOM, line_end};

/// The tags that matter. A second of any up to [`Tag::Results`] belongs to the next game.
#[derive(Clone, Copy)]
pub enum Tag {
    Event,
    Date,
    White,
    Black,
    Result,
    Fen,
    /// Lc0's count of many games.
    Results,
    UtcDate,
    Termination,
}

#[derive(Default)]
pub struct Header<'a> {
    values: [&'a [u8]; OTHER],
    /// A bit for each [`Tag`], and one more for all others.
    seen: u16,
}

const OTHER: usize = 9;

impl<'a> Header<'a> {
    /// Empty where the tag is missing.
    pub fn get(&self, tag: Tag) -> &'a [u8] {
        if self.seen >> tag as u16 & 1 == 1 { self.values[tag as usize] } else { b"" }
    }

    pub fn is_empty(&self) -> bool {
        self.seen == 0
    }

    /// Reads the tags at `at`, and leaves it where the moves or the next game start.
    /// Also returns whether it is the next game.
    #[inline(always)]
    pub fn read(lanes: impl Lanes, text: &'a [u8], at: &mut usize) -> (Self, bool) {
        let mut header = Self::default();
        // Where the tags resumed after the last blank line, and which had been seen by then.
        let mut gap = None;
        loop {
            if !opens_tag(&text[*at..]) {
                let from = *at;
                *at = skip_blanks(text, from);
                if !opens_tag(&text[*at..]) {
                    return (header, false);
                }
                if text[from - 1] < b' '
                    && text[from..*at].iter().any(|byte| b"\n\r".contains(byte))
                {
                    gap = Some((*at, header.seen));
                }
            }
            let (name, value, end) = tag(lanes, text, *at);
            let index = index_of(name);
            if let Some(slot) = header.values.get_mut(index) {
                if header.seen >> index & 1 == 0 {
                    *slot = value;
                } else if index <= Tag::Results as usize {
                    // A tag after the gap is the next game's too: no game borrows one.
                    if let Some(gap) = gap.filter(|(_, seen)| seen >> index & 1 == 1) {
                        (*at, header.seen) = gap;
                    }
                    return (header, true);
                }
            }
            header.seen |= 1 << index;
            *at = end;
        }
    }
}

/// The name and the value of every tag in the header that lies at `place` in `text`.
pub fn all_tags(
    lanes: impl Lanes,
    text: &[u8],
    place: Range<usize>,
) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut at = place.start;
    std::iter::from_fn(move || {
        at = skip_blanks(text, at);
        if at >= place.end {
            return None;
        }
        let (name, value);
        (name, value, at) = tag(lanes, text, at);
        Some((name, value))
    })
}

/// A tag's name with any spaces around it, its value, and where the next line starts.
type Pair<'a> = (&'a [u8], &'a [u8], usize);

#[inline(always)]
fn tag(lanes: impl Lanes, text: &[u8], at: usize) -> Pair<'_> {
    if let Some(tag) = plain_tag(lanes, text, at) {
        return tag;
    }
    if let Some(tag) = longer_tag(lanes, text, at) {
        return tag;
    }
    any_tag(text, at)
}

/// In a header any bracket opens a tag, whole or cut off, but for a command such as `[%clk 0:01]`.
#[inline(always)]
fn opens_tag(text: &[u8]) -> bool {
    matches!(text, [b'[', ..]) && text.get(1) != Some(&b'%')
}

/// Passes spaces, byte-order marks, and the lines that `;` and `%` hide.
#[inline(always)]
pub fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    loop {
        match text.get(at) {
            Some(..=b' ') => at += 1,
            Some(b';' | b'%') => at = line_end(text, at),
            Some(0xef) if text[at..].starts_with(BOM) => at += BOM.len(),
            _ => return at,
        }
    }
}

/// A tag as nearly all are written: alone on a short line, with two quotes.
#[inline(always)]
fn plain_tag(lanes: impl Lanes, text: &[u8], at: usize) -> Option<Pair<'_>> {
    let block = text[at..].first_chunk()?;
    let newlines = lanes.equal(block, b'\n');
    let length = newlines.trailing_zeros() as usize;
    let quotes = lanes.equal(block, b'"') & !newlines & newlines.wrapping_sub(1);
    let open = quotes.trailing_zeros() as usize;
    let close = (quotes & quotes.wrapping_sub(1)).trailing_zeros() as usize;
    let ends_line = match length.wrapping_sub(close) {
        2 => true,
        3 => block[length - 1] == b'\r',
        _ => false,
    };
    let early_return = lanes.equal(block, b'\r').trailing_zeros() as usize <= close;
    if !ends_line || length == 64 || block[close + 1] != b']' || early_return {
        return None;
    }
    Some((&block[1..open], &block[open + 1..close], at + length + 1))
}

/// The same on a line of up to two blocks, as a FEN needs.
#[inline(always)]
fn longer_tag(lanes: impl Lanes, text: &[u8], at: usize) -> Option<Pair<'_>> {
    let (first, second) = (text[at..].first_chunk()?, text.get(at + 64..)?.first_chunk()?);
    let breaks = lanes.equal(first, b'\n') | lanes.equal(first, b'\r');
    let later_breaks = lanes.equal(second, b'\n') | lanes.equal(second, b'\r');
    let breaks = u128::from(breaks) | u128::from(later_breaks) << 64;
    let quotes = u128::from(lanes.equal(first, b'"')) | u128::from(lanes.equal(second, b'"')) << 64;
    let quotes = quotes & !breaks & breaks.wrapping_sub(1);
    let line = &text[at..at + breaks.trailing_zeros() as usize];
    if breaks == 0 || quotes.count_ones() != 2 || !line.ends_with(b"\"]") {
        return None;
    }
    let (open, end) = (quotes.trailing_zeros() as usize, at + line.len());
    let newline = if text[end..].starts_with(b"\r\n") { 2 } else { 1 };
    Some((&line[1..open], &line[open + 1..line.len() - 2], end + newline))
}

#[inline(always)]
fn index_of(name: &[u8]) -> usize {
    match name {
        b"Event " => Tag::Event as usize,
        b"Date " => Tag::Date as usize,
        b"White " => Tag::White as usize,
        b"Black " => Tag::Black as usize,
        b"Result " => Tag::Result as usize,
        b"Termination " => Tag::Termination as usize,
        b"Site " | b"Round " => OTHER,
        _ => index_in_any_case(name.trim_ascii()),
    }
}

#[inline]
fn index_in_any_case(name: &[u8]) -> usize {
    let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
    let tag = match name.first().map(u8::to_ascii_lowercase) {
        Some(b'e') if is("event") => Tag::Event,
        Some(b'd') if is("date") => Tag::Date,
        Some(b'w') if is("white") => Tag::White,
        Some(b'b') if is("black") => Tag::Black,
        Some(b'r') if is("result") => Tag::Result,
        Some(b'f') if is("fen") => Tag::Fen,
        Some(b'r') if is("results") => Tag::Results,
        Some(b'u') if is("utcdate") => Tag::UtcDate,
        Some(b't') if is("termination") => Tag::Termination,
        _ => return OTHER,
    };
    tag as usize
}

/// Whether `text` starts with `[Name "`.
pub fn starts_with_tag(text: &[u8]) -> bool {
    let [b'[', rest @ ..] = text else { return false };
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_- \t".contains(byte);
    let length = rest.iter().take(100).take_while(|byte| in_name(byte)).count();
    let name = rest[..length].trim_ascii();
    name.first().is_some_and(u8::is_ascii_alphabetic) && rest.get(length) == Some(&b'"')
}

/// Any tag. One that is cut off takes the rest of its line, and has no value.
fn any_tag(text: &[u8], at: usize) -> Pair<'_> {
    let window = &text[..text.len().min(at + PGN_LOOKAHEAD)];
    let found = quote_from(window, at).and_then(|open| Some((open, closing(window, open)?)));
    let (name, value, end) = match found {
        Some((open, (close, end))) => (&text[at + 1..open], &text[open + 1..close], end),
        None => (&text[..0], &text[..0], line_end(text, at)),
    };
    let end = end + spaces(&text[end..]);
    let newline = match text[end..] {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    };
    (name, value, end + newline)
}

/// The next quote on this line.
fn quote_from(text: &[u8], at: usize) -> Option<usize> {
    let found = at + memchr::memchr3(b'"', b'\n', b'\r', &text[at..])?;
    (text[found] == b'"').then_some(found)
}

/// The quote that ends a value, and the end of the tag.
///
/// Writers may not escape quotes or backslashes, so this is the last `"]` on the line before
/// another tag or a comment.
fn closing(text: &[u8], open: usize) -> Option<(usize, usize)> {
    let mut best: Option<(usize, usize)> = None;
    let mut from = open + 1;
    while let Some(quote) = quote_from(text, from) {
        let opens_something = |at: usize| b"{;".contains(&text[at]) || starts_with_tag(&text[at..]);
        if best.is_some() && (from..quote).any(opens_something) {
            break;
        }
        from = quote + 1;
        let bracket = from + spaces(&text[from..]);
        if text.get(bracket) == Some(&b']') {
            best = Some((quote, bracket + 1));
        }
    }
    best
}

fn spaces(text: &[u8]) -> usize {
    text.iter().take_while(|byte| b" \t".contains(byte)).count()
}
