//! The designs on which ratings and intervals must keep their promises. The benchmark runs them at length.

use plymeter_rating::{Advantage, Anchor, Settings};
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::simulate::League;

pub struct Design {
    pub name: &'static str,
    pub draw_rate: f64,
    /// Trials for a few hundred independent intervals.
    pub trials: u64,
    pub play: fn(&mut League, &mut Settings),
    pub judged: Judged,
}

/// Whose intervals count.
#[derive(Clone, Copy)]
pub enum Judged {
    Everyone,
    /// The true top and bottom 5%.
    Extremes,
    Advantage,
}

const fn design(
    name: &'static str,
    draw_rate: f64,
    trials: u64,
    play: fn(&mut League, &mut Settings),
) -> Design {
    Design { name, draw_rate, trials, play, judged: Judged::Everyone }
}

pub const DESIGNS: [Design; 18] = [
    design("10 games, 0 to 150 Elo apart", 0.0, 600, |league, settings| {
        duel(league, settings, 0.0, 150.0).play(1, 0, 10);
    }),
    design("10 games, 200 to 500 Elo apart", 0.0, 600, |league, settings| {
        duel(league, settings, 200.0, 500.0).play(1, 0, 10);
    }),
    design("100 games, 90% draws", 0.9, 600, |league, settings| {
        duel(league, settings, 0.0, 40.0).play(1, 0, 100);
    }),
    design("10 million games", 0.6, 600, |league, settings| {
        duel(league, settings, 0.0, 10.0).play(1, 0, 10_000_000);
    }),
    design("100 pairs from lopsided openings", 0.5, 600, |league, settings| {
        duel(league, settings, 0.0, 60.0).paired(100, 1, 250.0);
    }),
    design("One lopsided opening, 100 times a side", 0.5, 600, |league, settings| {
        duel(league, settings, 0.0, 60.0).paired(1, 100, 250.0);
    }),
    design("The article's 76 games of 5 engines", 0.02, 200, |league, settings| {
        [0.0, -35.0, 206.0, -120.0, 347.0].into_iter().for_each(|elo| league.add(elo));
        anchor(settings, 0, 0.0, 0.0);
        for (a, b, games) in [(0, 1, 50), (2, 1, 10), (0, 3, 6), (4, 1, 10)] {
            league.play(a, b, games);
        }
    }),
    design("Round robin of 8, 2 games a pairing", 0.3, 100, |league, _| {
        league.spread(8, 0.0, 400.0);
        league.round_robin(2);
    }),
    design("Gauntlet against 20, 10 games each", 0.3, 40, |league, settings| {
        duel(league, settings, -250.0, 250.0).spread(19, -250.0, 250.0);
        (1..=20).for_each(|opponent| league.play(0, opponent, 10));
    }),
    design("Chain of 40, 40 games a link", 0.4, 300, |league, settings| {
        (0..40).for_each(|link| league.add(25.0 * f64::from(link)));
        anchor(settings, 0, 0.0, 0.0);
        (1..40).for_each(|link| league.play(link, link - 1, 40));
    }),
    design("200 players, 12 single games each", 0.3, 4, |league, _| {
        league.spread(200, 0.0, 500.0);
        league.nearby(6, 80, 1);
    }),
    design("Three loose anchors, ± 30 Elo", 0.4, 200, |league, settings| {
        league.spread(6, 2000.0, 2300.0);
        league.round_robin(40);
        for player in 0..3 {
            let error: f64 = league.random.sample(StandardNormal);
            anchor(settings, player, league.elos[player] + 30.0 * error, 30.0);
        }
    }),
    Design {
        judged: Judged::Advantage,
        ..design("The first-move advantage, 6 players", 0.4, 400, |league, settings| {
            (league.advantage, settings.advantage) = (40.0, Advantage::Fit);
            league.spread(6, 0.0, 300.0);
            league.round_robin(10);
        })
    },
    design("1,000 players, 30 games each, 70% draws", 0.7, 2, sparse_pool),
    Design {
        judged: Judged::Extremes,
        ..design("The top and bottom 5% of that pool", 0.7, 12, sparse_pool)
    },
    design("Chain of 40, 100 Elo and 10 games a link", 0.0, 200, |league, _| {
        (0..40).for_each(|link| league.add(100.0 * f64::from(link)));
        (1..40).for_each(|link| league.play(link, link - 1, 10));
    }),
    design("150 checkpoints, and routs of earlier ones", 0.0, 40, |league, _| {
        league.training_run(150, 40.0, 20);
    }),
    design("150 checkpoints that all meet the first", 0.0, 40, |league, _| {
        (0..150).for_each(|number| league.add(30.0 * f64::from(number)));
        for checkpoint in 1..150usize {
            for earlier in [checkpoint - 1, checkpoint.saturating_sub(10), 0] {
                league.play(checkpoint, earlier, 10);
            }
        }
    }),
];

/// The spread is the standard deviation of the true ratings.
pub const SWISS_EVENTS: [Design; 15] = [
    design("Swiss of 24, 9 rounds, spread 80", 0.0, 100, |league, _| league.swiss(24, 9, 80.0)),
    design("Swiss of 24, 9 rounds, spread 300", 0.0, 100, |league, _| league.swiss(24, 9, 300.0)),
    design("Swiss of 24, 9 rounds, spread 400", 0.0, 100, |league, _| league.swiss(24, 9, 400.0)),
    design("Swiss of 24, 11 rounds, spread 150, 50% draws", 0.5, 100, |league, _| {
        league.swiss(24, 11, 150.0)
    }),
    design("Swiss of 32, 6 rounds, spread 200", 0.0, 75, |league, _| league.swiss(32, 6, 200.0)),
    design("Swiss of 40, 7 rounds, spread 200", 0.0, 60, |league, _| league.swiss(40, 7, 200.0)),
    design("Swiss of 40, 11 rounds, spread 100, 70% draws", 0.7, 60, |league, _| {
        league.swiss(40, 11, 100.0)
    }),
    design("Swiss of 40, 11 rounds, spread 80, 85% draws", 0.85, 60, |league, _| {
        league.swiss(40, 11, 80.0)
    }),
    design("Swiss of 60, 9 rounds, spread 150, 30% draws", 0.3, 40, |league, _| {
        league.swiss(60, 9, 150.0)
    }),
    design("Swiss of 60, 9 rounds, spread 400", 0.0, 40, |league, _| league.swiss(60, 9, 400.0)),
    design("Swiss of 100, 9 rounds, spread 80", 0.0, 24, |league, _| league.swiss(100, 9, 80.0)),
    design("Swiss of 100, 9 rounds, spread 200", 0.0, 24, |league, _| league.swiss(100, 9, 200.0)),
    design("Swiss of 120, 9 rounds, spread 80, 30% draws", 0.3, 20, |league, _| {
        league.swiss(120, 9, 80.0)
    }),
    design("Swiss of 120, 9 rounds, spread 400, 30% draws", 0.3, 20, |league, _| {
        league.swiss(120, 9, 400.0)
    }),
    design("Swiss of 120, 11 rounds, spread 400", 0.0, 20, |league, _| {
        league.swiss(120, 11, 400.0)
    }),
];

fn duel<'a>(
    league: &'a mut League,
    settings: &mut Settings,
    low: f64,
    high: f64,
) -> &'a mut League {
    league.add(0.0);
    league.spread(1, low, high);
    anchor(settings, 0, 0.0, 0.0);
    league
}

fn anchor(settings: &mut Settings, player: usize, elo: f64, deviation: f64) {
    settings.anchors.push(Anchor { name: player.to_string(), elo, deviation });
}

fn sparse_pool(league: &mut League, _: &mut Settings) {
    league.spread(1000, 0.0, 1000.0);
    league.nearby(3, 150, 5);
}
