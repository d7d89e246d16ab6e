//! The formats in which a run saves its games.

use plymeter_records::Format;
use plymeter_records::write::{self, Record};

/// The format of a run's games file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordFormat {
    /// Portable Game Notation.
    Pgn,
    /// The Computer Shogi Association's format.
    Csa,
}

impl RecordFormat {
    pub(crate) const ALL: [Self; 2] = [Self::Pgn, Self::Csa];

    /// The name of the games file in a run folder.
    pub(crate) fn file_name(self) -> &'static str {
        match self {
            Self::Pgn => "games.pgn",
            Self::Csa => "games.csa",
        }
    }

    /// The ending of a file's name.
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Csa => "csa",
        }
    }

    /// Each of the games that [`Self::write`] has put in `text`.
    pub(crate) fn games(self, text: &str) -> Vec<&str> {
        let mut games = Vec::new();
        let (mut start, mut at) = (0, 0);
        for line in text.split_inclusive('\n') {
            let next_start = match self {
                Self::Pgn => line.starts_with("[Event ").then_some(at),
                Self::Csa => (line == self.separator()).then_some(at + line.len()),
            };
            if let Some(next_start) = next_start {
                games.push(&text[start..at]);
                start = next_start;
            }
            at += line.len();
        }
        games.push(&text[start..]);
        games.retain(|game| !game.is_empty());
        games
    }

    /// What starts a seal, and makes it a comment to other programs.
    pub(crate) fn seal_mark(self) -> &'static str {
        match self {
            Self::Pgn => "%plymeter",
            Self::Csa => "'plymeter",
        }
    }

    /// What stands between two games in one file.
    pub(crate) fn separator(self) -> &'static str {
        match self {
            Self::Pgn => "",
            Self::Csa => write::CSA_SEPARATOR,
        }
    }

    /// Appends a game to those in `out`.
    pub(crate) fn write(self, record: &Record, out: &mut String) {
        if !out.is_empty() {
            out.push_str(self.separator());
        }
        match self {
            Self::Pgn => write::pgn(record, out),
            Self::Csa => write::csa(record, out),
        }
    }

    /// How a game of plymeter's names its event, and a later line that every game has.
    pub(crate) fn game_markers(self) -> (&'static str, &'static str) {
        match self {
            Self::Pgn => ("[Event \"plymeter", "[White "),
            Self::Csa => ("$EVENT:plymeter", "$START_TIME"),
        }
    }

    /// The formats in which other people record the same games.
    pub(crate) fn kin(self) -> &'static [Format] {
        match self {
            Self::Pgn => &[Format::Pgn],
            Self::Csa => &[Format::Csa, Format::Kif, Format::Jkf],
        }
    }
}
