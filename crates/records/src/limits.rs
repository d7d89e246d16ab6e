//! How much input the readers take.

/// Bytes in one game or row, and in a file that is read whole: KIF, a workbook, a JSON array.
pub const LONGEST_RECORD: usize = 256 << 20;

/// Bytes in a PGN tag, and from a tag inside a comment to the brace that closes that comment.
pub const PGN_LOOKAHEAD: usize = 16 << 10;

/// Bytes in a player's name.
pub const LONGEST_NAME: usize = 1000;

/// Rows above a table's header, not counting empty ones.
pub const TITLE_ROWS: usize = 50;

/// Games in one cell of a table.
pub const LARGEST_COUNT: u64 = 10_000_000_000;

/// Entries in a book. Each takes 16 bytes, however short it is.
pub const MOST_OPENINGS: usize = 20_000_000;

/// Bytes in a file of anchors, relations, aliases, names or settings.
pub const LARGEST_LIST: u64 = 64 << 20;

/// Aliases that are patterns. Each is tried on every name.
pub const MOST_PATTERNS: usize = 10_000;

/// Values of the tag that divides games into lists.
pub const MOST_LISTS: usize = 1000;

/// Rows that are looked at to tell what a table's codes and columns mean.
pub const SURVEYED_ROWS: usize = 10_000;

/// Zero bytes in a row that are taken for damage. Text has none, and a disk loses whole blocks.
pub const ZEROED_BYTES: usize = 32;

/// Bytes in all the parts of a workbook, unpacked.
pub const LARGEST_WORKBOOK: u64 = 4 << 30;

/// The filled cells that the repeats in an OpenDocument workbook may stand for: so many, and so many more
/// for each that is written out.
pub const REPEATED_CELLS: u64 = 2_000_000;
pub const REPEATS_OF_A_CELL: u64 = 8;
