//! The CSA format, with the summary line that shogi-server (floodgate) adds.

use plymeter_rating::Outcome;

use super::position::{
    BISHOP, GOLD, KING, KNIGHT, LANCE, PAWN, PROMOTED, Piece, Position, ROOK, SILVER,
};
use super::{Ending, Record, Side, Sink};
use crate::Reason;
use crate::game::Chunk;
use crate::text::{BOM, line_end};

pub fn read<S: Sink>(chunk: &mut Chunk, sink: &mut S) {
    let text = chunk.text;
    let (mut record, mut start, mut at) = (Record::for_sink(sink), None, 0);
    while at < text.len() {
        // Nearly all statements are moves and times, whose ends need no search.
        match text[at..] {
            [
                sign @ (b'+' | b'-'),
                a @ b'0'..=b'9',
                b,
                c,
                d,
                e @ b'A'..=b'z',
                f @ b'A'..=b'z',
                ..,
            ] => {
                start.get_or_insert(at);
                record.play(side(sign), square(a, b), square(c, d), piece([e, f]));
                at += 7;
                continue;
            }
            [b'T', b'0'..=b'9', ..] => {
                at += 2;
                while text.get(at).is_some_and(|byte| (b'.'..=b'9').contains(byte)) {
                    at += 1;
                }
                continue;
            }
            [..=b' ' | b',', ..] => {
                at += 1;
                continue;
            }
            _ if text[at..].starts_with(BOM) => {
                at += BOM.len();
                continue;
            }
            _ => {}
        }
        let end = statement_end(text, at);
        let statement = &text[at..end];
        if starts_game(statement, &record) {
            let first_line = start.take().unwrap_or(at);
            record.hand_over(sink, || chunk.place(first_line));
        }
        if !matches!(statement, [b'/' | b'\'', ..]) {
            start.get_or_insert(at);
        }
        apply(statement, &mut record);
        at = end;
    }
    record.hand_over(sink, || chunk.place(start.unwrap_or(at)));
}

/// The last line that starts a game, whatever came before it.
pub fn cut(text: &[u8]) -> Option<usize> {
    let mut lines = memchr::memrchr2_iter(b'\n', b'\r', text).map(|newline| newline + 1);
    lines.find(|&at| matches!(text[at..], [b'/', ..] | [b'V', b'0'..=b'9', ..]))
}

/// A comment takes the rest of its line. A comma in a name or a fact ends it only before a header.
fn statement_end(text: &[u8], at: usize) -> usize {
    match text[at] {
        b'P' | b'%' | b'+' | b'-' | b'V' | b'/' => {
            memchr::memchr3(b'\n', b'\r', b',', &text[at..]).map_or(text.len(), |x| at + x)
        }
        b'N' | b'$' => {
            let headers: [&[u8]; 5] = [b",N+", b",N-", b",$", b",PI,", b",P1"];
            let ends =
                |&x: &usize| text[x] != b',' || headers.iter().any(|h| text[x..].starts_with(h));
            let stops = memchr::memchr3_iter(b'\n', b'\r', b',', &text[at..]);
            stops.map(|x| at + x).find(ends).unwrap_or(text.len())
        }
        _ => line_end(text, at),
    }
}

/// Files that were joined with `cat` have no `/` between them.
fn starts_game(statement: &[u8], record: &Record) -> bool {
    match *statement {
        [b'/', ..] | [b'V', b'0'..=b'9', ..] => true,
        [b'N', sign @ (b'+' | b'-'), ..] => {
            record.names[side(sign) as usize].is_some() || record.outcome.is_some()
        }
        _ => false,
    }
}

fn apply<'a>(statement: &'a [u8], record: &mut Record<'a>) {
    match statement {
        [b'\'', comment @ ..] => {
            if comment.trim_ascii_end() == b"book" {
                record.mark_book();
            } else if let Some(summary) = comment.strip_prefix(b"summary:") {
                record.outcome =
                    summarised(summary.trim_ascii_end(), record.names).or(record.outcome);
            }
        }
        [b'N', sign @ (b'+' | b'-'), name @ ..] => {
            record.names[side(*sign) as usize] = Some(name.trim_ascii());
        }
        [b'%', marker @ ..] => record.end(ending(marker.trim_ascii())),
        [b'$', fact @ ..] => {
            if let Some(colon) = fact.iter().position(|&byte| byte == b':') {
                record.add_fact(&fact[..colon], fact[colon + 1..].trim_ascii());
            }
        }
        _ if record.moves.is_some() => {}
        [b'P', setup @ ..] => set_up(setup, &mut record.position),
        [sign @ (b'+' | b'-'), rest @ ..] if rest.trim_ascii().is_empty() => {
            record.position.mover = side(*sign);
        }
        _ => {}
    }
}

fn set_up(setup: &[u8], position: &mut Position) {
    match setup {
        [b'I', removed @ ..] => {
            position.set_standard();
            for &[file, rank, ..] in removed.as_chunks::<4>().0 {
                position.put(Side::Sente, square(file, rank).max(1), 0);
            }
        }
        [rank @ b'1'..=b'9', squares @ ..] => {
            // Editors strip and squeeze the spaces around an empty square's star.
            let (mut rest, mut file) = (squares, b'9');
            while let [first, tail @ ..] = rest.trim_ascii_start()
                && file > b'0'
            {
                let (name, after) = match (first, tail) {
                    (b'+' | b'-', [a, b, after @ ..]) => (piece([*a, *b]), after),
                    _ => (0, tail),
                };
                position.put(side(*first), square(file, *rank), name);
                (rest, file) = (after, file - 1);
            }
        }
        [sign @ (b'+' | b'-'), pieces @ ..] => {
            for placed in pieces.as_chunks::<4>().0 {
                match *placed {
                    [.., b'A', b'L'] => position.give_rest(side(*sign)),
                    [file, rank, a, b] => {
                        position.put(side(*sign), square(file, rank), piece([a, b]))
                    }
                }
            }
        }
        _ => {}
    }
}

pub(super) fn ending(marker: &[u8]) -> Ending {
    match &marker.to_ascii_uppercase()[..] {
        b"TORYO" | b"TIME_UP" | b"ILLEGAL_MOVE" | b"TSUMI" => Ending::MoverLoses,
        b"KACHI" => Ending::MoverWins,
        b"+ILLEGAL_ACTION" => Ending::Loses(Side::Sente),
        b"-ILLEGAL_ACTION" => Ending::Loses(Side::Gote),
        b"SENNICHITE" | b"JISHOGI" | b"HIKIWAKE" | b"MAX_MOVES" => Ending::Draw,
        _ => Ending::Unfinished,
    }
}

/// Sente's outcome by `REASON:NAME win:NAME lose`, which has the names in either order.
fn summarised(summary: &[u8], names: [Option<&[u8]>; 2]) -> Option<Result<Outcome, Reason>> {
    /// The verdict on `name` at the end of `text`, and what is before it.
    fn verdict<'a>(text: &'a [u8], name: &[u8]) -> Option<(&'a [u8], Outcome)> {
        let words = [(" win", Outcome::Win), (" draw", Outcome::Draw), (" lose", Outcome::Loss)];
        words.into_iter().find_map(|(word, outcome)| {
            Some((
                text.strip_suffix(word.as_bytes())?.strip_suffix(name)?.strip_suffix(b":")?,
                outcome,
            ))
        })
    }
    let both = |earlier, later| {
        let (rest, last) = verdict(summary, later)?;
        Some((verdict(rest, earlier)?.1, last))
    };
    let (sente, gote) = (names[0]?, names[1]?);
    let (own, other) = both(sente, gote).or_else(|| both(gote, sente).map(|(a, b)| (b, a)))?;
    Some(if own == other.reversed() { Ok(own) } else { Err(Reason::ResultsDisagree) })
}

fn side(sign: u8) -> Side {
    if sign == b'-' { Side::Gote } else { Side::Sente }
}

fn square(file: u8, rank: u8) -> u8 {
    10 * (file & 15) + (rank & 15)
}

/// A table, since a branch on the piece would be mispredicted at nearly every move.
#[inline]
pub(super) fn piece(name: [u8; 2]) -> Piece {
    const fn index([a, b]: [u8; 2]) -> usize {
        (a as usize & 31) << 5 | (b as usize & 31)
    }
    const PIECES: [Piece; 1024] = {
        let names = b"FUTOKYNYKENKGINGKAUMHIRYKIKIOUOU".as_chunks::<2>().0;
        let kinds = [PAWN, LANCE, KNIGHT, SILVER, BISHOP, ROOK, GOLD, KING];
        let (mut pieces, mut kind) = ([0; 1024], 0);
        while kind < kinds.len() {
            pieces[index(names[2 * kind + 1])] = kinds[kind] | PROMOTED;
            pieces[index(names[2 * kind])] = kinds[kind];
            kind += 1;
        }
        pieces
    };
    PIECES[index(name)]
}
