//! What the games have shown, summed up for each parameter.
//!
//! Each parameter's values are drawn independently of the others'. So for one parameter, the others
//! are only noise, and it is enough to know how each two of its values did against each other.

use crate::Parameter;

/// The Elo that one more win than loss in a pair stands for, between nearly equal players.
pub const ELO_A_LEAD: f64 = 400.0 / std::f64::consts::LN_10;

/// The variance of a pair's lead is taken to be this, with the weight of so many pairs, until the
/// games say more.
const USUAL_VARIANCE: f64 = 1.2;
const USUAL_WEIGHT: f64 = 8.0;

/// Pairs count as one comparison if their values differ by less than this share of their gap.
const NEARLY_THE_SAME: f64 = 0.15;

/// So many comparisons are read at once, in vectors.
pub const LANES: usize = 8;

/// Each lane is a comparison: the pairs of one wave in which a parameter had the same two values.
/// A lane that is not yet used has no weight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Batch {
    /// As offsets.
    pub low: [f32; LANES],
    pub high: [f32; LANES],
    /// The mean lead of the higher value, in Elo.
    pub lead: [f32; LANES],
    /// One over the variance of that mean.
    pub weight: [f32; LANES],
}

/// All those of one parameter.
#[derive(Clone, Debug, Default)]
pub struct Comparisons {
    batches: Vec<Batch>,
    count: usize,
    weight: f64,
    weighted_gaps: f64,
    /// The least and the greatest offset among them, and the start's.
    pub tried: [f64; 2],
}

impl Comparisons {
    fn push(&mut self, [low, high]: [f64; 2], lead: f64, weight: f64) {
        self.batches.resize(self.count / LANES + 1, Batch::default());
        let (batch, lane) = (&mut self.batches[self.count / LANES], self.count % LANES);
        (batch.low[lane], batch.high[lane]) = (low as f32, high as f32);
        (batch.lead[lane], batch.weight[lane]) = (lead as f32, weight as f32);
        self.count += 1;
        self.weight += weight;
        self.weighted_gaps += weight * (high - low);
        self.tried = [self.tried[0].min(low), self.tried[1].max(high)];
    }

    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// Half the mean gap between the values that were compared.
    pub fn usual_width(&self) -> f64 {
        if self.count > 0 { 0.5 * self.weighted_gaps / self.weight } else { 0.1 }
    }
}

/// The pairs of one wave in which the best values so far met the start.
#[derive(Clone, Debug)]
pub struct Check {
    pub offsets: Vec<f64>,
    pub lead: f64,
    pub weight: f64,
}

/// What the closed waves have shown.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// For each parameter.
    pub comparisons: Vec<Comparisons>,
    pub checks: Vec<Check>,
}

/// A comparison that pairs are still being added to.
#[derive(Clone, Copy, Debug)]
struct Sums {
    /// The values of its first pair.
    first: [f64; 2],
    low: f64,
    high: f64,
    lead: f64,
    pairs: f64,
}

/// The pairs since the last wave was closed.
#[derive(Clone, Debug)]
pub struct Wave {
    sums: Vec<Vec<Sums>>,
    /// The values, the summed lead and the pairs.
    checks: Vec<(Vec<f64>, f64, f64)>,
    squared_leads: f64,
    pairs: f64,
}

impl Wave {
    pub fn new(parameters: usize) -> Self {
        let sums = vec![Vec::new(); parameters];
        Self { sums, checks: Vec::new(), squared_leads: 0.0, pairs: 0.0 }
    }

    /// Adds a pair in which the first player won `lead` more games than it lost.
    pub fn add(&mut self, [first, second]: &[Vec<f64>; 2], lead: f64) {
        self.count(lead);
        for ((sums, &first), &second) in self.sums.iter_mut().zip(first).zip(second) {
            if first == second {
                continue;
            }
            let (low, high) = (first.min(second), first.max(second));
            let tolerance = NEARLY_THE_SAME * (high - low);
            let is_same =
                |it: &Sums| (it.first[0] - low).abs() + (it.first[1] - high).abs() < tolerance;
            let index = sums.iter().position(is_same).unwrap_or_else(|| {
                sums.push(Sums { first: [low, high], low: 0.0, high: 0.0, lead: 0.0, pairs: 0.0 });
                sums.len() - 1
            });
            let sums = &mut sums[index];
            sums.low += low;
            sums.high += high;
            sums.lead += lead * (first - second).signum();
            sums.pairs += 1.0;
        }
    }

    /// Adds a pair of these `values` against the start.
    pub fn add_check(&mut self, values: &[f64], lead: f64) {
        self.count(lead);
        match self.checks.iter_mut().find(|check| check.0 == values) {
            Some((_, leads, pairs)) => (*leads, *pairs) = (*leads + lead, *pairs + 1.0),
            None => self.checks.push((values.into(), lead, 1.0)),
        }
    }

    fn count(&mut self, lead: f64) {
        self.squared_leads += lead * lead;
        self.pairs += 1.0;
    }

    /// Of one pair's result, in Elo. Each wave has its own: wider values make for fewer level pairs.
    pub fn variance(&self) -> f64 {
        let squares = self.squared_leads + USUAL_VARIANCE * USUAL_WEIGHT;
        ELO_A_LEAD.powi(2) * squares / (self.pairs + USUAL_WEIGHT)
    }

    pub fn add_to(&self, evidence: &mut Evidence, parameters: &[Parameter]) {
        let weight_of_pair = 1.0 / self.variance();
        evidence.comparisons.resize(parameters.len(), Comparisons::default());
        for (index, parameter) in parameters.iter().enumerate() {
            for &Sums { low, high, lead, pairs, .. } in &self.sums[index] {
                let offsets = [low, high].map(|sum| parameter.offset_of(sum / pairs));
                let lead = ELO_A_LEAD * lead / pairs;
                evidence.comparisons[index].push(offsets, lead, weight_of_pair * pairs);
            }
        }
        for (values, lead, pairs) in &self.checks {
            let offsets = parameters.iter().zip(values).map(|(it, &value)| it.offset_of(value));
            evidence.checks.push(Check {
                offsets: offsets.collect(),
                lead: ELO_A_LEAD * lead / pairs,
                weight: weight_of_pair * pairs,
            });
        }
    }
}

/// The mean lead, in Elo, of a player who is so much stronger. It cannot pass two wins a pair.
#[inline(always)]
pub fn expected_lead(elo: f32) -> f32 {
    // The logistic curve is a hyperbolic tangent. This ratio is within 3% of that, and much quicker.
    let limit = 2.0 * ELO_A_LEAD as f32;
    let share = (elo * (1.0 / limit)).clamp(-3.0, 3.0);
    limit * share * (27.0 + share * share) / (27.0 + 9.0 * share * share)
}
