//! Which values to try next.
//!
//! A pair says more about a parameter the further apart its two values are. But far from the peak a
//! curve says little about where that is. So the samples of the curve choose: the next comparisons
//! are those whose results would tell most about the Elo that is still being lost.

use rand::RngExt;

use crate::model::Profile;
use crate::{Parameter, Random, Range};

/// The Elo that the parameters may cost a player, together and each. A player that is much weaker
/// than the engine might want other values.
const TOTAL_COST: f64 = 400.0;
const MOST_COST: f64 = 40.0;
/// The chance with which a value may cost more than that.
const RISK: f64 = 0.4;
/// The variance that all parameters together may add to a pair's result, as a share of its own.
const DIN: f64 = 0.3;
/// How much further than in the last wave the values may go, and how far at most, in spans.
const GROWTH: f64 = 1.5;
const WIDEST: f64 = 0.5;
/// The share of the pairs in which the centre meets one of the furthest values.
const FOR_SIZE: f64 = 0.1;
/// Larger losses are cut to this, so that one wild sample does not decide.
const LARGEST_LOSS: f64 = 200.0;

/// The values to choose from on each side of the centre, as shares of the furthest.
const RUNGS: [f64; 6] = [1.0, 0.75, 0.55, 0.4, 0.25, 0.12];
/// Those of both sides, and the centre.
const LEVELS: usize = 2 * RUNGS.len() + 1;
/// The index of the regret among the levels' losses.
const REGRET: usize = LEVELS;
/// The comparisons that are chosen for a wave.
const CHOICES: usize = 4;

/// Two values that are to meet.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    values: [f64; 2],
    /// Its share of a wave's pairs. In what all meetings leave, both players have the centre.
    share: f64,
}

/// The values of one parameter for a wave.
#[derive(Clone, Debug)]
pub struct Probe {
    centre: f64,
    /// How far the values may go below and above the centre.
    reaches: [f64; 2],
    meetings: Vec<Meeting>,
}

/// What a wave's probes may take, and what it may expect.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The Elo that one parameter may cost a player.
    cost: f64,
    /// The variance that one parameter may add to a pair's result, which is noise to the others.
    din: f64,
    /// The variance of a comparison's result, if it gets its share of as many pairs again.
    noise: f64,
}

impl Budget {
    /// After so many `pairs`, each of whose results has this `variance` in Elo.
    pub fn new(parameters: usize, pairs: u64, variance: f64) -> Self {
        let parameters = parameters as f64;
        Self {
            cost: (TOTAL_COST / parameters).min(MOST_COST),
            din: DIN * variance / parameters,
            noise: variance * CHOICES as f64 / pairs as f64,
        }
    }
}

impl Probe {
    /// Before any game.
    pub fn first(parameter: &Parameter) -> Self {
        let (centre, reach) =
            (parameter.start, parameter.perturbation().max(parameter.range().step()));
        let meetings = vec![Meeting { values: [centre - reach, centre + reach], share: 1.0 }];
        Self { centre, reaches: [reach; 2], meetings }
    }

    /// The probe that follows this one, given samples of the parameter's curve.
    pub fn next(
        &self,
        parameter: &Parameter,
        range: &Range,
        curves: &[Profile],
        centre: f64,
        budget: Budget,
    ) -> Self {
        let mut next = Self { centre, reaches: self.reaches, meetings: Vec::new() };
        let mut levels = [centre; LEVELS];
        for (side, direction) in [-1.0, 1.0].into_iter().enumerate() {
            let mut reach = (GROWTH * self.reaches[side]).min(WIDEST * parameter.span());
            let is_too_far = |reach: f64| {
                let ends = [range.clamp(centre + direction * reach), centre]
                    .map(|it| parameter.offset_of(it));
                let costs = curves.iter().map(|it| it.loss(ends[0]) - it.loss(ends[1]));
                costs.filter(|&cost| cost > budget.cost).count() as f64 > RISK * curves.len() as f64
            };
            while reach > range.step() && is_too_far(reach) {
                reach *= 0.85;
            }
            next.reaches[side] = reach.max(range.step());
            for (rung, share) in RUNGS.into_iter().enumerate() {
                let distance = (share * reach).max(range.step());
                levels[1 + 2 * rung + side] = range.nearest(centre + direction * distance);
            }
        }
        let mut belief = Belief::new(parameter, range, curves, levels);
        for _ in 0..CHOICES {
            let (chosen, share) = belief.most_telling(budget);
            belief.learn(chosen, budget.noise / share);
            let share = share * (1.0 - FOR_SIZE) / CHOICES as f64;
            next.meetings.push(Meeting { values: chosen.map(|level| levels[level]), share });
        }
        // Two values on either side of the peak show where it is, but not whether it matters.
        for side in 0..2 {
            let share = belief.share_of([0, 1 + side], budget) * FOR_SIZE / 2.0;
            next.meetings.push(Meeting { values: [centre, levels[1 + side]], share });
        }
        next
    }

    /// The values of the two players of a pair.
    pub fn draw(&self, range: &Range, random: &mut Random) -> [f64; 2] {
        let mut rest: f64 = random.random();
        let meeting = self.meetings.iter().find(|meeting| {
            rest -= meeting.share;
            rest < 0.0
        });
        let values = meeting.map_or([self.centre; 2], |it| it.values).map(|it| range.nearest(it));
        let first = usize::from(random.random::<bool>());
        [values[first], values[1 - first]]
    }
}

/// The losses at the levels, and the regret, taken as jointly normal.
struct Belief {
    levels: [f64; LEVELS],
    means: [f64; LEVELS + 1],
    covariances: [[f64; LEVELS + 1]; LEVELS + 1],
}

impl Belief {
    /// The first level is the centre.
    fn new(
        parameter: &Parameter,
        range: &Range,
        curves: &[Profile],
        levels: [f64; LEVELS],
    ) -> Self {
        let (mut means, mut products) = ([0.0; LEVELS + 1], [[0.0; LEVELS + 1]; LEVELS + 1]);
        let (offsets, weight) =
            (levels.map(|it| parameter.offset_of(it)), 1.0 / curves.len() as f64);
        for curve in curves {
            let mut sample = [0.0; LEVELS + 1];
            let at_centre = curve.loss(offsets[0]);
            for (loss, offset) in sample.iter_mut().zip(offsets) {
                *loss = (curve.loss(offset) - at_centre).clamp(-LARGEST_LOSS, LARGEST_LOSS);
            }
            // As a signed root, so that its variance is the Elo that the centre is expected to lose.
            let peak = parameter.offset_of(range.nearest(parameter.value_at(curve.best)));
            let regret = (at_centre - curve.loss(peak)).clamp(0.0, LARGEST_LOSS);
            sample[REGRET] = regret.sqrt().copysign(peak - offsets[0]);
            for (row, value) in sample.into_iter().enumerate() {
                means[row] += weight * value;
                for (product, other) in products[row].iter_mut().zip(sample) {
                    *product += weight * value * other;
                }
            }
        }
        for (row, mean) in products.iter_mut().zip(means) {
            for (product, other) in row.iter_mut().zip(means) {
                *product -= mean * other;
            }
        }
        Self { levels, means, covariances: products }
    }

    /// Of the difference between two levels.
    fn variance(&self, [a, b]: [usize; 2]) -> f64 {
        self.covariances[a][a] + self.covariances[b][b] - 2.0 * self.covariances[a][b]
    }

    /// How often two levels may meet without drowning out the other parameters.
    fn share_of(&self, [a, b]: [usize; 2], budget: Budget) -> f64 {
        let din = (self.means[a] - self.means[b]).powi(2) + self.variance([a, b]);
        budget.din / din.max(budget.din)
    }

    /// The two levels whose meeting would remove most of the regret's variance, and its share.
    fn most_telling(&self, budget: Budget) -> ([usize; 2], f64) {
        // If the samples all agree, the widest is as good as any.
        let (mut chosen, mut most) = ([1, 2], 0.0);
        for a in 0..LEVELS {
            for b in (0..a).filter(|&b| self.levels[b] != self.levels[a]) {
                let covariance = self.covariances[REGRET][a] - self.covariances[REGRET][b];
                let noise = budget.noise / self.share_of([a, b], budget);
                let removed = covariance * covariance / (self.variance([a, b]) + noise);
                if removed > most {
                    (chosen, most) = ([a, b], removed);
                }
            }
        }
        (chosen, self.share_of(chosen, budget))
    }

    /// Narrows the belief as the meeting of two levels would, whatever its result.
    fn learn(&mut self, [a, b]: [usize; 2], noise: f64) {
        let links = self.covariances.map(|row| row[a] - row[b]);
        let variance = self.variance([a, b]) + noise;
        for (row, link) in self.covariances.iter_mut().zip(links) {
            for (covariance, other) in row.iter_mut().zip(links) {
                *covariance -= link * other / variance;
            }
        }
    }
}
