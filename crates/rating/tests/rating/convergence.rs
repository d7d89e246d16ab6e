//! Pools that are hard to solve.

use plymeter_rating::{
    Advantage, Ratings, Score, Settings, Tally, UNWATCHED, expected_score, rate,
};
use proptest::prelude::*;
use rand::RngExt;

use crate::fit::alone;
use crate::simulate::League;
use crate::{assert_near, elo, likeliest};

/// 100 checkpoints that each beat the last 6–4, and eight routs across them.
pub fn checkpoints() -> Tally {
    let mut tally = Tally::default();
    let ids: Vec<_> = (0..100).map(|number| tally.player(&number.to_string())).collect();
    ids.windows(2).for_each(|pair| tally.add(pair[1], pair[0], Score::new(6, 0, 4)));
    (0..8).for_each(|rout| tally.add(99 - 5 * rout, 5 * rout, Score::new(10, 0, 0)));
    tally
}

/// The most that any ranked player's points differ from those expected, in games against others
/// who are ranked. At the maximum of the likelihood that is 0.
fn largest_surplus(ratings: &Ratings) -> f64 {
    let mut surplus = vec![0.0; ratings.players.len()];
    for matchup in &ratings.matchups {
        let elos = [matchup.first, matchup.second].map(|at| ratings.players[at].rating.elo);
        let [Some(first), Some(second)] = elos else { continue };
        let expected = matchup.score.games() as f64 * expected_score(first - second);
        surplus[matchup.first] += matchup.score.points() - expected;
        surplus[matchup.second] -= matchup.score.points() - expected;
    }
    surplus.into_iter().map(f64::abs).fold(0.0, f64::max)
}

#[test]
fn a_chain_with_routs_across_it_gets_the_dense_solvers_span() {
    let ratings = rate(&checkpoints(), &alone(), UNWATCHED).unwrap();
    assert_near(elo(&ratings, "99") - elo(&ratings, "0"), 6973.38, 0.01);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn training_runs_converge(seed: u64, checkpoints in 50..1500usize, step in 0.0..250.0, games in 1..40u64, fit_advantage: bool) {
        let mut league = League::new(seed, if seed % 2 == 0 { 0.0 } else { 0.4 });
        league.training_run(checkpoints, step, games);
        let ratings = rate(&league.tally, &alone(), UNWATCHED).unwrap();
        prop_assert!(largest_surplus(&ratings) < 1e-6);

        let advantage = if fit_advantage { Advantage::FitIfPossible } else { Advantage::None };
        let settings = Settings { samples: 48, advantage, ..Settings::default() };
        let ratings = rate(&league.tally, &settings, UNWATCHED).unwrap();
        prop_assert!(ratings.players.iter().all(|player| player.rating.elo.is_some_and(f64::is_finite)));
    }
}

#[test]
fn a_long_chain_is_fitted_to_its_end() {
    let mut tally = Tally::default();
    for link in 0..20_000 {
        let (newer, older) =
            (tally.player(&(link + 1).to_string()), tally.player(&link.to_string()));
        tally.add(newer, older, Score::new(6, 0, 4));
    }
    let ratings = rate(&tally, &alone(), UNWATCHED).unwrap();
    assert_near(
        elo(&ratings, "20000") - elo(&ratings, "0"),
        20_000.0 * 400.0 * 1.5f64.log10(),
        1e-3,
    );
}

#[test]
fn one_upset_closes_a_ring_of_routs() {
    let mut tally = Tally::default();
    for link in 0..=200 {
        let [winner, loser] =
            [link, (link + 1) % 201].map(|player| tally.player(&player.to_string()));
        tally.add(winner, loser, Score::new(if link < 200 { 1_000_001 } else { 1 }, 0, 0));
    }
    // The upset acts as one loss on every link.
    let ratings = rate(&tally, &likeliest(Settings::default()), UNWATCHED).unwrap();
    assert_near(elo(&ratings, "0") - elo(&ratings, "200"), 200.0 * 2400.0, 1e-3);
}

#[test]
fn extreme_counts_converge() {
    for seed in 0..400 {
        let mut league = League::new(seed, 0.0);
        let players = league.random.random_range(3..40);
        league.spread(players, 0.0, 1.0);
        for _ in 0..league.random.random_range(players..3 * players) {
            let [a, b] = [(); 2].map(|()| league.random.random_range(0..players as u32));
            let [wins, losses] =
                [(); 2].map(|()| 10f64.powf(league.random.random_range(-4.0..8.0)) as u64);
            league.tally.add(a, b, Score::new(wins, 0, losses));
        }
        let settings = Settings { samples: 48, ..Settings::default() };
        for settings in [likeliest(settings.clone()), settings] {
            assert_eq!(rate(&league.tally, &settings, UNWATCHED).err(), None, "seed {seed}");
        }
    }
}

#[test]
fn one_thin_bridge_sets_the_gap_between_two_heavy_clusters() {
    let mut league = League::new(1, 0.5);
    league.spread(60, 0.0, 300.0);
    for (a, b) in (0..60).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|(a, b)| a % 2 == b % 2)
    {
        league.play(a, b, 10_000_000);
    }
    league.tally.add(0, 1, Score::new(3, 0, 1));
    let ratings = rate(&league.tally, &likeliest(Settings::default()), UNWATCHED).unwrap();
    let gap = ratings.difference(ratings.find("0").unwrap(), ratings.find("1").unwrap()).unwrap();
    assert_near(gap.elo.unwrap(), 400.0 * 3f64.log10(), 1e-3);
    // The logit of a Beta(3.75, 1.75) variable, as for the bridge alone.
    assert_near(gap.low.unwrap(), -158.0, 45.0);
    assert_near(gap.high.unwrap(), 550.0, 70.0);
}
