//! Ratings over time and across versions, on simulated players whose strengths are known.

use plymeter_rating::history::{
    CareerSettings, Careers, Encounter, Forecast, Normal, careers, link_versions, tally_of,
};
use plymeter_rating::{Advantage, Anchor, Outcome, Settings, UNWATCHED, expected_score, rate};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rayon::prelude::*;

const DAYS: i32 = 1500;
const SPREAD: f64 = 150.0;

#[derive(Clone, Copy, Debug)]
struct League {
    players: usize,
    games_a_day: usize,
    /// In Elo a year.
    drift: f64,
    /// Between equal players.
    draws: f64,
    /// Each meets only so many neighbours in the list of players, on each side.
    reach: usize,
}

fn normal(random: &mut Random) -> f64 {
    random.sample(StandardNormal)
}

fn game(
    day: Option<i32>,
    players: [usize; 2],
    lead: f64,
    draws: f64,
    random: &mut Random,
) -> Encounter {
    let chances = Forecast { advantage: Normal::default(), draw_rate: draws };
    let chances = chances.chances(Normal { elo: lead, deviation: 0.0 });
    let outcome = match random.random::<f64>() {
        roll if roll < chances.win => Outcome::Win,
        roll if roll < chances.win + chances.draw => Outcome::Draw,
        _ => Outcome::Loss,
    };
    Encounter { day, players: players.map(|it| it as u32), is_sided: true, score: outcome.into() }
}

fn names(players: usize) -> Vec<String> {
    (0..players).map(|player| format!("p{player:03}")).collect()
}

impl League {
    /// The games, and each day's true ratings. Moving first is worth 30 Elo.
    fn play(self, seed: u64) -> (Vec<Encounter>, Vec<Vec<f64>>) {
        let random = &mut Random::seed_from_u64(seed);
        let mut elos: Vec<_> = (0..self.players).map(|_| SPREAD * normal(random)).collect();
        let (mut games, mut truth) = (Vec::new(), Vec::new());
        for day in 0..DAYS {
            elos.iter_mut().for_each(|elo| *elo += self.drift / 365.25f64.sqrt() * normal(random));
            for _ in 0..self.games_a_day {
                let a = random.random_range(0..self.players);
                let b = (a + random.random_range(1..=self.reach)) % self.players;
                let [a, b] = if random.random() { [a, b] } else { [b, a] };
                games.push(game(Some(day), [a, b], elos[a] - elos[b] + 30.0, self.draws, random));
            }
            truth.push(elos.clone());
        }
        (games, truth)
    }

    fn rate(self, games: &[Encounter], anchors: Vec<Anchor>) -> Careers {
        let settings =
            Settings { samples: 256, advantage: Advantage::Fit, anchors, ..Settings::default() };
        careers(&names(self.players), games, &settings, CareerSettings::default(), [UNWATCHED; 2])
            .unwrap()
    }
}

/// The shares of the curves' points, the present ratings and the changes whose 95% intervals hold
/// the truth, and the estimated drift.
fn coverage(league: League, seed: u64) -> [f64; 4] {
    let (games, truth) = league.play(seed);
    let (fit, today) = (league.rate(&games, Vec::new()), &truth[DAYS as usize - 1]);
    let level = today.iter().sum::<f64>() / league.players as f64;
    let holds = |normal: Normal, truth: f64| {
        f64::from((normal.elo - truth).abs() < 1.96 * normal.deviation)
    };
    let mut sums = [0.0; 3];
    for career in &fit.careers {
        let at = |day: i32| truth[day as usize][career.player] - level;
        let points: f64 = career.curve.iter().map(|&(day, normal)| holds(normal, at(day))).sum();
        sums[0] += points / career.curve.len() as f64;
        sums[1] += holds(career.now, at(DAYS - 1));
        sums[2] += holds(career.change.unwrap(), at(DAYS - 1) - at(fit.since));
    }
    let [curves, now, change] = sums.map(|sum| sum / league.players as f64);
    [curves, now, change, fit.drift]
}

#[test]
fn bands_cover_the_truth_and_the_drift_is_recovered() {
    let usual = League { players: 60, games_a_day: 10, drift: 60.0, draws: 0.0, reach: 59 };
    for (league, seeds) in [
        (usual, 8),
        (League { drift: 150.0, draws: 0.6, ..usual }, 8),
        (League { players: 200, games_a_day: 4, drift: 80.0, reach: 199, ..usual }, 24),
        (League { reach: 3, draws: 0.3, ..usual }, 16),
        (League { players: 4, games_a_day: 4, reach: 3, ..usual }, 60),
    ] {
        let runs: Vec<_> = (0..seeds).into_par_iter().map(|seed| coverage(league, seed)).collect();
        let [curves, now, change, drift] =
            [0, 1, 2, 3].map(|it| runs.iter().map(|run| run[it]).sum::<f64>() / seeds as f64);
        println!("{league:?}: {curves:.3} {now:.3} {change:.3}, drift {drift:.1}");
        assert!([curves, now].iter().all(|share| (0.92..=0.985).contains(share)) && change > 0.9);
        assert!((drift / league.drift - 1.0).abs() < 0.15);
    }
}

#[test]
fn with_no_drift_it_agrees_with_one_rating_for_all_time() {
    let league = League { players: 20, games_a_day: 20, drift: 0.0, draws: 0.4, reach: 19 };
    let (games, _) = league.play(1);
    for anchors in [Vec::new(), vec![Anchor { name: "p007".into(), elo: 2800.0, deviation: 0.0 }]] {
        let fit = league.rate(&games, anchors.clone());
        let settings = Settings { advantage: Advantage::Fit, anchors, ..Settings::default() };
        let list = rate(&tally_of(&names(20), &games), &settings, UNWATCHED).unwrap();
        assert!(fit.drift < 8.0 && (fit.draw_rate - 0.4).abs() < 0.02, "{}", fit.drift);
        assert!((fit.advantage.unwrap().elo - list.advantage.unwrap().elo.unwrap()).abs() < 0.5);
        assert!((list.forecast().draw_rate - fit.draw_rate).abs() < 0.01);
        for (career, name) in fit.careers.iter().zip(names(20)) {
            let plain = list.players[list.find(&name).unwrap()].rating;
            let reach = (plain.high.unwrap() - plain.low.unwrap()) / 2.0;
            let gap = (career.now.elo - plain.elo.unwrap()).abs();
            assert!(gap <= 0.5 * reach + 1e-6, "{name}: {gap} of {reach}, drift {}", fit.drift);
        }
    }
}

#[test]
fn linked_checkpoints_are_nearer_the_truth_and_their_steps_are_recovered() {
    let random = &mut Random::seed_from_u64(3);
    let mut elos = vec![0.0, -200.0];
    for _ in 0..80 {
        elos.push(elos[elos.len() - 1] + 5.0 + 12.0 * normal(random));
    }
    let mut games = Vec::new();
    for (checkpoint, &elo) in elos.iter().enumerate().skip(1) {
        games.extend((0..60).map(|_| game(None, [checkpoint, 0], elo, 0.4, random)));
    }
    let (names, family) = (names(elos.len()), (1..elos.len()).collect());
    let links = link_versions(&names, &games, &[family], Advantage::None, UNWATCHED).unwrap();
    assert!((3.0..7.0).contains(&links.step) && (7.0..22.0).contains(&links.spread), "{links:?}");
    let error = |relations| {
        let anchors = vec![Anchor { name: names[0].clone(), elo: 0.0, deviation: 0.0 }];
        let settings = Settings { anchors, relations, samples: 0, ..Settings::default() };
        let list = rate(&tally_of(&names, &games), &settings, UNWATCHED).unwrap();
        let miss = |(name, elo): (&String, &f64)| {
            list.players[list.find(name).unwrap()].rating.elo.unwrap() - elo
        };
        names.iter().zip(&elos).map(miss).map(|miss| miss * miss).sum::<f64>().sqrt()
    };
    assert!(error(links.relations) < 0.6 * error(Vec::new()));
}

#[test]
fn doubt_pulls_the_chances_towards_even_as_a_fine_sum_does() {
    let forecast = Forecast { advantage: Normal::default(), draw_rate: 0.3 };
    let lead = Normal { elo: 200.0, deviation: 250.0 };
    let weight = |step: i32| (-0.5 * (f64::from(step) / 100.0).powi(2)).exp();
    let scores =
        (-800..=800).map(|step| weight(step) * expected_score(200.0 + 2.5 * f64::from(step)));
    let expected = scores.sum::<f64>() / (-800..=800).map(weight).sum::<f64>();
    assert!((forecast.chances(lead).score() - expected).abs() < 1e-4 && expected < 0.71);
}
