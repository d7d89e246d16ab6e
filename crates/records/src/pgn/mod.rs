//! PGN: the standard's import format, and what real writers make of it.

pub mod lines;
mod movetext;
mod result;
mod tags;
#[cfg(test)]
mod tests;

pub use movetext::outcome;
pub use tags::starts_with_tag;

use crate::Reason;
use crate::collector::{Collector, Order, Row};
use crate::game::{Chunk, Game, Moves, hash_text};
use crate::lanes::{Lanes, Portable, Task, on_widest_lanes};
use crate::limits::PGN_LOOKAHEAD;
use crate::names::Notation;
use movetext::{MainLine, Movetext, closing_brace};
use tags::{Header, Tag, all_tags, skip_blanks};

pub fn read(chunk: &mut Chunk, collector: &mut Collector) {
    struct Collect<'a, 'b, 'c>(&'a mut Chunk<'b>, &'a mut Collector<'c>);

    impl Task for Collect<'_, '_, '_> {
        type Output = ();

        #[inline(always)]
        fn run(self, lanes: impl Lanes) {
            collect(lanes, self.0, self.1);
        }
    }

    on_widest_lanes(Collect(chunk, collector));
}

#[inline(always)]
fn collect(lanes: impl Lanes, chunk: &mut Chunk, collector: &mut Collector) {
    let (text, mut at) = (chunk.text, 0);
    while let Some(record) = next_game(lanes, text, &mut at) {
        let Record { start, header, header_end, body } = &record;
        // Prose between games is no game, but moves with a result and no tags are one.
        if header.is_empty() && (body.marker.is_none() || body.moves.plies() == 0) {
            continue;
        }
        if collector.needs_tags() {
            collector.choose(all_tags(lanes, text, *start..*header_end), Notation::PgnTag);
        }
        let mut game = Game {
            names: [header.get(Tag::White), header.get(Tag::Black)],
            notation: Notation::PgnTag,
            outcome: result::stated(&record),
            event: header.get(Tag::Event),
            date: date(header),
            moves: body.moves,
        };
        if game.may_be_unplayed() && result::says_unplayed(&record, text) {
            game.outcome = Err(Reason::Unplayed);
        }
        match header.get(Tag::Results) {
            counts @ [_, ..] if game.outcome.is_err() => {
                let (Game { names, notation, .. }, date) = (game, game.date());
                let (score, order) = (result::of_many_games(counts), Order::FirstMover);
                let row = Row { names, notation, score, order, date, copies: 1 };
                collector.add_row(row, || chunk.place(*start));
            }
            _ => collector.add_game(&game, || chunk.place(*start)),
        }
    }
}

/// Lichess long wrote only `UTCDate`, and some of its exports have an unknown `Date` beside it.
#[inline(always)]
fn date<'a>(header: &Header<'a>) -> &'a [u8] {
    match (header.get(Tag::Date), header.get(Tag::UtcDate)) {
        (date, []) => date,
        (date, utc_date) if date.is_empty() || date.contains(&b'?') => utc_date,
        (date, _) => date,
    }
}

struct Record<'a, M> {
    start: usize,
    header: Header<'a>,
    header_end: usize,
    body: Movetext<M>,
}

/// The next game, with a hash of its moves.
#[inline(always)]
fn next_game<'a>(lanes: impl Lanes, text: &'a [u8], at: &mut usize) -> Option<Record<'a, Moves>> {
    next_record(
        lanes,
        text,
        at,
        |fen| if fen.is_empty() { Moves::default() } else { start_from(fen) },
    )
}

/// `start_line` is given the game's FEN, which is empty if it has none.
#[inline(always)]
fn next_record<'a, M: MainLine>(
    lanes: impl Lanes,
    text: &'a [u8],
    at: &mut usize,
    start_line: impl FnOnce(&[u8]) -> M,
) -> Option<Record<'a, M>> {
    let start = skip_blanks(text, *at);
    if start == text.len() {
        return None;
    }
    *at = start;
    let (header, has_no_moves) = Header::read(lanes, text, at);
    let (header_end, moves) = (*at, start_line(header.get(Tag::Fen)));
    let body = match has_no_moves {
        true => Movetext { moves, marker: None, end: header_end },
        false => movetext::read(lanes, text, header_end, moves),
    };
    *at = body.end;
    Some(Record { start, header, header_end, body })
}

/// The move counters are no part of a position, and writers differ on them.
fn start_from(fen: &[u8]) -> Moves {
    let (mut fields, mut rest) = ([&fen[..0]; 4], fen);
    for field in &mut fields {
        rest = rest.trim_ascii_start();
        (*field, rest) = rest.split_at(memchr::memchr(b' ', rest).unwrap_or(rest.len()));
    }
    match fields {
        [b"" | b"?" | b"startpos", ..]
        | [b"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", b"w", b"KQkq" | b"HAha" | b"AHah", _] => {
            Moves::default()
        }
        _ => Moves::from_position(fields.map(hash_text)),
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
        while next_game(Portable, text, &mut at).is_some() && at < settled {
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
