//! The manual is true: its commands run, print what it shows, and its links lead somewhere.
//!
//! Commands in `sh` blocks are run, and a `text` block right after one must be part of what they
//! print. Commands in `bash` blocks need engines, other files or minutes, so are only parsed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let read =
        |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap().replace("\r\n", "\n"));
    paths.chain([Path::new(ROOT).join("README.md")]).map(read).collect()
}

/// The arguments of each call of plymeter in a block of shell.
fn commands(block: &str) -> Vec<Vec<String>> {
    let arguments = |line: &str| {
        let line = line
            .rsplit_once("| plymeter")
            .map_or(line.to_owned(), |(_, rest)| format!("plymeter{rest}"));
        let rest = ["plymeter ", "cargo run --release -- "]
            .iter()
            .find_map(|call| line.strip_prefix(call))?;
        Some(
            shlex::split(rest)
                .unwrap()
                .into_iter()
                .take_while(|word| word != "|" && word != ">")
                .collect(),
        )
    };
    block.replace("\\\n", " ").lines().filter_map(arguments).collect()
}

fn succeed(arguments: &[String], folder: &Path) -> String {
    let command =
        Command::new(env!("CARGO_BIN_EXE_plymeter")).args(arguments).current_dir(folder).output();
    let Output { status, stdout, stderr } = command.unwrap();
    let printed = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert!(status.success(), "plymeter {}\n{printed}", arguments.join(" "));
    printed
}

/// Checks the flags and their values, but opens no file except a `--config`, and runs nothing.
fn parse(arguments: &[String]) {
    if let Err(error) = plymeter::cli::check(arguments) {
        panic!("plymeter {}\n{error}", arguments.join(" "));
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { fs::copy(from, to).map(drop).unwrap() }
    }
}

#[test]
fn commands_run_and_print_what_is_shown() {
    for (path, page) in pages() {
        let folder = tempfile::tempdir().unwrap();
        copy_folder(&Path::new(ROOT).join("examples"), &folder.path().join("examples"));
        let parts: Vec<_> = page.split("```").collect();
        let mut printed = String::new();
        for [prose, code] in parts.as_chunks().0 {
            let (language, block) = code.split_once('\n').unwrap();
            let before = std::mem::take(&mut printed);
            match language {
                "sh" => printed
                    .extend(commands(block).iter().map(|command| succeed(command, folder.path()))),
                "bash" => {
                    for command in commands(block) {
                        parse(&command);
                    }
                }
                "text" if !before.is_empty() && prose.trim().is_empty() => {
                    for line in block.lines().filter(|line| line.trim() != "…") {
                        assert!(
                            before.contains(line),
                            "{} shows\n{line}\nbut got\n{before}",
                            path.display()
                        );
                    }
                }
                _ => {}
            }
        }
    }
}

#[test]
fn the_rust_page_shows_the_example_that_is_compiled() {
    let example = include_str!("../../examples/play_match.rs").split_once("\n\n").unwrap().1;
    assert!(include_str!("../../docs/rust.md").contains(example));
}

#[test]
fn a_command_that_lacks_a_required_flag_does_not_parse() {
    let words = ["match", "--game", "chess", "--engine", "./new"].map(String::from);
    assert!(plymeter::cli::check(&words).is_err() && plymeter::cli::check(&words[..3]).is_err());
}

#[test]
fn links_lead_to_files_and_headings() {
    let slug = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            if !heading.is_empty() {
                let target = fs::read_to_string(target).unwrap();
                let found =
                    target.lines().any(|line| line.starts_with('#') && slug(line) == heading);
                assert!(found, "{}: {link}", path.display());
            }
        }
    }
}

#[test]
fn every_help_ends_with_an_example_that_parses() {
    let mut unvisited = vec![Vec::new()];
    while let Some(command) = unvisited.pop() {
        let with = |words: &[&str]| {
            [command.clone(), words.iter().map(|&word| word.to_owned()).collect()].concat()
        };
        let help = succeed(&with(&["--help"]), Path::new(ROOT));
        let examples =
            help.rsplit_once("\nExample").unwrap_or_else(|| panic!("{command:?} has no example")).1;
        let examples = commands(&examples.replace("\n  ", "\n"));
        assert!(!examples.is_empty(), "{command:?}");
        for example in examples {
            parse(&example);
        }
        let listed = help
            .split("Commands:\n")
            .nth(1)
            .unwrap_or_default()
            .lines()
            .take_while(|line| !line.is_empty());
        let names = listed
            .filter(|line| !line.starts_with("   "))
            .filter_map(|line| line.split_whitespace().next());
        unvisited.extend(names.filter(|&name| name != "help").map(|name| with(&[name])));
    }
}
