//! Syzygy adjudication, on tables made here in which each side to move has one result throughout.

use std::fs;

use crate::{Bench, score};

/// White must take the queen, and then has king and rook against king.
const BOOK: &str = "7k/8/8/8/8/8/Rq6/K7 w - - 0 1";
const MATCH: &str = "match --game chess @a @b --depth 9 --book book.epd --games 2 --max-plies 6";

/// `results` are for White and for Black to move, from 0 for a loss to 4 for a win.
fn write_rook_table(bench: &Bench, folder: &str, results: [u8; 2]) {
    let (magic, sides_and_order, pieces) =
        ([0x71, 0xe8, 0x23, 0x5d], [0x31, 0], [0xee, 0x66, 0x44, 0]);
    let constant = [0x80, results[0], 0x80, results[1]];
    let mut table = [&magic[..], &sides_and_order, &pieces, &constant].concat();
    table.resize(80, 0);
    fs::create_dir_all(bench.path(folder)).unwrap();
    fs::write(bench.path(folder).join("KRvK.rtbw"), table).unwrap();
}

#[test]
fn a_game_ends_with_the_tables_result_for_either_colour() {
    let bench = Bench::new();
    for (book, results, result) in [
        (BOOK, [4, 0], "1-0"),
        ("k7/rQ6/8/8/8/8/8/7K b - - 0 1", [4, 0], "0-1"),
        // The fifty-move rule saves the loser.
        (BOOK, [3, 1], "1/2-1/2"),
    ] {
        bench.write("book.epd", book);
        write_rook_table(&bench, "tb", results);
        let _ = fs::remove_dir_all(bench.path("run"));
        let played = bench.json(&format!("{MATCH} --tablebases tb --out run"));
        assert_eq!(played["endings"]["tablebase"], 2);
        assert_eq!(
            bench.read("run/games.pgn").matches(&format!("{{tablebase}} {result}")).count(),
            2
        );
        assert_eq!(score(&played, "a").iter().sum::<u64>(), 2);
    }
}

#[test]
fn the_tables_may_move_but_not_change() {
    let bench = Bench::new();
    bench.write("book.epd", BOOK);
    write_rook_table(&bench, "tb", [4, 0]);
    bench.json(&format!("{MATCH} --tablebases tb --out run"));
    fs::rename(bench.path("tb"), bench.path("moved")).unwrap();
    bench.json(&format!("{MATCH} --tablebases moved --out run"));
    fs::copy(bench.path("moved/KRvK.rtbw"), bench.path("moved/KQvK.rtbw")).unwrap();
    bench.fails("resume run", 1, "tablebases tables: was 1, is now 2");
}

#[test]
fn missing_or_damaged_tables_are_refused_before_the_first_game() {
    let bench = Bench::new();
    bench.write("book.epd", BOOK);
    bench.fails(&format!("{MATCH} --tablebases ."), 1, "there is no Syzygy table");
    bench.write("KRvK.rtbw", &"x".repeat(80));
    bench.fails(&format!("{MATCH} --tablebases ."), 1, "KRvK.rtbw is damaged or incomplete");
    bench.fails(
        "match --game shogi @a @b --depth 1 --tablebases .",
        2,
        "are of chess, and not of shogi",
    );
    assert_eq!(bench.engines_started(), 0);
}
