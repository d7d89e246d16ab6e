//! Fuzzing of the parsers. From the repository's root, with cargo-fuzz installed:
//!
//! ```text
//! mkdir -p fuzz/corpus/pgn
//! cargo +nightly fuzz run pgn fuzz/corpus/pgn tests/files/data/pgn -- -max_total_time=60
//! ```

use plymeter_records::book::Book;
use plymeter_records::{Reading, Settings, read_bytes};

/// Reads `bytes` twice, and checks that no setting loses a game from the account.
pub fn read(name: &str, bytes: &[u8]) {
    let all = Settings { keep_repeats: true, keep_handicap: true, ..Settings::default() };
    let some = Settings {
        since: "2020".parse().ok(),
        split_by: Some("Event".into()),
        ignore_draws: true,
        list_skipped: true,
        ..Settings::default()
    };
    let total = |settings| read_bytes(name, bytes, settings).ok().map(total);
    if let (Some(all), Some(some)) = (total(&all), total(&some)) {
        assert_eq!(all, some);
    }
}

/// The games that were found, whatever became of them.
pub fn total(reading: Reading) -> u64 {
    let in_lists: u64 = reading.lists.iter().map(|(_, list)| list.tally.games()).sum();
    reading.tally.games() + in_lists + reading.repeats + reading.left_out + reading.skipped_games()
}

/// Reads `bytes` as a book, and checks that its entries come in the order of their lines.
pub fn read_as_book(name: &str, bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    let Ok(book) = Book::open(&path, 1 << 20) else { return };
    for index in 0..book.len().min(100) {
        assert!(book.entry(index).moves.iter().all(|played| !played.is_empty()));
        // The lines of an archive's files each start from 1.
        assert!(index == 0 || bytes.starts_with(b"PK") || book.line(index - 1) <= book.line(index));
    }
}

/// A file with these bytes, which is removed when it is dropped.
pub fn file_of(bytes: &[u8]) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// A few dated games between versions of two engines.
pub fn few_games() -> plymeter::input::Input {
    plymeter::input::Input::files([concat!(env!("CARGO_MANIFEST_DIR"), "/games.csv")])
}
