//! The line that closes a round in the games file. It has no brackets or braces, which would
//! mislead PGN readers that do not know the `%` escape.

use std::fmt::Write;

use serde::de::value::{Error as ValueError, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::Entries;
use crate::{Effort, GameSummary, Pairing, RecordFormat, Result, Round};

/// What comes between a round's figures and its schedule's note.
const NOTE: &str = " : ";

/// Whether the text after the last seal can be the start of a round, and so holds nobody's games.
pub fn is_torn_round(tail: &[u8], format: RecordFormat) -> bool {
    let (event, later_line) = format.game_markers();
    let count = |text: &str| memchr::memmem::find_iter(tail, text).count();
    count(event) <= 2 && count(later_line).max(count("\n+\n") + count("\n-\n")) <= count(event)
}

/// A unit variant's serialized name.
struct Word<T>(T);

impl<T: Serialize> std::fmt::Display for Word<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.serialize(out)
    }
}

pub fn write(round: &Round, note: Option<String>) -> String {
    let Pairing { number, engines: [a, b], opening } = round.pairing;
    let mut line = format!("{number} {a} {b} {opening}");
    for game in round.games() {
        let _ = write!(
            line,
            " {} {} {} {:016x}",
            Word(game.outcome),
            Word(game.termination),
            Word(game.to_move),
            game.moves
        );
        for Effort { moves, nodes, microseconds, overruns } in game.effort {
            let _ = write!(line, " {moves} {nodes} {microseconds} {overruns}");
        }
    }
    if let Some(note) = note {
        line.extend([NOTE, &note]);
    }
    line
}

/// The next round of a games file whose run has so many engines, and its note.
pub fn next(entries: &mut Entries, engines: usize) -> Result<Option<(Round, String)>> {
    let Some(line) = entries.next().transpose()? else { return Ok(None) };
    let (line, note) = line.split_once(NOTE).unwrap_or((&line, ""));
    let round =
        read(line).filter(|round| round.pairing.engines.iter().all(|&engine| engine < engines));
    Ok(Some((round.ok_or_else(|| entries.damage())?, note.into())))
}

fn read(line: &str) -> Option<Round> {
    fn variant<'a, T: Deserialize<'a>>(word: &str) -> Option<T> {
        T::deserialize(StrDeserializer::<ValueError>::new(word)).ok()
    }
    let words: Vec<_> = line.split(' ').collect();
    let is_pair = match words.len() {
        16 => false,
        28 => true,
        _ => return None,
    };
    let number = |at: usize| words[at].parse::<u64>().ok();
    let effort = |at| {
        Some(Effort {
            moves: number(at)?,
            nodes: number(at + 1)?,
            microseconds: number(at + 2)?,
            overruns: number(at + 3)?,
        })
    };
    let game = |at: usize| {
        Some(GameSummary {
            outcome: variant(words[at])?,
            termination: variant(words[at + 1])?,
            to_move: variant(words[at + 2])?,
            moves: u64::from_str_radix(words[at + 3], 16).ok()?,
            effort: [effort(at + 4)?, effort(at + 8)?],
            is_repeat: false,
        })
    };
    let engines = [number(1)? as usize, number(2)? as usize];
    let pairing = Pairing { number: number(0)?, engines, opening: number(3)? };
    Some(Round { pairing, first: game(4)?, second: if is_pair { Some(game(16)?) } else { None } })
}
