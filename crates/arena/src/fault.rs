//! What an engine did wrong in a game, with what it takes to see it again.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Termination;

/// A game that an engine lost by failing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// The engine's name.
    pub engine: String,
    /// As in the record: `12.2` is the second game of the twelfth pair.
    pub round: String,
    /// How it failed.
    pub cause: Termination,
    /// The move that was illegal, the exit status, or the deadline that was missed. It may be empty.
    pub detail: String,
    /// For a loss on time: how long after the clock and its margin the move came. The engine is
    /// told to stop at that point, so left alone it may have taken longer.
    pub overrun_ms: Option<u64>,
    /// The `position` and `go` lines that it was sent last.
    pub search: String,
    /// All the lines that bring a fresh process of the engine to that search.
    pub replay: String,
    /// Where the run keeps those lines.
    pub file: Option<PathBuf>,
    /// The engine's last lines, as a paragraph.
    pub last_output: String,
}

impl Forfeit {
    /// What it was sent and what it said, as paragraphs.
    pub(crate) fn evidence(&self) -> String {
        let mut text = format!("It was sent:{}\n{}", indented(&self.search), self.last_output);
        if let Some(file) = &self.file {
            text += &format!("\nTo see it again, pipe {} into the engine.", file.display());
        }
        text
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} forfeited game {}: {}", self.engine, self.round, self.cause.words())?;
        if !self.detail.is_empty() {
            write!(out, ", {}", self.detail)?;
        }
        if let Some(overrun) = self.overrun_ms {
            write!(out, ", {overrun} ms past its clock and margin")?;
        }
        write!(out, ". {}", self.evidence())
    }
}

/// A principal variation that cannot be true. It costs no game, but often shows a bug.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flaw {
    /// The engine's name.
    pub engine: String,
    /// The hash of its program, which the rungs of a ladder share.
    pub binary: String,
    /// As in the record.
    pub round: String,
    /// What is wrong.
    pub kind: FlawKind,
    /// The FEN or SFEN at which it searched.
    pub position: String,
    /// The `info` line.
    pub info: String,
}

/// What is wrong with a principal variation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FlawKind {
    /// It has this illegal move.
    IllegalMove(String),
    /// Its score is a mate, but it does not end in that mate.
    NoMate,
}

impl Flaw {
    /// Whether one program has made both, and they are of one kind.
    pub fn is_like(&self, other: &Self) -> bool {
        use std::mem::discriminant;
        self.binary == other.binary && discriminant(&self.kind) == discriminant(&other.kind)
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { engine, round, kind, position, info, .. } = self;
        match kind {
            FlawKind::IllegalMove(word) => {
                write!(out, "{engine} gave a PV with the illegal move {word}")?
            }
            FlawKind::NoMate => {
                write!(out, "{engine} gave a mate score with a PV that does not mate")?
            }
        }
        write!(
            out,
            " in game {round}. The position, and its line:{}{}",
            indented(position),
            indented(info)
        )
    }
}

/// Each of these lines on a new line, and indented.
fn indented(lines: &str) -> String {
    lines.lines().flat_map(|line| ["\n    ", line]).collect()
}
