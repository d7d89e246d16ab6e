//! The most that a run accepts.

pub const MOST_ENGINES: usize = 1000;
pub const MOST_GAMES: u64 = 100_000_000;
/// Games played at once on one machine.
pub const MOST_CONCURRENCY: u16 = 1024;
/// Any clock or deadline: 30 days.
pub const MOST_SECONDS: f64 = 2_592_000.0;
/// Bytes in an opening book.
pub const LARGEST_BOOK: u64 = 2 << 30;
/// Bytes in a line from an engine. The rest of a longer line is ignored.
pub const LONGEST_LINE: usize = 1 << 16;
/// Options that one engine may offer. Further ones are ignored.
pub const MOST_OPTIONS: usize = 100_000;
/// Characters in an engine's name.
pub const LONGEST_NAME: usize = 100;
/// Engine processes that one worker keeps alive.
pub const MOST_LIVE_ENGINES: usize = 12;
