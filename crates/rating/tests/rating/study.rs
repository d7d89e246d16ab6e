//! How near the truth the ratings and intervals of a design come, over many simulated trials.

use plymeter_rating::{Estimate, Estimator, Method, Ratings, Settings, UNWATCHED, rate};
use rayon::prelude::*;

use crate::designs::{Design, Judged};
use crate::simulate::League;

/// A figure of a list beside its true value.
type Judgement = (Estimate, f64);

pub struct Intervals {
    /// The percentage of 95% intervals that held the truth.
    pub coverage: f64,
    /// The median width of those that are finite, in Elo.
    pub width: f64,
}

/// Over the players that maximum likelihood can rate, which flatters it.
pub struct Errors {
    /// The root mean square errors, in Elo.
    pub reduced: f64,
    pub likeliest: f64,
}

impl Design {
    fn trial(&self, seed: u64) -> (League, Settings) {
        let mut league = League::new(seed, self.draw_rate);
        let mut settings = Settings { seed, ..Settings::default() };
        (self.play)(&mut league, &mut settings);
        (league, settings)
    }

    pub fn intervals(&self, method: Method, trials: u64) -> Intervals {
        let trial = |seed| {
            let (league, settings) = self.trial(seed);
            let ratings = rate(&league.tally, &Settings { method, ..settings }, UNWATCHED).unwrap();
            let listed = ratings.players.iter().filter(|player| player.pool == 1);
            let judged: Vec<_> = listed.clone().map(|player| player.name.as_str()).collect();
            let in_mean = listed.filter(|player| player.in_mean).map(|player| player.name.as_str());
            self.judge(&league, &ratings, &judged, &in_mean.collect::<Vec<_>>())
        };
        let all: Vec<_> = (0..trials).into_par_iter().flat_map_iter(trial).collect();
        let holds = |(estimate, truth): &&Judgement| {
            estimate.low.is_none_or(|low| low <= *truth)
                && estimate.high.is_none_or(|high| *truth <= high)
        };
        let mut widths: Vec<_> =
            all.iter().filter_map(|(estimate, _)| Some(estimate.high? - estimate.low?)).collect();
        widths.sort_by(f64::total_cmp);
        Intervals {
            coverage: 100.0 * all.iter().filter(holds).count() as f64 / all.len() as f64,
            width: widths.get(widths.len() / 2).copied().unwrap_or(f64::INFINITY),
        }
    }

    pub fn errors(&self, trials: u64) -> Errors {
        let trial = |seed| {
            let (league, settings) = self.trial(seed);
            let lists = [Estimator::Reduced, Estimator::MaximumLikelihood].map(|estimate| {
                let settings = Settings { estimate, samples: 0, ..settings.clone() };
                rate(&league.tally, &settings, UNWATCHED).unwrap()
            });
            let rated = lists[1].players.iter().filter(|one| one.pool == 1 && one.rank.is_some());
            let rated: Vec<_> = rated.map(|player| player.name.as_str()).collect();
            let in_mean = if settings.anchors.is_empty() { &rated[..] } else { &[] };
            let [reduced, likeliest] = lists.each_ref().map(|ratings| {
                let judged = self.judge(&league, ratings, &rated, in_mean).into_iter();
                judged.map(|(estimate, truth)| estimate.elo.unwrap() - truth).collect::<Vec<_>>()
            });
            reduced.into_iter().zip(likeliest).map(<[f64; 2]>::from)
        };
        let errors: Vec<_> = (0..trials).into_par_iter().flat_map_iter(trial).collect();
        let [reduced, likeliest] = [0, 1].map(|estimate| {
            let squares: f64 = errors.iter().map(|pair| pair[estimate].powi(2)).sum();
            (squares / errors.len() as f64).sqrt()
        });
        Errors { reduced, likeliest }
    }

    /// The mean lead of the last player over the first, as a share of the true one.
    pub fn span(&self, trials: u64) -> f64 {
        let trial = |seed| {
            let (league, settings) = self.trial(seed);
            let settings = Settings { samples: 0, ..settings };
            let ratings = rate(&league.tally, &settings, UNWATCHED).unwrap();
            let last = league.elos.len() - 1;
            let lead = elo(&ratings, &last.to_string()) - elo(&ratings, "0");
            lead / (league.elos[last] - league.elos[0])
        };
        let spans: Vec<_> = (0..trials).into_par_iter().map(trial).collect();
        spans.iter().sum::<f64>() / trials as f64
    }

    /// Those of `players` who count, with the truth shifted to agree on the mean of `in_mean`.
    fn judge(
        &self,
        league: &League,
        ratings: &Ratings,
        players: &[&str],
        in_mean: &[&str],
    ) -> Vec<Judgement> {
        let edge = league.elos.len() / 20;
        let skipped = match self.judged {
            Judged::Everyone => 0..0,
            Judged::Extremes => edge..league.elos.len() - edge,
            Judged::Advantage => return vec![(ratings.advantage.unwrap(), league.advantage)],
        };
        let id = |name: &str| name.parse::<usize>().unwrap();
        let gaps = in_mean.iter().map(|name| elo(ratings, name) - league.elos[id(name)]);
        let shift = gaps.sum::<f64>() / in_mean.len().max(1) as f64;
        let mut judged = Vec::new();
        for name in players.iter().filter(|name| !skipped.contains(&id(name))) {
            let player = &ratings.players[ratings.find(name).unwrap()];
            judged.extend((!player.fixed).then(|| (player.rating, league.elos[id(name)] + shift)));
        }
        judged
    }
}

fn elo(ratings: &Ratings, name: &str) -> f64 {
    ratings.players[ratings.find(name).unwrap()].rating.elo.unwrap()
}
