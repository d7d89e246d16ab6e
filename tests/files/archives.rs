//! Zip archives of games and of books, and files that are not for plymeter.

use std::io::{Cursor, Write};

use plymeter_records::book::Book;
use zip::write::SimpleFileOptions;

use crate::{Desk, data, rate};

const GAME: &str = "[White \"A\"]\n[Black \"B\"]\n1-0\n";
const TABLE: &str = "first,second,winner\nA,B,A\n";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each line as `START|MOVES`.
fn book(name: &str, content: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let book = Book::open(&Desk::new().with(name, content).path(name), 1 << 20);
    let book = book.map_err(|error| error.to_string())?;
    let entries = (0..book.len()).map(|index| book.entry(index));
    Ok(entries.map(|x| format!("{}|{}", x.start.unwrap_or(""), x.moves.join(" "))).collect())
}

#[test]
fn an_archive_is_read_as_a_folder_is() {
    let many = GAME.repeat(20_000) + &GAME.replace("1-0", "*");
    let packed = std::fs::read(data("packed/wins.pgn.gz")).unwrap();
    let archive = zip(&[
        ("d/b.pgn", many.as_bytes()),
        ("a.pgn.gz", &packed),
        ("__MACOSX/._a.pgn", GAME.as_bytes()),
        ("list.csv", TABLE.as_bytes()),
        ("empty.pgn", b""),
        ("inner.zip", &zip(&[("c.pgn", GAME.as_bytes())])),
    ]);
    let run = rate("a.zip", &archive, &[]);
    run.says("a.zip/d/b.pgn:60001")
        .says("no games in a.zip/empty.pgn")
        .says("skipped a.zip/inner.zip");
    assert_eq!(run.count("games"), 30_000);
    assert_eq!(Desk::new().pipe(&archive, &["-"]).count("games"), 30_000);
}

#[test]
fn a_table_is_read_from_an_archive_only_if_it_is_alone() {
    let workbook = std::fs::read(data("workbooks/counts.xlsx")).unwrap();
    rate("a.zip", zip(&[("t.xlsx", &workbook)]), &[]).says("a.zip/t.xlsx[Results]:8");
    assert_eq!(rate("no name", &workbook, &[]).count("games"), 15);
    let files =
        [("README.txt", &b"Hello"[..]), ("a.csv", TABLE.as_bytes()), ("b.csv", TABLE.as_bytes())];
    assert_eq!(rate("a.zip", zip(&files[..2]), &[]).count("games"), 1);
    rate("a.zip", zip(&files), &[]).fails(1, "several files ('a.csv', 'b.csv')");
}

#[test]
fn an_archive_in_a_folder_is_pointed_out() {
    let desk =
        Desk::new().with("d/a.pgn", GAME).with("d/a.zip", zip(&[("a.pgn", GAME.as_bytes())]));
    assert_eq!(desk.rate(&["d"]).says("skipped d").count("games"), 1);
    let both = desk.rate(&["d", "d/a.zip"]);
    assert_eq!((both.count("games"), &*both.messages), (2, ""));
}

#[test]
fn no_damage_to_an_archive_changes_its_games() {
    let text: String = (0..50).map(|number| GAME.replace('A', &format!("A{number}"))).collect();
    let archive = zip(&[("a.pgn", text.as_bytes())]);
    let games = |bytes: &[u8]| {
        let reading = plymeter_records::read_bytes("a.zip", bytes, &Default::default());
        reading.map(|reading| reading.tally.names().to_vec()).ok().filter(|names| !names.is_empty())
    };
    let whole = games(&archive).unwrap();
    for at in 0..archive.len() {
        let mut flipped = archive.clone();
        flipped[at] ^= 4;
        assert!(games(&flipped).is_none_or(|names| names == whole), "byte {at}");
        assert_eq!(games(&archive[..at]).filter(|names| *names != whole), None, "{at} bytes");
    }
}

#[test]
fn zeroed_blocks_are_refused_in_any_text() {
    let csa = "N+A\nN-B\n+7776FU\n%TORYO\n/\n";
    for (name, head, game) in [("a.pgn", "", GAME), ("a.csa", "", csa), ("a.csv", TABLE, "A,B,B\n")]
    {
        let mut bytes = [head, &game.repeat(60_000)].concat().into_bytes();
        bytes[300_000..300_512].fill(0);
        let line = 1 + bytes[..300_000].iter().filter(|&&byte| byte == b'\n').count();
        rate(name, bytes, &[]).fails(1, &format!("{name}:{line}: the file is damaged: 512 zero"));
    }
}

#[test]
fn other_formats_are_named() {
    rate("a.parquet", b"PAR1\x15\x04\x15\0", &[]).fails(1, "pyarrow.parquet.read_table");
    rate("a.db", b"SQLite format 3\0", &[]).fails(1, "SQLite");
    let polyglot =
        [[0x46, 0x3b, 0x96, 0x18, 0x16, 0x91, 0xfc, 0x9c, 3, 0x1c, 0, 1, 0, 0, 0, 0]; 9].concat();
    let yaneuraou = b"#YANEURAOU-DB2016 1.00\nsfen 9/9 b - 1\n7g7f 3c3d 0 32 1\n";
    let books: [(_, &[u8], _); 5] = [
        ("a.bin", &polyglot, "Polyglot"),
        ("a.book", &polyglot, "a Polyglot book"),
        ("a.ctg", &polyglot, "ChessBase"),
        ("a.db", yaneuraou, "YaneuraOu"),
        ("a.zip", &zip(&[("a.bin", &polyglot)]), "a.zip/a.bin: this is a binary book"),
    ];
    for (name, content, message) in books {
        let error = book(name, content).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_zipped_book_is_the_book_itself() {
    let epd = b"8/8 w - -\n8/8 b - -\n";
    assert_eq!(book("a.zip", zip(&[("LICENSE", b"x"), ("a.epd", epd)])), book("a.epd", epd));
    let two = zip(&[("b.pgn", b"1. d4"), ("a.pgn", b"1. e4")]);
    assert_eq!(book("a.zip", two).unwrap(), ["|e4", "|d4"]);
    let mixed = zip(&[("a.pgn", b"1. e4"), ("a.epd", epd)]);
    assert!(book("a.zip", mixed).unwrap_err().contains("several files"));
}

#[test]
fn a_book_takes_what_a_rating_takes() {
    let pgn = "[Event \"a \"b\" c\"]\n1. e4 0.5-0.5\n[Event \"cut\"]\n1. d4 {lost\n[Event \"x\"]\n1. c4 =-=";
    assert_eq!(book("a.pgn", pgn).unwrap(), ["|e4", "|d4", "|c4"]);
    assert_eq!(
        book("a.pgn", "1. 7g7f P*5e # a remark\n2.\u{a0}♘f3 *").unwrap(),
        ["|7g7f P*5e ♘f3"]
    );
    assert_eq!(
        book("a.pgn", "[FEN \"8/8 w\"]\n\n[FEN \"8/8 b\"]\n").unwrap(),
        ["8/8 w|", "8/8 b|"]
    );
}

#[test]
fn shogi_records_are_books_too() {
    let start = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
    let line = format!("{start}|7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b 6i5h");
    let csa = "PI\n+\n+7776FU\n-3334FU\n+8822UM\n-3122GI\n+0045KA\n-6152KI\n+6958KI\n";
    let ki2 = "▲７六歩 △３四歩 ▲２二角成 △同　銀\n▲４五角 △５二金右 ▲５八金左\n";
    assert_eq!(book("a.csa", csa).unwrap(), [&*line]);
    assert_eq!(book("a.zip", zip(&[("a.ki2", ki2.as_bytes())])).unwrap(), [&*line]);
    let handicap = book("a.kif", "手合割：角落ち\n1 ３四歩(33)\n").unwrap();
    assert_eq!(handicap, [start.replace("5b1", "7").replace(" b ", " w ") + "|3c3d"]);
}

/// The games are random legal moves, which tsshogi wrote as KI2. They have nearly every way to tell
/// two pieces apart.
#[test]
fn ki2_moves_are_traced_to_their_squares() {
    let read =
        |name: &str| book(name, std::fs::read(data(&format!("shogi/{name}"))).unwrap()).unwrap();
    let moves = |lines: Vec<String>| -> Vec<String> {
        lines.iter().map(|line| line.split_once('|').unwrap().1.to_owned()).collect()
    };
    let expected = moves(read("random.usi"));
    assert!(!expected.is_empty());
    assert_eq!(moves(read("random.ki2u")), expected);
}

#[test]
fn an_open_document_sheet_is_read_with_its_repeats() {
    let text = |text: &str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |repeats: u32, cells: &str| {
        format!("<table:table-row table:number-rows-repeated='{repeats}'>{cells}</table:table-row>")
    };
    let with_remark = "<table:table-cell><office:annotation><text:p>a remark</text:p></office:annotation>\
                       <text:p>B<text:s text:c='2'/><text:span>2</text:span></text:p></table:table-cell>";
    let twice = "<table:table-cell office:value='1.000' table:number-columns-repeated='2'>\
                 <text:p>one</text:p></table:table-cell>";
    let rows = [
        row(3, "<table:table-cell table:number-columns-repeated='16384'/>"),
        row(1, &["first", "second", "wins", "losses"].map(text).concat()),
        row(1000, &[&text("A &amp; &#x43;"), with_remark, twice].concat()),
        row(1_000_000, "<table:table-cell/>"),
        row(1, &[&text("A"), &text("A"), twice].concat()),
    ];
    let content = format!("<table:table table:name='S'>{}</table:table>", rows.concat());
    let run = rate("a.ods", zip(&[("content.xml", content.as_bytes())]), &[]);
    run.has(&[("A & C", "B  2", [1000, 0, 1000])]).says("a.ods[S]:1001005");
}
