//! Made-up engines whose best parameters are known.

use plymeter_tuning::{Estimate, Method, Outcome, Parameter, Spsa, Tuner};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// The Elo by which the start is below the best.
pub const START_LOSS: f64 = 20.0;
const DRAWS: f64 = 0.6;
const CLIFF_ELO: f64 = 150.0;
/// In a correlated landscape, half of the curvature comes from so many mixes of all parameters.
const MIXES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Quadratic,
    /// Nearly straight on one side of the peak, and exponential on the other.
    Skewed,
    VShaped,
    Correlated,
    /// Quadratic, but a quarter of the parameters drop off somewhere past the peak and the start.
    Cliff,
    /// Quadratic, with three to seven values for each parameter.
    FewIntegers,
}

pub const FAMILIES: [Family; 6] = {
    use Family::*;
    [Quadratic, Skewed, VShaped, Correlated, Cliff, FewIntegers]
};

struct Hill {
    best: f64,
    /// One over the parameter's span.
    unit: f64,
    /// 0 for a parameter that does nothing.
    weight: f64,
    skew: f64,
    safe: [f64; 2],
    /// Its part in each mix.
    loadings: [f64; MIXES],
}

pub struct Landscape {
    family: Family,
    hills: Vec<Hill>,
    scale: f64,
    pub parameters: Vec<Parameter>,
    seed: u64,
}

impl Landscape {
    /// A quarter of the parameters do nothing, the others' weights are log-normal, and each peak is
    /// about an eighth of the span from the start.
    pub fn new(family: Family, count: usize, seed: u64) -> Self {
        let mut random = Random::seed_from_u64(seed << 16 | (count as u64) << 3 | family as u64);
        loop {
            let (parameters, hills) = (0..count).map(|it| hill(family, it, &mut random)).unzip();
            let mut landscape = Self { family, hills, scale: 1.0, parameters, seed };
            let loss = landscape.loss(&landscape.starts());
            if loss > 0.0 {
                landscape.scale = START_LOSS / loss;
                return landscape;
            }
        }
    }

    pub fn started_at_the_best(mut self) -> Self {
        for (parameter, hill) in self.parameters.iter_mut().zip(&self.hills) {
            parameter.start = hill.best;
        }
        self
    }

    pub fn starts(&self) -> Vec<f64> {
        self.parameters.iter().map(|parameter| parameter.start).collect()
    }

    /// The Elo by which these values are below the best.
    pub fn loss(&self, values: &[f64]) -> f64 {
        let (mut loss, mut drops, mut mixes) = (0.0, 0.0, [0.0; MIXES]);
        for (hill, &value) in self.hills.iter().zip(values) {
            let distance = (value - hill.best) * hill.unit;
            loss += hill.weight
                * match self.family {
                    Family::Skewed => (hill.skew * distance).exp() - hill.skew * distance - 1.0,
                    Family::VShaped => distance.abs(),
                    _ => distance * distance,
                };
            drops += CLIFF_ELO * f64::from(value < hill.safe[0] || value > hill.safe[1]);
            if self.family == Family::Correlated {
                for (mix, loading) in mixes.iter_mut().zip(hill.loadings) {
                    *mix += loading * distance;
                }
            }
        }
        self.scale * (loss + mixes.iter().map(|mix| mix * mix).sum::<f64>()) + drops
    }

    /// The first player's wins less its losses, in a pair of games.
    pub fn play(&self, [first, second]: &[Vec<f64>; 2], random: &mut Random) -> i8 {
        let score = 1.0 / (1.0 + 10f64.powf((self.loss(first) - self.loss(second)) / 400.0));
        let draw = (DRAWS * 4.0 * score * (1.0 - score)).min(2.0 * score.min(1.0 - score));
        let mut game = || match random.random::<f64>() {
            roll if roll < score - draw / 2.0 => 1,
            roll if roll < score + draw / 2.0 => 0,
            _ => -1,
        };
        game() + game()
    }

    pub fn dice(&self) -> Random {
        Random::seed_from_u64(!self.seed)
    }

    /// The model's estimate after so many games, and the Elo that its values lose.
    pub fn tune(&self, games: u64) -> (Estimate, f64) {
        let mut tuner = Tuner::new(self.parameters.clone(), Method::Model, self.seed);
        let mut random = self.dice();
        for pair in 0..games / 2 {
            let trial = tuner.plan(pair);
            let lead = self.play(&trial.values, &mut random);
            tuner.record(&trial, Outcome { lead, ..Outcome::default() });
        }
        let estimate = tuner.estimate();
        let values: Vec<_> = estimate.parameters.iter().map(|tuned| tuned.value).collect();
        (estimate, self.loss(&values))
    }

    /// The Elo that SPSA's values lose, with `c_end` as a share of the span.
    pub fn loss_of_spsa(&self, games: u64, (c_end, r_end): (f64, f64)) -> f64 {
        let mut parameters = self.parameters.clone();
        for parameter in &mut parameters {
            (parameter.c_end, parameter.r_end) = (Some(c_end * parameter.span()), Some(r_end));
        }
        let ranges: Vec<_> = parameters.iter().map(Parameter::range).collect();
        let (mut spsa, mut random) = (Spsa::new(&parameters, self.seed), self.dice());
        let pairs = games / 2;
        for pair in 0..pairs {
            let lead = self.play(&spsa.plan(pair, pairs, &ranges), &mut random);
            spsa.record(pair, pairs, lead, &ranges);
        }
        let values: Vec<_> = ranges.iter().zip(spsa.theta).map(|(it, x)| it.nearest(x)).collect();
        self.loss(&values)
    }
}

fn hill(family: Family, index: usize, random: &mut Random) -> (Parameter, Hill) {
    let is_integer = family == Family::FewIntegers;
    let span = if is_integer { f64::from(random.random_range(2..=6)) } else { 100.0 };
    let place = |share: f64| match share.clamp(0.05, 0.95) * span {
        value if is_integer => value.round(),
        value => value,
    };
    let normal = |random: &mut Random| random.sample::<f64, _>(StandardNormal);
    let share = random.random_range(0.35..0.65);
    let (start, best) = (place(share), place(share + normal(random) / 8.0));
    let weight = if index % 4 == 3 { 0.0 } else { (1.2 * normal(random)).exp() };
    let side = if random.random() { 1.0 } else { -1.0 };
    let mut safe = [f64::NEG_INFINITY, f64::INFINITY];
    if family == Family::Cliff && index.is_multiple_of(4) {
        let room = span * random.random_range(0.03..0.25);
        match side > 0.0 {
            true => safe[1] = start.max(best) + room,
            false => safe[0] = start.min(best) - room,
        }
    }
    let loadings = [(); MIXES].map(|()| normal(random) * (weight / MIXES as f64).sqrt());
    let skew = side * random.random_range(2.0..6.0);
    let name = format!("p{index}");
    let parameter =
        Parameter { name, is_integer, start, min: 0.0, max: span, c_end: None, r_end: None };
    (parameter, Hill { best, unit: 1.0 / span, weight, skew, safe, loadings })
}
