//! The plain bootstrap: draw as many games as were played, with replacement, and fit again.

use rand::RngExt;
use rand_distr::{Binomial, StandardNormal};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Batch;
use super::samples::either_infinity;
use crate::evidence::Evidence;
use crate::fit::Fit;
use crate::groups::{Groups, Main, Standing};
use crate::level::Level;
use crate::solver::{LANES, Lanes, Position, Real};
use crate::{Advantage, ELO_PER_LOGIT, Error};

/// Games or game pairs with one outcome.
struct Kind {
    count: f64,
    /// Each game's contest, and the first player's half points in it.
    games: [Option<(usize, usize)>; 2],
}

pub(super) struct Sampler<'a> {
    evidence: &'a Evidence,
    groups: &'a Groups,
    fit: &'a Position,
    level: &'a Level,
    /// Each pool is resampled by itself.
    kinds_by_pool: Vec<Vec<Kind>>,
}

impl<'a> Sampler<'a> {
    pub fn new(
        evidence: &'a Evidence,
        groups: &'a Groups,
        fit: &'a Position,
        level: &'a Level,
    ) -> Self {
        let mut kinds_by_pool: Vec<Vec<Kind>> = groups.main.iter().map(|_| Vec::new()).collect();
        let mut add = |count, game: (usize, usize), partner| {
            let pool = groups.pool[evidence.contests[game.0].a as usize];
            kinds_by_pool[pool]
                .extend((count > 0.0).then_some(Kind { count, games: [Some(game), partner] }));
        };
        for (contest, singles) in evidence.singles().into_iter().enumerate() {
            (0..3).for_each(|half_points| add(singles[half_points], (contest, half_points), None));
        }
        evidence
            .pairs
            .iter()
            .for_each(|pairs| add(pairs.count, pairs.games[0], Some(pairs.games[1])));
        Self { evidence, groups, fit, level, kinds_by_pool }
    }

    pub fn batch(&self, mut random: Xoshiro256PlusPlus) -> Result<Batch, Error> {
        let mut batch = vec![Lanes::ZERO; self.fit.ratings.len() + 1];
        for lane in 0..LANES {
            let values = self.refit(self.resample(&mut random))?;
            for (lanes, logits) in batch.iter_mut().zip(values) {
                lanes.0[lane] =
                    logits.map_or(either_infinity(lane), |logits| (logits * ELO_PER_LOGIT) as f32);
            }
        }
        Ok(batch)
    }

    fn resample(&self, random: &mut Xoshiro256PlusPlus) -> Evidence {
        let mut resample = self.evidence.clone();
        resample.contests.iter_mut().for_each(|contest| contest.games = [0.0; 3]);
        for kinds in &self.kinds_by_pool {
            let mut unvisited: f64 = kinds.iter().map(|kind| kind.count).sum();
            let mut undrawn = unvisited.round() as u64;
            for kind in kinds {
                let chance = (kind.count / unvisited).min(1.0);
                let drawn = Binomial::new(undrawn, chance)
                    .map_or(undrawn, |binomial| random.sample(binomial));
                (undrawn, unvisited) = (undrawn - drawn, unvisited - kind.count);
                for &(contest, half_points) in kind.games.iter().flatten() {
                    resample.contests[contest].games[half_points] += drawn as f64;
                }
            }
        }
        resample.contests.retain(|contest| contest.total() > 0.0);
        resample.pairs.clear();
        for prior in &mut resample.priors {
            prior.lead += prior.deviation * random.sample::<f64, _>(StandardNormal);
        }
        resample
    }

    /// Each rating and last the advantage, perhaps infinite; none where the resample is silent.
    fn refit(&self, mut resample: Evidence) -> Result<Vec<Option<f64>>, Error> {
        // The aim here is to keep as many of the list's players finite as possible.
        let groups = Groups::with_main(&resample, Main::MostPlayers);
        let (position, advantage) = match Fit::likeliest(&resample, &groups) {
            Ok(Fit { position, .. }) => (position.ratings, Some(position.advantage)),
            Err(error) => {
                let advantage = match error {
                    Error::AdvantageInfinite { favours_first: true } => Some(f64::INFINITY),
                    Error::AdvantageInfinite { favours_first: false } => Some(f64::NEG_INFINITY),
                    Error::AdvantageUnknown => None,
                    _ => return Err(error),
                };
                resample.advantage = Advantage::Fixed(self.fit.advantage * ELO_PER_LOGIT);
                (Fit::likeliest(&resample, &groups)?.position.ratings, advantage)
            }
        };
        let mut values = self.on_reference(&groups, &position);
        values.push(advantage);
        Ok(values)
    }

    /// A mean over ratings of which some are infinite does not exist. So the players that stay
    /// finite keep the mean that they have in the real fit, if they are most of that mean.
    fn on_reference(&self, resampled: &Groups, ratings: &[f64]) -> Vec<Option<f64>> {
        // A pool may have fallen apart. Its largest piece, or the anchored one, stands for it.
        let mut pieces = vec![usize::MAX; self.groups.main.len()];
        for (&pool, &piece) in self.groups.pool.iter().zip(&resampled.pool) {
            pieces[pool] = pieces[pool].min(piece);
        }
        let origin = ratings.len() - 1;
        pieces[self.groups.pool[origin]] = resampled.pool[origin];
        let standing =
            |player: usize| match pieces[self.groups.pool[player]] == resampled.pool[player] {
                true => resampled.standing(player),
                false => Standing::Unknown,
            };

        let mut cores = vec![Core::default(); pieces.len()];
        for player in (0..origin).filter(|&player| self.level.in_mean[player]) {
            let core = &mut cores[self.groups.pool[player]];
            match standing(player) {
                Standing::Level => core.shifts.push(self.fit.ratings[player] - ratings[player]),
                Standing::Above => core.lean -= 1,
                Standing::Below => core.lean += 1,
                Standing::Unknown => {}
            }
        }
        let shift = |(pool, core): (usize, Core)| match core.shifts.len() {
            _ if self.groups.anchored(pool) => Some(0.0),
            finite if 2 * finite > self.level.members[pool] => {
                Some(core.shifts.iter().sum::<f64>() / finite as f64)
            }
            _ => (core.lean != 0).then_some(f64::INFINITY * core.lean as f64),
        };
        let shifts: Vec<_> = cores.into_iter().enumerate().map(shift).collect();
        let value = |(player, rating): (usize, &f64)| match standing(player) {
            Standing::Level => shifts[self.groups.pool[player]].map(|shift| rating + shift),
            Standing::Above => Some(f64::INFINITY),
            Standing::Below => Some(f64::NEG_INFINITY),
            Standing::Unknown => None,
        };
        ratings.iter().enumerate().map(value).collect()
    }
}

/// The players of a mean that stay finite in a resample.
#[derive(Clone, Default)]
struct Core {
    /// What each needs to be where it is in the real fit.
    shifts: Vec<f64>,
    /// How many more of the others fall below them than rise above.
    lean: i64,
}
