//! The files themselves: their names, their folders, and what a failure costs.

use std::io::Write;
use std::process::Stdio;

use super::{Folder, GAMES, stderr};

#[test]
fn a_bad_name_is_refused_before_the_job() {
    let folder = Folder::with(GAMES);
    std::fs::create_dir(folder.0.path().join("taken.svg")).unwrap();
    for (flag, status, cause) in [
        ("--plot list.pdf", 2, "ends in .svg or .png, not 'list.pdf'"),
        ("--report games.csv", 2, "ends in .html or .htm"),
        ("--plot nowhere/list.svg", 1, "there is no folder nowhere"),
        ("--report nowhere/list.html", 1, "there is no folder nowhere"),
        ("--plot taken.svg", 1, "this is a folder"),
    ] {
        // The job would fail for another reason, if it started.
        let output = folder.run(&format!("rate absent.pgn {flag}"));
        assert_eq!(output.status.code(), Some(status), "{flag}");
        assert!(stderr(&output).contains(cause), "{}", stderr(&output));
    }
    assert_eq!(folder.read("games.csv"), GAMES);
}

#[test]
fn a_failed_write_costs_neither_the_result_nor_the_other_file() {
    let folder = Folder::with("");
    let doomed = folder.0.path().join("doomed");
    std::fs::create_dir(&doomed).unwrap();
    let mut command = folder.command("rate - --plot doomed/plot.svg --report page.html");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    // More than a pipe holds, so the job has started, and the check is past, once this is written.
    let games = GAMES.to_owned() + &"new,old,1,0,1\n".repeat(200_000);
    child.stdin.as_mut().unwrap().write_all(games.as_bytes()).unwrap();
    std::fs::remove_dir(&doomed).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("plot.svg"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("older"));
    assert!(folder.read("page.html").contains("older"));
}

#[test]
fn a_closed_pipe_does_not_cost_the_files() {
    let folder = Folder::with(GAMES);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = folder.command("rate games.csv --plot plot.svg").stdout(writer).status().unwrap();
    assert!(status.success());
    assert!(folder.read("plot.svg").contains("older"));
}

#[test]
fn the_same_games_give_the_same_bytes_on_any_threads() {
    let folder = Folder::with(GAMES);
    assert_eq!(
        folder.plot("rate games.csv --threads 1"),
        folder.plot("rate games.csv --threads 3")
    );
}

/// Which fonts there are is up to the machine, but a PNG is never silently without its text.
#[test]
fn a_png_has_its_names_or_says_why_not() {
    let png = |name: &str| {
        let folder = Folder::with(&GAMES.replace("new", name));
        let output = folder.run("rate games.csv --plot plot.PNG");
        (std::fs::read(folder.0.path().join("plot.PNG")).ok(), stderr(&output))
    };
    let (Some(first), notes) = png("水匠") else {
        return assert!(png("new").1.contains("needs a font"));
    };
    assert!(first.starts_with(b"\x89PNG"));
    assert_eq!(first[16..20], 1440u32.to_be_bytes());
    assert!(notes.contains("no font here has") || png("技巧").0 != Some(first));
    assert!(png("\u{10fffd}").1.contains("no font here has"));
}

#[cfg(target_os = "linux")]
#[test]
fn without_fonts_only_a_png_is_refused() {
    let folder = Folder::with(GAMES);
    std::fs::create_dir(folder.0.path().join("empty")).unwrap();
    let fonts = format!("<fontconfig><dir>{}/empty</dir></fontconfig>", folder.0.path().display());
    std::fs::write(folder.0.path().join("fonts.conf"), fonts).unwrap();
    let run = |words| folder.command(words).env("FONTCONFIG_FILE", "fonts.conf").output().unwrap();
    let output = run("rate absent.pgn --plot plot.png");
    assert!(stderr(&output).contains("a PNG needs a font"), "{}", stderr(&output));
    assert!(run("rate games.csv --plot plot.svg --report page.html").status.success());
}
