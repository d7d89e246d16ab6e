//! Folders, pipes and compression.

use std::fs;

use plymeter::Monitor;
use plymeter::input::Input;

use crate::{Desk, data, rate};

const GAME: &str = "[White \"A\"]\n[Black \"B\"]\n1-0\n";
const TABLE: &str = "first,second,winner\nA,B,A\n";

#[test]
fn compressed_files_are_read_to_their_last_stream() {
    for extension in ["gz", "bz2", "xz", "zst"] {
        let packed = fs::read(data(&format!("packed/wins.pgn.{extension}"))).unwrap();
        let name = format!("a.pgn.{extension}");
        assert_eq!(rate(&name, packed.repeat(2), &[]).count("games"), 20_000);
        assert_eq!(Desk::new().pipe(&packed, &["-"]).count("games"), 10_000);
        rate(&name, &packed[..packed.len() - 9], &[]).fails(1, "cut off or damaged");
    }
}

#[test]
fn a_folder_gives_its_games_once_and_not_its_tables() {
    let desk = Desk::new().with("d/a.pgn", GAME).with("d/e/f/b.PGN", GAME).with("d/t.csv", TABLE);
    let desk = desk.with("d/._a.pgn", GAME).with("d/notes.txt", GAME);
    assert_eq!(desk.rate(&["d"]).count("games"), 2);
    assert_eq!(desk.rate(&["d/e", "d/a.pgn", "d", "./d/e/../a.pgn"]).count("games"), 2);
    assert_eq!(desk.rate(&["d", "d/t.csv", "./d/t.csv"]).count("games"), 3);
}

#[cfg(unix)]
#[test]
fn links_are_followed_once() {
    let desk = Desk::new().with("d/a.pgn", GAME).with("other/b.pgn", GAME);
    for (target, link) in [("d", "d/loop"), ("d/a.pgn", "d/same.pgn"), ("other", "d/other")] {
        std::os::unix::fs::symlink(desk.path(target), desk.path(link)).unwrap();
    }
    assert_eq!(desk.rate(&["d"]).count("games"), 2);
}

#[test]
fn what_holds_no_game_is_named() {
    let desk = Desk::new().with("a.pgn", GAME).with("b.pgn", "Dear all,").with("d/t.csv", TABLE);
    desk.rate(&["a.pgn", "b.pgn", "d"]).says("found no games in b.pgn, d");
    desk.rate(&["d"]).fails(1, "tables must be named");
    desk.rate(&["a.pgn", "gone.pgn"]).fails(1, "gone.pgn");
}

#[test]
fn the_content_or_a_flag_tells_the_format_where_the_name_does_not() {
    for text in [GAME, TABLE, r#"{"first": "A", "second": "B", "result": "1-0"}"#] {
        rate("results.txt", text, &[]).has(&[("A", "B", [1, 0, 0])]);
    }
    let late = "Dear all,\n".repeat(300) + GAME;
    rate("mail", &late, &[]).fails(1, "--input-format");
    assert_eq!(rate("mail", &late, &["--input-format", "pgn"]).count("games"), 1);
}

#[test]
fn an_archive_is_not_mistaken_for_its_first_file() {
    let tar = format!("{:\0<257}{:\0<255}{GAME}", "a.pgn", "ustar");
    rate("games.tar", tar, &[]).fails(1, "unpack");
    rate("games.zip", "PK\x03\x04", &[]).fails(1, "cut off or damaged");
}

#[test]
fn reading_can_be_cancelled() {
    struct Impatient;
    impl Monitor for Impatient {
        fn observe(&self, _: plymeter::Event) {}

        fn is_cancelled(&self) -> bool {
            true
        }
    }
    let input = Input { files: vec![data("packed/wins.pgn.gz").into()], ..Input::default() };
    assert_eq!(input.read(&Impatient).unwrap_err().to_string(), "cancelled");
}
