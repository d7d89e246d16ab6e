//! Matchups that the ratings do not explain.

use plymeter_rating::{Misfit, Settings, Tally, UNWATCHED, rate};

use crate::simulate::League;
use crate::{assert_near, tally};

fn misfits(tally: &Tally) -> Vec<Misfit> {
    rate(tally, &Settings { samples: 0, ..Settings::default() }, UNWATCHED).unwrap().misfits()
}

#[test]
fn rock_paper_scissors_shows() {
    let found = misfits(&tally(&[
        ("rock", "scissors", 60, 0, 40),
        ("scissors", "paper", 60, 0, 40),
        ("paper", "rock", 60, 0, 40),
    ]));
    assert_eq!(found.len(), 3);
    for misfit in found {
        // 180 wins in 300 even games.
        assert_near(misfit.z, 3.46, 0.25);
        assert!(misfit.p_value < 0.01 && misfit.score.wins == 60);
    }
}

#[test]
fn luck_seldom_shows_however_many_matchups_there_are() {
    for (players, games, draw_rate) in
        [(3, 20, 0.0), (5, 6, 0.3), (12, 100, 0.8), (25, 2, 0.3), (25, 20, 0.5)]
    {
        let alarm = |&seed: &u64| {
            let mut league = League::new(seed, draw_rate);
            league.spread(players, 0.0, 400.0);
            league.round_robin(games);
            misfits(&league.tally).first().is_some_and(|worst| worst.p_value < 0.05)
        };
        let alarms = (0..300).filter(alarm).count();
        assert!(alarms <= 21, "{alarms} of 300 with {players} players and {games} games");
    }
}
