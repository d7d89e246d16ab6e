//! The maximum-likelihood ratings.

use plymeter_rating::{
    Advantage, ELO_PER_LOGIT, Error, Ratings, Relation, Settings, Tally, UNWATCHED, expected_score,
    rate,
};
use proptest::prelude::*;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::simulate::League;
use crate::{anchored, assert_near, elo, likeliest, rated};

pub fn alone() -> Settings {
    likeliest(Settings { samples: 0, ..Settings::default() })
}

/// Newton's method with a dense Hessian, on the matchups of the ranked players of pool 1, with
/// the first of them at 0. The last value is the advantage.
fn dense_fit(ratings: &Ratings, fit_advantage: bool) -> Vec<f64> {
    let count = ratings
        .players
        .iter()
        .take_while(|player| player.pool == 1 && player.rank.is_some())
        .count();
    let mut logits = vec![0.0; count + 1];
    for _ in 0..200 {
        let mut system = vec![vec![0.0; count + 2]; count + 1];
        for matchup in
            ratings.matchups.iter().filter(|matchup| matchup.first.max(matchup.second) < count)
        {
            let terms = [(matchup.first, 1.0), (matchup.second, -1.0), (count, 1.0)];
            let lead: f64 = terms.iter().map(|&(index, sign)| sign * logits[index]).sum();
            let (expected, games) =
                (expected_score(lead * ELO_PER_LOGIT), matchup.score.games() as f64);
            for (row, sign) in terms {
                system[row][count + 1] += sign * (matchup.score.points() - games * expected);
                for (column, other) in terms {
                    system[row][column] += sign * other * games * expected * (1.0 - expected);
                }
            }
        }
        system[0][0] += 1e30;
        system[count][count] += if fit_advantage { 0.0 } else { 1e30 };
        for pivot in 0..=count {
            let source = system[pivot].clone();
            for (_, row) in system.iter_mut().enumerate().filter(|&(number, _)| number != pivot) {
                let factor = row[pivot] / source[pivot];
                row.iter_mut().zip(&source).for_each(|(value, source)| *value -= factor * source);
            }
        }
        let steps: Vec<_> =
            (0..=count).map(|row| system[row][count + 1] / system[row][row]).collect();
        let largest = steps.iter().fold(1.0, |largest: f64, step| largest.max(step.abs()));
        logits.iter_mut().zip(steps).for_each(|(logit, step)| *logit += 0.5 * step / largest);
    }
    logits.into_iter().map(|logit| logit * ELO_PER_LOGIT).collect()
}

pub fn random_league(seed: u64, players: usize, matches: usize) -> League {
    let mut league = League::new(seed, 0.3);
    league.advantage = 50.0;
    league.spread(players, 0.0, 900.0);
    for _ in 0..matches {
        let [a, b] = [(); 2].map(|()| league.random.random_range(0..players));
        let games = 1 << league.random.random_range(0..14);
        league.play(a, (a + 1 + b % (players - 1)) % players, games);
    }
    league
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn agrees_with_a_dense_solver(seed: u64, players in 2..30usize, matches in 1..90usize, fit_advantage: bool) {
        let advantage = if fit_advantage { Advantage::Fit } else { Advantage::None };
        let tally = random_league(seed, players, matches).tally;
        let ratings = match rate(&tally, &Settings { advantage, ..alone() }, UNWATCHED) {
            Err(Error::AdvantageUnknown | Error::AdvantageInfinite { .. }) => return Ok(()),
            ratings => ratings.unwrap(),
        };
        // Games outside the main group bear on the advantage too.
        let whole = ratings.players.iter().all(|player| player.pool == 1 && player.rank.is_some());
        prop_assume!(whole || !fit_advantage);
        let mut expected = dense_fit(&ratings, fit_advantage);
        assert_near(ratings.advantage.map_or(0.0, |advantage| advantage.elo.unwrap()), expected.pop().unwrap(), 1e-3);
        let top = ratings.players[0].rating.elo.unwrap();
        for (player, expected) in ratings.players.iter().zip(expected) {
            assert_near(player.rating.elo.unwrap() - top, expected, 1e-3);
        }
    }

    #[test]
    fn order_and_threads_change_no_bit(seed: u64, players in 2..30usize, matches in 1..90usize) {
        let mut league = random_league(seed, players, matches);
        let settings = Settings { samples: 100, ..Settings::default() };
        let ratings = rate(&league.tally, &settings, UNWATCHED).unwrap();
        let (mut matchups, mut shuffled) = (ratings.matchups.clone(), Tally::default());
        matchups.shuffle(&mut league.random);
        for matchup in matchups {
            let [second, first] = [matchup.second, matchup.first].map(|index| shuffled.player(&ratings.players[index].name));
            shuffled.add(first, second, matchup.score);
        }
        let threads = rayon::ThreadPoolBuilder::new().num_threads(1 + seed as usize % 5).build().unwrap();
        let again = threads.install(|| rate(&shuffled, &settings, UNWATCHED)).unwrap();
        prop_assert_eq!(ratings.players, again.players);
    }
}

#[test]
fn a_player_between_two_fixed_anchors_is_finite() {
    let games = [("low", "middle", 0, 0, 3), ("high", "middle", 3, 0, 0)];
    let ratings = rated(&games, &anchored(&[("low", 1000.0, 0.0), ("high", 3000.0, 0.0)])).unwrap();
    assert_near(elo(&ratings, "middle"), 2000.0, 1e-3);
    assert_eq!((elo(&ratings, "low"), elo(&ratings, "high")), (1000.0, 3000.0));
}

#[test]
fn a_relation_is_weighed_against_the_games() {
    // 400 even games measure the difference to within 17.4 Elo, so an equal prior meets them halfway.
    let relation = Relation {
        player: "b".into(),
        other: "a".into(),
        lead: 10.0,
        deviation: ELO_PER_LOGIT / 10.0,
    };
    let ratings = rated(
        &[("a", "b", 200, 0, 200)],
        &Settings { relations: vec![relation], ..likeliest(anchored(&[("a", 0.0, 0.0)])) },
    )
    .unwrap();
    assert_near(elo(&ratings, "b"), 5.0, 0.01);
    let rating = crate::player(&ratings, "b").rating;
    assert_near(rating.high.unwrap() - rating.low.unwrap(), 2.0 * 1.96 * 17.37 / 2f64.sqrt(), 4.0);
}

#[test]
fn a_fixed_advantage_is_taken_out_of_the_first_players_results() {
    let settings =
        Settings { advantage: Advantage::Fixed(30.0), ..likeliest(anchored(&[("a", 0.0, 0.0)])) };
    assert_near(elo(&rated(&[("a", "b", 5, 0, 5)], &settings).unwrap(), "b"), 30.0, 1e-3);
}

#[test]
fn an_advantage_that_the_games_do_not_fix_is_an_error() {
    let settings = Settings { advantage: Advantage::Fit, ..alone() };
    let error = |games: &[_]| rated(games, &settings).err();
    assert_eq!(error(&[("a", "b", 6, 0, 4), ("b", "c", 5, 1, 4)]), Some(Error::AdvantageUnknown));
    let infinite = |favours_first| Some(Error::AdvantageInfinite { favours_first });
    assert_eq!(error(&[("a", "b", 6, 0, 0), ("b", "a", 5, 1, 4)]), infinite(true));
    assert_eq!(
        error(&[("a", "b", 0, 0, 1), ("b", "c", 0, 0, 1), ("c", "a", 0, 0, 1)]),
        infinite(false)
    );
    assert_eq!(error(&[("a", "b", 2, 0, 1), ("b", "c", 2, 0, 1), ("c", "a", 2, 0, 1)]), None);
}
