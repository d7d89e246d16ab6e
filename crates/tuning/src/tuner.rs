//! A whole tuning run: its waves, and what it has learnt from them.

use serde::Serialize;

use crate::blame::Blame;
use crate::choice::{most_promising, supported};
use crate::design::{Budget, Probe};
use crate::estimate::joint_gain;
use crate::evidence::{Evidence, Wave};
use crate::model::{Chain, Profile};
use crate::{Estimate, Narrowing, Parameter, Range, Spsa, Tuned, random_for};

/// The first waves have so many pairs, and the later ones a share of all before them.
const LEAST_WAVE: u64 = 32;
const WAVE_GROWTH: u64 = 6;
/// One pair in so many is a check.
const CHECK_EVERY: u64 = 16;
/// Samples of each curve: enough to plan a wave, and enough for intervals.
const SAMPLES_FOR_PLAN: usize = 100;
const SAMPLES_FOR_ESTIMATE: usize = 1500;

/// How the values are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By a curve that is fitted to each parameter.
    Model,
    /// By SPSA, whose gains depend on the length of the run.
    Spsa {
        /// That length.
        pairs: u64,
    },
}

/// Why a pair is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// To compare two values of each parameter.
    Probe,
    /// To measure the best values so far against the start.
    Check,
    /// As a step of SPSA, in a run that was then to have so many pairs.
    Step(u64),
}

/// The two players of a pair.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// Why they meet.
    pub purpose: Purpose,
    /// Each one's value of each parameter.
    pub values: [Vec<f64>; 2],
}

/// How a trial went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The first player's wins less its losses.
    pub lead: i8,
    /// Whether each player crashed, hung, or lost a game on time or by an illegal move.
    pub forfeited: [bool; 2],
    /// Whether the same players have played the very same games before.
    pub is_repeat: bool,
}

/// The best values at the end of a wave.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Step {
    /// All up to then.
    pub games: u64,
    /// For each parameter.
    pub values: Vec<f64>,
}

/// What is tried in a wave.
#[derive(Clone, Debug)]
struct Plan {
    /// The first pair of the next wave.
    end: u64,
    probes: Vec<Probe>,
    /// The values for its checks.
    best: Vec<f64>,
}

/// Plans pairs and learns from them. Pairs are counted from 0.
///
/// A wave is planned from the results of all earlier waves but the last, so no worker waits for
/// another, and the plans do not depend on how many play at once.
#[derive(Clone, Debug)]
pub struct Tuner {
    parameters: Vec<Parameter>,
    ranges: Vec<Range>,
    seed: u64,
    /// With the length of its run.
    spsa: Option<(Spsa, u64)>,
    recorded: u64,
    repeats: u64,
    evidence: Evidence,
    wave: Wave,
    /// For the open wave and the next.
    plans: [Plan; 2],
    chain: Chain,
    /// The samples from which the next wave was planned.
    curves: Vec<Vec<Profile>>,
    path: Vec<Step>,
    blame: Blame,
    narrowings: Vec<Narrowing>,
}

impl Tuner {
    /// There must be at least one parameter.
    pub fn new(parameters: Vec<Parameter>, method: Method, seed: u64) -> Self {
        let probes: Vec<_> = parameters.iter().map(Probe::first).collect();
        let values: Vec<_> = parameters.iter().map(|parameter| parameter.start).collect();
        let plan = |end| Plan { end, probes: probes.clone(), best: values.clone() };
        Self {
            ranges: parameters.iter().map(Parameter::range).collect(),
            seed,
            spsa: match method {
                Method::Model => None,
                Method::Spsa { pairs } => Some((Spsa::new(&parameters, seed), pairs)),
            },
            recorded: 0,
            repeats: 0,
            evidence: Evidence::default(),
            wave: Wave::new(parameters.len()),
            plans: [plan(LEAST_WAVE), plan(2 * LEAST_WAVE)],
            chain: Chain::new(&parameters, seed),
            curves: Vec::new(),
            path: vec![Step { games: 0, values }],
            blame: Blame::new(&parameters),
            narrowings: Vec::new(),
            parameters,
        }
    }

    /// As they were given.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The values that each may still take.
    pub fn ranges(&self) -> &[Range] {
        &self.ranges
    }

    /// The recorded pairs that were repeats.
    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    /// The best values at the start and after each wave.
    pub fn path(&self) -> &[Step] {
        &self.path
    }

    /// The ranges that have been cut, in the order of the cuts.
    pub fn narrowings(&self) -> &[Narrowing] {
        &self.narrowings
    }

    /// The pairs that have been recorded.
    pub fn recorded(&self) -> u64 {
        self.recorded
    }

    /// Whether enough pairs have been recorded to plan this one.
    pub fn can_plan(&self, pair: u64) -> bool {
        self.spsa.is_some() || pair < self.plans[1].end
    }

    /// The players of a pair that [can be planned](Self::can_plan) and is not yet recorded.
    pub fn plan(&self, pair: u64) -> Trial {
        if let Some((spsa, pairs)) = &self.spsa {
            let values = spsa.plan(pair, *pairs, &self.ranges);
            return Trial { purpose: Purpose::Step(*pairs), values };
        }
        let plan = &self.plans[usize::from(pair >= self.plans[0].end)];
        let probes = plan.probes.iter().zip(&self.ranges);
        if pair.is_multiple_of(CHECK_EVERY) {
            let best: Vec<_> =
                self.ranges.iter().zip(&plan.best).map(|(it, &best)| it.clamp(best)).collect();
            let start = &self.path[0].values;
            if best != *start {
                return Trial { purpose: Purpose::Check, values: [best, start.clone()] };
            }
        }
        let mut random = random_for(self.seed, pair);
        let drawn = probes.map(|(probe, range)| <(f64, f64)>::from(probe.draw(range, &mut random)));
        let (first, second) = drawn.unzip();
        Trial { purpose: Purpose::Probe, values: [first, second] }
    }

    /// Takes the result of the next pair in order.
    pub fn record(&mut self, trial: &Trial, outcome: Outcome) {
        if let (Some((spsa, _)), Purpose::Step(pairs)) = (&mut self.spsa, trial.purpose) {
            spsa.record(self.recorded, pairs, outcome.lead, &self.ranges);
        }
        // Where both players forfeit, nothing tells which of their values is to blame.
        if let [true, false] | [false, true] = outcome.forfeited {
            let failed = usize::from(outcome.forfeited[1]);
            let players = [&trial.values[failed][..], &trial.values[1 - failed]];
            self.narrowings.extend(self.blame.add(players, &self.parameters, &mut self.ranges));
        }
        self.repeats += u64::from(outcome.is_repeat && outcome.forfeited == [false; 2]);
        // A forfeit shows where the range ends, and not how the curve runs within it.
        if outcome.forfeited == [false; 2] && !outcome.is_repeat {
            self.blame.clear(&trial.values);
            match trial.purpose {
                Purpose::Check => self.wave.add_check(&trial.values[0], outcome.lead.into()),
                _ => self.wave.add(&trial.values, outcome.lead.into()),
            }
        }
        self.recorded += 1;
        if self.recorded == self.plans[0].end {
            self.close_wave();
        }
    }

    fn close_wave(&mut self) {
        let budget = Budget::new(self.parameters.len(), self.recorded, self.wave.variance());
        self.wave.add_to(&mut self.evidence, &self.parameters);
        self.wave = Wave::new(self.parameters.len());
        self.plans[0] = self.plans[1].clone();
        let curves = self.chain.sample(&self.evidence, SAMPLES_FOR_PLAN);
        let centres = self.promising_values(&curves, &self.evidence);
        let Plan { end, probes, best } = &mut self.plans[1];
        *end += LEAST_WAVE.max(*end / WAVE_GROWTH);
        *best = supported(&self.parameters, &curves, &centres);
        for (index, probe) in probes.iter_mut().enumerate() {
            let (parameter, range) = (&self.parameters[index], &self.ranges[index]);
            *probe = probe.next(parameter, range, &curves[index], centres[index], budget);
        }
        let values = self.values_of_spsa().unwrap_or_else(|| self.plans[1].best.clone());
        self.path.push(Step { games: 2 * self.recorded, values });
        self.curves = curves;
    }

    fn values_of_spsa(&self) -> Option<Vec<f64>> {
        let (spsa, _) = self.spsa.as_ref()?;
        Some(self.ranges.iter().zip(&spsa.theta).map(|(it, &theta)| it.nearest(theta)).collect())
    }

    /// What all the recorded pairs say. Asking changes no later plan.
    pub fn estimate(&self) -> Estimate {
        let mut evidence = self.evidence.clone();
        self.wave.add_to(&mut evidence, &self.parameters);
        let curves = self.chain.clone().sample(&evidence, SAMPLES_FOR_ESTIMATE);
        self.summary(&curves, &evidence)
    }

    /// A rougher and quicker one, as of the end of the last wave. None before that of the first.
    pub fn last_estimate(&self) -> Option<Estimate> {
        (!self.curves.is_empty()).then(|| self.summary(&self.curves, &self.evidence))
    }

    fn summary(&self, curves: &[Vec<Profile>], evidence: &Evidence) -> Estimate {
        let values = self.values_of_spsa().unwrap_or_else(|| {
            supported(&self.parameters, curves, &self.promising_values(curves, evidence))
        });
        let (mut parameters, mut offsets) = (Vec::new(), Vec::new());
        for (index, parameter) in self.parameters.iter().enumerate() {
            let (range, value) = (&self.ranges[index], values[index]);
            let tried = self.tried(index, evidence);
            parameters.push(Tuned::new(parameter, range, &curves[index], value, &tried));
            offsets.push(parameter.offset_of(value));
        }
        let mut random = random_for(self.seed, u64::MAX);
        Estimate { parameters, gain: joint_gain(curves, &offsets, &evidence.checks, &mut random) }
    }

    /// Only among the values that have played, since a curve may well be wrong beyond them.
    fn promising_values(&self, curves: &[Vec<Profile>], evidence: &Evidence) -> Vec<f64> {
        let mut values = Vec::new();
        for (index, parameter) in self.parameters.iter().enumerate() {
            values.push(most_promising(parameter, &self.tried(index, evidence), &curves[index]));
        }
        values
    }

    /// The part of a parameter's range in which it has played.
    fn tried(&self, index: usize, evidence: &Evidence) -> Range {
        let mut range = self.ranges[index];
        let ends = evidence.comparisons[index].tried.map(|it| self.parameters[index].value_at(it));
        [range.min, range.max] = ends.map(|end| range.nearest(end));
        range
    }
}
