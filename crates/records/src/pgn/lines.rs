//! A PGN's games as start positions and moves, for books and for replaying.

use std::ops::Range;

use super::movetext::MainLine;
use super::tags::Tag;
use super::{Record, next_record, outcome};
use crate::lanes::{Lanes, Portable, Task, on_widest_lanes};

/// Where the moves of a main line stand in the text, and each `1.` among them.
#[derive(Default)]
struct Words {
    places: Vec<Range<usize>>,
    /// The end of the last word seen, kept or not.
    passed: usize,
    /// Whether only the starts of games are wanted, and so only the first move after each `1.`.
    skims: bool,
    has_move: bool,
}

impl MainLine for Words {
    const EVERY_WORD: bool = true;

    #[inline(always)]
    fn word(&mut self, text: &[u8], at: usize, code: u64) {
        let is_wanted = !(self.skims && self.has_move) || code == u64::from(b'1');
        if is_wanted && at >= self.passed {
            self.add(text, at);
        }
    }
}

impl Words {
    fn add(&mut self, text: &[u8], at: usize) {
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
            self.has_move = false;
        }
        start += number.len();
        let word = word.trim_suffix(b"*");
        if !matches!(word, [] | [b'$' | b'!' | b'?', ..]) && !is_result(word) {
            self.places.push(start..start + word.len());
            self.has_move = true;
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

#[inline(always)]
fn next_line<'a>(
    lanes: impl Lanes,
    text: &'a str,
    at: &mut usize,
    skims: bool,
) -> Option<Record<'a, Words>> {
    let words = Words { passed: *at, skims, ..Words::default() };
    next_record(lanes, text.as_bytes(), at, |_| words)
}

/// Where each game starts in `text`, up to `most` of them.
pub fn starts(text: &str, most: usize) -> Vec<usize> {
    struct Starts<'a>(&'a str, usize);

    impl Task for Starts<'_> {
        type Output = Vec<usize>;

        #[inline(always)]
        fn run(self, lanes: impl Lanes) -> Vec<usize> {
            find_starts(lanes, self.0, self.1)
        }
    }

    on_widest_lanes(Starts(text, most))
}

#[inline(always)]
fn find_starts(lanes: impl Lanes, text: &str, most: usize) -> Vec<usize> {
    let (mut starts, mut at) = (Vec::new(), 0);
    // What the last game has had so far. Tags and remarks may alternate above its moves.
    let (mut has_ended, mut has_moves, mut has_position) = (true, false, false);
    while let Some(Record { start, header, body, .. }) = next_line(lanes, text, &mut at, true) {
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

/// The FEN, if it has one, and the main line of one `game`.
pub fn line(game: &str) -> (Option<&str>, Vec<&str>) {
    let (mut start, mut moves, mut at) = (None, Vec::new(), 0);
    while let Some(Record { header, body, .. }) = next_line(Portable, game, &mut at, false) {
        if let Ok(fen) = str::from_utf8(header.get(Tag::Fen))
            && !fen.is_empty()
        {
            start = Some(fen.trim());
        }
        let words = body.moves.places.into_iter().map(|place| &game[place]);
        moves.extend(words.filter(|&word| word != FIRST_NUMBER));
    }
    (start, moves)
}
