use std::process::Command;

use crate::Bench;
use crate::bench::{PLYMETER, test_engine};

/// Standard output and standard error. In `flags`, `@` is the test engine.
fn run(bench: &Bench, flags: &str, status: i32) -> (String, String) {
    let engine = format!("cmd={}", test_engine().display());
    let words = flags
        .split_whitespace()
        .flat_map(|word| if word == "@" { vec!["-engine", &engine] } else { vec![word] });
    let output =
        Command::new(PLYMETER).arg("fastchess").args(words).current_dir(&bench.0).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(status), "{flags}\n{out}{errors}");
    // Callers decode ASCII, and stop reading at an empty line.
    assert!(out.is_ascii() && !out.contains("\n\n"), "{out}");
    (out, errors)
}

fn finished(out: &str) -> Vec<&str> {
    out.lines().filter(|line| line.starts_with("Finished game")).collect()
}

/// Ten positions, which differ in the move number.
fn write_book(bench: &Bench) {
    let line =
        |number| format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 {number}\n");
    bench.write("book.epd", &(1..=10).map(line).collect::<String>());
}

fn openings(pgn: &str) -> Vec<u32> {
    let number =
        |game: &str| game.split_once("\n\n").unwrap().1.split('.').next().unwrap().parse().unwrap();
    pgn.split("[Event ").skip(1).map(number).collect()
}

#[test]
fn the_shuffle_is_fastchesss_and_workers_start_at_their_own_places() {
    let bench = Bench::new();
    write_book(&bench);
    let flags = "@ @ -each depth=1 -maxmoves 1 -games 1 -srand 42 -pgnout file=out.pgn -openings file=book.epd order=random";
    run(&bench, &format!("{flags} -rounds 10"), 0);
    // As fastchess 1.8.2 plays them.
    assert_eq!(openings(&bench.read("out.pgn")), SHUFFLED);
    run(&bench, &format!("{flags} start=9 -rounds 3"), 0);
    assert_eq!(openings(&bench.read("out.pgn"))[10..], [SHUFFLED[8], SHUFFLED[9], SHUFFLED[0]]);
}

const SHUFFLED: [u32; 10] = [7, 1, 5, 8, 10, 9, 2, 4, 6, 3];

#[test]
fn openbench_gets_its_lines_and_comments() {
    let bench = Bench::new();
    write_book(&bench);
    let flags = "-recover -variant standard -testEnv -concurrency 1 -rounds 2 -games 2 -resign movecount=3 score=400 \
        @ proto=uci tc=inf depth=5 option.Threads=1 name=將-dev @ proto=uci tc=inf nodes=10 name=e-base \
        -openings file=book.epd format=epd start=3 -pgnout file=out.pgn seldepth=true nodes=true match_line=^info.depth";
    let (out, errors) = run(&bench, flags, 0);
    assert_eq!(
        finished(&out)[..2],
        [
            "Finished game 1 (?-dev vs e-base): 1-0 {White wins by adjudication}",
            "Finished game 2 (e-base vs ?-dev): 0-1 {Black wins by adjudication}"
        ]
    );
    assert!(
        out.contains("Results of ?-dev vs e-base (5 plies - 10 nodes, NULL, NULL, book.epd):\n")
    );
    assert!(out.contains("Games: 4, Wins: 4, Losses: 0, Draws: 0, Points: 4.0 (100.00 %)\nPtnml(0-2): [0, 0, 0, 0, 2]"));
    assert_eq!(errors.matches("has no option 'Threads'").count(), 1);
    let pgn = bench.read("out.pgn");
    assert!(
        pgn.contains("s, n=50, sd=0, line=\"info depth 5 score cp ") && !pgn.contains("%plymeter")
    );
    assert_eq!(pgn.matches("[Termination \"adjudication\"]").count(), 4);
    assert_eq!(bench.json("rate out.pgn --keep-repeats")["games"], 4);
}

#[test]
fn each_fault_has_the_word_that_callers_look_for() {
    for (settings, reason, termination) in [
        ("option.Fault=crash depth=1", "White disconnects", "abandoned"),
        ("option.Fault=silence tc=0.05", "White's connection stalls", "abandoned"),
        ("option.Fault=late tc=0.05", "White loses on time (", "time forfeit"),
        ("option.Fault=late st=0.05", "White loses on time (", "time forfeit"),
        ("option.Fault=illegal depth=1", "White makes an illegal move", "illegal move"),
        ("option.Fault=resign depth=1", "White makes an illegal move", "illegal move"),
    ] {
        let bench = Bench::new();
        let flags = format!("@ {settings} @ depth=1 -noswap -rounds 2 -pgnout out.pgn");
        let out = run(&bench, &format!("{flags} -recover"), 0).0;
        assert_eq!(out.matches(&format!("): 0-1 {{{reason}")).count(), 4, "{out}");
        assert_eq!(
            bench.read("out.pgn").matches(&format!("[Termination \"{termination}\"]")).count(),
            4
        );
        if termination == "abandoned" {
            assert_eq!(finished(&run(&bench, &flags, 1).0).len(), 1);
        }
    }
}

#[test]
fn the_time_margin_is_granted_for_every_move() {
    let flags =
        "@ option.Delay=30 @ -each tc=0.001+0.001 timemargin=400 -games 1 -rounds 1 -maxmoves 20";
    assert!(!run(&Bench::new(), flags, 0).0.contains("on time"));
}

#[test]
fn weather_factory_gets_its_score() {
    let bench = Bench::new();
    write_book(&bench);
    let flags = "-config discard=true outname=saved.json -output format=cutechess @ name=a depth=5 @ name=b depth=1 \
        -openings file=book.epd format=epd order=random plies=16 -repeat 2 -games 2 -rounds 2 -maxmoves 2 -pgnout games.pgn";
    let out = run(&bench, flags, 0).0;
    assert!(
        out.contains("Score of a vs b: 0 - 0 - 4  [0.500] 4\nElo difference: -0.00 +/- 0.00,"),
        "{out}"
    );
    let resumed = run(&bench, "-config file=saved.json -rounds 3", 0).0;
    assert!(resumed.starts_with("Started game 5 of 6") && resumed.contains("[0.500] 6"));
    assert_eq!(openings(&bench.read("games.pgn")).len(), 6);
}

#[test]
fn shogibench_gives_the_total_of_games_and_byoyomi() {
    let bench = Bench::new();
    bench.write("book.epd", "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2\n");
    let flags = "-recover -variant standard -testEnv -games 6 @ option.Fault=resign name=e-dev @ name=e-base \
        -each proto=usi tc=0:10,1 -openings file=book.epd format=epd -pgnout file=out.pgn -log file=log engine=true";
    let out = run(&bench, &format!("-repeat {flags}"), 0).0;
    assert_eq!(
        (finished(&out).len(), finished(&out)[1]),
        (6, "Finished game 2 (e-base vs e-dev): 1-0 {Gote resigns}")
    );
    assert!(bench.read("log").contains("go btime 10000 wtime 10000 byoyomi 1000"));
    assert_eq!(finished(&run(&bench, flags, 0).0).len(), 6);
}

#[test]
fn a_test_ends_the_tournament_with_its_verdict() {
    let flags = "@ depth=6 option.Fault=vary @ depth=1 -rounds 500 -sprt elo0=0 elo1=50 alpha=0.05 beta=0.05";
    let out = run(&Bench::new(), flags, 0).0;
    assert!(
        out.contains("SPRT ([0.00, 50.00]) completed - H1 was accepted\n")
            && finished(&out).len() < 200
    );
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let bench = Bench::new();
    for (flags, cause) in [
        ("-crc32 pgn=true", "-crc32 is not supported"),
        ("-pgnout notation=lan", "notation=lan: plymeter does not support"),
        ("-each proto=xboard", "proto=xboard: takes uci or usi"),
        (
            "-sprt elo0=0 elo1=5 alpha=0.05 beta=0.05 model=bayesian",
            "model=bayesian is not supported",
        ),
        ("-rounds many", "-rounds cannot be 'many'"),
        ("-games 3 -rounds 3", "-games must be 1 or 2"),
    ] {
        let errors = run(&bench, &format!("@ @ -each depth=1 {flags}"), 2).1;
        assert!(errors.contains(cause), "{errors}");
    }
    assert!(run(&bench, "@ @", 2).1.contains("has no limit"));
}
