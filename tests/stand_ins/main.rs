//! What the callers of fastchess and Ordo pass and read. `tests/peers` compares with the programs.

#[path = "../matches/bench.rs"]
#[expect(dead_code, reason = "it serves the tests of matches too")]
mod bench;
mod fastchess;
mod ordo;

use bench::Bench;

#[test]
fn their_flags_get_a_pointer_from_our_own_commands() {
    let bench = Bench::new();
    bench.fails("match -engine cmd=a -engine cmd=b", 2, "'plymeter fastchess' takes");
    bench.fails("-recover -rounds 4", 2, "'plymeter fastchess' takes");
    bench.fails("rate -p games.pgn -W", 2, "'plymeter ordo' takes");
}

#[cfg(unix)]
#[test]
fn a_link_is_the_program_that_its_name_begins_with() {
    let bench = Bench::new();
    for (name, version) in
        [("fastchess-ob", "1.8.2"), ("shogitest-ob", "0.1.1"), ("Ordo-win64", "1.2.6")]
    {
        std::os::unix::fs::symlink(bench::PLYMETER, bench.path(name)).unwrap();
        let printed =
            std::process::Command::new(bench.path(name)).arg("--version").output().unwrap();
        let printed = String::from_utf8(printed.stdout).unwrap();
        assert_eq!(printed.split(' ').nth(1), Some(version));
        assert!(printed.contains("(plymeter "), "{printed}");
    }
}

#[test]
fn help_completions_and_man_pages_have_their_flags() {
    let bench = Bench::new();
    bench.run("man --out .", 0);
    for text in [
        bench.run("fastchess -help", 0).0,
        bench.run("completions bash", 0).0,
        bench.read("plymeter-fastchess.1"),
    ] {
        assert!(text.contains("ratinginterval"));
    }
    assert!(bench.read("plymeter-ordo.1").contains("head2head"));
}
