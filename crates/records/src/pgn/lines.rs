//! A PGN's games as start positions and moves, for books and for replaying.

use std::ops::Range;

use super::lanes::Portable;
use super::movetext::MainLine;
use super::tags::Tag;
use super::{Record, next_record, outcome};
use crate::book::Entry;

/// Where the moves of a main line stand in the text, and each `1.` among them.
#[derive(Default)]
struct Words {
    places: Vec<Range<usize>>,
    /// The end of the last word seen, kept or not.
    passed: usize,
}

impl MainLine for Words {
    const EVERY_WORD: bool = true;

    fn word(&mut self, text: &[u8], at: usize, _: u64) {
        if at < self.passed {
            return;
        }
        // The scan knows only letters and digits. A move is all that stands between two gaps, so
        // that a referee sees `♘f3` and not `f3`.
        let end = (at..text.len()).find(|&at| is_gap(&text[at..])).unwrap_or(text.len());
        let mut start = at;
        while start > self.passed && !follows_gap(&text[..start]) {
            start -= 1;
        }
        self.passed = end;
        let word = &text[start..end];
        if is_result(word) {
            return;
        }
        let digits = word.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let dots = word[digits..].iter().take_while(|&&byte| byte == b'.').count();
        let (number, word) = word.split_at(if dots > 0 { digits + dots } else { 0 });
        if number == FIRST_NUMBER.as_bytes() {
            self.places.push(start..start + number.len());
        }
        start += number.len();
        let word = word.strip_suffix(b"*").unwrap_or(word);
        if !matches!(word, [] | [b'$' | b'!' | b'?', ..]) && !is_result(word) {
            self.places.push(start..start + word.len());
        }
    }
}

fn is_result(word: &[u8]) -> bool {
    !word[0].is_ascii_alphabetic() && word.contains(&b'-') && outcome(word).is_some()
}

/// This starts a game in a book that has neither tags nor results.
const FIRST_NUMBER: &str = "1.";
/// Text that was copied from a page may have these between its moves.
const WIDE_GAPS: [&[u8]; 3] = ["\u{a0}".as_bytes(), "\u{3000}".as_bytes(), crate::text::BOM];

fn is_gap(rest: &[u8]) -> bool {
    match rest[0] {
        ..=b' ' | b'{' | b'}' | b'(' | b')' | b';' | b'[' => true,
        0x80.. => WIDE_GAPS.iter().any(|gap| rest.starts_with(gap)),
        _ => false,
    }
}

fn follows_gap(before: &[u8]) -> bool {
    match before[before.len() - 1] {
        0x80.. => WIDE_GAPS.iter().any(|gap| before.ends_with(gap)),
        byte => byte == b']' || is_gap(&[byte]),
    }
}

fn records(text: &str) -> impl Iterator<Item = Record<'_, Words>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let passed = at;
        next_record(Portable, text.as_bytes(), &mut at, |_| Words { places: Vec::new(), passed })
    })
}

/// Where each game starts in `text`, up to `most` of them.
pub fn starts(text: &str, most: usize) -> Vec<usize> {
    let mut starts = Vec::new();
    // What the last game has had so far. Tags and remarks may alternate above its moves.
    let (mut has_ended, mut has_moves, mut has_position) = (true, false, false);
    for Record { start, header, body, .. } in records(text) {
        let sets_position = !header.get(Tag::Fen).is_empty();
        let is_bare_result = body.moves.places.is_empty() && body.marker.is_some();
        let is_another = has_ended || has_moves || (has_position && sets_position);
        if is_another && (!header.is_empty() || is_bare_result) {
            starts.push(start);
            (has_ended, has_moves, has_position) = (false, false, false);
        }
        has_position |= sets_position;
        for place in body.moves.places {
            let is_first_number = &text[place.clone()] == FIRST_NUMBER;
            if has_ended || (has_moves && is_first_number) {
                starts.push(place.start);
                (has_ended, has_position) = (false, false);
            }
            has_moves = !is_first_number;
        }
        has_ended |= body.marker.is_some();
        if starts.len() >= most {
            starts.truncate(most);
            break;
        }
    }
    starts
}

/// The start position and the main line of one `game`.
pub fn entry(game: &str) -> Entry<'_> {
    let mut entry = Entry::default();
    for Record { header, body, .. } in records(game) {
        if let Ok(fen) = str::from_utf8(header.get(Tag::Fen))
            && !fen.is_empty()
        {
            entry.start = Some(fen.trim());
        }
        let words = body.moves.places.into_iter().map(|place| &game[place]);
        entry.moves.extend(words.filter(|&word| word != FIRST_NUMBER));
    }
    entry
}
