//! Under a cap on memory, input past a limit gets a refusal that names the limit, and no abort.

#![cfg(target_os = "linux")]

use std::process::Command;

/// Runs a line of shell in an empty folder, with so many MiB for each process's data. Unlike
/// address space, that does not depend on the number of cores.
#[track_caller]
fn ends(mebibytes: u32, line: &str, status: i32, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("ulimit -d {}; plymeter() {{ \"$0\" \"$@\"; }}; {line}", mebibytes << 10);
    let output = Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_plymeter")])
        .env("RAYON_NUM_THREADS", "1")
        .current_dir(&folder)
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{line}\n{errors:.2000}");
    assert!(errors.contains(cause) && errors.len() < 4000, "no '{cause}' in: {errors:.2000}");
}

const DUEL: &str = "plymeter match --game chess --depth 1 --engine sh --engine sh";
const HEADER: &str = "echo white,black,result";

/// Writes `bomb.gz`, which unpacks to 4 GiB of zeros.
const BOMB: &str = "head -c 1048576 /dev/zero | gzip > a; \
                    for _ in 1 2 3 4; do cat a a a a a a a a > b; mv b a; done; mv a bomb.gz";

#[test]
fn an_endless_line_on_standard_input() {
    let line = format!("({HEADER}; cat /dev/zero) | plymeter rate -");
    ends(512, &line, 1, "over 256 MB");
}

#[test]
fn a_compression_bomb() {
    ends(512, &format!("{BOMB}; mv bomb.gz a.pgn.gz; plymeter rate a.pgn.gz"), 1, "over 256 MB");
    // The cap is met before the limit.
    ends(64, &format!("{BOMB}; {DUEL} --book bomb.gz"), 1, "bomb.gz: out of memory");
}

#[test]
fn endless_lists_and_settings() {
    ends(256, "plymeter rate - --aliases /dev/zero </dev/null", 1, "at most 64 MB");
    ends(256, "plymeter match --config /dev/zero", 2, "at most 64 MB");
}

#[test]
fn a_huge_name() {
    let name = "head -c 10000000 /dev/zero | tr '\\0' x";
    let line = format!("({HEADER}; echo a,b,1-0; {name}; echo ,b,1-0) | plymeter rate -");
    ends(128, &line, 0, "1 with a missing name");
    ends(64, &format!("{DUEL},name={}", "x".repeat(101)), 2, "1 to 100 characters");
}

#[test]
fn endless_players() {
    let rows = "awk 'BEGIN { for (i = 0; ; i++) print \"a\" i \",b\" i \",1-0\" }'";
    ends(1024, &format!("({HEADER}; {rows}) | plymeter rate -"), 1, "at most 2000000 players");
}

#[test]
fn too_many_samples() {
    let rows = "awk 'BEGIN { for (i = 0; i < 1999; i++) print i \",\" i + 1 \",1/2-1/2\" }'";
    let rate = format!("({HEADER}; {rows}) | plymeter rate - --samples");
    ends(64, &format!("{rate} 1000001"), 2, "1000000");
    ends(64, &format!("{rate} 1000000"), 2, "2000 players allow at most 500000 samples");
}

#[test]
fn an_engine_that_never_stops_talking() {
    let option = format!("option name a type combo{}", " var b".repeat(1000));
    for script in ["exec cat /dev/zero".to_owned(), format!("exec yes {option}")] {
        let engine = "--engine sh,dir=.,arg=talk";
        let duel =
            format!("plymeter match --game chess --depth 1 {engine} {engine} --concurrency 1");
        let line = format!("echo '{script}' > talk; {duel} --start-timeout 1");
        ends(128, &line, 1, "did not answer 'uci' within 1 s");
    }
}

#[test]
fn too_large_a_tree_or_sweep() {
    let trees = "plymeter pathology trees";
    ends(64, &format!("{trees} -b 1000 -s 0.5"), 2, "a sampled tree may have 2e7");
    ends(64, &format!("{trees} -b 2-1000 -g 2-2000"), 2, "200000");
    ends(64, &format!("{trees} -g 1-4000000000"), 2, "at most 100000 values");
}

#[test]
fn endless_files_of_every_other_kind() {
    let games = format!("({HEADER}; echo a,b,1-0) > a.csv");
    let map = "printf 'height 1\\nwidth 2\\nmap\\n..' > a.map";
    for words in [
        "pathology paths",
        "pathology paths a.map --scenarios",
        "pathology mcts --evaluations",
        "tune --game chess --engine sh --depth 1 --params",
        "rate a.csv --link-versions --families",
        "predict a.csv --fixtures",
        "ordo -p a.csv -m",
        "ordo -P",
    ] {
        ends(256, &format!("{games}; {map}; plymeter {words} /dev/zero"), 1, "at most 64 MB");
    }
    ends(256, "plymeter fastchess -config file=/dev/zero", 2, "at most 64 MB");
}

#[test]
fn too_large_a_game_or_search() {
    ends(64, "plymeter pathology game --game kalah --pits 6 --seeds 20", 2, "with 6 pits");
    ends(64, "plymeter pathology game --height 40", 2, "at most 5e6 cells");
    ends(64, "plymeter pathology mcts --trees 1000000000", 2, "at most 5e11");
}
