use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Counts::{Games, Pairs};
use super::Scale::{Logistic, Normalized};
use super::*;
use crate::{ELO_PER_LOGIT, Outcome};

fn test(bounds: [f64; 2], scale: Scale) -> Sprt {
    Sprt::new(bounds, scale, 0.05, 0.05).unwrap()
}

#[test]
fn matches_reference_values() {
    let cases = [
        (Pairs([39., 2226., 31451., 2412., 40.]), [0., 2.], Normalized, 2.9369),
        (Pairs([39., 2226., 31451., 2412., 40.]), [0.2, 0.9], Logistic, 2.1625),
        (Pairs([127., 4883., 10712., 5150., 104.]), [-1.75, 0.25], Normalized, 3.0102),
        (Pairs([223., 9863., 21279., 10037., 246.]), [0.5, 2.5], Logistic, -3.0741),
        (Pairs([210., 0., 500., 0., 290.]), [0., 10.], Normalized, 3.7791),
        (Pairs([2., 5., 20., 30., 43.]), [0., 100.], Logistic, 21.8582),
        (Pairs([0., 0., 0., 0., 50.]), [0., 5.], Normalized, 1.0072),
        (Pairs([0., 0., 100., 0., 0.]), [0., 5.], Normalized, -0.0375),
        (Pairs([0., 0., 100., 0., 0.]), [0., 5.], Logistic, -1.4416),
        (Games([36027., 68692., 36433.]), [0., 2.], Normalized, 0.9233),
        (Games([591., 2163., 716.]), [0., 6.], Logistic, 4.3618),
    ];
    for (counts, bounds, scale, expected) in cases {
        let llr = test(bounds, scale).llr(&counts);
        assert!((llr - expected).abs() < 1e-3, "{counts:?} gave {llr}, not {expected}");
    }
}

#[test]
fn refuses_impossible_tests() {
    let error = |bounds, alpha| Sprt::new(bounds, Normalized, alpha, 0.05).unwrap_err();
    assert_eq!(error([5.0, 0.0], 0.05), InvalidSprt::Order);
    assert_eq!(error([0.0, 201.0], 0.05), InvalidSprt::TooWide(200.0));
    assert_eq!(error([0.0, f64::NAN], 0.05), InvalidSprt::TooWide(200.0));
    assert_eq!(error([0.0, 5.0], 0.0), InvalidSprt::ErrorRate);
}

/// The share of simulated tests that pass, when 40% of games are drawn and the rest give `score`.
fn pass_rate(test: Sprt, score: f64) -> f64 {
    const RUNS: usize = 1500;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut game = || match random.random::<f64>() {
        draw if draw < 0.4 => Outcome::Draw,
        win if win < 0.2 + score => Outcome::Win,
        _ => Outcome::Loss,
    };
    let passes = (0..RUNS).filter(|_| {
        let mut sequence = Sequence::new(test);
        while sequence.verdict() == Verdict::Continue {
            sequence.add([game(), game()]);
        }
        sequence.verdict() == Verdict::Pass
    });
    passes.count() as f64 / RUNS as f64
}

#[test]
fn errs_at_about_alpha_and_beta() {
    // A game's variance is 0.15 - lead², so this lead is 50 normalized Elo.
    let t = 50.0 / (2.0 * ELO_PER_LOGIT);
    let normalized = 0.5 + t * (0.15 / (1.0 + t * t)).sqrt();
    for (scale, elo, score) in
        [(Logistic, 40.0, expected_score(40.0)), (Normalized, 50.0, normalized)]
    {
        let test = Sprt::new([0.0, elo], scale, 0.05, 0.1).unwrap();
        let (alpha, beta) = (pass_rate(test, 0.5), 1.0 - pass_rate(test, score));
        assert!((0.03..0.065).contains(&alpha), "{scale:?}: alpha is {alpha}");
        assert!((0.07..0.12).contains(&beta), "{scale:?}: beta is {beta}");
    }
}

#[test]
fn a_long_path_is_thinned_and_keeps_its_ends() {
    let mut sequence = Sequence::new(test([0.0, 5.0], Logistic));
    (0..3001).for_each(|_| sequence.add([Outcome::Win, Outcome::Loss]));
    let path = sequence.path();
    assert!((256..=513).contains(&path.len()));
    assert_eq!((path[0].games, path[path.len() - 1].games), (0, 6002));
}

proptest! {
    #[test]
    fn the_opponent_sees_the_opposite_ratio(
        cells in prop::array::uniform5(prop_oneof![Just(0u32), 0..10u32, 0..100_000u32]),
        low in -200.0..199.0f64,
        width in 0.5..400.0f64,
        scale in prop_oneof![Just(Logistic), Just(Normalized)],
    ) {
        let high = (low + width).min(200.0);
        let mut cells = cells.map(f64::from);
        let llr = test([low, high], scale).llr(&Pairs(cells));
        cells.reverse();
        let opposite = test([-high, -low], scale).llr(&Pairs(cells));
        prop_assert!((llr + opposite).abs() <= 1e-4 * (1.0 + llr.abs()), "{llr} and {opposite}");
    }
}

#[test]
fn normalized_elo_is_that_of_fastchess() {
    // It prints "nElo: 6.41 +/- 62.16" for these pairs.
    let estimate = Counts::Pairs([10.0, 5.0, 31.0, 1.0, 13.0]).normalized_elo(95.0).unwrap();
    let (elo, high) = (estimate.elo.unwrap(), estimate.high.unwrap());
    assert!((elo - 6.41).abs() < 0.005 && (high - elo - 62.16).abs() < 0.005, "{estimate:?}");
    assert_eq!(Counts::Pairs([0.0, 0.0, 9.0, 0.0, 0.0]).normalized_elo(95.0), None);
}

#[test]
fn the_games_to_a_verdict_are_walds() {
    let test = Sprt::new([0.0, 5.0], Scale::Normalized, 0.05, 0.05).unwrap();
    let left = |pairs| test.games_to_verdict(&Counts::Pairs(pairs)).unwrap();
    // With no drift, the square of the limit over the LLR's variance a game.
    assert!((left([0.0; 5]) - 41_870.0).abs() < 50.0);
    assert_eq!(left([10.0, 200.0, 500.0, 400.0, 30.0]), 0.0);

    // For a clear gain or loss, the same results should reach the limit at about that time.
    let gain = [10.0, 190.0, 500.0, 240.0, 15.0];
    let early_rout = [2.0, 2.0, 14.0, 6.0, 30.0];
    for pairs in [gain, early_rout, [15.0, 230.0, 500.0, 190.0, 10.0]] {
        let counts = Counts::Pairs(pairs);
        let games = counts.games() as f64;
        let straight_on = games * (test.upper / test.llr(&counts).abs() - 1.0);
        let ratio = left(pairs) / straight_on;
        assert!((1.0..1.8).contains(&ratio), "{ratio}");
    }
}
