//! The curves that the games allow, sampled by a Markov chain (Metropolis within Gibbs).

mod curve;
mod prior;

use rand::{RngExt, SeedableRng};
use rand_distr::Exp1;

use crate::evidence::{Comparisons, Evidence};
use crate::{Parameter, Random};
pub use curve::Profile;
use curve::{Curve, share_lost};
use prior::Prior;
pub use prior::draw_normal;

/// Changes of the prior's distance, size, skew and power. The last three leave wide comparisons
/// nearly as they are, so the chain would cross those ridges slowly by the first four alone.
const DIRECTIONS: [[f64; 4]; 7] = [
    [1.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0],
    [0.0, 0.0, 0.0, 0.5],
    [0.7, -0.7, 0.0, 0.0],
    [-0.4, 0.0, 0.0, 0.5],
    [0.0, -0.5, 0.0, 0.5],
];

/// Where the chain stands. It carries on from there when more games have come.
#[derive(Clone, Debug)]
pub struct Chain {
    prior: Prior,
    curves: Vec<Curve>,
    /// Each curve's fit to the evidence.
    fits: Vec<f64>,
    /// Each parameter's least and greatest offset.
    bounds: Vec<[f64; 2]>,
    random: Random,
}

impl Chain {
    pub fn new(parameters: &[Parameter], seed: u64) -> Self {
        let (prior, mut random) = (Prior::first(), Random::seed_from_u64(!seed));
        let bounds: Vec<_> =
            parameters.iter().map(|it| [it.offset_of(it.min), it.offset_of(it.max)]).collect();
        let curves = bounds.iter().map(|&bounds| prior.draw(bounds, &mut random)).collect();
        Self { prior, curves, fits: Vec::new(), bounds, random }
    }

    /// So many samples of each parameter's curve. Those with the same index belong together.
    pub fn sample(&mut self, evidence: &Evidence, samples: usize) -> Vec<Vec<Profile>> {
        self.fits = fits_of(&self.curves, evidence);
        let mut profiles = vec![Vec::with_capacity(samples); self.curves.len()];
        let warm_up = samples / 4;
        for sweep in 0..warm_up + samples {
            for (index, comparisons) in evidence.comparisons.iter().enumerate() {
                self.move_curve(index, comparisons);
                if sweep >= warm_up {
                    profiles[index].push(self.curves[index].profile());
                }
            }
            self.prior.redraw_shares(&self.curves, &mut self.random);
            self.move_prior(sweep);
            self.move_prior_with_curves(sweep, evidence);
        }
        profiles
    }

    /// Offers a curve several changes.
    fn move_curve(&mut self, index: usize, comparisons: &Comparisons) {
        let width = comparisons.usual_width();
        let (prior, bounds, random) = (&self.prior, self.bounds[index], &mut self.random);
        let (curve, fit) = (&mut self.curves[index], &mut self.fits[index]);
        let mut offer =
            |curve: &mut Curve, offered: Curve, prior_odds: f64, random: &mut Random| {
                let offered_fit = offered.profile().fit(comparisons);
                if accepts(offered_fit - *fit + prior_odds, random) {
                    (*curve, *fit) = (offered, offered_fit);
                }
            };

        // Drawn from the prior, whose odds then cancel.
        offer(curve, prior.draw(bounds, random), 0.0, random);
        let cliff = prior.draw_cliff(bounds, random);
        if cliff.is_some() || curve.cliff.is_some() {
            offer(curve, Curve { cliff, ..*curve }, 0.0, random);
        }

        let offered = Curve { is_stray: prior.draw_stray(random), ..*curve };
        if offered.is_stray != curve.is_stray {
            offer(curve, offered, prior.density(&offered) - prior.density(curve), random);
        }

        for change in 0..4 {
            let mut offered = *curve;
            let step = any_step(random);
            match (change, &mut offered.cliff) {
                (0, _) => offered.best += 0.5 * width * step,
                (1, _) => {
                    // The loss stays the same where it has been measured.
                    offered.power += 0.6 * any_step(random);
                    let [before, after] =
                        [*curve, offered].map(|it| share_lost(it.shape(), width as f32));
                    offered.size += 1.5 * step + f64::from(before / after).ln();
                }
                (2, _) => {
                    // A skew and a shift of the peak look alike from far away.
                    offered.skew += 0.5 * step;
                    offered.best +=
                        0.5 * step * width * (4.0 * width).min(1.0) * random.random::<f64>();
                }
                (_, Some(cliff)) => {
                    cliff.edge += 0.1 * step;
                    cliff.drop += any_step(random);
                    if !(bounds[0]..=bounds[1]).contains(&cliff.edge) {
                        continue;
                    }
                }
                (_, None) => continue,
            }
            offer(curve, offered, prior.density(&offered) - prior.density(curve), random);
        }
    }

    /// Changes the prior under curves that stay. That is quick where the games have settled them.
    fn move_prior(&mut self, sweep: usize) {
        let step = 2.0 * draw_normal(&mut self.random) / (self.curves.len() as f64).sqrt();
        let (offered, _) = self.shifted(sweep, step);
        let mut odds = offered.own_density() - self.prior.own_density();
        for curve in &self.curves {
            odds += offered.density(curve) - self.prior.density(curve);
        }
        if accepts(odds, &mut self.random) {
            self.prior = offered;
        }
    }

    /// Changes the prior and all curves together. That is quick where the games say little.
    fn move_prior_with_curves(&mut self, sweep: usize, evidence: &Evidence) {
        let step = 1.5 * any_step(&mut self.random);
        let (prior, curves) = self.shifted(sweep, step);
        let fits = fits_of(&curves, evidence);
        let better_fit = fits.iter().sum::<f64>() - self.fits.iter().sum::<f64>();
        if accepts(better_fit + prior.own_density() - self.prior.own_density(), &mut self.random) {
            (self.prior, self.curves, self.fits) = (prior, curves, fits);
        }
    }

    /// The prior moved in the direction whose turn it is, and the curves that are as usual under it.
    fn shifted(&self, sweep: usize, step: f64) -> (Prior, Vec<Curve>) {
        let (mut prior, mut curves) = (self.prior, self.curves.clone());
        let [distance, size, skew, power] =
            DIRECTIONS[sweep % DIRECTIONS.len()].map(|it| it * step);
        prior.distance += distance;
        prior.size += size;
        prior.skew += skew;
        prior.power += power;
        let (further, more_skewed) = (distance.exp(), skew.exp());
        for curve in &mut curves {
            curve.best *= if curve.is_stray { 1.0 } else { further };
            curve.size += size;
            curve.skew *= more_skewed;
            curve.power += power;
        }
        (prior, curves)
    }
}

fn fits_of(curves: &[Curve], evidence: &Evidence) -> Vec<f64> {
    curves.iter().zip(&evidence.comparisons).map(|(curve, it)| curve.profile().fit(it)).collect()
}

/// A step that is sometimes about 1 and sometimes tiny, so that some suit however much is known.
fn any_step(random: &mut Random) -> f64 {
    draw_normal(random) * random.random::<f64>().powi(2)
}

/// Metropolis' rule, for the logarithm of the odds.
fn accepts(odds: f64, random: &mut Random) -> bool {
    odds > -random.sample::<f64, _>(Exp1)
}
