//! Patterns such as `Stockfish*`.

use std::collections::BTreeSet;
use std::fmt;

use crate::text::tidy;

/// Text in which `*` stands for any characters, and `\*` for a star.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    /// The text around the stars. There is always a piece.
    pieces: Vec<String>,
}

impl Pattern {
    /// `\*` is a plain star.
    pub fn new(text: &str) -> Self {
        let mut pieces: Vec<String> = Vec::new();
        for piece in tidy(text).split('*') {
            match pieces.last_mut() {
                Some(last) if last.ends_with('\\') => {
                    last.pop();
                    last.extend(["*", piece]);
                }
                _ => pieces.push(piece.to_owned()),
            }
        }
        Self { pieces }
    }

    /// The one text that matches, if the pattern has no wild star.
    pub fn literal(&self) -> Option<&str> {
        match &self.pieces[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// How much of a match the pattern spells out.
    pub fn precision(&self) -> usize {
        self.pieces.iter().map(String::len).sum()
    }

    /// Whether all of `text` fits it.
    pub fn matches(&self, text: &str) -> bool {
        let [start, middle @ .., end] = &self.pieces[..] else {
            return self.literal() == Some(text);
        };
        let Some(mut rest) = text.strip_circumfix(start, end) else { return false };
        // The earliest place of each piece leaves the most room for the others.
        for piece in middle {
            let Some((_, after)) = rest.split_once(piece) else { return false };
            rest = after;
        }
        true
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.pieces.join("*"))
    }
}

/// Players given by name, or by a pattern in which `*` stands for any characters.
#[derive(Clone, Debug, Default)]
pub struct Names {
    exact: BTreeSet<String>,
    patterns: BTreeSet<Pattern>,
}

impl Names {
    /// Adds a name or a pattern. A name stands for the player whom `aliases` make of it.
    pub fn add(&mut self, text: &str, aliases: &super::Aliases) {
        let pattern = Pattern::new(text);
        match pattern.literal() {
            Some(name) => self.exact.insert(aliases.main(name).to_owned()),
            None => self.patterns.insert(pattern),
        };
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.exact.is_empty() && self.patterns.is_empty()
    }

    pub(crate) fn contains(&self, name: &str) -> bool {
        self.exact.contains(name) || self.patterns.iter().any(|pattern| pattern.matches(name))
    }

    /// The names and patterns that fit none of `seen`.
    pub(crate) fn unmatched(&self, seen: &foldhash::HashSet<&String>) -> Vec<String> {
        let mut unmatched: Vec<_> =
            self.exact.iter().filter(|name| !seen.contains(name)).cloned().collect();
        for pattern in &self.patterns {
            if !seen.iter().any(|name| pattern.matches(name)) {
                unmatched.push(pattern.to_string());
            }
        }
        unmatched
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn naive(pattern: &[u8], text: &[u8]) -> bool {
        match pattern {
            [] => text.is_empty(),
            [b'\\', b'*', rest @ ..] => text.first() == Some(&b'*') && naive(rest, &text[1..]),
            [b'*', rest @ ..] => (0..=text.len()).any(|skipped| naive(rest, &text[skipped..])),
            [byte, rest @ ..] => text.first() == Some(byte) && naive(rest, &text[1..]),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, ..crate::seeded() })]

        #[test]
        fn matching_agrees_with_trying_every_length(
            pattern in r"(a|b|\*|\*|\\\*){0,5}",
            text in r"[ab*]{0,6}",
        ) {
            let expected = naive(pattern.as_bytes(), text.as_bytes());
            prop_assert_eq!(Pattern::new(&pattern).matches(&text), expected);
        }
    }
}
