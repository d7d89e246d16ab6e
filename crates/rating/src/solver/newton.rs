//! Newton's method on the Bradley–Terry likelihood.

use super::laplacian::Laplacian;
use super::real::add_scaled;
use super::{Factor, Network, Real};

const MOST_STEPS: usize = 200;
/// How far each step's linear system is solved.
const REDUCTION: f64 = 0.2;
/// A step that moves no lead towards zero by more logits than this cannot lower the likelihood.
const SAFE_STEP: f64 = 1.7;

/// A fit is finished when its estimated error is within either of these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    /// The error of any one rating.
    pub logits: f64,
    /// The squared error of any combination of ratings, in units of its variance.
    pub energy: f64,
}

impl Tolerance {
    /// Some hundred times finer than the 0.001 Elo that is promised.
    pub const EXACT: Self = Self { logits: 2e-8, energy: 1e-22 };
}

/// What is fitted.
pub(crate) struct Problem<'a, V> {
    /// Each edge's lead at the start.
    pub leads: &'a [f64],
    /// The points of the two players of each contest.
    pub points: &'a [[V; 2]],
    /// The lead that each prior expects.
    pub prior_leads: &'a [V],
}

/// Working space for any number of fits on one network.
pub(crate) struct Newton<'a, V> {
    network: &'a Network,
    hessian: Laplacian<'a, V>,
    moved: Vec<V>,
}

impl<'a, V: Real> Newton<'a, V> {
    /// `shared` is the factor of a Hessian like those to come, if one is known.
    pub fn new(network: &'a Network, shared: Option<&'a Factor<f32>>) -> Self {
        Self { network, hessian: Laplacian::new(network, shared), moved: network.zeros() }
    }

    /// How far the unknowns move from the start to the best fit, if that is reached.
    #[inline(always)]
    pub fn maximise(&mut self, problem: &Problem<V>, tolerance: Tolerance) -> Option<&[V]> {
        self.moved.fill(V::ZERO);
        for _ in 0..MOST_STEPS {
            self.differentiate(problem);
            let settled = self.hessian.solve(REDUCTION, tolerance);
            let length = self.step_length(problem);
            add_scaled(&mut self.moved, length, &self.hessian.solution);
            if settled {
                return Some(&self.moved);
            }
        }
        None
    }

    /// The curvature of each edge at the start of `problem`.
    pub fn curvature(mut self, problem: &Problem<V>) -> Vec<V> {
        self.differentiate(problem);
        self.hessian.weights
    }

    /// Sets the gradient and the Hessian.
    #[inline(always)]
    fn differentiate(&mut self, problem: &Problem<V>) {
        let (edges, moved) = (self.network.edges(), &self.moved[..]);
        let (weights, gradient) = (&mut self.hessian.weights[..], &mut self.hessian.residual[..]);
        gradient.fill(V::ZERO);
        for (edge, &[won, lost]) in problem.points.iter().enumerate() {
            let lead = edges.across(edge, moved) + problem.leads[edge].into();
            // Both expected scores come from the smaller odds, so neither loses digits near 1.
            let odds = lead.abs().decay();
            let favourite = V::from(1.0) / (odds + 1.0.into());
            let underdog = odds * favourite;
            let pull = won * lead.if_positive(underdog, favourite)
                - lost * lead.if_positive(favourite, underdog);
            edges.spread(edge, pull, gradient);
            weights[edge] = ((won + lost) * favourite * underdog).max(V::TINY);
        }
        for (prior, &precision) in self.network.precisions.iter().enumerate() {
            let edge = problem.points.len() + prior;
            let lead = edges.across(edge, moved) + problem.leads[edge].into();
            edges.spread(edge, (problem.prior_leads[prior] - lead) * precision.into(), gradient);
            weights[edge] = precision.into();
        }
    }

    /// The share of the Newton step that is sure to raise the likelihood. A contest's curvature
    /// grows only as its lead moves towards zero, and by at most a factor of e for each logit.
    #[inline(always)]
    fn step_length(&self, problem: &Problem<V>) -> V {
        let (edges, moved, step) =
            (self.network.edges(), &self.moved[..], &self.hessian.solution[..]);
        let mut largest = V::from(SAFE_STEP);
        for (edge, &start) in problem.leads[..problem.points.len()].iter().enumerate() {
            let (lead, change) =
                (edges.across(edge, moved) + start.into(), edges.across(edge, step));
            largest = largest.max(lead.if_positive(V::ZERO - change, change));
        }
        (largest + 1.0.into()).ln().max(SAFE_STEP.into()) / largest
    }
}
