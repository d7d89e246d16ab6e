//! Files that plymeter cannot read, and what to do with each.

use std::path::Path;

use crate::error::Fault;

/// What a file is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Results,
    Openings,
}

/// Bytes that are enough to tell text from other data.
const SAMPLE: usize = 1024;
/// Bytes in an entry of a Polyglot or an Apery book.
const BOOK_ENTRY: usize = 16;

const UNPACK: &str =
    "unpack it, and name the folder or its files instead. Only zip is read as it is";
const EXPORT_GAMES: &str = "export its games as PGN";
const EXPORT_LINES: &str = "plymeter takes whole lines, not a tree of moves. Use a book in PGN or \
                            EPD, or with a line of SFEN or `startpos moves …` for each opening";

/// Fails, with the format's name, if the file called `name` that starts with `head` is of a kind
/// that no reader takes.
pub fn refuse_foreign(name: &Path, head: &[u8], purpose: Purpose) -> Result<(), Fault> {
    let known = by_signature(head).or_else(|| by_extension(name).filter(|_| is_binary(head)));
    let (kind, fix) = match known {
        Some(known) => known,
        None if purpose == Purpose::Results || !is_binary(head) => return Ok(()),
        None if has_sorted_keys(head) => ("a Polyglot book", EXPORT_LINES),
        None => ("a binary file", EXPORT_LINES),
    };
    Err(Fault::File(format!("this is {kind}: {fix}")))
}

fn by_signature(head: &[u8]) -> Option<(&'static str, &'static str)> {
    let is_tar = head.get(257..263).is_some_and(|x| x == b"ustar\0" || x == b"ustar ")
        && head[..257].contains(&0);
    let starts = |signature: &[u8]| head.starts_with(signature);
    Some(if is_tar {
        ("a tar archive", UNPACK)
    } else if starts(b"7z\xbc\xaf") {
        ("a 7z archive", UNPACK)
    } else if starts(b"Rar!\x1a") {
        ("a RAR archive", UNPACK)
    } else if starts(b"PAR1\x15") {
        let fix = "load it in Python, as in plymeter.rate(pyarrow.parquet.read_table(path)), or \
                   save it as CSV, as in pandas.read_parquet(path).to_csv('games.csv')";
        ("a Parquet file", fix)
    } else if starts(b"ARROW1\0") {
        let fix = "load it in Python, as in plymeter.rate(pyarrow.feather.read_table(path)), or \
                   save it as CSV";
        ("an Arrow or Feather file", fix)
    } else if starts(b"SQLite format 3\0") {
        ("an SQLite database", "export its table of games as CSV")
    } else if starts(b"\x03ABK") {
        ("an Arena book", EXPORT_LINES)
    } else if head.trim_prefix(crate::text::BOM).starts_with(b"#YANEURAOU-DB")
        && head.split(|&byte| byte == b'\n').take(20).any(is_book_move)
    {
        ("a YaneuraOu book", EXPORT_LINES)
    } else {
        return None;
    })
}

/// Whether `line` is a move under a position, such as `7g7f 3c3d 0 32 1`.
fn is_book_move(line: &[u8]) -> bool {
    matches!(line, [b'1'..=b'9', b'a'..=b'i', b'1'..=b'9', ..] | [_, b'*', b'1'..=b'9', ..])
}

fn by_extension(name: &Path) -> Option<(&'static str, &'static str)> {
    // This is asked of every file in a folder, and `Path::extension` parses the whole path.
    let extension = name.as_os_str().as_encoded_bytes().rsplit(|&byte| byte == b'.').next()?;
    let is = |names: &[&str]| names.iter().any(|x| extension.eq_ignore_ascii_case(x.as_bytes()));
    Some(if is(&["bin"]) {
        ("a binary book, such as Polyglot's or Apery's", EXPORT_LINES)
    } else if is(&["ctg", "ctb", "cto"]) {
        ("a ChessBase book", EXPORT_LINES)
    } else if is(&["sbk"]) {
        ("a ShogiGUI book", EXPORT_LINES)
    } else if is(&["cbh", "cbg", "cbv", "2cbh"]) {
        ("a ChessBase database", EXPORT_GAMES)
    } else if is(&["si4", "sg4", "si5", "sg5"]) {
        ("a Scid database", EXPORT_GAMES)
    } else {
        return None;
    })
}

/// Text has next to no control characters, though it may be padded with zeros at its end.
fn is_binary(head: &[u8]) -> bool {
    let length = head.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let sample = &head[..length.min(SAMPLE)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31));
    controls.count() > sample.len() / 20
}

/// Polyglot's entries are in the order of their keys, which are big-endian.
fn has_sorted_keys(head: &[u8]) -> bool {
    let (entries, rest) = head.as_chunks::<BOOK_ENTRY>();
    rest.is_empty() && entries.is_sorted_by_key(|entry| &entry[..8])
}
