//! Whole ladders played between simulated engines, and the best that any allocation could do.

use plymeter_rating::allocation::{Allocator, Goal};
use plymeter_rating::ladder::{Ladder, Verdict};
use plymeter_rating::{Anchor, ELO_PER_LOGIT, Estimate, Outcome, Ratings, Settings, UNWATCHED};
use plymeter_rating::{expected_score, rate};
use rayon::prelude::*;

use super::simulate::League;

const Z: f64 = 1.959964;

#[derive(Clone)]
pub struct Design {
    /// The true ratings of the rungs, and then of the challengers.
    pub elos: Vec<f64>,
    pub rungs: usize,
    /// How often equals draw.
    pub draw_rate: f64,
    pub precision: f64,
    /// The player that is fixed at its true rating.
    pub anchor: Option<usize>,
    pub samples: usize,
}

/// Means over many runs. The shares are percentages.
pub struct Findings {
    pub games: f64,
    /// Of the intervals of interest, those that hold the truth.
    pub coverage: f64,
    /// Of the runs, those with any verdict that is not true.
    pub false_verdicts: f64,
}

impl Design {
    /// Rungs with these steps between them, played to ± 30.
    pub fn of_steps(steps: &[f64]) -> Self {
        let elos: Vec<_> = (0..=steps.len()).map(|rung| steps[..rung].iter().sum()).collect();
        let rungs = elos.len();
        Self { elos, rungs, draw_rate: 0.0, precision: 30.0, anchor: None, samples: 10_000 }
    }

    pub fn with_challengers(mut self, elos: &[f64]) -> Self {
        self.elos.extend(elos);
        self
    }

    pub fn names(&self) -> Vec<String> {
        (0..self.elos.len()).map(|player| player.to_string()).collect()
    }

    pub fn goal(&self, seed: u64) -> Goal {
        let anchor = |player: usize| Anchor {
            name: player.to_string(),
            elo: self.elos[player],
            deviation: 0.0,
        };
        let anchors = self.anchor.map(anchor).into_iter().collect();
        let settings = Settings { anchors, samples: self.samples, seed, ..Settings::default() };
        Goal { precision: Some(self.precision), ..Goal::new(self.rungs, settings) }
    }

    pub fn allocator(&self, goal: Goal) -> Allocator {
        Allocator::new(&self.names(), goal).unwrap()
    }

    /// The outcomes of the pair with this `number` in the run with this `seed`.
    pub fn outcomes(&self, seed: u64, number: usize, [a, b]: [usize; 2]) -> [Option<Outcome>; 2] {
        let mut league = League::new(seed << 32 | number as u64, self.draw_rate);
        [1.0, -1.0].map(|sign| {
            let score = league.games(sign * (self.elos[a] - self.elos[b]), 1);
            Some([Outcome::Loss, Outcome::Draw, Outcome::Win][(2.0 * score.points()) as usize])
        })
    }

    /// Plays to the end, and returns the pairings.
    pub fn play(&self, allocator: &mut Allocator, seed: u64) -> Vec<[usize; 2]> {
        let mut pairings = Vec::new();
        while !allocator.is_precise()
            && let Some(pairing) = allocator.deal()
        {
            allocator.record(pairing, self.outcomes(seed, pairings.len(), pairing));
            pairings.push(pairing);
        }
        pairings
    }

    pub fn run(&self, seed: u64) -> Ratings {
        let mut allocator = self.allocator(self.goal(seed));
        self.play(&mut allocator, seed);
        rate(allocator.tally(), &self.goal(seed).settings, UNWATCHED).unwrap()
    }

    /// The intervals of interest.
    pub fn estimates(&self, ratings: &Ratings) -> Vec<Estimate> {
        let names = self.names();
        let rating = |name: &String| ratings.players[ratings.find(name).unwrap()].rating;
        match &names[self.rungs..] {
            [] => Ladder::new(ratings, &names).gains(),
            challengers => challengers.iter().map(rating).collect(),
        }
    }

    /// The weight of each rating in each figure of interest.
    fn contrasts(&self) -> Vec<Vec<f64>> {
        let players = self.elos.len();
        let lead = |player: usize, other: Option<usize>| {
            let base = |at| other.map_or(1.0 / players as f64, |other| f64::from(at == other));
            (0..players).map(|at| f64::from(at == player) - base(at)).collect()
        };
        match players - self.rungs {
            0 => (1..players).map(|rung| lead(rung, Some(rung - 1))).collect(),
            _ => (self.rungs..players).map(|challenger| lead(challenger, self.anchor)).collect(),
        }
    }

    pub fn study(&self, runs: u64) -> Findings {
        let level = self.anchor.map_or(0.0, |anchor| self.elos[anchor]);
        let level = if self.elos.len() > self.rungs { level } else { 0.0 };
        let truths: Vec<_> = self.contrasts().iter().map(|c| level + dot(c, &self.elos)).collect();
        let one = |seed| {
            let ratings = self.run(seed);
            let holds = |&(estimate, &truth): &(Estimate, &f64)| {
                estimate.low.is_none_or(|low| low <= truth)
                    && estimate.high.is_none_or(|high| truth <= high)
            };
            let held = self.estimates(&ratings).into_iter().zip(&truths).filter(holds).count();
            let verdicts = Ladder::new(&ratings, &self.names()[..self.rungs]).verdicts();
            let errs =
                verdicts.iter().zip(self.elos.windows(2)).any(|(verdict, step)| match verdict {
                    Verdict::Gains => step[1] <= step[0],
                    Verdict::Loses => step[1] >= step[0],
                    Verdict::NotShown => false,
                });
            [
                ratings.games as f64,
                100.0 * held as f64 / truths.len() as f64,
                100.0 * f64::from(errs),
            ]
        };
        let all: Vec<_> = (1..=runs).into_par_iter().map(one).collect();
        let mean = |figure: usize| all.iter().map(|run| run[figure]).sum::<f64>() / runs as f64;
        Findings { games: mean(0), coverage: mean(1), false_verdicts: mean(2) }
    }

    /// The games that a round robin and the best allocation need, by the normal approximation at
    /// the true ratings. The best is found by multiplicative updates of the pairings' shares and
    /// of the figures' weights, which has nothing in common with the allocator's method.
    pub fn games_needed(&self) -> [f64; 2] {
        let (players, contrasts) = (self.elos.len(), self.contrasts());
        let pairings = (0..players).flat_map(|a| (0..a).map(move |b| (a, b)));
        let mut league = League::new(1, self.draw_rate);
        let pairings: Vec<_> = pairings
            .map(|(a, b)| {
                let lead = self.elos[a] - self.elos[b];
                let information = expected_score(lead) * expected_score(-lead);
                let draws = league.games(lead, 1 << 40).draws as f64 / (1u64 << 40) as f64;
                (a, b, information, information - draws / 4.0)
            })
            .collect();
        let mut shares = vec![1.0; pairings.len()];
        let mut weights = vec![1.0; contrasts.len()];
        let mut needed = Vec::new();
        for _ in 0..3000 {
            normalize(&mut shares);
            normalize(&mut weights);
            // Each figure's weights sum to 0, so holding the first player changes none of them.
            let mut hessian = vec![vec![0.0; players]; players];
            hessian[0][0] = 1.0;
            for (&(a, b, information, _), share) in pairings.iter().zip(&shares) {
                for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                    hessian[row][column] += sign * share * information;
                }
            }
            let (mut variances, mut gains) = (Vec::new(), vec![0.0; pairings.len()]);
            for (contrast, weight) in contrasts.iter().zip(&weights) {
                let flow = solve(hessian.clone(), contrast.clone());
                let square = |a: usize, b: usize| (flow[a] - flow[b]).powi(2);
                let scatter: Vec<_> = pairings.iter().map(|p| p.3 * square(p.0, p.1)).collect();
                let variance = dot(&scatter, &shares);
                let scale = weight * variance / dot(contrast, &flow);
                gains
                    .iter_mut()
                    .zip(&pairings)
                    .for_each(|(g, p)| *g += scale * p.2 * square(p.0, p.1));
                variances.push(variance);
            }
            let widest = variances.iter().copied().fold(0.0, f64::max);
            needed.push(widest * (Z * ELO_PER_LOGIT / self.precision).powi(2));
            shares
                .iter_mut()
                .zip(gains)
                .for_each(|(share, gain)| *share = *share * gain.sqrt() + 1e-12);
            weights.iter_mut().zip(variances).for_each(|(weight, v)| *weight *= v.powf(0.3));
        }
        [needed[0], needed.iter().copied().fold(f64::INFINITY, f64::min)]
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn normalize(values: &mut [f64]) {
    let sum: f64 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= sum);
}

/// Gauss–Jordan elimination, for a positive definite matrix.
fn solve(mut rows: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for pivot in 0..rows.len() {
        let above = rows[pivot].clone();
        for row in (0..rows.len()).filter(|&row| row != pivot) {
            let factor = rows[row][pivot] / above[pivot];
            rows[row].iter_mut().zip(&above).for_each(|(cell, above)| *cell -= factor * above);
            values[row] -= factor * values[pivot];
        }
    }
    (0..rows.len()).map(|row| values[row] / rows[row][row]).collect()
}
