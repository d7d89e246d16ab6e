//! What a list assumes by default, and how it says so.

use crate::{ARTICLE, field, file, json, run};

/// The table and the notes for these games.
fn rate(games: &str, flags: &[&str]) -> (String, String) {
    let games = file(games);
    let (status, out, notes) = run(&[&["rate", games.to_str().unwrap()], flags].concat());
    assert_eq!(status, 0, "{notes}");
    (out, notes)
}

#[test]
fn the_plain_bootstrap_implies_maximum_likelihood() {
    let [default, ml, bootstrap] = ["--seed=1", "--estimate=ml", "--method=bootstrap"]
        .map(|flag| json(&["rate", ARTICLE, flag]));
    assert_eq!((&default["estimate"], &bootstrap["estimate"]), (&"reduced".into(), &"ml".into()));
    assert_eq!(field(&bootstrap, "Gikou2D5", "elo"), field(&ml, "Gikou2D5", "elo"));
    assert!(field(&default, "Gikou2D5", "elo") < field(&ml, "Gikou2D5", "elo") - 50.0);
}

#[test]
fn the_advantage_is_fitted_only_where_the_columns_name_the_sides() {
    let rows = "wins,draws,losses\nA,C,300,180,120\nC,A,30,18,12\nB,C,30,18,12\nC,B,300,180,120\n";
    let (sided, unsided) = (format!("white,black,{rows}"), format!("first,second,{rows}"));
    assert!(rate(&sided, &[]).0.contains("fitted because the sides are uneven"));
    assert!(rate(&sided, &["--advantage=0"]).0.contains("worth 0 Elo, as given"));
    assert!(!rate(&unsided, &[]).0.contains("Moving first"));
    let even = "white,black,wins,losses\nA,B,90,10\nB,A,70,30\n";
    assert!(rate(even, &[]).0.contains("Moving first counts as 0: the sides are even"));
}

#[test]
fn a_perfect_duel_has_nobody_fixed() {
    let duel = "first,second,wins,losses\nA,B,10,0\n";
    let (default, ml) = (rate(duel, &[]).0, rate(duel, &["--estimate=ml"]).0);
    assert!(default.contains("+∞/-") && default.contains("/-∞") && default.contains("∞ means"));
    assert!(ml.contains("the mean  ") && ml.contains("< -"), "{ml}");
    assert!(!default.contains("fixed") && !ml.contains("fixed"));
    assert!(rate(duel, &["--anchor=B=0"]).0.contains("fixed"));
}

#[test]
fn the_footer_names_those_whom_the_mean_leaves_out() {
    let games = "first,second,wins,losses\nA,B,6000,4000\nB,C,6000,4000\nnew,C,1,3\n";
    assert!(rate(games, &[]).0.contains("is 0, not counting new, who is barely known."));
}

#[test]
fn an_anchor_that_misses_the_main_pool_gets_a_note() {
    let games = "first,second,wins,losses\na,b,6,4\nb,c,6,4\ntop,a,3,0\nx,y,6,4\n";
    assert!(rate(games, &["--anchor=x=2000"]).1.contains("\"x\" is in pool 2"));
    assert!(rate(games, &["--anchor=top=2000"]).1.contains("went one way"));
    assert_eq!(rate(games, &["--anchor=a=2000"]).1, "");
}

#[test]
fn a_table_shows_the_largest_pools_and_counts_the_rest() {
    let rows: String = (0..8).map(|pool| format!("a{pool},b{pool},{},2\n", 20 - pool)).collect();
    let games = format!("first,second,wins,losses\n{rows}");
    let table = rate(&games, &[]).0;
    assert!(table.contains("Pool 5:") && !table.contains("Pool 6:"));
    assert!(table.contains("Not shown: 3 more pools with 6 players. --pools 8 shows them"));
    assert!(rate(&games, &["--pools=8"]).0.contains("Pool 8:"));
    assert_eq!(rate(&games, &["--format=csv"]).0.lines().count(), 17);
    assert_eq!(rate(&games, &["--format=csv", "--pools=2"]).0.lines().count(), 5);
}
