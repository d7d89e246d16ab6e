//! The designs on which intervals must keep their promise. The benchmark runs them at length.

use plymeter_rating::{Advantage, Anchor, Estimate, Method, Ratings, Settings, UNWATCHED, rate};
use rand::RngExt;
use rand_distr::StandardNormal;
use rayon::prelude::*;

use crate::simulate::League;

pub struct Design {
    pub name: &'static str,
    draw_rate: f64,
    /// Trials for a few hundred independent intervals.
    pub trials: u64,
    play: fn(&mut League, &mut Settings),
    judged: Judged,
}

/// Whose intervals count.
#[derive(Clone, Copy)]
enum Judged {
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

pub const DESIGNS: [Design; 15] = [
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

impl Design {
    /// The percentage of 95% intervals that held the truth.
    pub fn coverage(&self, method: Method, trials: u64) -> f64 {
        let trial = |seed| {
            let (mut league, mut settings) = (
                League::new(seed, self.draw_rate),
                Settings { method, seed, ..Settings::default() },
            );
            (self.play)(&mut league, &mut settings);
            self.verdicts(&league, &rate(&league.tally, &settings, UNWATCHED).unwrap())
        };
        let verdicts: Vec<bool> = (0..trials).into_par_iter().flat_map_iter(trial).collect();
        100.0 * verdicts.iter().filter(|&&held| held).count() as f64 / verdicts.len() as f64
    }

    fn verdicts(&self, league: &League, ratings: &Ratings) -> Vec<bool> {
        let holds = |estimate: Estimate, truth: f64| {
            estimate.low.is_none_or(|low| low <= truth)
                && estimate.high.is_none_or(|high| truth <= high)
        };
        let players = ratings.players.iter().filter(|player| player.pool == 1 && !player.fixed);
        let players = players.map(|player| (player.name.parse::<usize>().unwrap(), player.rating));
        let ranked: Vec<_> = players.clone().filter(|(_, rating)| rating.elo.is_some()).collect();
        let zero = match ratings.settings.anchors.is_empty() {
            true => {
                ranked.iter().map(|&(id, _)| league.elos[id]).sum::<f64>() / ranked.len() as f64
            }
            false => 0.0,
        };
        let edge = league.elos.len() / 20;
        let skipped = match self.judged {
            Judged::Everyone => 0..0,
            Judged::Extremes => edge..league.elos.len() - edge,
            Judged::Advantage => return vec![holds(ratings.advantage.unwrap(), league.advantage)],
        };
        let judged = players.filter(|(id, _)| !skipped.contains(id));
        judged.map(|(id, rating)| holds(rating, league.elos[id] - zero)).collect()
    }
}
