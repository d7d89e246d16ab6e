//! What counts as evidence: the first move, the players in the mean, and the main group.

use plymeter_rating::{Advantage, FirstMove, Ratings, Score, Settings, UNWATCHED, rate};

use crate::simulate::League;
use crate::{Row, assert_near, elo, likeliest, player, rated, tally};

/// Three equals, of whom the first player scores 65%.
const COLOURS: [Row; 4] = [
    ("A", "C", 300, 180, 120),
    ("C", "A", 30, 18, 12),
    ("B", "C", 30, 18, 12),
    ("C", "B", 300, 180, 120),
];

const VETERANS: [Row; 4] = [
    ("A", "B", 3000, 5000, 2000),
    ("B", "C", 3000, 5000, 2000),
    ("A", "C", 3500, 5000, 1500),
    ("C", "D", 3000, 5000, 2000),
];

/// By either estimate.
fn both(games: &[Row]) -> [Ratings; 2] {
    let likeliest =
        Settings { advantage: Advantage::FitIfNeeded, ..likeliest(Settings::default()) };
    [Settings::default(), likeliest].map(|settings| rated(games, &settings).unwrap())
}

fn left_out(ratings: &Ratings) -> Vec<&str> {
    let left_out = ratings.players.iter().filter(|player| !player.in_mean);
    let mut names: Vec<_> = left_out.map(|player| player.name.as_str()).collect();
    names.sort_unstable();
    names
}

#[test]
fn the_advantage_is_fitted_where_uneven_sides_would_move_ratings() {
    for ratings in both(&COLOURS) {
        assert_eq!(ratings.first_move, FirstMove::Needed);
        assert_near(ratings.advantage.unwrap().elo.unwrap(), 400.0 * (0.65f64 / 0.35).log10(), 1.5);
        ["A", "B", "C"].into_iter().for_each(|name| assert_near(elo(&ratings, name), 0.0, 1.5));
    }
    let none = Settings { advantage: Advantage::Fixed(0.0), ..Settings::default() };
    assert_near(elo(&rated(&COLOURS, &none).unwrap(), "A"), 87.0, 1.0);
}

#[test]
fn a_nearly_balanced_match_keeps_the_elo_of_its_score() {
    for extra in [0, 5] {
        for ratings in both(&[("a", "b", 90_000 + extra, 0, 10_000), ("b", "a", 70_000, 0, 30_000)])
        {
            assert_eq!((ratings.first_move, ratings.advantage), (FirstMove::Harmless, None));
            assert_near(elo(&ratings, "a") - elo(&ratings, "b"), 400.0 * 1.5f64.log10(), 0.02);
        }
    }
}

#[test]
fn an_advantage_that_is_not_clear_stays_0() {
    let few =
        [("A", "C", 30, 18, 12), ("C", "A", 3, 2, 1), ("B", "C", 3, 2, 1), ("C", "B", 30, 18, 12)];
    let one_sided = [("a", "b", 600, 0, 400), ("b", "c", 900, 0, 100)];
    for games in [&few[..], &one_sided] {
        assert_eq!(both(games).map(|ratings| ratings.first_move), [FirstMove::Unclear; 2]);
    }
    let is_fitted = |&seed: &u64| {
        let mut league = League::new(seed, 0.3);
        league.spread(10, 0.0, 300.0);
        league.round_robin(1);
        league.nearby(8, 9, 1);
        let settings = Settings { samples: 0, ..Settings::default() };
        rate(&league.tally, &settings, UNWATCHED).unwrap().advantage.is_some()
    };
    assert!((0..1000).filter(is_fitted).count() <= 10);
}

#[test]
fn an_advantage_that_cannot_be_fitted_can_be_passed_over() {
    let settings = Settings { advantage: Advantage::FitIfPossible, ..Settings::default() };
    let ratings = rated(&[("a", "b", 1, 0, 0)], &settings).unwrap();
    assert_eq!((ratings.first_move, ratings.advantage), (FirstMove::Undetermined, None));
    assert_eq!(rated(&COLOURS, &settings).unwrap().first_move, FirstMove::Fitted);
}

#[test]
fn newcomers_leave_the_others_ratings_and_intervals_alone() {
    let newcomers: [(&[Row], &[&str]); 3] = [
        (&[("new", "D", 0, 1, 3)], &["new"]),
        (&[("new", "A", 200, 0, 0)], &["new"]),
        (&[("x", "y", 900, 0, 900), ("x", "D", 1, 0, 1)], &["x", "y"]),
    ];
    for (games, names) in newcomers {
        for (before, after) in both(&VETERANS).iter().zip(both(&[&VETERANS, games].concat())) {
            assert_eq!(left_out(&after), names);
            let [before, after] = [before, &after].map(|ratings| player(ratings, "A").rating);
            assert_near(after.elo.unwrap(), before.elo.unwrap(), 0.01);
            assert_near(after.high.unwrap(), before.high.unwrap(), 0.5);
        }
    }
}

#[test]
fn an_ordinary_list_has_the_plain_mean() {
    let mut lists = [1, 2, 3].map(|seed| League::new(seed, 0.2));
    lists[0].swiss(60, 9, 400.0);
    lists[1].spread(200, 0.0, 300.0);
    (1..200).for_each(|opponent| lists[1].play(0, opponent, 20));
    // One newcomer among so many blurs nothing.
    lists[2].spread(100, 0.0, 300.0);
    lists[2].round_robin(4);
    lists[2].add(0.0);
    lists[2].tally.add(100, 0, Score::new(2, 0, 2));
    for league in lists {
        let ratings = rate(&league.tally, &Settings::default(), UNWATCHED).unwrap();
        assert_near(ratings.players.iter().map(|one| one.rating.elo.unwrap()).sum(), 0.0, 1e-6);
    }
}

#[test]
fn the_main_group_is_the_one_with_the_most_games() {
    let mut games = vec![("A", "B", 600, 0, 400), ("C", "x", 1, 0, 0), ("B", "C", 600, 0, 400)];
    games.extend([("x", "y", 1, 0, 1), ("y", "z", 1, 0, 1), ("z", "w", 1, 0, 1)]);
    for ratings in both(&games) {
        assert_eq!(left_out(&ratings), ["w", "x", "y", "z"]);
        assert_near(elo(&ratings, "A"), 70.4, 0.2);
        assert_eq!(player(&ratings, "y").rating.low, None);
    }
}

#[test]
fn a_tally_gives_each_sides_score() {
    let tally = tally(&[("a", "b", 3, 2, 1), ("b", "a", 6, 5, 4)]);
    assert_eq!(tally.by_side(0, 1), [Score::new(3, 2, 1), Score::new(4, 5, 6)]);
    assert_eq!(tally.by_side(1, 0), [Score::new(6, 5, 4), Score::new(1, 2, 3)]);
}
