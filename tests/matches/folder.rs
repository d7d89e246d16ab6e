//! The run folder and the user's own files: neither is lost to the other.

use std::fs;

use crate::Bench;

const DUEL: &str = "match --game chess @a @b,depth=2 --depth 1 --max-plies 12 --out run";

#[cfg(unix)]
#[test]
fn a_run_stops_if_its_games_file_is_replaced_cut_or_removed() {
    let replace = |bench: &Bench| {
        fs::copy(bench.path("run/games.pgn"), bench.path("copy")).unwrap();
        fs::rename(bench.path("copy"), bench.path("run/games.pgn")).unwrap();
    };
    let cut = |bench: &Bench| bench.write("run/games.pgn", "mine\n");
    let remove = |bench: &Bench| fs::rename(bench.path("run"), bench.path("trash")).unwrap();
    for mishap in [replace as fn(&Bench), cut, remove] {
        let bench = Bench::new();
        let runner =
            bench.command(&format!("{DUEL} --option Delay=5 --games 100000")).spawn().unwrap();
        crate::wait_until("a pair is saved", || bench.pairs_saved("run/games.pgn") > 0);
        mishap(&bench);
        let output = runner.wait_with_output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{errors}");
        assert!(
            errors.contains("removed, replaced or edited") && !errors.contains("safe"),
            "{errors}"
        );
    }
}

#[test]
fn a_users_own_report_stays_and_the_runs_is_renewed_beside_it() {
    let bench = Bench::new();
    fs::create_dir(bench.path("run")).unwrap();
    bench.write("run/report.html", "my notes");
    for games in [2, 4] {
        let notes = bench.run(&format!("{DUEL} --games {games}"), 0).1;
        assert!(notes.contains("wrote report-2.html"), "{notes}");
        assert!(bench.read("run/report-2.html").contains(&format!("{games} games")));
    }
    assert_eq!(bench.read("run/report.html"), "my notes");
    assert!(!bench.path("run/report-3.html").exists());
}

#[test]
fn a_report_or_plot_never_replaces_an_input() {
    let bench = Bench::new();
    for (file, text, line) in [
        ("a.html", "[White \"a\"]\n[Black \"b\"]\n1-0\n", "rate a.html --report ./a.html"),
        ("b.svg", "a,0\n", "rate a.html --anchors b.svg --plot b.svg"),
        ("c.html", "startpos moves e2e4\n", &format!("{DUEL} --book c.html --report c.html")),
        ("d.html", "games = 2\n", &format!("{DUEL} --config d.html --report d.html")),
    ] {
        bench.write(file, text);
        bench.fails(line, 2, "which is also read");
        assert_eq!(bench.read(file), text);
    }
}

#[test]
fn an_edited_list_of_positions_stays() {
    let bench = Bench::new();
    let line =
        "pathology engine --game chess @a --depths 1,2 --judge-depth 4 --positions 5 --out run";
    assert_eq!(bench.json(line)["worse_file"], "worse.epd");
    let edited = bench.read("run/worse.epd") + "# checked\n";
    bench.write("run/worse.epd", &edited);
    assert_eq!(bench.json(line)["worse_file"], "worse-2.epd");
    assert_eq!(bench.read("run/worse.epd"), edited);
}
