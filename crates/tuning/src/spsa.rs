//! SPSA, as fishtest does it.

use rand::{Rng, RngExt};

use crate::{Parameter, Random, Range, random_for};

const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
/// The constant `A`, as a share of the run's pairs.
const STABILITY: f64 = 0.1;

/// Simultaneous perturbation stochastic approximation. Pairs are counted from 0.
#[derive(Clone, Debug)]
pub struct Spsa {
    parameters: Vec<Parameter>,
    seed: u64,
    /// The present values, which are not rounded.
    pub theta: Vec<f64>,
}

impl Spsa {
    /// At the parameters' starts.
    pub fn new(parameters: &[Parameter], seed: u64) -> Self {
        let theta = parameters.iter().map(|parameter| parameter.start).collect();
        Self { parameters: parameters.into(), seed, theta }
    }

    /// The two players of a pair, in a run of so many `pairs`.
    pub fn plan(&self, pair: u64, pairs: u64, ranges: &[Range]) -> [Vec<f64>; 2] {
        let mut random = random_for(self.seed, pair);
        let signs = self.signs(&mut random);
        let (widening, _) = gains(pair, pairs);
        [1.0, -1.0].map(|side| {
            let mut values = self.theta.clone();
            for (index, value) in values.iter_mut().enumerate() {
                let parameter = &self.parameters[index];
                *value += side * signs[index] * widening * parameter.perturbation();
                // Rounded at random, so that a step of less than 1 still counts.
                if parameter.is_integer {
                    *value = (*value + random.random::<f64>()).floor();
                }
                *value = ranges[index].nearest(*value);
            }
            values
        })
    }

    /// Takes the first player's wins less its losses.
    pub fn record(&mut self, pair: u64, pairs: u64, lead: i8, ranges: &[Range]) {
        if lead == 0 {
            return;
        }
        let signs = self.signs(&mut random_for(self.seed, pair));
        let (widening, haste) = gains(pair, pairs);
        let push = haste / widening * f64::from(lead);
        for (index, theta) in self.theta.iter_mut().enumerate() {
            let parameter = &self.parameters[index];
            let step = parameter.learning_rate() * parameter.perturbation() * push;
            *theta = ranges[index].clamp(*theta + step * signs[index]);
        }
    }

    /// A resumed run draws these again, so they must stay the same in every release.
    fn signs(&self, random: &mut Random) -> Vec<f64> {
        self.theta.iter().map(|_| (random.next_u64() >> 63) as f64 * 2.0 - 1.0).collect()
    }
}

/// `c_k` and `a_k`, each as a multiple of its last value.
fn gains(pair: u64, pairs: u64) -> (f64, f64) {
    let (step, steps) = ((pair + 1) as f64, pairs as f64);
    let stability = STABILITY * steps;
    ((steps / step).powf(GAMMA), ((stability + steps) / (stability + step)).powf(ALPHA))
}
