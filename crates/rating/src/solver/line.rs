//! How much of a Newton step can be taken safely.

use super::{Network, Problem, Real};

/// A step that moves no lead towards zero by more logits than this cannot lower the likelihood.
pub(super) const SAFE_STEP: f64 = 1.7;
/// How many lengths are tried for a step that is not safe.
const TRIALS: usize = 3;

/// The likelihood from `moved` on, in the direction of `step`.
pub(super) struct Line<'a, V> {
    pub network: &'a Network,
    pub problem: &'a Problem<'a, V>,
    pub moved: &'a [V],
    pub step: &'a [V],
}

impl<V: Real> Line<'_, V> {
    /// A share of the Newton step that is sure to raise the likelihood.
    #[inline(always)]
    pub fn step_length(&self) -> V {
        let mut length = self.safe_length();
        // That bound heeds even a contest with no weight, such as a rout across a long chain. So
        // longer steps are tried. The likelihood is concave: from 0 to t it gains at least
        // t/2 times the sum of its slopes at t/2 and at t.
        let mut trial = V::from(1.0);
        for _ in 0..TRIALS {
            if !(trial - length).any_positive() {
                break;
            }
            let half = trial * 0.5.into();
            let [middle, end] = self.slopes_along([half, trial]);
            let proven = (middle + end).if_positive(trial, middle.if_positive(half, V::ZERO));
            length = length.max(proven);
            trial = half * 0.5.into();
        }
        length
    }

    /// A contest's curvature grows only as its lead moves towards zero, and by at most a factor of
    /// e for each logit. That bounds the likelihood along the step without evaluating it.
    #[inline(always)]
    fn safe_length(&self) -> V {
        let mut largest = V::from(SAFE_STEP);
        self.for_each_term(
            #[inline(always)]
            |_, lead, change| largest = largest.max(lead.if_positive(V::ZERO - change, change)),
        );
        (largest + 1.0.into()).ln().max(SAFE_STEP.into()) / largest
    }

    /// The slope of the log-likelihood along the step, after these shares of it.
    #[inline(always)]
    fn slopes_along(&self, shares: [V; 2]) -> [V; 2] {
        let mut slopes = [V::ZERO; 2];
        self.for_each_term(
            #[inline(always)]
            |term, lead, change| {
                for (slope, share) in slopes.iter_mut().zip(shares) {
                    let (pull, _) =
                        self.problem.derivatives(self.network, term, lead + share * change);
                    *slope += pull * change;
                }
            },
        );
        slopes
    }

    /// Calls `visit` with each term, its lead, and how far the whole step would change that.
    #[inline(always)]
    fn for_each_term(&self, mut visit: impl FnMut(usize, V, V)) {
        let (network, moved, step) = (self.network, self.moved, self.step);
        let (edges, slopes) = (network.edges(), network.slopes());
        let (advantage, advantage_step) =
            (network.advantage_moved(moved), network.advantage_moved(step));
        for edge in 0..network.ends.len() {
            let (across, change) = (edges.across(edge, moved), edges.across(edge, step));
            for term in network.terms(edge) {
                let slope = V::from(slopes.get(term).copied().unwrap_or(0.0));
                let lead = across + advantage * slope + self.problem.leads[term].into();
                visit(term, lead, change + advantage_step * slope);
            }
        }
    }
}
