//! Telling a file's format from its name or its first lines.

use std::path::{Path, is_separator};
use std::str::FromStr;

use crate::text::BOM;

/// A kind of result file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Chess games.
    Pgn,
    /// Shogi games, as servers and engines write them.
    Csa,
    /// Shogi games in Japanese notation. It stands for KI2 too.
    Kif,
    /// Shogi games as JSON.
    Jkf,
    /// A table, with commas, semicolons, tabs or bars.
    Csv,
    /// A table, with an object for each row or in one of the shapes that pandas writes.
    JsonLines,
    /// An Excel or OpenDocument file, with a table on each sheet.
    Workbook,
}

const EXTENSIONS: [(Format, &[&str]); 7] = [
    (Format::Pgn, &["pgn"]),
    (Format::Csa, &["csa"]),
    (Format::Kif, &["kif", "kifu", "ki2", "ki2u"]),
    (Format::Jkf, &["jkf"]),
    (Format::Csv, &["csv", "tsv"]),
    (Format::JsonLines, &["jsonl", "ndjson", "json"]),
    (Format::Workbook, &["xlsx", "xlsm", "xlsb", "xls", "ods"]),
];

impl FromStr for Format {
    type Err = &'static str;

    fn from_str(extension: &str) -> Result<Self, Self::Err> {
        let format = Self::of_extension(extension.as_bytes());
        format.ok_or("the formats are pgn, csa, kif, ki2, jkf, csv, tsv, jsonl, xlsx and ods")
    }
}

impl Format {
    /// By the extension, below that of a compressor.
    pub(crate) fn of_name(path: &Path) -> Option<Self> {
        let mut parts =
            path.as_os_str().as_encoded_bytes().rsplitn(3, |&byte| byte == b'.').peekable();
        let packed = ["gz", "bz2", "xz", "zst"].map(str::as_bytes);
        parts.next_if(|part| packed.iter().any(|known| part.eq_ignore_ascii_case(known)));
        let extension = parts.next()?;
        parts.next().and_then(|_stem| Self::of_extension(extension))
    }

    fn of_extension(extension: &[u8]) -> Option<Self> {
        let mut known = EXTENSIONS.iter();
        let is = |name: &&str| extension.eq_ignore_ascii_case(name.as_bytes());
        known.find(|(_, names)| names.iter().any(is)).map(|&(format, _)| format)
    }

    /// That of the file called `name`, which starts with `head`. `stated` is the user's word.
    pub(crate) fn of_file(name: &Path, head: &[u8], stated: Option<Self>) -> Option<Self> {
        match Self::of_name(name).or(stated).or_else(|| Self::of_content(head)) {
            Some(Self::JsonLines) if crate::shogi::jkf::is_game(head) => Some(Self::Jkf),
            format => format,
        }
    }

    /// By the first line that only one format has. Tables have no such line.
    fn of_content(head: &[u8]) -> Option<Self> {
        if head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xd0\xcf\x11\xe0") {
            return Some(Self::Workbook);
        }
        let text = head.trim_prefix(BOM).trim_ascii_start();
        let lines = text.split(|byte| b"\n\r".contains(byte));
        lines.map(<[u8]>::trim_ascii).take(200).find_map(|line| match line {
            _ if crate::pgn::starts_with_tag(line) => Some(Self::Pgn),
            // Further down, a lone brace may open a comment in PGN.
            b"{" if text.starts_with(b"{") && text[1..].trim_ascii_start().starts_with(b"\"") => {
                Some(Self::JsonLines)
            }
            [b'{', b'"', ..] | [b'{', b' ', b'"', ..] | [b'[', b'{', ..] | b"[" => {
                Some(Self::JsonLines)
            }
            [b'N', b'+' | b'-', ..] | b"PI" | [b'V', b'2' | b'3', b'.', _] => Some(Self::Csa),
            _ if crate::shogi::kif::is_typical(line) => Some(Self::Kif),
            _ => None,
        })
    }

    /// Whether files of this kind hold games, and so are looked for in folders.
    fn holds_games(self) -> bool {
        matches!(self, Self::Pgn | Self::Csa | Self::Kif | Self::Jkf)
    }
}

/// Whether a folder's file of this name is read.
pub fn is_game_file(path: &Path) -> bool {
    // macOS leaves a `._` file of attributes beside each file on a foreign disk.
    let mut names = path.as_os_str().as_encoded_bytes().rsplit(|&byte| is_separator(byte.into()));
    let attributes = names.next().is_some_and(|name| name.starts_with(b"._"));
    !attributes && Format::of_name(path).is_some_and(Format::holds_games)
}

pub fn is_archive_name(path: &Path) -> bool {
    let is = |extension: &str| path.extension().is_some_and(|x| x.eq_ignore_ascii_case(extension));
    let is_packed_tar =
        path.file_stem().is_some_and(|stem| stem.as_encoded_bytes().ends_with(b".tar"));
    ["zip", "7z", "rar", "tar", "tgz", "lzh"].into_iter().any(is) || is_packed_tar
}
