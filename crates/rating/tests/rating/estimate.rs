//! The default, bias-reduced ratings.

use plymeter_rating::{
    Advantage, Error, Estimate, Ratings, Score, Settings, Tally, UNWATCHED, rate,
};
use proptest::prelude::*;
use rand::RngExt;

use crate::convergence::checkpoints;
use crate::designs::{DESIGNS, SWISS_EVENTS};
use crate::fit::random_league;
use crate::simulate::League;
use crate::{anchored, assert_near, elo, likeliest, player, rated, tally};

fn by_default(tally: &Tally) -> Ratings {
    rate(tally, &Settings::default(), UNWATCHED).unwrap()
}

/// Whether the interval has a lower limit, and an upper one.
fn limits(estimate: Estimate) -> [bool; 2] {
    [estimate.low.is_some(), estimate.high.is_some()]
}

fn swiss(players: usize) -> Tally {
    let mut league = League::new(3, 0.1);
    league.swiss(players, 9, 300.0);
    league.tally
}

#[test]
fn a_lone_match_gets_haldanes_half_game_each_way() {
    for (wins, losses) in [(9, 1), (10, 0), (600, 400)] {
        let ratings = rated(&[("a", "b", wins, 0, losses)], &Settings::default()).unwrap();
        let odds = (wins as f64 + 0.5) / (losses as f64 + 0.5);
        assert_near(elo(&ratings, "a") - elo(&ratings, "b"), 400.0 * odds.log10(), 1e-3);
    }
}

#[test]
fn a_round_robin_shares_the_imagined_games_among_its_matchups() {
    // Each matchup of a round robin of n has the leverage 2/n. Here one player wins 3–1 against
    // each of the others, who tie, so its odds are (3 + 1/n) to (1 + 1/n). 200 are too many for
    // exact leverages.
    for players in [5, 200] {
        let mut tally = Tally::default();
        for a in 0..players {
            tally.player(&a.to_string());
            for b in 0..a {
                let wins = if b == 0 { 1 } else { 2 };
                tally.add_unsided(a, b, Score::new(wins, 0, 4 - wins));
            }
        }
        let (ratings, extra) = (by_default(&tally), 1.0 / f64::from(players));
        let expected = 400.0 * ((3.0 + extra) / (1.0 + extra)).log10();
        assert_near(elo(&ratings, "0") - elo(&ratings, "1"), expected, 0.02);
    }
}

#[test]
fn with_thousands_of_games_it_is_maximum_likelihood() {
    let mut league = League::new(1, 0.3);
    league.spread(12, 0.0, 500.0);
    league.round_robin(1000);
    let ours = by_default(&league.tally);
    let theirs = rate(&league.tally, &likeliest(Settings::default()), UNWATCHED).unwrap();
    for player in &theirs.players {
        assert_near(elo(&ours, &player.name), player.rating.elo.unwrap(), 0.1);
    }
}

#[test]
fn it_errs_less_than_maximum_likelihood() {
    // Where most trials are near a perfect score, leaving out those that are one favours it.
    for design in DESIGNS.iter().filter(|design| !design.name.contains("200 to 500 Elo")) {
        let errors = design.errors(design.trials);
        assert!(errors.reduced < 1.01 * errors.likeliest, "{}", design.name);
    }
    for design in &SWISS_EVENTS {
        let errors = design.errors(design.trials);
        // Maximum likelihood does best with many draws, or where it rates only a small field.
        let is_its_best =
            design.draw_rate >= 0.5 || design.name.contains("24, 9 rounds, spread 400");
        let ratio = errors.reduced / errors.likeliest;
        assert!(ratio < if is_its_best { 0.75 } else { 0.55 }, "{}: {ratio}", design.name);
    }
}

#[test]
fn chains_keep_their_span() {
    let is_chain = |name: &str| name.starts_with("Chain") || name.contains("checkpoints");
    for design in DESIGNS.iter().filter(|design| is_chain(design.name)) {
        assert_near(design.span(4 * design.trials), 1.0, 0.05);
    }
    let ratings = by_default(&checkpoints());
    assert_near(
        elo(&ratings, "99") - elo(&ratings, "0"),
        99.0 * 400.0 * (6.5f64 / 4.5).log10(),
        1.0,
    );
}

#[test]
fn ratings_lie_well_inside_their_intervals_and_in_the_order_of_superiority() {
    let mut routs = League::new(1, 0.0);
    routs.training_run(600, 300.0, 6);
    let mut sparse = League::new(1, 0.2);
    sparse.spread(500, 0.0, 1500.0);
    sparse.nearby(2, 60, 1);
    for tally in [swiss(24), swiss(300), checkpoints(), routs.tally, sparse.tally] {
        let players = by_default(&tally).players;
        for player in &players {
            if let Estimate { elo: Some(elo), low: Some(low), high: Some(high) } = player.rating {
                assert!((0.2..0.8).contains(&((elo - low) / (high - low))), "{player:?}");
            }
        }
        let doubtful = players.iter().filter(|one| one.superiority.is_some_and(|los| los < 0.45));
        assert!(doubtful.count() <= players.len() / 100);
    }
}

#[test]
fn a_perfect_score_is_ranked_and_open_on_one_side() {
    let games = [
        ("a", "b", 5, 2, 3),
        ("above", "a", 9, 0, 0),
        ("b", "below", 4, 0, 0),
        ("above", "aside", 1, 0, 0),
    ];
    for settings in [Settings::default(), anchored(&[("a", 0.0, 0.0)])] {
        let ratings = rated(&games, &settings).unwrap();
        assert!(ratings.players.iter().zip(1..).all(|(player, rank)| player.rank == Some(rank)));
        let found =
            ["above", "b", "below", "aside"].map(|name| limits(player(&ratings, name).rating));
        assert_eq!(found, [[true, false], [true, true], [false, true], [false, true]]);
    }
    let duel = rated(&[("a", "b", 10, 0, 0)], &Settings::default()).unwrap();
    assert!(duel.players.iter().all(|player| !player.fixed));
    assert_eq!(limits(duel.players[0].rating), [true, false]);
    assert_eq!(limits(duel.difference(1, 0).unwrap()), [false, true]);
}

#[test]
fn neither_the_seed_nor_the_samples_move_a_rating() {
    let elos = |seed, samples| {
        let settings = Settings { seed, samples, ..Settings::default() };
        let players = rate(&swiss(200), &settings, UNWATCHED).unwrap().players;
        players.into_iter().map(|player| (player.name, player.rating.elo)).collect::<Vec<_>>()
    };
    assert_eq!(elos(1, 100), elos(2, 0));
}

#[test]
fn an_advantage_that_only_ever_helped_is_finite_and_open_above() {
    let settings = Settings { advantage: Advantage::Fit, ..Settings::default() };
    let ratings = rated(&[("a", "b", 6, 0, 0), ("b", "a", 6, 0, 0)], &settings).unwrap();
    let advantage = ratings.advantage.unwrap();
    assert_near(advantage.elo.unwrap(), 400.0 * (6.5f64 / 0.5).log10(), 1e-3);
    assert_eq!(limits(advantage), [true, false]);
    let one_sided = tally(&[("a", "b", 6, 0, 4), ("b", "c", 5, 1, 4)]);
    assert_eq!(rate(&one_sided, &settings, UNWATCHED).err(), Some(Error::AdvantageUnknown));
}

/// The same games among players whose names have this `prefix`, scrambled by `salt`.
fn add_renamed(
    to: &mut Tally,
    from: &Tally,
    prefix: &str,
    salt: u32,
) -> impl Fn(u32) -> String + use<> {
    let prefix = prefix.to_owned();
    let name = move |id: u32| format!("{}{prefix}", (id ^ salt).wrapping_mul(2_654_435_761));
    for (a, b, score) in from.scores() {
        let (a, b) = (to.player(&name(a)), to.player(&name(b)));
        to.add_unsided(a, b, score);
    }
    name
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn names_move_no_rating_in_a_small_pool(seed: u64, players in 2..60usize, matches in 1..150usize) {
        let games = random_league(seed, players, matches).tally;
        let (mut one, mut other) = (Tally::default(), Tally::default());
        let (ours, theirs) = (add_renamed(&mut one, &games, "", 0), add_renamed(&mut other, &games, "", 77));
        let (one, other) = (by_default(&one), by_default(&other));
        for (id, _, _) in games.scores() {
            assert_near(elo(&one, &ours(id)), elo(&other, &theirs(id)), 1e-3);
        }
    }

    #[test]
    fn mirrored_players_get_equal_ratings(seed: u64, players in 10..400usize) {
        let mut half = League::new(seed, 0.2);
        half.spread(players, 0.0, 600.0);
        half.nearby(3, 40, 1);
        let mut whole = Tally::default();
        let (left, right) = (add_renamed(&mut whole, &half.tally, "l", 0), add_renamed(&mut whole, &half.tally, "r", 99));
        for _ in 0..5 {
            let id = half.random.random_range(0..players as u32);
            let (a, b) = (whole.player(&left(id)), whole.player(&right(id)));
            whole.add_unsided(a, b, Score::new(0, 1, 0));
        }
        let ratings = rate(&whole, &Settings { samples: 0, ..Settings::default() }, UNWATCHED).unwrap();
        for id in 0..players as u32 {
            assert_near(elo(&ratings, &left(id)), elo(&ratings, &right(id)), 1e-3);
        }
    }
}
