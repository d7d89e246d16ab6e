//! One fit in `f64`, whose factor follows the weights as they change.

use super::newton::{Course, derivatives};
use super::{Network, Newton, Position, Problem, Tolerance};
use crate::Error;

/// Steps for one exact fit. A lead that grows gains about a logit in each.
const MOST_STEPS: usize = 1000;
/// How far linear systems are solved once the steps stop gaining.
const THOROUGH: f64 = 1e-4;

impl Network {
    /// The best fit to `points`, one for each contest, and to the priors, found from `start`.
    pub fn fit(
        &mut self,
        start: &Position,
        points: &[[f64; 2]],
        prior_leads: &[f64],
        tolerance: Tolerance,
    ) -> Result<Position, Error> {
        self.adapt(&self.curvatures(&self.leads(start), points));
        let (mut position, mut steps, mut course) = (start.clone(), 0..MOST_STEPS, Course::new());
        let mut stall = Stall { least_energy: f64::INFINITY, steps: 0 };
        while !steps.is_empty() {
            let leads = self.leads(&position);
            let problem = Problem { leads: &leads, points, prior_leads };
            let mut newton = Newton::new(self, None);
            newton.course = course;
            let mut settled = false;
            while !settled && steps.next().is_some() {
                newton.differentiate(&problem);
                if self.has_drifted(&newton.hessian.weights) {
                    break;
                }
                settled =
                    newton.step(&problem, tolerance) || stall.is_reached(newton.course.energy);
                // Loose solves can zigzag where the factor hides a soft direction.
                if stall.steps > 3 && newton.course.energy < 1.0 {
                    newton.course.reduction = THOROUGH;
                }
            }
            for (player, rating) in position.ratings.iter_mut().enumerate() {
                *rating += self.player_moved(player, &newton.moved);
            }
            position.advantage += self.advantage_moved(&newton.moved);
            if settled {
                return Ok(position);
            }
            course = newton.course;
            self.eliminate_again(newton.hessian.weights);
        }
        Err(Error::NotConverged)
    }

    /// Each term's weight in the Hessian at these `leads`.
    pub fn curvatures(&self, leads: &[f64], points: &[[f64; 2]]) -> Vec<f64> {
        let contests = leads.iter().zip(points).map(|(&lead, &points)| derivatives(lead, points).1);
        contests.chain(self.precisions.iter().copied()).collect()
    }
}

/// Where huge counts of upsets pull a player both ways, rounding can outweigh the curvature. The fit
/// then stops improving, within a tiny part of a standard error, and is as good as `f64` allows.
struct Stall {
    least_energy: f64,
    steps: usize,
}

impl Stall {
    fn is_reached(&mut self, energy: f64) -> bool {
        self.steps += 1;
        if energy < 0.5 * self.least_energy {
            *self = Self { least_energy: energy, steps: 0 };
        }
        self.steps > 10 && energy < 1e-6
    }
}
