//! The most that a run accepts.

/// Engines in a match.
pub const MOST_ENGINES: usize = 1000;
/// Games in a run.
pub const MOST_GAMES: u64 = 100_000_000;
/// Games played at once on one machine.
pub const MOST_CONCURRENCY: u16 = 1024;
/// Any clock or deadline: 30 days.
pub const MOST_SECONDS: f64 = 2_592_000.0;
/// Bytes in an opening book.
pub const LARGEST_BOOK: u64 = 1 << 30;
/// Bytes in one opening of a book, with its tags and comments.
pub const LONGEST_OPENING: usize = 1 << 20;
/// Bytes between two seals of a games file. A power cut can leave seconds of play there.
pub const LONGEST_ENTRY: u64 = 256 << 20;
/// Bytes in a line from an engine. The rest of a longer line is ignored.
pub const LONGEST_LINE: usize = 1 << 16;
/// Bytes of one search's output that a full transcript keeps.
pub const LONGEST_OUTPUT: usize = 1 << 20;
/// Bytes in all the `option` lines of one engine. Further ones are ignored.
pub const LONGEST_DECLARATIONS: usize = 4 << 20;
/// Bytes of a network or book that are hashed whole. A larger file is sampled.
pub const LARGEST_HASHED: u64 = 256 << 20;
/// Files that are hashed in a folder of networks.
pub const MOST_HASHED_FILES: usize = 100;
/// Characters in an engine's name.
pub const LONGEST_NAME: usize = 100;
/// Engine processes that one worker keeps alive.
pub const MOST_LIVE_ENGINES: usize = 12;
/// Times that one game or search is begun, if pauses or exits between games keep spoiling it.
pub const MOST_TRIES: u32 = 10;
/// Rungs and challengers together. Planning a pair takes time in the cube of their number.
pub const MOST_LADDER_PLAYERS: usize = 64;
/// Positions at which move errors are measured.
pub const MOST_POSITIONS: u64 = 1_000_000;
/// Depths at each of those.
pub const MOST_DEPTHS: usize = 64;
