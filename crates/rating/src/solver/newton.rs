//! Newton's method on the Bradley–Terry likelihood.
//!
//! A whole step can overshoot where a lead is long. The first steps are bold: they only hold back
//! the players who would move far, which is quick however many there are. If that goes wrong or on
//! too long, each further step is [shortened](super::line) until it surely raises the likelihood.
//! Those steps are damped as in Levenberg's method, so that a player who is far astray, where the
//! likelihood has no curvature, does not make them uselessly short.

use super::laplacian::Laplacian;
use super::line::{Line, SAFE_STEP};
use super::network::LIGHTEST_EDGE;
use super::real::{add_scaled, dot, largest_part, one_at_a_time};
use super::{Network, Real, SharedFactor};

/// Samples that need more steps than this are better fitted one by one.
const MOST_SAMPLE_STEPS: usize = 60;
const EDGES_AT_ONCE: usize = 128;
/// How far a step's linear system is usually solved.
const REDUCTION: f64 = 0.2;
/// The most steps that are bold, and the most that one moves a player against its neighbours.
const BOLD_STEPS: usize = 25;
const BOLD_MOVE: f32 = 2.0;
/// A step that would change a lead by more logits than this is too wild to be merely held back.
const WILD_STEP: f64 = 1e4;
/// The damping after a step that had to be very short.
const DAMPING: f64 = 0.05;
/// A pull is only known to its last digit. Less weight than this would turn that into long steps.
const LEAST_DAMPING: f64 = 1e-11;

/// A fit is finished when its estimated error is within `logits`, or within `energy`, or within
/// both `share` and `local_share`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    /// The error of any one rating.
    pub logits: f64,
    /// The squared error of any combination of ratings, in units of its variance.
    pub energy: f64,
    /// That energy as a share of the one at the start.
    pub share: f64,
    /// The same for the part that lies with any one player.
    pub local_share: f64,
}

impl Tolerance {
    /// Some hundred times finer than the 0.001 Elo that is promised.
    pub const EXACT: Self = Self::absolute(2e-8, 1e-22);

    pub const fn absolute(logits: f64, energy: f64) -> Self {
        Self { logits, energy, share: 0.0, local_share: 0.0 }
    }
}

/// What is fitted.
pub(crate) struct Problem<'a, V> {
    /// Each term's lead at the start.
    pub leads: &'a [f64],
    /// The points of the two players of each contest.
    pub points: &'a [[V; 2]],
    /// The lead that each prior expects.
    pub prior_leads: &'a [V],
}

/// The slope of a contest's log-likelihood in its lead, and its curvature.
#[inline(always)]
pub(super) fn derivatives<V: Real>(lead: V, [won, lost]: [V; 2]) -> (V, V) {
    // Both expected scores come from the smaller odds, so neither loses digits near 1.
    let odds = lead.abs().decay();
    let favourite = V::from(1.0) / (odds + 1.0.into());
    let underdog = odds * favourite;
    let pull =
        won * lead.if_positive(underdog, favourite) - lost * lead.if_positive(favourite, underdog);
    (pull, ((won + lost) * favourite * underdog).max(LIGHTEST_EDGE.into()))
}

/// Working space for any number of fits on one network.
pub(crate) struct Newton<'a, V> {
    network: &'a Network,
    pub(super) hessian: Laplacian<'a, V>,
    pub(super) moved: Vec<V>,
    pub(super) course: Course<V>,
}

/// How a fit has gone so far.
#[derive(Clone, Copy)]
pub(super) struct Course<V> {
    /// The energy of the error before the first step.
    at_start: Option<V>,
    /// The same before the last step.
    pub energy: V,
    /// How far the next linear system is solved.
    pub reduction: f64,
    bold_steps_left: usize,
    /// If the last step was bold and long, how fast it was to raise the likelihood at first.
    promise: Option<V>,
    /// Each contest weighs at least this times its pull.
    damping: V,
}

impl<V: Real> Course<V> {
    pub fn new() -> Self {
        Self {
            at_start: None,
            reduction: REDUCTION,
            energy: V::ZERO,
            bold_steps_left: BOLD_STEPS,
            promise: None,
            damping: V::ZERO,
        }
    }
}

impl<'a, V: Real> Newton<'a, V> {
    /// `shared` is the factor of a Hessian like those to come, if one is known.
    pub fn new(network: &'a Network, shared: Option<&'a SharedFactor>) -> Self {
        let mut hessian = Laplacian::new(network, shared);
        if !network.slopes().is_empty() {
            hessian.coupling = network.zeros();
        }
        Self { network, hessian, moved: network.zeros(), course: Course::new() }
    }

    /// How far the unknowns move from the start to the best fit, if that is soon reached.
    #[inline(always)]
    pub fn maximise(&mut self, problem: &Problem<V>, tolerance: Tolerance) -> Option<&[V]> {
        self.moved.fill(V::ZERO);
        self.course = Course::new();
        for _ in 0..MOST_SAMPLE_STEPS {
            self.differentiate(problem);
            if self.step(problem, tolerance) {
                return Some(&self.moved);
            }
        }
        None
    }

    /// Takes one step, and returns whether the fit was already within `tolerance`.
    #[inline(always)]
    pub(super) fn step(&mut self, problem: &Problem<V>, tolerance: Tolerance) -> bool {
        let course = &mut self.course;
        let shortfall =
            self.hessian.solve(course.reduction, tolerance, course.at_start.unwrap_or(V::ZERO));
        let at_start = *course.at_start.get_or_insert(shortfall.energy);
        course.energy = shortfall.energy;
        let unsettled = shortfall.excess(tolerance, at_start);

        let longest = largest_part(&self.hessian.solution);
        let reach = longest * self.network.lead_per_move().into();
        let mut length = V::from(1.0);
        if (reach - SAFE_STEP.into()).any_positive() {
            if course.bold_steps_left > 0 && !(reach - WILD_STEP.into()).any_positive() {
                course.bold_steps_left -= 1;
                course.promise = Some(shortfall.energy);
                // Neighbours seldom move far in opposite ways, so a shorter step needs no pass.
                if (longest - BOLD_MOVE.into()).any_positive() {
                    self.hessian.limit_moves(BOLD_MOVE);
                }
            } else {
                let (moved, step) = (&self.moved[..], &self.hessian.solution[..]);
                length = Line { network: self.network, problem, moved, step }.step_length();
            }
        }
        add_scaled(&mut self.moved, length, &self.hessian.solution);

        // Damping makes the error look smaller than it is, so a fit never ends on a damped step.
        let was_damped = course.damping.any_positive();
        let eased = course.damping * (length - 0.4.into()).if_positive(0.2.into(), 1.0.into());
        let damping = (length - 0.02.into()).if_positive(eased, DAMPING.into());
        course.damping = unsettled.if_positive(damping, V::ZERO);
        shortfall.energy.is_finite() && !unsettled.any_positive() && !was_damped
    }

    /// Sets the gradient and the Hessian, and judges the last step by them.
    #[inline(always)]
    pub(super) fn differentiate(&mut self, problem: &Problem<V>) {
        let (network, moved, damping) =
            (self.network, &self.moved[..], self.course.damping.max(LEAST_DAMPING.into()));
        let (edges, slopes, advantage) =
            (network.edges(), network.slopes(), network.advantage_moved(moved));
        let Laplacian { weights, residual, coupling, .. } = &mut self.hessian;
        let (weights, gradient, coupling) =
            (&mut weights[..], &mut residual[..], &mut coupling[..]);
        gradient.fill(V::ZERO);
        coupling.fill(V::ZERO);

        // Most lists have no advantage, and so one contest a matchup: they get a shorter loop.
        let is_plain = slopes.is_empty() && problem.points.len() == network.matchups();
        let plain_edges = if is_plain { network.matchups() } else { 0 };
        // Three short loops wait for many nodes' memory at once, where one long loop could not.
        let mut buffer = [V::ZERO; EDGES_AT_ONCE];
        for start in (0..plain_edges).step_by(EDGES_AT_ONCE) {
            let chunk = start..plain_edges.min(start + EDGES_AT_ONCE);
            for (lead, edge) in buffer.iter_mut().zip(chunk.clone()) {
                *lead = edges.across(edge, moved) + problem.leads[edge].into();
            }
            for (value, edge) in buffer.iter_mut().zip(chunk.clone()) {
                let (pull, weight) = derivatives(*value, problem.points[edge]);
                (*value, weights[edge]) = (pull, weight.max(damping * pull.abs()));
                one_at_a_time();
            }
            for (&pull, edge) in buffer.iter().zip(chunk) {
                edges.spread(edge, pull, gradient);
            }
        }

        let (mut advantage_pull, mut advantage_weight) = (V::ZERO, V::TINY);
        for (edge, edge_weight) in weights.iter_mut().enumerate().skip(plain_edges) {
            let across = edges.across(edge, moved);
            let (mut pulls, mut summed, mut coupled) = (V::ZERO, V::ZERO, V::ZERO);
            for term in network.terms(edge) {
                let slope = V::from(slopes.get(term).copied().unwrap_or(0.0));
                let lead = across + advantage * slope + problem.leads[term].into();
                let (pull, weight) = problem.derivatives(network, term, lead);
                let weight = weight.max(damping * pull.abs());
                pulls += pull;
                summed += weight;
                coupled += weight * slope;
                advantage_pull += pull * slope;
                advantage_weight += weight * slope * slope;
            }
            edges.spread(edge, pulls, gradient);
            *edge_weight = summed;
            if !slopes.is_empty() {
                edges.spread(edge, coupled, coupling);
            }
        }
        gradient[network.ground() + 1] = advantage_pull;
        self.hessian.advantage_weight = advantage_weight;

        if let Some(promise) = self.course.promise.take() {
            // Steeper downhill at its end than uphill at its start: the last step went far too far.
            let slope = dot(&self.hessian.residual, &self.hessian.solution);
            if (V::ZERO - slope - promise - 1.0.into()).any_positive() {
                self.course.bold_steps_left = 0;
            }
        }
    }
}

impl<V: Real> Problem<'_, V> {
    /// The slope and curvature of a contest or a prior at `lead`.
    #[inline(always)]
    pub(super) fn derivatives(&self, network: &Network, term: usize, lead: V) -> (V, V) {
        match term.checked_sub(self.points.len()) {
            None => derivatives(lead, self.points[term]),
            Some(prior) => {
                let precision = V::from(network.precisions[prior]);
                ((self.prior_leads[prior] - lead) * precision, precision)
            }
        }
    }
}
