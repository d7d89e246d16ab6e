//! Steps, slopes and places, from ratings that are known.

use plymeter_rating::ladder::{Ladder, Place, Verdict};
use plymeter_rating::{Ratings, Score, Settings, Tally, UNWATCHED, expected_score, rate};

/// A round robin in which everyone scores as expected. Player `i` is called `i`.
fn rated(elos: &[f64], games: u64) -> Ratings {
    let mut tally = Tally::default();
    for (a, elo) in elos.iter().enumerate() {
        let id = tally.player(&a.to_string());
        for (b, other) in elos[..a].iter().enumerate() {
            let wins = (games as f64 * expected_score(elo - other)).round() as u64;
            tally.add(id, b as u32, Score::new(wins, 0, games - wins));
        }
    }
    rate(&tally, &Settings { samples: 10_000, ..Settings::default() }, UNWATCHED).unwrap()
}

fn ladder(ratings: &Ratings, rungs: usize) -> Ladder<'_> {
    Ladder::new(ratings, &(0..rungs).map(|rung| rung.to_string()).collect::<Vec<_>>())
}

/// Of a player rated `elo`, on rungs at depths 2, 4, 6 and so on.
fn place(rungs: &[f64], elo: f64) -> Place {
    let ratings = rated(&[rungs, &[elo]].concat(), 2000);
    let levels: Vec<_> = (1..=rungs.len()).map(|rung| 2.0 * rung as f64).collect();
    let player = ratings.find(&rungs.len().to_string()).unwrap();
    ladder(&ratings, rungs.len()).place(player, &levels).unwrap()
}

#[test]
fn each_step_gets_its_verdict() {
    let ratings = rated(&[0.0, -100.0, -95.0, 100.0, 4000.0], 200);
    let expected = [Verdict::Loses, Verdict::NotShown, Verdict::Gains, Verdict::Gains];
    assert_eq!(ladder(&ratings, 5).verdicts(), expected);
    let perfect = ladder(&ratings, 5).gains()[3];
    assert!(perfect.elo > perfect.low && perfect.high.is_none() && perfect.low > Some(500.0));
}

#[test]
fn a_narrow_gain_counts_only_once_the_other_steps_are_settled() {
    let verdict = |rest: [f64; 3]| {
        let ratings = rated(&[&[0.0, 16.0][..], &rest].concat(), 1000);
        let ladder = ladder(&ratings, 5);
        assert!(ladder.gains()[0].low > Some(0.0));
        ladder.verdicts()[0]
    };
    assert_eq!(verdict([16.0; 3]), Verdict::NotShown);
    assert_eq!(verdict([60.0, 105.0, 150.0]), Verdict::Gains);
}

#[test]
fn the_slope_is_over_the_rungs_with_a_level() {
    let ratings = rated(&[0.0, 70.0, 999.0, 280.0], 2000);
    let slope = ladder(&ratings, 4).slope(&[Some(10.0), Some(11.0), None, Some(14.0)]).unwrap();
    assert!((slope.elo.unwrap() - 70.0).abs() < 0.5);
    assert!(slope.low > Some(65.0) && slope.low < slope.elo && slope.high < Some(75.0));
    assert_eq!(ladder(&ratings, 4).slope(&[Some(10.0); 4]), None);
    assert_eq!(ladder(&ratings, 4).slope(&[None; 4]), None);
}

#[test]
fn a_place_lies_on_the_line_between_two_rungs() {
    let Place { at, low, high } = place(&[0.0, 100.0, 300.0], 130.0);
    assert!((at.unwrap() - 4.3).abs() < 0.01);
    assert!((4.15..4.28).contains(&low) && (4.32..4.45).contains(&high), "{low} to {high}");
    // A dip far below changes nothing.
    assert!((place(&[0.0, -40.0, 100.0, 300.0], 130.0).at.unwrap() - 6.3).abs() < 0.01);
}

#[test]
fn a_place_off_the_ladder_or_in_a_perfect_step_has_no_number() {
    assert_eq!(place(&[0.0, 100.0], 300.0).at, Some(f64::INFINITY));
    assert_eq!(place(&[0.0, 100.0], -5000.0).at, Some(f64::NEG_INFINITY));
    assert_eq!(place(&[0.0, 100.0, 9000.0], 4000.0), Place { at: None, low: 4.0, high: 6.0 });
}
