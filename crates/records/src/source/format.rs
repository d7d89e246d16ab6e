use std::path::Path;
use std::str::FromStr;

use crate::text::BOM;

/// A kind of result file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pgn,
    Csa,
    Kif,
    /// With commas, semicolons, tabs or bars.
    Csv,
    JsonLines,
    Workbook,
}

const EXTENSIONS: [(Format, &[&str]); 6] = [
    (Format::Pgn, &["pgn"]),
    (Format::Csa, &["csa"]),
    (Format::Kif, &["kif", "kifu"]),
    (Format::Csv, &["csv", "tsv"]),
    (Format::JsonLines, &["jsonl", "ndjson", "json"]),
    (Format::Workbook, &["xlsx", "xlsm", "xlsb", "xls", "ods"]),
];

impl FromStr for Format {
    type Err = &'static str;

    fn from_str(extension: &str) -> Result<Self, Self::Err> {
        let format = Self::of_extension(extension.as_bytes());
        format.ok_or("the formats are pgn, csa, kif, csv, tsv, jsonl, xlsx and ods")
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

    /// By the first line that only one format has. Tables have no such line.
    pub(crate) fn of_content(head: &[u8]) -> Option<Self> {
        if head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xd0\xcf\x11\xe0") {
            return Some(Self::Workbook);
        }
        let lines = head.strip_prefix(BOM).unwrap_or(head).split(|byte| b"\n\r".contains(byte));
        lines.map(<[u8]>::trim_ascii).take(200).find_map(|line| match line {
            _ if crate::pgn::starts_with_tag(line) => Some(Self::Pgn),
            [b'{', b'"', ..] | [b'{', b' ', b'"', ..] | [b'[', b'{', ..] | b"[" => {
                Some(Self::JsonLines)
            }
            [b'N', b'+' | b'-', ..] | b"PI" | [b'V', b'2' | b'3', b'.', _] => Some(Self::Csa),
            _ if crate::shogi::kif::heads_the_moves(line) => Some(Self::Kif),
            _ => None,
        })
    }

    /// Whether files of this kind hold games, and so are looked for in folders.
    pub(crate) fn holds_games(self) -> bool {
        matches!(self, Self::Pgn | Self::Csa | Self::Kif)
    }
}

/// Whether `head` starts a tar, 7z or RAR archive. A zip file may be a workbook.
pub fn is_archive(head: &[u8]) -> bool {
    let tar = head.get(257..263).is_some_and(|x| x == b"ustar\0" || x == b"ustar ")
        && head[..257].contains(&0);
    tar || head.starts_with(b"7z\xbc\xaf") || head.starts_with(b"Rar!\x1a")
}
