//! `rate --over-time`, families of versions, and `predict`.

use serde_json::Value;

use crate::{field, file, json, run};

/// For two years, Old beats Steady 3 to 1 and New loses to it; then the two change places.
fn league() -> tempfile::TempPath {
    let mut table =
        String::from("date,home,away,wins,draws,losses,neutral\n2019-06-01,Gone,Steady,1,0,1,0\n");
    for month in 0..48 {
        let date = format!("{}-{:02}-15", 2020 + month / 12, month % 12 + 1);
        let [strong, weak] = if month < 24 { ["Old", "New"] } else { ["New", "Old"] };
        for (first, second) in [(strong, "Steady"), ("Steady", weak)] {
            table +=
                &format!("{date},{first},{second},14,4,2,0\n{date},{second},{first},6,4,10,0\n");
        }
    }
    file(&table)
}

fn near(value: &Value, expected: f64, within: f64) -> bool {
    (value.as_f64().unwrap() - expected).abs() < within
}

#[test]
fn a_player_who_improves_rises_and_one_who_has_left_is_not_ranked() {
    let league = league();
    let rate =
        |more: &[&str]| json(&[&["rate", league.to_str().unwrap(), "--over-time"], more].concat());
    let list = rate(&["--anchor=Steady=2000", "--change-since=2021"]);
    let players = list["players"].as_array().unwrap();
    let names: Vec<_> = players.iter().map(|player| player["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["New", "Steady", "Old", "Gone"]);
    // A score of 70% is 147 Elo.
    assert!(near(&players[0]["elo"], 2150.0, 25.0) && near(&players[2]["elo"], 1850.0, 25.0));
    assert!(
        near(&players[0]["change"]["elo"], 300.0, 40.0)
            && players[0]["change"]["low"].as_f64() > Some(150.0)
    );
    assert!(players[1]["change"].is_null() && players[3]["rank"].is_null());
    assert_eq!(
        (&players[0]["curve"][0]["date"], &list["games"]),
        (&"2020-01-15".into(), &3842.into())
    );
    assert!(near(&list["advantage"]["elo"], 85.0, 10.0));

    let given = rate(&["--drift=1", "--newcomer-spread=500", "--mean=100"]);
    assert!(near(&given["drift"], 1.0, 1e-9) && (field(&given, "New", "elo") - 100.0).abs() < 3.0);
    let (_, csv, _) = run(&[
        "rate",
        league.to_str().unwrap(),
        "--over-time",
        "--show=curves",
        "--curve=Old",
        "--format=csv",
    ]);
    assert_eq!(csv.lines().filter(|line| line.starts_with("Old,20")).count(), 48);
}

#[test]
fn a_history_counts_the_games_that_a_list_counts() {
    let pgn = "[Event \"e\"]\n[Date \"DATE\"]\n[White \"a\"]\n[Black \"b\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 MOVE 7. Bb3 O-O 8. c3 Na5 9. h3 Nb8 10. d4 Nbd7 11. c4 c6 12. a3 Bb7 13. Nc3 Re8 14. Bg5 h6 15. Bh4 Nh5 16. a4 g5 17. Kh1 Kh8 18. Kg1 Kg8 19. Qd2 Qc7 20. Qd1 Qd8 21. Rb1 Rb8 1-0\n\n";
    let games =
        [("2020.01.01", "b5"), ("2020.02.01", "b5"), ("2020.03.??", "d6"), ("????.??.??", "h6")];
    let path = tempfile::NamedTempFile::with_suffix(".pgn").unwrap().into_temp_path();
    std::fs::write(
        &path,
        games.map(|(date, last)| pgn.replace("DATE", date).replace("MOVE", last)).concat(),
    )
    .unwrap();
    let (status, table, notes) = run(&["rate", path.to_str().unwrap(), "--over-time"]);
    assert!(status == 0 && notes.contains("left out 1 game without a date"), "{notes}");
    assert!(table.contains("2 games from 2020-01-01 to 2020-03-16; 1 repeat dropped"), "{table}");
}

#[test]
fn chances_allow_for_the_ground_the_date_and_newcomers() {
    let league = league();
    let fixtures = file(
        "Date;Home team;Away team;Neutral\n2024-01-20;New;Old;no\n2024-01-20;New;Old;yes\n2044-01-20;New;Old;yes\n;Old;Nobody;yes\n",
    );
    let (league, fixtures) = (league.to_str().unwrap(), fixtures.to_str().unwrap());
    let result =
        json(&["predict", league, "--over-time", "--pairing=Old, New", "--fixtures", fixtures]);
    let all = result["predictions"].as_array().unwrap();
    let scores: Vec<_> = all.iter().map(|it| it["score"].as_f64().unwrap()).collect();
    assert!(
        scores[0] < 0.35 && scores[1] > scores[2] && scores[2] > scores[3] + 0.05,
        "{scores:?}"
    );
    for prediction in all {
        let sum: f64 =
            ["win", "draw", "loss"].map(|it| prediction[it].as_f64().unwrap()).iter().sum();
        assert!((sum - 1.0).abs() < 1e-9);
    }
    // Over all time the three are equal, and a fifth of all games are drawn.
    let plain = &json(&["predict", league, "--pairing=New,Old", "--neutral"])["predictions"][0];
    assert!(near(&plain["score"], 0.5, 0.01) && near(&plain["draw"], 0.2, 0.02), "{plain}");
}

#[test]
fn a_test_scores_only_later_games_and_walking_forward_follows_a_change() {
    let league = league();
    let test = |more: &[&str]| {
        json(&[&["predict", league.to_str().unwrap(), "--test-from=2022"], more].concat())
    };
    let (frozen, walking) = (test(&[]), test(&["--over-time", "--refit-every=60"]));
    assert_eq!((&frozen["games"], &frozen["training"]["games"]), (&1920.into(), &1922.into()));
    let loss = |result: &Value, key: &str| result[key].as_f64().unwrap();
    assert!(loss(&walking, "log_loss") < loss(&walking, "baseline_log_loss"));
    assert!(
        loss(&frozen, "log_loss") > loss(&frozen, "baseline_log_loss")
            && loss(&frozen, "accuracy") < 0.3
    );
    assert_eq!(walking["fits"], 12);
}

#[test]
fn scores_are_those_of_the_predictions() {
    let train = "date,first,second,wins,draws,losses\n2020-01-01,\"Lee, A\",\"Lee, B\",30,10,10\n";
    let (both, train) =
        (file(&format!("{train}2021-01-01,\"Lee, A\",\"Lee, B\",2,1,1\n")), file(train));
    let said =
        &json(&["predict", train.to_str().unwrap(), "--pairing=Lee, A,Lee, B"])["predictions"][0];
    let [win, draw, loss, score] =
        ["win", "draw", "loss", "score"].map(|it| said[it].as_f64().unwrap());
    let scored = json(&["predict", both.to_str().unwrap(), "--test-from=2021"]);
    assert!(near(&scored["log_loss"], -(2.0 * win.ln() + draw.ln() + loss.ln()) / 4.0, 1e-9));
    let brier = (2.0 * (1.0 - score).powi(2) + (0.5 - score).powi(2) + score * score) / 4.0;
    assert!(near(&scored["brier"], brier, 1e-9) && near(&scored["accuracy"], 2.0 / 3.0, 1e-9));
    assert!(near(&scored["calibration"][0]["actual"], 0.625, 1e-9));
}

#[test]
fn a_few_lucky_games_crown_no_version_and_a_file_corrects_the_families() {
    let games = file(
        "first,second,wins,draws,losses\nnet-epoch9,Rival 1,90,0,110\nnet-epoch10,Rival 1,100,0,100\n\
         net-epoch11,Rival 1,6,0,1\nnet-epoch12,Rival 1,220,0,180\nRival 2,Rival 1,30,0,20\nFinal,Rival 1,5,0,5\n",
    );
    let games = games.to_str().unwrap();
    assert_eq!(json(&["rate", games])["players"][0]["name"], "net-epoch11");
    let best = json(&["rate", games, "--best-versions"]);
    let names: Vec<_> = best["players"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert!(names.len() == 3 && names.contains(&&"net-epoch12".into()), "{names:?}");

    let families = file("net,Final\nRival,Rival 2,Rival 1\n");
    let (_, csv, _) = run(&[
        "rate",
        games,
        "--show=families",
        "--format=csv",
        "--families",
        families.to_str().unwrap(),
    ]);
    for row in ["net,2,net-epoch9,", "net,5,net-epoch12,", "net,1,Final,", "Rival,1,Rival 2,"] {
        assert!(csv.contains(row), "{csv}");
    }
    let next = json(&["predict", games, "--link-versions", "--pairing=net-epoch13,net-epoch12"]);
    assert!(near(&next["predictions"][0]["score"], 0.52, 0.03));
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let league = league();
    let league = league.to_str().unwrap();
    for (words, cause) in [
        (&["rate", "examples/gikou.csv", "--over-time"][..], "no game has a date"),
        (&["rate", league, "--drift=30"], "needs --over-time"),
        (&["rate", league, "--over-time", "--link-versions"], "does not go with --over-time"),
        (
            &["rate", league, "--over-time", "--change-since=2030"],
            "after the last game, on 2023-12-15",
        ),
        (&["rate", league, "--over-time", "--curve=Nwe"], "the closest is \"New\""),
        (&["predict", league], "say what to predict"),
        (&["predict", league, "--pairing=New,Odl"], "the closest is \"Old\""),
        (&["predict", league, "--pairing=New,New"], "cannot play itself"),
        (&["predict", league, "--test-from=2019"], "must be within the games"),
    ] {
        let (status, _, error) = run(words);
        assert!(status != 0 && error.contains(cause), "{words:?}: {error}");
    }
}
