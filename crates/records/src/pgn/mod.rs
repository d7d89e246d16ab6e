//! PGN: the standard's import format, and what real writers make of it.

mod lanes;
mod movetext;
mod tags;
#[cfg(test)]
mod tests;

pub use movetext::outcome;
pub use tags::starts_with_tag;

use crate::collector::Collector;
use crate::game::{Chunk, Game, Moves};
use crate::limits::PGN_LOOKAHEAD;
use crate::spellings::Notation;
use crate::{Period, Reason};
use lanes::{Lanes, Portable};
use movetext::{Movetext, closing_brace};
use tags::{Header, Tag, skip_blanks};

pub fn read(chunk: &mut Chunk, collector: &mut Collector) {
    #[cfg(target_arch = "x86_64")]
    {
        use pulp::x86::{V3, V4};

        /// A closure would be compiled without the vector instructions.
        struct Collect<'a, 'b, 'c, L>(L, &'a mut Chunk<'b>, &'a mut Collector<'c>);

        impl<L: Lanes> pulp::NullaryFnOnce for Collect<'_, '_, '_, L> {
            type Output = ();

            #[inline(always)]
            fn call(self) {
                collect(self.0, self.1, self.2);
            }
        }

        if let Some(simd) = V4::try_new() {
            return simd.vectorize(Collect(simd, chunk, collector));
        }
        if let Some(simd) = V3::try_new() {
            return simd.vectorize(Collect(simd, chunk, collector));
        }
    }
    collect(Portable, chunk, collector);
}

#[inline(always)]
fn collect(lanes: impl Lanes, chunk: &mut Chunk, collector: &mut Collector) {
    let dated = collector.settings.needs_dates();
    let mut at = 0;
    while let Some(Record { start, header, body }) = next_record(lanes, chunk.text, &mut at) {
        // Prose between games is no game, but moves with a result and no tags are one.
        if header.is_empty() && (body.marker.is_none() || body.moves.plies() == 0) {
            continue;
        }
        let outcome = match (outcome(header.get(Tag::Result)), body.marker.flatten()) {
            (Some(tag), Some(marker)) if tag != marker => Err(Reason::ResultsDisagree),
            (tag, marker) => tag.or(marker).ok_or(Reason::NoResult),
        };
        let game = Game {
            names: [header.get(Tag::White), header.get(Tag::Black)],
            notation: Notation::PgnTag,
            outcome,
            date: if dated { Period::parse(header.get(Tag::Date)) } else { None },
            moves: body.moves,
        };
        collector.add_game(&game, || chunk.place(start));
    }
}

struct Record<'a> {
    start: usize,
    header: Header<'a>,
    body: Movetext,
}

#[inline(always)]
fn next_record<'a>(lanes: impl Lanes, text: &'a [u8], at: &mut usize) -> Option<Record<'a>> {
    let start = skip_blanks(text, *at);
    if start == text.len() {
        return None;
    }
    *at = start;
    let (header, has_no_moves) = Header::read(lanes, text, at);
    let moves = match header.get(Tag::Fen) {
        b"" => Moves::default(),
        fen => start_from(fen),
    };
    let body = match has_no_moves {
        true => Movetext { moves, marker: None, end: *at },
        false => movetext::read(lanes, text, *at, moves),
    };
    *at = body.end;
    Some(Record { start, header, body })
}

/// The move counters are no part of a position, and writers differ on them.
fn start_from(fen: &[u8]) -> Moves {
    let mut fields = fen.split(|&byte| byte == b' ').filter(|field| !field.is_empty());
    let fields = [(); 4].map(|()| fields.next().unwrap_or_default());
    match fields {
        [b"" | b"?" | b"startpos", ..]
        | [b"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", b"w", b"KQkq" | b"HAha" | b"AHah", _] => {
            Moves::default()
        }
        _ => Moves::from_position(
            fields
                .iter()
                .flat_map(|field| field.chunks(8))
                .map(|part| part.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))),
        ),
    }
}

/// Finds a late start of a game, far enough from the end for what follows not to change that.
pub fn cut(text: &[u8]) -> Option<usize> {
    let settled = text.len().checked_sub(PGN_LOOKAHEAD)?;
    let lines = memchr::memrchr_iter(b'\n', &text[..settled]).map(|newline| newline + 1);
    let mut tags = lines.filter(|&at| starts_with_tag(&text[at..]) && follows_moves(&text[..at]));
    let obvious = tags.by_ref().take(8).find(|&at| closing_brace(text, at).is_none());
    obvious.or_else(|| {
        // Games without moves, or many on a line: only reading from the start can tell.
        let (mut at, mut last) = (0, None);
        while next_record(Portable, text, &mut at).is_some() && at < settled {
            last = Some(skip_blanks(text, at)).filter(|&at| at < settled).or(last);
        }
        last
    })
}

/// Whether the last line of `text` that is not blank cannot be part of a header.
fn follows_moves(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    let line = &text[memchr::memrchr2(b'\n', b'\r', text).map_or(0, |at| at + 1)..];
    let is_move = |byte: &u8| byte.is_ascii_alphanumeric() || b"*{".contains(byte);
    let has_tag = memchr::memchr_iter(b'[', line).any(|at| !line[at..].starts_with(b"[%"));
    line.trim_ascii_start().first().is_some_and(is_move) && !has_tag
}
