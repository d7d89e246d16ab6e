//! The start position and main line of each game in a PGN book.

use std::ops::Range;

use super::Entry;

enum Token<'a> {
    /// The text between the brackets.
    Tag(&'a str),
    /// `1.`, which starts a game in a book that has neither tags nor results.
    FirstNumber,
    Move(&'a str),
    Result,
}

/// The tokens outside comments and variations, each with its offset.
fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let (mut rest, mut variations) = (text, 0usize);
    std::iter::from_fn(move || {
        loop {
            rest =
                rest.trim_start_matches(|c: char| c <= ' ' || c.is_whitespace() || c == '\u{feff}');
            let offset = text.len() - rest.len();
            let through = |end: Option<usize>| end.map_or(rest.len(), |end| end + 1);
            let length = match rest.as_bytes().first()? {
                b'{' => through(rest.find('}')),
                b';' | b'%' | b'#' => through(rest.find(['\n', '\r'])),
                b'[' => through(tag_end(rest)),
                b'(' | b')' => 1,
                b'0'..=b'9' if let Some(length) = move_number(rest) => length,
                _ => rest
                    .find(|c: char| c.is_whitespace() || "{();[".contains(c))
                    .unwrap_or(rest.len()),
            };
            let word;
            (word, rest) = rest.split_at(length);
            match word.as_bytes()[0] {
                b'[' => {
                    variations = 0;
                    return Some((offset, Token::Tag(word[1..].trim_end_matches(']'))));
                }
                b'(' => variations += 1,
                b')' => variations = variations.saturating_sub(1),
                b'{' | b';' | b'%' | b'#' | b'$' | b'.' | b'!' | b'?' => {}
                _ if variations > 0 => {}
                _ if word == "1." => return Some((offset, Token::FirstNumber)),
                _ if move_number(word).is_some() => {}
                _ if matches!(word, "*" | "1-0" | "0-1" | "1/2-1/2" | "½-½") => {
                    return Some((offset, Token::Result));
                }
                _ => return Some((offset, Token::Move(word))),
            }
        }
    })
}

/// The length of a leading `12.` or `12...`.
fn move_number(text: &str) -> Option<usize> {
    let dots = text.trim_start_matches(|c: char| c.is_ascii_digit());
    dots.starts_with('.').then(|| text.len() - dots.trim_start_matches('.').len())
}

/// The closing bracket outside quotes, or else the end of the line.
fn tag_end(text: &str) -> Option<usize> {
    let mut quoted = false;
    text.bytes().position(|byte| {
        quoted ^= byte == b'"';
        matches!(byte, b'\n' | b'\r') || (byte == b']' && !quoted)
    })
}

/// Where each game lies in `text`, up to `most` of them.
pub fn games(text: &str, most: usize) -> Vec<Range<usize>> {
    let mut games: Vec<Range<usize>> = Vec::new();
    let (mut ended, mut has_moves) = (true, false);
    for (offset, token) in tokens(text) {
        if ended || (has_moves && matches!(token, Token::Tag(_) | Token::FirstNumber)) {
            if let Some(last) = games.last_mut() {
                last.end = offset;
            }
            if games.len() == most {
                break;
            }
            games.push(offset..text.len());
            has_moves = false;
        }
        ended = matches!(token, Token::Result);
        has_moves |= matches!(token, Token::Move(_));
    }
    games
}

pub fn entry(game: &str) -> Entry<'_> {
    let mut entry = Entry::default();
    for (_, token) in tokens(game) {
        match token {
            Token::Tag(tag) => {
                let mut parts = tag.split('"').map(str::trim);
                if parts.next().is_some_and(|name| name.eq_ignore_ascii_case("FEN")) {
                    entry.start = parts.next();
                }
            }
            Token::Move(word) => entry.moves.push(word),
            Token::FirstNumber | Token::Result => {}
        }
    }
    entry
}
