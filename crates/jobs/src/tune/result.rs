//! The result of tuning.

use plymeter_tuning::{Estimate, Interval, Narrowing, Step, Tuned, Tuner};
use serde::Serialize;

use super::Method;
use crate::matches::{MatchResult, Play};

/// The tuned values, and what they are worth.
#[derive(Clone, Debug, Serialize)]
pub struct TuneResult {
    /// In the order given.
    pub parameters: Vec<TunedParameter>,
    /// Of all the tuned values over the start.
    pub gain: Interval,
    /// How they were found.
    pub method: Method,
    /// Those of the tuning, without the test's.
    pub games: u64,
    /// Those of them that repeated others move for move, with the same values, and so do not count.
    pub repeats: u64,
    /// The best values as the run went on.
    pub path: Vec<Step>,
    /// The ranges that forfeits have cut.
    pub narrowings: Vec<Narrowing>,
    /// The test of the tuned values against the start, if there was one.
    pub verification: Option<MatchResult>,
    /// What the two players spent, and how the games ended.
    #[serde(flatten)]
    pub play: Play,
}

/// A parameter, with all that a file of parameters holds.
#[derive(Clone, Debug, Serialize)]
pub struct TunedParameter {
    /// What the games say of it.
    #[serde(flatten)]
    pub tuned: Tuned,
    /// Whether it takes only whole numbers.
    pub integer: bool,
    /// Its least value, after any narrowing.
    pub min: f64,
    /// Its greatest.
    pub max: f64,
    /// SPSA's last perturbation: the one that was given, or the usual one.
    pub c_end: f64,
    /// Likewise, its last learning rate.
    pub r_end: f64,
}

impl TuneResult {
    pub(super) fn new(method: Method, tuner: &Tuner, estimate: Estimate, play: Play) -> Self {
        let mut parameters = Vec::new();
        for (index, tuned) in estimate.parameters.into_iter().enumerate() {
            let (given, range) = (&tuner.parameters()[index], tuner.ranges()[index]);
            parameters.push(TunedParameter {
                tuned,
                integer: given.is_integer,
                min: range.min,
                max: range.max,
                c_end: given.perturbation(),
                r_end: given.learning_rate(),
            });
        }
        let (games, mut path) = (2 * tuner.recorded(), tuner.path().to_vec());
        path.retain(|step| step.games < games);
        path.push(Step { games, values: parameters.iter().map(|it| it.tuned.value).collect() });
        Self {
            parameters,
            gain: estimate.gain,
            method,
            games,
            repeats: 2 * tuner.repeats(),
            path,
            narrowings: tuner.narrowings().into(),
            verification: None,
            play,
        }
    }

    /// Those whose tuned value is not their start.
    pub fn changed(&self) -> impl Iterator<Item = &Tuned> {
        self.parameters.iter().map(|it| &it.tuned).filter(|tuned| tuned.value != tuned.start)
    }
}
