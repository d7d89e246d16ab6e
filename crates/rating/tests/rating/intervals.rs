//! The intervals.

use std::ops::ControlFlow;

use plymeter_rating::{Error, Method, Ratings, Score, Settings, Tally, UNWATCHED, rate};

use crate::designs::{DESIGNS, SWISS_EVENTS};
use crate::study::Intervals;
use crate::{Row, anchored, assert_near, player, rated, tally};

const ARTICLE: [Row; 4] = [
    ("D2", "Try", 27, 1, 22),
    ("D3", "Try", 8, 0, 2),
    ("D2", "Q22", 4, 0, 2),
    ("D5", "Try", 9, 0, 1),
];

fn limits(ratings: &Ratings, name: &str) -> (f64, f64) {
    let rating = player(ratings, name).rating;
    (rating.low.unwrap(), rating.high.unwrap())
}

#[test]
fn intervals_hold_the_truth_about_as_often_as_they_say() {
    for design in DESIGNS.iter().chain(&SWISS_EVENTS) {
        let Intervals { coverage, width } = design.intervals(Method::Bayes, design.trials);
        assert!(width.is_finite());
        // In a Swiss event of nearly all draws, the intervals err on the wide side.
        let most = if design.name.contains("85% draws") { 99.5 } else { 98.5 };
        assert!((92.0..=most).contains(&coverage), "{}: {coverage}%", design.name);
    }
}

#[test]
fn the_plain_bootstrap_comes_near_the_articles_published_medians() {
    let anchor = anchored(&[("D2", 1800.0, 0.0)]);
    let settings = Settings { method: Method::Bootstrap, samples: 4000, ..anchor };
    let ratings = rated(&ARTICLE, &settings).unwrap();
    let median = |name| player(&ratings, name).median.unwrap();
    // The article's samples put Try 11 Elo above its likeliest rating. The leads over Try are free
    // of that.
    assert_near(median("Try"), 1776.0, 13.0);
    assert_near(median("D5") - median("Try"), 2181.0 - 1776.0, 15.0);
    assert_near(median("D3") - median("Try"), 2036.0 - 1776.0, 15.0);
    assert_near(median("Q22"), 1695.0, 16.0);
}

#[test]
fn the_plain_bootstrap_counts_perfect_resamples_as_infinite() {
    let settings = Settings {
        method: Method::Bootstrap,
        confidence: 50.0,
        ..anchored(&[("D2", 1800.0, 0.0)])
    };
    let ratings = rated(&ARTICLE, &settings).unwrap();
    // A third of the resamples of 9–1 have no loss, which is more than the upper quartile.
    let best = player(&ratings, "D5");
    assert_eq!(best.rating.high, None);
    assert_near(best.median.unwrap(), 2181.0, 50.0);
    let (low, high) = limits(&ratings, "Try");
    assert_near(high - low, 2.0 * 0.6745 * 49.0, 10.0);
    assert!((0..5).flat_map(|player| ratings.samples(player)).all(|sample| !sample.is_nan()));
}

#[test]
fn the_plain_bootstrap_of_a_duel_is_symmetric_about_the_mean() {
    let ratings = rated(
        &[("a", "b", 9, 0, 1)],
        &Settings { method: Method::Bootstrap, ..Settings::default() },
    )
    .unwrap();
    let (a, b) = (player(&ratings, "a").rating, player(&ratings, "b").rating);
    assert_eq!((a.high, b.low), (None, None));
    assert_near(a.low.unwrap(), -b.high.unwrap(), 0.01);
}

#[test]
fn pairs_from_lopsided_openings_give_the_pentanomial_interval() {
    let (win, draw) = (Score::new(1, 0, 0), Score::new(0, 1, 0));
    let mut paired = tally(&[("a", "b", 0, 0, 0)]);
    for (first, second, count) in [(win, win, 800), (win, draw, 100), (draw, win, 100)] {
        (0..count).for_each(|_| paired.add_opening(0, 1, first, second));
    }
    let (low, high) =
        limits(&rate(&paired, &anchored(&[("b", 0.0, 0.0)]), UNWATCHED).unwrap(), "a");
    // A pair's score has the variance 0.2 × ¼², and a point of score is worth 695 Elo.
    assert_near((high - low) / 2.0, 1.96 * 695.0 * (0.0125f64 / 1000.0).sqrt(), 0.5);
}

#[test]
fn a_reused_opening_shares_its_pairs_by_frequency() {
    let mut tally = Tally::default();
    let (a, b) = (tally.player("a"), tally.player("b"));
    tally.add_opening(b, a, Score::new(1, 0, 1), Score::new(3, 1, 0));
    let record = tally.head_to_head(a, b);
    assert_eq!(
        (tally.pairs(), record.pairs, record.singles),
        (2, [0.0, 0.25, 0.75, 0.25, 0.75], [0.0, 0.5, 1.5])
    );
    assert_eq!(tally.head_to_head(b, a).pairs, [0.75, 0.25, 0.75, 0.25, 0.0]);
}

#[test]
fn a_difference_has_its_own_interval() {
    let games = [("anchor", "a", 2, 0, 2), ("a", "b", 5000, 0, 5000)];
    let ratings = rated(&games, &anchored(&[("anchor", 0.0, 0.0)])).unwrap();
    let lead = ratings.difference(ratings.find("a").unwrap(), ratings.find("b").unwrap()).unwrap();
    assert!(limits(&ratings, "a").1 > 200.0);
    assert_near(lead.high.unwrap(), 1.96 * 3.474, 0.7);
}

#[test]
fn all_draws_still_leave_some_doubt() {
    let (low, high) = limits(&rated(&[("a", "b", 0, 4, 0)], &Settings::default()).unwrap(), "a");
    assert!(low < -20.0 && high > 20.0);
}

#[test]
fn sampling_can_be_cancelled() {
    let cancelled = rate(&tally(&ARTICLE), &Settings::default(), &|_, _| ControlFlow::Break(()));
    assert_eq!(cancelled.err(), Some(Error::Cancelled));
}
