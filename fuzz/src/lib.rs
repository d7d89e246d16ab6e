//! Fuzzing of the parsers. From the repository's root, with cargo-fuzz installed:
//!
//! ```text
//! mkdir -p fuzz/corpus/pgn
//! cargo +nightly fuzz run pgn fuzz/corpus/pgn tests/files/data/pgn -- -max_total_time=60
//! ```

use plymeter_records::{Settings, read_bytes};

/// Reads `bytes` twice, and checks that no setting loses a game from the account.
pub fn read(name: &str, bytes: &[u8]) {
    let all = Settings { keep_repeats: true, keep_handicap: true, ..Settings::default() };
    let some = Settings {
        since: "2020".parse().ok(),
        ignore_draws: true,
        list_skipped: true,
        ..Settings::default()
    };
    let total = |settings| {
        let reading = read_bytes(name, bytes, settings).ok()?;
        Some(reading.tally.games() + reading.repeats + reading.left_out + reading.skipped_games())
    };
    if let (Some(all), Some(some)) = (total(&all), total(&some)) {
        assert_eq!(all, some);
    }
}
