//! The block that opens a duel's result, and what scripts can ask of a verdict.

use std::sync::Mutex;

use plymeter::Event;
use plymeter::matches::{EngineSpec, Game, MatchSettings, play};
use plymeter::report::{Commentary, Remark, to_text};
use plymeter::settings::Value;
use plymeter::sprt::Bounds;

use crate::{Bench, test_engine};

const DUEL: &str = "match --game chess @new,depth=4 @old,depth=1 --resign movecount=1,score=600";

/// The lines up to the first empty one.
fn block(out: &str) -> Vec<&str> {
    out.lines().take_while(|line| !line.is_empty()).collect()
}

#[test]
fn a_duel_opens_with_its_block_and_sprt_gives_the_same() {
    let bench = Bench::new();
    let pawn_moves = ('a'..='h').map(|file| format!("startpos moves {file}2{file}4\n"));
    bench.write("book.txt", &pawn_moves.collect::<String>());
    let line = "match --game chess @new,depth=2 @old,depth=1 --resign movecount=1,score=300 --sprt 0,5 \
                --book book.txt --out run";
    let (out, result) = (bench.run(line, 0).0, bench.json(line));
    let lines = block(&out);
    let labels: Vec<_> = lines.iter().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(
        labels.join(" "),
        "new Elo nElo LOS SPRT LLR Games Ptnml Forfeits Limit Threads Hash Book"
    );
    assert!(lines.iter().all(|line| line.is_ascii()), "{out}");
    let elo = result["difference"]["elo"].as_f64().unwrap();
    assert!(lines[1].starts_with(&format!("Elo      | {elo:+.0} (95%: ")), "{out}");
    assert!(lines.ends_with(&[
        "Limit    | depth=2 vs depth=1",
        "Threads  | default",
        "Hash     | default",
        "Book     | book.txt"
    ]));

    assert_eq!(bench.json("sprt run")["duel"], result["duel"]);
    assert!(lines.starts_with(&block(&bench.run("sprt run", 0).0)));
}

#[test]
fn counts_are_rated_as_the_games_that_they_stand_for() {
    let bench = Bench::new();
    let played = &bench.json(&format!("{DUEL} --games 60 --max-plies 40 --out run"))["duel"];
    let pairs: Vec<_> = played["counts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|count| format!("{:.0}", count.as_f64().unwrap()))
        .collect();
    let counted = &bench.json(&format!("sprt --pairs {}", pairs.join(",")))["duel"];
    assert_eq!(counted["normalized_elo"], played["normalized_elo"]);
    let [from_games, from_counts] =
        [played, counted].map(|duel| duel["difference"]["elo"].as_f64().unwrap());
    assert!((from_games / from_counts - 1.0).abs() < 0.01, "{from_games} and {from_counts}");
}

#[test]
fn an_undecided_llr_is_never_rounded_onto_its_limit() {
    let out = Bench::new().run("sprt --pairs 39,2226,31451,2412,40 --bounds 0,2", 0).0;
    let line = out.lines().find(|line| line.starts_with("LLR")).unwrap();
    let words: Vec<_> = line.split([' ', ')']).collect();
    assert!(line.ends_with("continue") && line.contains("| +2.9"), "{line}");
    assert_eq!(words.iter().filter(|word| **word == "+2.944").count(), 1, "{line}");
}

#[test]
fn counts_that_cannot_be_rated_are_still_tested() {
    let bench = Bench::new();
    for counts in ["--pairs 0,0,0,0,0", "--games 0,0,0", "--pairs 0,0,5,0,0", "--games 0,0,1"] {
        let out = bench.run(&format!("sprt {counts}"), 0).0;
        assert!(out.contains("continue") && !out.contains("NaN"), "{out}");
    }
    assert_eq!(bench.json("sprt --pairs 1,1,1,1000000000000,1000000000000")["verdict"], "pass");
}

#[test]
fn require_fails_on_any_other_verdict_after_giving_the_result() {
    let bench = Bench::new();
    bench.run(&format!("{DUEL} --sprt 0,100 --require pass --out run"), 0);
    let (out, errors) = bench.run(&format!("{DUEL} --sprt 0,100 --require fail --out run"), 3);
    assert!(out.contains("Pass: new") && errors.contains("the test has passed"), "{errors}");
    bench.run(&format!("{DUEL} --sprt 0,1 --games 2 --require pass --out short"), 3);
    assert!(bench.path("short/report.html").exists());
    bench.run("sprt --games 900,0,100 --require pass", 3);
    bench.fails(&format!("{DUEL} --require pass"), 2, "--require needs a test: add --sprt");
}

#[test]
fn standings_have_the_block_with_the_speed_and_a_line_for_a_log() {
    let bench = Bench::new();
    let engine = |name| format!("{},name={name},depth=1,option.Delay=5", test_engine().display());
    let engines = ["new", "old"].map(|name| EngineSpec::from_text(&engine(name)).unwrap()).into();
    let sprt = Some(Bounds([0.0, 5.0]));
    let mut settings = MatchSettings { engines, sprt, games: Some(16), ..Default::default() };
    settings.conditions.game = Some(Game::Chess);
    settings.conditions.max_plies = Some(30);
    settings.conditions.running.concurrency = Some(1);
    settings.conditions.running.out = Some(bench.path("run"));

    let (commentary, shown) = (Commentary::default(), Mutex::new(Vec::new()));
    let monitor = |event: Event| {
        if let Some(Remark::Standings { blocks, headline }) = commentary.remark(event) {
            shown.lock().unwrap().push((to_text(&blocks), headline));
        }
    };
    assert!(play(&settings, &monitor).unwrap().pace.is_none());
    let (screen, headline) = shown.into_inner().unwrap().swap_remove(0);
    assert!(screen.starts_with("new vs old\n") && screen.contains("\nSpeed    | "), "{screen}");
    for part in [" games; Elo ", "; LLR ", " games a minute, about "] {
        assert!(headline.contains(part), "{headline}");
    }
}
