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
