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

impl FromStr for Format {
    type Err = &'static str;

    fn from_str(extension: &str) -> Result<Self, Self::Err> {
        Ok(match extension.to_ascii_lowercase().as_str() {
            "pgn" => Self::Pgn,
            "csa" => Self::Csa,
            "kif" | "kifu" => Self::Kif,
            "csv" | "tsv" => Self::Csv,
            "jsonl" | "ndjson" | "json" => Self::JsonLines,
            "xlsx" | "xlsm" | "xlsb" | "xls" | "ods" => Self::Workbook,
            _ => return Err("the formats are pgn, csa, kif, csv, tsv, jsonl, xlsx and ods"),
        })
    }
}

impl Format {
    /// By the extension, below that of a compressor.
    pub(crate) fn of_name(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        match ["gz", "bz2", "xz", "zst"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            true => Path::new(path.file_stem()?).extension()?.to_str()?.parse().ok(),
            false => extension.parse().ok(),
        }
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
