//! Errors, and how they come to name their place.

use std::io;

/// Why records could not be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be opened, read or unpacked.
    #[error("{file}: {source}")]
    File {
        /// As the user named it, and followed by `/MEMBER` within an archive.
        file: String,
        /// What the system or the decompressor said.
        source: io::Error,
    },
    /// What a file holds cannot be read without losing or misreading games.
    #[error("{place}: {problem}")]
    Invalid {
        /// A file, with a sheet and a line where there are some.
        place: String,
        /// The cause and, where there is one, the fix.
        problem: String,
    },
    /// The caller's [`Progress`](crate::Progress) asked to stop.
    #[error("cancelled")]
    Cancelled,
}

/// An [`Error`] that does not yet know its file.
#[derive(Debug)]
pub(crate) enum Fault {
    Io(io::Error),
    File(String),
    Line(u64, String),
    Sheet(String, Box<Fault>),
    /// In a file of an archive.
    Member(String, Box<Fault>),
    Cancelled,
}

impl Fault {
    pub fn in_member(self, member: &str) -> Self {
        Self::Member(member.to_owned(), Box::new(self))
    }

    pub fn in_file(self, file: &str) -> Error {
        match self {
            Self::Io(source) => Error::File { file: file.to_owned(), source },
            Self::File(problem) => Error::Invalid { place: file.to_owned(), problem },
            Self::Line(line, problem) => {
                Error::Invalid { place: format!("{file}:{line}"), problem }
            }
            Self::Sheet(sheet, fault) => fault.in_file(&format!("{file}[{sheet}]")),
            Self::Member(member, fault) => fault.in_file(&format!("{file}/{member}")),
            Self::Cancelled => Error::Cancelled,
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// A user's text in quotes, short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let shown: String = text.chars().take(SHOWN).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    format!("'{}{more}'", shown.replace(char::is_control, " "))
}
