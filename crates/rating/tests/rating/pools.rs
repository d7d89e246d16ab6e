//! Pools that never met, and perfect scores.

use plymeter_rating::{Anchor, Error, Estimate, Reference, Score, Settings, UNWATCHED, rate};

use crate::{Row, anchored, assert_near, elo, likeliest, player, rated};

const APART: [Row; 3] = [("x", "y", 30, 0, 10), ("a", "b", 2, 0, 1), ("b", "c", 1, 1, 1)];

fn known(estimate: Estimate) -> [bool; 3] {
    [estimate.low, estimate.elo, estimate.high].map(|part| part.is_some())
}

#[test]
fn pools_are_listed_largest_first_each_on_its_own_mean() {
    let ratings = rated(&APART, &Settings { mean: 1500.0, ..Settings::default() }).unwrap();
    let order: Vec<_> =
        ratings.players.iter().map(|player| (player.name.as_str(), player.pool)).collect();
    assert_eq!(order, [("a", 1), ("b", 1), ("c", 1), ("x", 2), ("y", 2)]);
    assert_near(elo(&ratings, "x") + elo(&ratings, "y"), 3000.0, 1e-6);
    assert_eq!((ratings.difference(0, 3), ratings.players[2].superiority), (None, None));
}

#[test]
fn pools_merge_only_when_each_has_an_anchor() {
    let one = rated(&APART, &anchored(&[("x", 100.0, 0.0)])).unwrap();
    let references: Vec<_> = one.pools.iter().map(|pool| pool.reference).collect();
    assert_eq!(references, [Reference::Mean(0.0), Reference::Anchors]);
    let both = rated(&APART, &anchored(&[("x", 100.0, 0.0), ("b", 50.0, 20.0)])).unwrap();
    assert_eq!(both.pools.len(), 1);
    assert_near(elo(&both, "c"), 50.0, 1e-3);
}

#[test]
fn by_maximum_likelihood_players_outside_the_main_group_have_one_limit_or_none() {
    let games = [
        ("a", "b", 5, 2, 3),
        ("above", "a", 9, 0, 0),
        ("b", "below", 4, 0, 0),
        ("above", "aside", 1, 0, 0),
    ];
    let ratings = rated(&games, &likeliest(Settings::default())).unwrap();
    let found: Vec<_> =
        ratings.players.iter().map(|player| (player.name.as_str(), known(player.rating))).collect();
    let (all, none) = ([true; 3], [false; 3]);
    assert_eq!(
        found,
        [
            ("a", all),
            ("b", all),
            ("above", [true, false, false]),
            ("below", [false, false, true]),
            ("aside", none)
        ]
    );
    assert_near(elo(&ratings, "a") + elo(&ratings, "b"), 0.0, 1e-6);
    assert!(player(&ratings, "above").rating.low > Some(elo(&ratings, "a")));
}

#[test]
fn two_unranked_players_can_have_a_finite_difference() {
    let games =
        [("a", "b", 9, 9, 9), ("b", "c", 1, 1, 1), ("x", "a", 5, 0, 0), ("x", "y", 3, 0, 1)];
    let ratings = rated(&games, &likeliest(Settings::default())).unwrap();
    let lead =
        |a, b| ratings.difference(ratings.find(a).unwrap(), ratings.find(b).unwrap()).unwrap();
    assert_near(lead("x", "y").elo.unwrap(), 400.0 * 3f64.log10(), 1e-3);
    assert_eq!(
        (known(lead("y", "c")), known(lead("c", "y"))),
        ([true, false, false], [false, false, true])
    );
}

#[test]
fn the_usual_anchor_gives_way_when_it_is_outside_the_largest_group() {
    let settings = |name: &str| Settings {
        mean: 1800.0,
        usual_anchor: Some(name.into()),
        ..likeliest(Settings::default())
    };
    let games = [("perfect", "a", 4, 0, 0), ("a", "b", 3, 0, 1)];
    assert_eq!(elo(&rated(&games, &settings("a")).unwrap(), "a"), 1800.0);
    let ratings = rated(&games, &settings("perfect")).unwrap();
    assert_near(elo(&ratings, "a") + elo(&ratings, "b"), 3600.0, 1e-6);
}

#[test]
fn mistaken_anchors_are_named() {
    let error =
        |anchors: &[_]| rated(&[("Alder", "Birch", 1, 1, 1)], &anchored(anchors)).unwrap_err();
    assert_eq!(
        error(&[("birch", 0.0, 0.0)]),
        Error::UnknownPlayer { name: "birch".into(), closest: "Birch".into() }
    );
    assert!(error(&[("Birch", 0.0, 0.0), ("Birch", 1.0, 0.0)]).to_string().contains("two ratings"));
    assert!(error(&[("Birch", f64::NAN, 0.0)]).to_string().contains("NaN"));
}

#[test]
fn ids_and_indices_of_nobody_are_no_cause_for_panic() {
    let mut games = crate::tally(&APART);
    let ratings = rate(&games, &Settings::default(), UNWATCHED).unwrap();
    assert_eq!((ratings.difference(0, 9), ratings.superiority(9, 0)), (None, None));
    games.add(0, 9, Score::new(1, 0, 0));
    assert_eq!(rate(&games, &Settings::default(), UNWATCHED).err(), Some(Error::UnknownId(9)));
}

#[test]
fn an_anchor_is_read_as_it_is_typed() {
    let anchor = |name: &str, elo, deviation| Ok(Anchor { name: name.into(), elo, deviation });
    assert_eq!("a=b = 1800".parse(), anchor("a=b", 1800.0, 0.0));
    assert_eq!("a=-5 ± 20".parse(), anchor("a", -5.0, 20.0));
    assert!("a".parse::<Anchor>().is_err() && "a=1,x".parse::<Anchor>().is_err());
}
